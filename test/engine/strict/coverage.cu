// Under --strict, every tensor argument is checked or declared, whether it is used or not.
// RUN: %verdicts %samedev check %standins %strict_rules %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <samedev/torch.h>
#include "../Inputs/launch.h"

// CHECK-DAG: every_kind_named: verified
static Tensor every_kind_named(Tensor a, std::optional<Tensor> b, std::vector<Tensor> rest) {
  SAMEDEV_CHECK(b, rest, a);
  return at::cat(rest).mul(b.value_or(a));
}

// CHECK-DAG: optional_and_list_left_out: violated incomplete-check(b, rest)
static Tensor optional_and_list_left_out(Tensor a, Tensor c, std::optional<Tensor> b, std::vector<Tensor> rest) {
  SAMEDEV_CHECK(a, c);
  return at::cat(rest).mul(b.value_or(a));
}

// CHECK-DAG: unused_left_out: violated incomplete-check(unused)
static Tensor unused_left_out(Tensor a, Tensor b, Tensor unused) {
  SAMEDEV_CHECK(a, b);
  return at::matmul(a, b);
}

// CHECK-DAG: one_element_named: violated incomplete-check(rest)
static Tensor one_element_named(Tensor a, Tensor b, std::vector<Tensor> rest) {
  SAMEDEV_CHECK(a, b, rest[0]);
  return at::cat(rest);
}

// CHECK-DAG: others_declared: verified
static Tensor others_declared(Tensor a, Tensor b, Tensor rate, Tensor like) {
  SAMEDEV_HOST(rate);
  SAMEDEV_CHECK(a, b);
  SAMEDEV_ANY_DEVICE(like);
  return at::matmul(a, b).view_as(like) * rate.item<float>();
}

// CHECK-DAG: only_host: verified
static int64_t only_host(Tensor sizes) {
  SAMEDEV_HOST(sizes);
  return sizes.sum().item<int64_t>();
}

// CHECK-DAG: only_any_device: verified
static void only_any_device(Tensor to, Tensor from) {
  SAMEDEV_ANY_DEVICE(to, from);
  to.copy_(from);
}

PYBIND11_MODULE(strict_coverage, m) {
  m.def("every_kind_named", &every_kind_named);
  m.def("optional_and_list_left_out", &optional_and_list_left_out);
  m.def("unused_left_out", &unused_left_out);
  m.def("one_element_named", &one_element_named);
  m.def("others_declared", &others_declared);
  m.def("only_host", &only_host);
  m.def("only_any_device", &only_any_device);
}
