// An empty tensor may be on any device, until it is resized: in any way, and under any name.
// RUN: %verdicts %samedev check %real %rules %s | %check_verdicts %s

#include "../engine/Inputs/launch.h"
#include <ATen/native/Resize.h>
#include <ATen/native/cuda/Resize.h>
#include <samedev/torch.h>

static void require_same_or_empty(const Tensor& x, const Tensor& out) {
  TORCH_CHECK(out.numel() == 0 || out.device() == x.device());
}

#define RESIZES(name, statement)            \
  static void name(Tensor x, Tensor out) {  \
    require_same_or_empty(x, out);          \
    statement;                              \
    run(x, out);                            \
  }

// CHECK-DAG: left_alone: verified work
RESIZES(left_alone, (void)out.unsafeGetTensorImpl()->dim())
// CHECK-DAG: by_method: violated incomplete-check(out)
RESIZES(by_method, out.resize_(x.sizes()))
// CHECK-DAG: by_symbolic_sizes: violated incomplete-check(out)
RESIZES(by_symbolic_sizes, out.resize__symint(x.sym_sizes()))
// CHECK-DAG: as_an_output: violated incomplete-check(out)
RESIZES(as_an_output, at::native::resize_output(out, x.sizes()))
// CHECK-DAG: as_a_symbolic_output: violated incomplete-check(out)
RESIZES(as_a_symbolic_output, at::native::resize_output_symint(out, x.sym_sizes()))
// CHECK-DAG: by_strides: violated incomplete-check(out)
RESIZES(by_strides, at::native::setStrided(out, x.sizes(), x.strides(), int64_t{0}))
// CHECK-DAG: by_symbolic_strides: violated incomplete-check(out)
RESIZES(by_symbolic_strides, out.as_strided__symint(x.sym_sizes(), x.sym_strides()))
// CHECK-DAG: by_impl_sizes: violated incomplete-check(out)
RESIZES(by_impl_sizes, out.unsafeGetTensorImpl()->set_sizes_contiguous(x.sizes()))
// CHECK-DAG: by_impl_strides: violated incomplete-check(out)
RESIZES(by_impl_strides, out.unsafeGetTensorImpl()->set_sizes_and_strides(x.sizes(), x.strides()))
// CHECK-DAG: by_impl_size: violated incomplete-check(out)
RESIZES(by_impl_size, out.unsafeGetTensorImpl()->set_size(0, 4))
// CHECK-DAG: by_impl_resize: violated incomplete-check(out)
RESIZES(by_impl_resize, out.unsafeGetTensorImpl()->Resize(4, 4))
// CHECK-DAG: by_counted_impl: violated incomplete-check(out)
RESIZES(by_counted_impl, out.getIntrusivePtr()->set_sizes_contiguous(x.sizes()))
// CHECK-DAG: by_cuda_resize: violated incomplete-check(out)
RESIZES(by_cuda_resize, at::native::resize_impl_cuda_(out.unsafeGetTensorImpl(), x.sizes(), std::nullopt))
// CHECK-DAG: by_an_out_variant: violated incomplete-check(out)
RESIZES(by_an_out_variant, at::arange_out(out, 4))

static void grow(Tensor copy) { copy.resize_({4}); }

// CHECK-DAG: under_another_name: violated incomplete-check(out)
RESIZES(under_another_name, grow(out))

// CHECK-DAG: counted_after_another_name: violated incomplete-check(out)
static void counted_after_another_name(Tensor x, Tensor out) {
  require_same_or_empty(x, out);
  grow(out);
  if (out.numel() > 0) run(x, out);
}

// CHECK-DAG: copied_after_another_name: violated incomplete-check(out)
static void copied_after_another_name(Tensor x, Tensor out) {
  require_same_or_empty(x, out);
  grow(out);
  const Tensor flat = out.contiguous();
  if (flat.numel() > 0) run(x, flat);
}

// CHECK-DAG: made_like_it_after_another_name: violated incomplete-check(out)
static void made_like_it_after_another_name(Tensor x, Tensor out) {
  require_same_or_empty(x, out);
  grow(out);
  run(x, at::empty_like(out));
}

// CHECK-DAG: checked_after_resizing: verified work
static void checked_after_resizing(Tensor x, Tensor out) {
  out.resize_(x.sizes());
  require_same_or_empty(x, out);
  run(x, out);
}

// CHECK-DAG: checked_after_another_name: verified work
static void checked_after_another_name(Tensor x, Tensor out) {
  grow(out);
  require_same_or_empty(x, out);
  run(x, out);
}

// CHECK-DAG: resized_again: violated missing-check
static void resized_again(Tensor x, Tensor out, int64_t size) {
  out.resize_({size});
  require_same_or_empty(x, out);
  grow(out);
  if (out.numel() > 0) run(x, out);
}

// CHECK-DAG: resized_if_together: verified work
static void resized_if_together(Tensor x, Tensor out) {
  require_same_or_empty(x, out);
  if (out.device() == x.device()) grow(out);
  run(x, out);
}

// CHECK-DAG: resized_in_a_loop: violated missing-check
static void resized_in_a_loop(Tensor x, Tensor out, int64_t steps) {
  for (int64_t step = 0; step < steps; ++step) {
    if (step == 0) require_same_or_empty(x, out);
    if (out.numel() > 0) run(x, out);
    grow(out);
  }
}

// CHECK-DAG: each_resized: violated incomplete-check(outs)
static void each_resized(Tensor x, std::vector<Tensor> outs) {
  for (const Tensor& out : outs) require_same_or_empty(x, out);
  for (const Tensor& out : outs) grow(out);
  for (const Tensor& out : outs)
    if (out.numel() > 0) run(x, out);
}

// CHECK-DAG: each_resized_and_passed: violated incomplete-check(outs)
static void each_resized_and_passed(Tensor x, std::vector<Tensor> outs) {
  for (const Tensor& out : outs) require_same_or_empty(x, out);
  for (const Tensor& out : outs) grow(out);
  run_each(x, outs);
}

// CHECK-DAG: checked_in_one_round: violated missing-check
static void checked_in_one_round(Tensor x, Tensor out, int64_t steps) {
  for (int64_t step = 0; step < steps; ++step) {
    if (step == 1) require_same_or_empty(x, out);
    if (step >= 1 && out.numel() > 0) run(x, out);
    grow(out);
  }
}

// CHECK-DAG: checked_in_each_round: verified work
static void checked_in_each_round(Tensor x, Tensor out, int64_t steps) {
  for (int64_t step = 0; step < steps; ++step) {
    require_same_or_empty(x, out);
    run(x, out);
    grow(out);
  }
}

// CHECK-DAG: marked_then_resized: violated incomplete-check(out)
static void marked_then_resized(Tensor x, Tensor out) {
  SAMEDEV_GUARD(x, samedev::allow_empty(out));
  out.unsafeGetTensorImpl()->set_sizes_contiguous(x.sizes());
  launch(x.data_ptr(), out.data_ptr());
}

// CHECK-DAG: resized_then_marked: verified work
static void resized_then_marked(Tensor x, Tensor out) {
  grow(out);
  SAMEDEV_GUARD(x, samedev::allow_empty(out));
  launch(x.data_ptr(), out.data_ptr());
}

// CHECK-DAG: another_is_resized: verified work
static void another_is_resized(Tensor x, Tensor out, Tensor other) {
  require_same_or_empty(x, out);
  grow(other);
  run(x, out);
}

// CHECK-DAG: only_a_flag_is_set: verified work
RESIZES(only_a_flag_is_set, out.requires_grad_(false))

PYBIND11_MODULE(resizing, m) {
  m.def("left_alone", &left_alone);
  m.def("by_method", &by_method);
  m.def("by_symbolic_sizes", &by_symbolic_sizes);
  m.def("as_an_output", &as_an_output);
  m.def("as_a_symbolic_output", &as_a_symbolic_output);
  m.def("by_strides", &by_strides);
  m.def("by_symbolic_strides", &by_symbolic_strides);
  m.def("by_impl_sizes", &by_impl_sizes);
  m.def("by_impl_strides", &by_impl_strides);
  m.def("by_impl_size", &by_impl_size);
  m.def("by_impl_resize", &by_impl_resize);
  m.def("by_counted_impl", &by_counted_impl);
  m.def("by_cuda_resize", &by_cuda_resize);
  m.def("by_an_out_variant", &by_an_out_variant);
  m.def("under_another_name", &under_another_name);
  m.def("counted_after_another_name", &counted_after_another_name);
  m.def("copied_after_another_name", &copied_after_another_name);
  m.def("made_like_it_after_another_name", &made_like_it_after_another_name);
  m.def("checked_after_resizing", &checked_after_resizing);
  m.def("checked_after_another_name", &checked_after_another_name);
  m.def("resized_again", &resized_again);
  m.def("resized_if_together", &resized_if_together);
  m.def("resized_in_a_loop", &resized_in_a_loop);
  m.def("each_resized", &each_resized);
  m.def("each_resized_and_passed", &each_resized_and_passed);
  m.def("checked_in_one_round", &checked_in_one_round);
  m.def("checked_in_each_round", &checked_in_each_round);
  m.def("marked_then_resized", &marked_then_resized);
  m.def("resized_then_marked", &resized_then_marked);
  m.def("another_is_resized", &another_is_resized);
  m.def("only_a_flag_is_set", &only_a_flag_is_set);
}
