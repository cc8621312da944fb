// A check of what was moved from, or of a part of a list, does not cover the tensors.
// RUN: %verdicts %samedev check %standins %strict_rules %s | %check_verdicts %s

#include "../Inputs/launch.h"
#include <samedev/torch.h>

// CHECK-DAG: checks_after_a_move: violated incomplete-check(y)
static void checks_after_a_move(Tensor x, Tensor y) {
  const Tensor kept = std::move(y);
  SAMEDEV_CHECK(x, y);
  run(x, kept);
}

// CHECK-DAG: checks_a_tail: violated incomplete-check(list)
static Tensor checks_a_tail(Tensor x, at::TensorList list) {
  SAMEDEV_CHECK(x, list.slice(1));
  return x + list[0];
}

// CHECK-DAG: checks_a_head: violated incomplete-check(list)
static Tensor checks_a_head(Tensor x, at::TensorList list, size_t count) {
  SAMEDEV_CHECK(x, list.slice(0, count));
  return x + list[1];
}

// CHECK-DAG: checks_the_whole: verified
static Tensor checks_the_whole(Tensor x, at::TensorList list) {
  SAMEDEV_CHECK(x, list.slice(0));
  return x + list[1];
}

PYBIND11_MODULE(strict_moves, m) {
  m.def("checks_after_a_move", &checks_after_a_move);
  m.def("checks_a_tail", &checks_a_tail);
  m.def("checks_a_head", &checks_a_head);
  m.def("checks_the_whole", &checks_the_whole);
}
