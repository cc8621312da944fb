// Functions that return their result, as a boolean, a status or an error string.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <string>
#include "../Inputs/launch.h"

static bool together(const Tensor& a, const Tensor& b) {
  if (!a.is_cuda()) return false;
  return a.device() == b.device();
}

// CHECK-DAG: boolean_required: verified work
static void boolean_required(Tensor x, Tensor y) {
  const bool fine = together(x, y);
  TORCH_CHECK(fine);
  run(x, y);
}

// CHECK-DAG: boolean_dropped: violated missing-check
static void boolean_dropped(Tensor x, Tensor y) {
  together(x, y);
  run(x, y);
}

// CHECK-DAG: boolean_inverted: violated missing-check
static void boolean_inverted(Tensor x, Tensor y) {
  if (together(x, y)) return;
  run(x, y);
}

enum class DeviceStatus { Fine, Apart };

static DeviceStatus status_of(const Tensor& a, const Tensor& b) {
  return a.device() == b.device() ? DeviceStatus::Fine : DeviceStatus::Apart;
}

// CHECK-DAG: status_required: verified work
static void status_required(Tensor x, Tensor y) {
  if (status_of(x, y) != DeviceStatus::Fine) return;
  run(x, y);
}

static const char* reason(const Tensor& a, const Tensor& b) {
  return a.device() == b.device() ? nullptr : "two devices";
}

// CHECK-DAG: reason_required: verified work
static void reason_required(Tensor x, Tensor y) {
  if (const char* why = reason(x, y)) AT_ERROR(why);
  run(x, y);
}

static bool present(const Tensor& t) { return t.defined(); }
static bool present(const std::optional<Tensor>& t) { return t && t->defined(); }
static int index_of(const Tensor& t) { return t.get_device(); }
static int index_of(const std::optional<Tensor>& t) { return t->get_device(); }

// The first tensor that is present sets the index, and an empty string means success.
template <class... Tensors>
static std::string complaint(const Tensors&... tensors) {
  std::optional<int> index;
  bool agree = true;
  const auto visit = [&](const auto& t) {
    if (!present(t)) return;
    if (!index) index = index_of(t);
    agree &= *index == index_of(t);
  };
  (visit(tensors), ...);
  if (agree) return "";
  std::string message = "not all on device ";
  message += std::to_string(*index);
  return message;
}

// CHECK-DAG: complaint_required: verified work
static void complaint_required(Tensor x, std::optional<Tensor> bias, Tensor y) {
  const std::string message = complaint(x, bias, y);
  TORCH_CHECK(message.empty(), message);
  run(x, y, bias.value_or(x));
}

// CHECK-DAG: complaint_forgets_one: violated incomplete-check(bias)
static void complaint_forgets_one(Tensor x, std::optional<Tensor> bias, Tensor y) {
  const std::string message = complaint(x, y);
  TORCH_CHECK(message.empty(), message);
  run(x, y, bias.value_or(x));
}

// CHECK-DAG: complaint_only_shown: violated missing-check
static void complaint_only_shown(Tensor x, Tensor y) {
  const std::string message = complaint(x, y);
  if (!message.empty()) TORCH_WARN(message);
  run(x, y);
}

static std::string complaint_naming(const std::string& names, const Tensor& a, const Tensor& b) {
  if (a.device() == b.device()) return "";
  std::string first;
  for (char letter : names)
    if (letter != ',') first.push_back(letter);
  return std::string("misplaced: ").append(first);
}

// CHECK-DAG: complaint_built_in_a_loop: verified work
static void complaint_built_in_a_loop(Tensor x, Tensor y) {
  TORCH_CHECK(complaint_naming("x,y", x, y).empty());
  run(x, y);
}

PYBIND11_MODULE(checks_returned_results, m) {
  m.def("boolean_required", &boolean_required);
  m.def("boolean_dropped", &boolean_dropped);
  m.def("boolean_inverted", &boolean_inverted);
  m.def("status_required", &status_required);
  m.def("reason_required", &reason_required);
  m.def("complaint_required", &complaint_required);
  m.def("complaint_forgets_one", &complaint_forgets_one);
  m.def("complaint_only_shown", &complaint_only_shown);
  m.def("complaint_built_in_a_loop", &complaint_built_in_a_loop);
}
