// A view or a copy stands for the tensor that it was taken from.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

// CHECK-DAG: views_of_checked: verified work
static void views_of_checked(Tensor x, Tensor y) {
  require_same(x, y);
  run(x.contiguous(), y.view({-1}), y.reshape({2, -1}));
  run(x.t(), y.transpose(0, 1), y.unsqueeze(0).flatten());
  run(x[0], y.narrow(0, 0, 1), y.slice(0, 1).select(0, 0));
  run(x.clone(), y.detach(), y.chunk(2)[1]);
}

// CHECK-DAG: views_of_unchecked: violated incomplete-check(cloned, detached, packed, reshaped, transposed, viewed)
static void views_of_unchecked(Tensor x, Tensor y, Tensor packed, Tensor viewed, Tensor reshaped,
                               Tensor transposed, Tensor cloned, Tensor detached) {
  require_same(x, y);
  run(x, packed.contiguous(), viewed.view({-1}));
  run(x, reshaped.reshape({2, -1}), transposed.t());
  run(x, cloned.clone(), detached.detach());
}

// CHECK-DAG: parts_of_unchecked: violated incomplete-check(chunked, indexed, narrowed, sliced, unbound)
static void parts_of_unchecked(Tensor x, Tensor y, Tensor indexed, Tensor narrowed, Tensor sliced,
                               Tensor chunked, Tensor unbound) {
  require_same(x, y);
  run(x, indexed[0][1], narrowed.narrow(0, 0, 1));
  run(x, sliced.slice(0, 1), chunked.chunk(2)[1]);
  run_each(x, unbound.unbind());
}

// CHECK-DAG: check_on_the_views: verified work
static void check_on_the_views(Tensor x, Tensor y) {
  require_same(x.contiguous(), y[0]);
  run(x, y);
}

// CHECK-DAG: shaped_like_another: verified work
static void shaped_like_another(Tensor x, Tensor shape) { run(x, x.view_as(shape), x.expand_as(shape)); }

// CHECK-DAG: another_shaped_like_it: violated missing-check
static void another_shaped_like_it(Tensor x, Tensor y) { run(x, y.view_as(x)); }

PYBIND11_MODULE(derived_views, m) {
  m.def("views_of_checked", &views_of_checked);
  m.def("views_of_unchecked", &views_of_unchecked);
  m.def("parts_of_unchecked", &parts_of_unchecked);
  m.def("check_on_the_views", &check_on_the_views);
  m.def("shaped_like_another", &shaped_like_another);
  m.def("another_shaped_like_it", &another_shaped_like_it);
}
