// What does and does not rule out that a guarded op's tensors are on the CPU.
// RUN: %lint_all %s | %check_verdicts %s
// RUN: %exit 1 %samedev check %standins --select missing-cuda-check %s | FileCheck --check-prefix=TEXT %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <algorithm>
#include "../Inputs/launch.h"

static void launch_under_any_guard(const Tensor& x) {
  const c10::DeviceGuard guard(x.device());
  launch(x.data_ptr());
}

// CHECK-DAG: generic_guard_alone: violated missing-cuda-check
static void generic_guard_alone(Tensor x) {
  const c10::DeviceGuard guard(x.device());
  launch(x.data_ptr());
}
// TEXT: missing-cuda-check.cu:[[@LINE-3]]:3: error: nothing checks that 'x' is on a GPU in op 'generic_guard_alone' [samedev-missing-cuda-check]
// TEXT: | TORCH_CHECK(x.is_cuda(),
// TEXT-NEXT: note: with 'x' on cpu, kernel 'kernel' reads host memory
// TEXT-NEXT: note: its data reaches kernel 'kernel' here
// TEXT-NEXT: missing-cuda-check.cu:[[@LINE-6]]:3: note: 'launch' is called here
// TEXT-NEXT: note: 'generic_guard_alone' is registered here

// CHECK-DAG: optional_generic_guard_alone: violated missing-cuda-check
static void optional_generic_guard_alone(Tensor x) {
  const at::OptionalDeviceGuard guard(at::device_of(x));
  launch(x.data_ptr());
}

// CHECK-DAG: cuda_guard_given_a_device: verified work
static void cuda_guard_given_a_device(Tensor x) {
  const CUDAGuard guard(x.device());
  launch(x.data_ptr());
}

// CHECK-DAG: optional_cuda_guard_given_a_device: verified work
static void optional_cuda_guard_given_a_device(Tensor x) {
  const at::cuda::OptionalCUDAGuard guard(at::device_of(x));
  launch(x.data_ptr());
}

// CHECK-DAG: cuda_guard_given_an_index: violated missing-cuda-check
static void cuda_guard_given_an_index(Tensor x) {
  const CUDAGuard guard{static_cast<c10::DeviceIndex>(x.get_device())};
  launch(x.data_ptr());
}

// CHECK-DAG: cuda_device_made_from_an_index: violated missing-cuda-check
static void cuda_device_made_from_an_index(Tensor x) {
  const CUDAGuard guard(at::Device(at::kCUDA, x.get_device()));
  launch(x.data_ptr());
}

// CHECK-DAG: index_not_negative: verified work
static void index_not_negative(Tensor x) {
  TORCH_CHECK(x.get_device() >= 0);
  const CUDAGuard guard(x.get_device());
  launch(x.data_ptr());
}

// cudaSetDevice(-1) fails.
// CHECK-DAG: set_device_status_checked: verified work
static void set_device_status_checked(Tensor x) {
  int before = 0;
  C10_CUDA_CHECK(cudaGetDevice(&before));
  C10_CUDA_CHECK(cudaSetDevice(x.get_device()));
  launch_beside(x);
  C10_CUDA_CHECK(cudaSetDevice(before));
}

#define REQUIRE_GPU(t) TORCH_CHECK(t.device().is_cuda(), #t " must be on a GPU")
// CHECK-DAG: is_cuda_in_a_macro: verified work
static void is_cuda_in_a_macro(Tensor x) {
  REQUIRE_GPU(x);
  launch_under_any_guard(x);
}

// CHECK-DAG: device_type_compared: verified work
static void device_type_compared(Tensor x) {
  if (x.device().type() != at::kCUDA) throw std::invalid_argument("not on a GPU");
  launch_under_any_guard(x);
}

// CHECK-DAG: device_type_switched: verified work
static void device_type_switched(Tensor x) {
  switch (x.device().type()) {
    case at::kCUDA: return launch_under_any_guard(x);
    default: AT_ERROR("not on a GPU");
  }
}

// CHECK-DAG: cpu_rejected_and_indices_compared: verified work
static void cpu_rejected_and_indices_compared(Tensor x, Tensor y) {
  TORCH_CHECK(!x.is_cpu() && x.get_device() == y.get_device());
  const c10::DeviceGuard guard(x.device());
  launch(x.data_ptr(), y.data_ptr());
}

// CHECK-DAG: beside_a_meta_placeholder: violated missing-cuda-check
static void beside_a_meta_placeholder(Tensor x, Tensor absent) {
  TORCH_CHECK(absent.is_meta() || (absent.is_cuda() && absent.device() == x.device()));
  const c10::DeviceGuard guard(x.device());
  launch(x.data_ptr(), absent.data_ptr());
}

// CHECK-DAG: guards_a_placeholder_if_present: violated missing-cuda-check
static void guards_a_placeholder_if_present(Tensor x, Tensor absent) {
  TORCH_CHECK(absent.is_meta() || (absent.is_cuda() && absent.device() == x.device()));
  const c10::DeviceGuard guard(absent.is_meta() ? x.device() : absent.device());
  launch(x.data_ptr(), absent.data_ptr());
}

// CHECK-DAG: cpu_rejected_for_the_guard_alone: verified work
static void cpu_rejected_for_the_guard_alone(Tensor x, Tensor y) {
  TORCH_CHECK(!x.is_cpu() && x.get_device() == y.get_device());
  const c10::DeviceGuard guard(x.device());
  launch(y.data_ptr());
}

// CHECK-DAG: cpu_takes_another_path: verified work
static void cpu_takes_another_path(Tensor x) {
  if (x.is_cpu()) {
    x.zero_();
    return;
  }
  launch_under_any_guard(x);
}

// CHECK-DAG: options_say_cuda: verified work
static void options_say_cuda(Tensor x) {
  TORCH_CHECK(x.options().device().is_cuda());
  launch_under_any_guard(x);
}

// CHECK-DAG: is_cuda_only_asserted: violated missing-cuda-check
static void is_cuda_only_asserted(Tensor x) {
  assert(x.is_cuda());
  launch_under_any_guard(x);
}

// CHECK-DAG: is_cuda_only_warns: violated missing-cuda-check
static void is_cuda_only_warns(Tensor x) {
  if (!x.is_cuda()) TORCH_WARN("not on a GPU");
  launch_under_any_guard(x);
}

// CHECK-DAG: is_cuda_after_the_launch: violated missing-cuda-check
static void is_cuda_after_the_launch(Tensor x) {
  launch_under_any_guard(x);
  TORCH_CHECK(x.is_cuda());
}

// CHECK-DAG: is_cuda_of_a_bystander: violated missing-cuda-check
static void is_cuda_of_a_bystander(Tensor x, Tensor other) {
  TORCH_CHECK(other.is_cuda());
  launch_under_any_guard(x);
}

// CHECK-DAG: is_cuda_of_an_equal_tensor: verified work
static void is_cuda_of_an_equal_tensor(Tensor x, Tensor other) {
  TORCH_CHECK(other.is_cuda());
  require_same(x, other);
  launch_under_any_guard(x);
}

// CHECK-DAG: is_cuda_of_a_derived_tensor: verified work
static void is_cuda_of_a_derived_tensor(Tensor x) {
  const Tensor flat = x.contiguous().view({-1});
  TORCH_CHECK(flat.is_cuda());
  launch_under_any_guard(x);
}

// CHECK-DAG: equal_but_anywhere: violated missing-cuda-check
static void equal_but_anywhere(Tensor x, Tensor y) {
  require_same(x, y);
  const c10::DeviceGuard guard(x.device());
  launch(x.data_ptr(), y.data_ptr());
}

// CHECK-DAG: same_gpu_checked: verified work
static void same_gpu_checked(Tensor x, Tensor y) {
  at::checkAllSameGPU("op", {{x, "x", 1}, {y, "y", 2}});
  const c10::DeviceGuard guard(x.device());
  launch(x.data_ptr(), y.data_ptr());
}

// CHECK-DAG: device_type_checked_by_aten: verified work
static void device_type_checked_by_aten(Tensor x) {
  at::checkDeviceType("op", {x}, at::kCUDA);
  launch_under_any_guard(x);
}

// CHECK-DAG: index_equals_the_current_one: verified work
static void index_equals_the_current_one(Tensor x) {
  TORCH_CHECK(x.get_device() == c10::cuda::current_device());
  launch(x.data_ptr());
}

// CHECK-DAG: moved_to_a_gpu_if_need_be: verified work
static void moved_to_a_gpu_if_need_be(Tensor x) {
  if (!x.is_cuda()) x = x.cuda();
  launch_under_any_guard(x);
}

// CHECK-DAG: cuda_or_pinned: verified work
static void cuda_or_pinned(Tensor x) {
  TORCH_CHECK(x.is_cuda() || x.is_pinned());
  launch_under_any_guard(x);
}

// CHECK-DAG: every_element_is_cuda: verified work
static void every_element_is_cuda(std::vector<Tensor> list) {
  for (const Tensor& each : list) TORCH_CHECK(each.is_cuda());
  for (const Tensor& each : list) launch_under_any_guard(each);
}

// CHECK-DAG: first_element_is_cuda: violated missing-cuda-check
static void first_element_is_cuda(std::vector<Tensor> list) {
  TORCH_CHECK(list[0].is_cuda());
  for (const Tensor& each : list) launch_under_any_guard(each);
}

// CHECK-DAG: generic_guard_and_only_aten: verified
static Tensor generic_guard_and_only_aten(Tensor x) {
  const c10::DeviceGuard guard(x.device());
  return x.relu();
}

// missing-guard replaces missing-cuda-check.
// CHECK-DAG: neither_guard_nor_is_cuda: violated missing-guard
static void neither_guard_nor_is_cuda(Tensor x) { launch(x.data_ptr()); }

// CHECK-DAG: guard_ends_at_its_semicolon: violated missing-guard
static void guard_ends_at_its_semicolon(Tensor x) {
  c10::DeviceGuard{x.device()};
  launch(x.data_ptr());
}

// CHECK-DAG: guard_ends_with_its_callee: violated missing-guard
static void guard_ends_with_its_callee(Tensor x) {
  launch_under_any_guard(x);
  launch(x.data_ptr());
}

// CHECK-DAG: own_stream_is_no_guard: violated missing-guard
static void own_stream_is_no_guard(Tensor x) {
  kernel<<<1, 1, 0, at::cuda::getCurrentCUDAStream(x.get_device())>>>(x.data_ptr(), nullptr, nullptr);
}

static void dispatched(const Tensor& x) { launch_under_any_guard(x); }

// CHECK-DAG: cuda_check::under_the_cuda_key: verified work
TORCH_LIBRARY_IMPL(cuda_check, CUDA, m) { m.impl("under_the_cuda_key", &dispatched); }

// CHECK-DAG: cuda_check::under_the_sparse_cuda_key: verified work
TORCH_LIBRARY_IMPL(cuda_check, SparseCUDA, m) { m.impl("under_the_sparse_cuda_key", &dispatched); }

// CHECK-DAG: cuda_check::under_the_cuda_device_type: verified work
TORCH_LIBRARY_FRAGMENT(cuda_check, m) { m.impl("under_the_cuda_device_type", torch::kCUDA, &dispatched); }

// CHECK-DAG: cuda_check::under_no_key: violated missing-cuda-check
TORCH_LIBRARY_FRAGMENT(cuda_check, m) { m.def("under_no_key", &dispatched); }

// CHECK-DAG: cuda_check::under_a_composite_key: violated missing-cuda-check
TORCH_LIBRARY_IMPL(cuda_check, CompositeExplicitAutograd, m) { m.impl("under_a_composite_key", &dispatched); }

// CHECK-DAG: optional_is_cuda_if_present: verified work
static void optional_is_cuda_if_present(std::optional<Tensor> x) {
  TORCH_CHECK(!x.has_value() || x->is_cuda());
  if (x) launch_under_any_guard(*x);
}

// CHECK-DAG: is_cuda_unless_empty: verified work
static void is_cuda_unless_empty(Tensor x) {
  TORCH_CHECK(x.is_cuda() || x.numel() == 0);
  launch_under_any_guard(x);
}

// CHECK-DAG: is_cuda_by_all_of: verified work
static void is_cuda_by_all_of(std::vector<Tensor> list) {
  TORCH_CHECK(std::all_of(list.begin(), list.end(), [](const Tensor& each) { return each.is_cuda(); }));
  for (const Tensor& each : list) launch_under_any_guard(each);
}

// CHECK-DAG: device_has_an_index: verified work
static void device_has_an_index(Tensor x) {
  TORCH_CHECK(x.get_device() != -1);
  launch_under_any_guard(x);
}

// CHECK-DAG: device_equals_a_named_gpu: verified work
static void device_equals_a_named_gpu(Tensor x, int64_t index) {
  TORCH_CHECK(x.device() == at::Device(at::kCUDA, index));
  launch_under_any_guard(x);
}

// CHECK-DAG: cuda_guard_in_the_caller: verified work
static void cuda_guard_in_the_caller(Tensor x) {
  const CUDAGuard guard(x.device());
  launch_under_any_guard(x.contiguous());
}

struct GuardsOnlyByIndex : torch::autograd::Function<GuardsOnlyByIndex> {
  static Tensor forward(torch::autograd::AutogradContext* context, Tensor x) {
    TORCH_CHECK(x.is_cuda());
    context->save_for_backward({x});
    return at::empty_like(x);
  }
  static torch::autograd::variable_list backward(torch::autograd::AutogradContext* context,
                                                 torch::autograd::variable_list gradients) {
    const Tensor x = context->get_saved_variables()[0];
    const CUDAGuard guard(x.get_device());
    launch(x.data_ptr(), gradients[0].data_ptr());
    return {x};
  }
};
// CHECK-DAG: is_cuda_in_forward: verified
// CHECK-DAG: GuardsOnlyByIndex::backward: verified work
static Tensor is_cuda_in_forward(Tensor x) { return GuardsOnlyByIndex::apply(x); }

PYBIND11_MODULE(rule_missing_cuda_check, m) {
  m.def("generic_guard_alone", &generic_guard_alone);
  m.def("optional_generic_guard_alone", &optional_generic_guard_alone);
  m.def("cuda_guard_given_a_device", &cuda_guard_given_a_device);
  m.def("optional_cuda_guard_given_a_device", &optional_cuda_guard_given_a_device);
  m.def("cuda_guard_given_an_index", &cuda_guard_given_an_index);
  m.def("cuda_device_made_from_an_index", &cuda_device_made_from_an_index);
  m.def("index_not_negative", &index_not_negative);
  m.def("set_device_status_checked", &set_device_status_checked);
  m.def("is_cuda_in_a_macro", &is_cuda_in_a_macro);
  m.def("device_type_compared", &device_type_compared);
  m.def("device_type_switched", &device_type_switched);
  m.def("cpu_rejected_and_indices_compared", &cpu_rejected_and_indices_compared);
  m.def("beside_a_meta_placeholder", &beside_a_meta_placeholder);
  m.def("guards_a_placeholder_if_present", &guards_a_placeholder_if_present);
  m.def("cpu_rejected_for_the_guard_alone", &cpu_rejected_for_the_guard_alone);
  m.def("cpu_takes_another_path", &cpu_takes_another_path);
  m.def("options_say_cuda", &options_say_cuda);
  m.def("is_cuda_only_asserted", &is_cuda_only_asserted);
  m.def("is_cuda_only_warns", &is_cuda_only_warns);
  m.def("is_cuda_after_the_launch", &is_cuda_after_the_launch);
  m.def("is_cuda_of_a_bystander", &is_cuda_of_a_bystander);
  m.def("is_cuda_of_an_equal_tensor", &is_cuda_of_an_equal_tensor);
  m.def("is_cuda_of_a_derived_tensor", &is_cuda_of_a_derived_tensor);
  m.def("equal_but_anywhere", &equal_but_anywhere);
  m.def("same_gpu_checked", &same_gpu_checked);
  m.def("device_type_checked_by_aten", &device_type_checked_by_aten);
  m.def("index_equals_the_current_one", &index_equals_the_current_one);
  m.def("moved_to_a_gpu_if_need_be", &moved_to_a_gpu_if_need_be);
  m.def("cuda_or_pinned", &cuda_or_pinned);
  m.def("every_element_is_cuda", &every_element_is_cuda);
  m.def("first_element_is_cuda", &first_element_is_cuda);
  m.def("generic_guard_and_only_aten", &generic_guard_and_only_aten);
  m.def("neither_guard_nor_is_cuda", &neither_guard_nor_is_cuda);
  m.def("guard_ends_at_its_semicolon", &guard_ends_at_its_semicolon);
  m.def("guard_ends_with_its_callee", &guard_ends_with_its_callee);
  m.def("own_stream_is_no_guard", &own_stream_is_no_guard);
  m.def("optional_is_cuda_if_present", &optional_is_cuda_if_present);
  m.def("is_cuda_unless_empty", &is_cuda_unless_empty);
  m.def("is_cuda_by_all_of", &is_cuda_by_all_of);
  m.def("device_has_an_index", &device_has_an_index);
  m.def("device_equals_a_named_gpu", &device_equals_a_named_gpu);
  m.def("cuda_guard_in_the_caller", &cuda_guard_in_the_caller);
  m.def("is_cuda_in_forward", &is_cuda_in_forward);
}
