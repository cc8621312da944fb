// nanobind's arrays on its real headers, with no PyTorch in sight.
// REQUIRES: real-nanobind
// RUN: %verdicts %samedev check %real --extend-select assumed-contiguous %s -- -I %nanobind | %check_verdicts %s
#include "Inputs/nanobind.h"
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

using Any = nb::ndarray<nb::c_contig>;
using Cpu = nb::ndarray<float, nb::ndim<1>, nb::device::cpu, nb::c_contig>;
using Matrix = nb::ndarray<nb::pytorch, const float, nb::shape<-1, 4>, nb::device::cuda>;

static void require_same(const Gpu& a, const Gpu& b) {
  if (a.device_id() != b.device_id())
    nb::raise("on GPUs %d and %d", a.device_id(), b.device_id());
}

// A type that names a GPU leaves only the index to check.

// CHECK-DAG: right: verified work
static void right(Gpu a, Gpu b, uintptr_t stream) {
  require_same(a, b);
  Guard guard(a.device_id());
  launch(a.data(), b.data(), stream);
}

// CHECK-DAG: unchecked: violated missing-check
static void unchecked(Gpu a, Gpu b, uintptr_t stream) {
  Guard guard(a.device_id());
  launch(a.data(), b.data(), stream);
}

// CHECK-DAG: unguarded: violated missing-guard
static void unguarded(const Gpu& a, const Gpu& b, uintptr_t stream) {
  require_same(a, b);
  launch(a.data(), b.data(), stream);
}

// CHECK-DAG: forgets_one: violated incomplete-check(c)
static void forgets_one(Gpu a, Gpu b, Gpu c, uintptr_t stream) {
  require_same(a, b);
  Guard guard(a.device_id());
  launch(a.data(), b.data(), stream);
  launch(a.data(), c.data(), stream);
}

// CHECK-DAG: types_alone: violated missing-check
static void types_alone(Gpu a, Gpu b, uintptr_t stream) {
  if (a.device_type() != b.device_type())
    throw nb::type_error("devices differ");
  Guard guard(a.device_id());
  launch(a.data(), b.data(), stream);
}

// CHECK-DAG: unrestored: violated unrestored-device
static void unrestored(Gpu a, uintptr_t stream) {
  cudaSetDevice(a.device_id());
  launch(a.data(), nullptr, stream);
}

// CHECK-DAG: on_current_device: verified work
static void on_current_device(Gpu a, uintptr_t stream) {
  int current;
  cudaGetDevice(&current);
  if (a.device_type() == nb::device::cuda::value && a.device_id() != current)
    throw nb::value_error("not on the current device");
  launch(a.data(), nullptr, stream);
}

// CHECK-DAG: on_rocm: verified work
static void on_rocm(nb::ndarray<nb::device::rocm, nb::any_contig> a, uintptr_t stream) {
  Guard guard(a.device_id());
  launch(a.data(), nullptr, stream);
}

// Any other type may be on the CPU, whose id is 0 too.

// CHECK-DAG: any_right: verified work
static void any_right(Any a, nb::ndarray<nb::ro, nb::f_contig> b, uintptr_t stream) {
  if (a.device_type() != nb::device::cuda::value || b.device_type() != a.device_type() ||
      a.device_id() != b.device_id())
    throw nb::value_error("not on one GPU");
  Guard guard(a.device_id());
  launch(a.data(), b.data(), stream);
}

// CHECK-DAG: any_ids_alone: violated missing-check
static void any_ids_alone(Gpu a, Any b, uintptr_t stream) {
  if (a.device_id() != b.device_id())
    throw nb::value_error("devices differ");
  Guard guard(a.device_id());
  launch(a.data(), b.data(), stream);
}

// CHECK-DAG: any_on_cpu: violated missing-cuda-check
static void any_on_cpu(Any a, uintptr_t stream) {
  Guard guard(a.device_id());
  launch(a.data(), nullptr, stream);
}

// CHECK-DAG: conversion_checks_nothing: violated missing-cuda-check
static void conversion_checks_nothing(Any a, uintptr_t stream) {
  Gpu converted(a);
  Guard guard(converted.device_id());
  launch(converted.data(), nullptr, stream);
}

// CHECK-DAG: either_device: verified work
static void either_device(Any a, uintptr_t stream) {
  if (a.device_type() == nb::device::cpu::value) {
    static_cast<float*>(a.data())[0] = 0;
    return;
  }
  Guard guard(a.device_id());
  launch(a.data(), nullptr, stream);
}

// The host's memory, and memory that every device can use.

// CHECK-DAG: host_sizes: verified work
static void host_sizes(Gpu a, Cpu sizes, uintptr_t stream) {
  Guard guard(a.device_id());
  launch(a.data() + int(sizes(0) + sizes.view()(1) + sizes.data()[2]), nullptr, stream);
}

// CHECK-DAG: host_to_kernel: violated wrong-memory-space
static void host_to_kernel(Gpu a, Cpu b, uintptr_t stream) {
  Guard guard(a.device_id());
  launch(a.data(), b.data(), stream);
}

// CHECK-DAG: element_on_host: violated wrong-memory-space
static float element_on_host(Matrix a) { return a(0, 0); }

// CHECK-DAG: view_on_host: violated wrong-memory-space
static float view_on_host(Matrix a) { return a.view()(0, 0); }

// CHECK-DAG: shared: verified work
static void shared(Gpu a, nb::ndarray<float, nb::ndim<1>, nb::device::cuda_managed> b,
                   nb::ndarray<nb::device::cuda_host> c, uintptr_t stream) {
  Guard guard(a.device_id());
  b(0) = 1;
  launch(a.data(), b.data(), stream);
  launch(a.data(), c.data(), stream);
}

// CHECK-DAG: managed_is_possible: violated missing-guard
static void managed_is_possible(Gpu a, Any b, uintptr_t stream) {
  if (b.device_type() == nb::device::cuda_managed::value)
    launch(a.data(), b.data(), stream);
}

// Other ways to the data.

template <class View> __global__ void view_kernel(View a, View b);

// CHECK-DAG: views_right: verified work
static void views_right(Matrix a, Matrix b, uintptr_t stream) {
  if (a.device_id() != b.device_id())
    nb::raise_type_error("devices differ");
  Guard guard(a.device_id());
  auto view = a.view();
  view_kernel<<<view.shape(0), 32, 0, (cudaStream_t)stream>>>(view, b.view());
}

// CHECK-DAG: views_unchecked: violated missing-check
static void views_unchecked(Matrix a, Matrix b, uintptr_t stream) {
  Guard guard(a.device_id());
  view_kernel<<<1, 32, 0, (cudaStream_t)stream>>>(a.view(), b.view());
}

// CHECK-DAG: view_data: violated missing-check
static void view_data(Gpu a, Gpu b, uintptr_t stream) {
  Guard guard(a.device_id());
  launch(a.view<nb::ndim<1>>().data(), b.view<nb::ndim<1>>().data(), stream);
}

// CHECK-DAG: element_address: violated missing-guard
static void element_address(nb::ndarray<float, nb::ndim<1>, nb::device::cuda, nb::c_contig> a, uintptr_t stream) {
  launch(&a(1), nullptr, stream);
}

// Shapes and strides. `size()` counts the elements, and `shape(i)` is one extent.

// CHECK-DAG: empty_is_anywhere: verified work
static void empty_is_anywhere(Gpu a, Gpu b, uintptr_t stream) {
  if (b.size() != 0)
    require_same(a, b);
  Guard guard(a.device_id());
  launch(a.data(), b.data(), stream);
}

// CHECK-DAG: no_rows_or_bytes: verified work
static void no_rows_or_bytes(Gpu a, Gpu b, uintptr_t stream) {
  if (b.shape(0) > 0 && b.nbytes() > 0)
    require_same(a, b);
  Guard guard(a.device_id());
  launch(a.data(), b.data(), stream);
}

// CHECK-DAG: shapes_alone: violated missing-check
static void shapes_alone(Gpu a, Gpu b, uintptr_t stream) {
  if (a.ndim() != b.ndim() || a.shape(0) != b.shape(0) || a.shape_ptr()[1] != b.shape_ptr()[1] ||
      a.size() != b.size() || a.dtype() != nb::dtype<float>() || a.itemsize() != 4)
    throw nb::value_error("shapes differ");
  Guard guard(a.device_id());
  launch(a.data(), b.data(), stream);
}

__global__ void strided_kernel(const float* a, int64_t rows, int64_t columns);

// CHECK-DAG: strided: verified work
static void strided(Matrix a, uintptr_t stream) {
  Guard guard(a.device_id());
  strided_kernel<<<1, 32, 0, (cudaStream_t)stream>>>(a.data(), a.stride(0), a.stride_ptr()[1]);
}

// CHECK-DAG: no_strides: violated assumed-contiguous
static void no_strides(Matrix a, uintptr_t stream) {
  Guard guard(a.device_id());
  launch(a.data(), nullptr, stream);
}

// Arrays that may be absent, and lists.

// CHECK-DAG: none_right: verified work
static void none_right(Gpu a, Gpu b, uintptr_t stream) {
  if (b.is_valid())
    require_same(a, b);
  Guard guard(a.device_id());
  launch(a.data(), b.data(), stream);
}

// CHECK-DAG: none_unchecked: violated missing-check
static void none_unchecked(Gpu a, Gpu b, uintptr_t stream) {
  Guard guard(a.device_id());
  launch(a.data(), b.is_valid() ? b.data() : nullptr, stream);
}

// CHECK-DAG: invalid_throws_nothing: violated missing-guard
static void invalid_throws_nothing(Gpu a, uintptr_t stream) {
  Gpu none;
  launch(a.data(), none.data(), stream);
}

// CHECK-DAG: optional_right: verified work
static void optional_right(Gpu a, std::optional<Gpu> b, uintptr_t stream) {
  if (b)
    require_same(a, *b);
  Guard guard(a.device_id());
  launch(a.data(), b ? b->data() : nullptr, stream);
}

// CHECK-DAG: optional_unchecked: violated missing-check
static void optional_unchecked(Gpu a, std::optional<Gpu> b, uintptr_t stream) {
  Guard guard(a.device_id());
  launch(a.data(), b ? b->data() : nullptr, stream);
}

// CHECK-DAG: list_right: verified work
static void list_right(Gpu a, const std::vector<Gpu>& list, uintptr_t stream) {
  for (const Gpu& each : list)
    require_same(a, each);
  Guard guard(a.device_id());
  for (const Gpu& each : list)
    launch(a.data(), each.data(), stream);
}

// CHECK-DAG: list_each_guarded: verified work
static void list_each_guarded(std::vector<Gpu> list, uintptr_t stream) {
  for (size_t i = 0; i < list.size(); ++i) {
    Guard guard(list[i].device_id());
    launch(list[i].data(), nullptr, stream);
  }
}

// CHECK-DAG: list_unchecked: violated missing-check
static void list_unchecked(Gpu a, std::vector<Gpu> list, uintptr_t stream) {
  Guard guard(a.device_id());
  for (const Gpu& each : list)
    launch(a.data(), each.data(), stream);
}

// Arrays that come out of Python's objects are checked as they are cast.

// CHECK-DAG: cast_right: verified work
static void cast_right(nb::handle a, nb::object b, uintptr_t stream) {
  Gpu x = nb::cast<Gpu>(a), y = nb::cast<Gpu>(b);
  require_same(x, y);
  Guard guard(x.device_id());
  launch(x.data(), y.data(), stream);
}

// CHECK-DAG: cast_unchecked: violated missing-check
static void cast_unchecked(Gpu a, nb::object b, uintptr_t stream) {
  Guard guard(a.device_id());
  launch(a.data(), b.is_none() ? nullptr : nb::cast<Gpu>(b).data(), stream);
}

// CHECK-DAG: try_cast_right: verified work
static void try_cast_right(Gpu a, nb::handle b, uintptr_t stream) {
  Gpu y;
  if (nb::try_cast(b, y))
    require_same(a, y);
  Guard guard(a.device_id());
  launch(a.data(), y.data(), stream);
}

// CHECK-DAG: try_cast_unchecked: violated missing-check
static void try_cast_unchecked(Gpu a, nb::handle b, uintptr_t stream) {
  Gpu y = a;
  nb::try_cast(b, y);
  Guard guard(a.device_id());
  launch(a.data(), y.data(), stream);
}

// CHECK-DAG: from_python: unverified unverified-op
static void from_python(Gpu a, nb::callable make, uintptr_t stream) {
  Gpu out = nb::cast<Gpu>(make(a));
  Guard guard(a.device_id());
  launch(a.data(), out.data(), stream);
}

// CHECK-DAG: python_may_switch: unverified unverified-op
static void python_may_switch(Gpu a, nb::callable hook, uintptr_t stream) {
  Guard guard(a.device_id());
  hook();
  launch(a.data(), nullptr, stream);
}

// Arrays that the op makes.

static Gpu allocate(size_t size, int device) {
  float* data;
  cudaMalloc(&data, size * sizeof(float));
  nb::capsule owner(data, [](void* p) noexcept { cudaFree(p); });
  return Gpu(data, {size}, owner, {}, nb::dtype<float>(), nb::device::cuda::value, device);
}

// CHECK-DAG: made_right: verified work
static nb::object made_right(Gpu a, uintptr_t stream) {
  Guard guard(a.device_id());
  Gpu out = allocate(a.size(), a.device_id());
  launch(a.data(), out.data(), stream);
  return nb::make_tuple(out.cast(), nb::cast(out), out);
}

// CHECK-DAG: made_too_early: violated ambient-allocation
static Gpu made_too_early(Gpu a, uintptr_t stream) {
  int current;
  cudaGetDevice(&current);
  Gpu out = allocate(a.size(), current);
  Guard guard(a.device_id());
  launch(a.data(), out.data(), stream);
  return out;
}

// CHECK-DAG: made_on_named_gpu: verified work
static Gpu made_on_named_gpu(int device, uintptr_t stream) {
  Guard guard(device);
  Gpu out = allocate(1, device);
  launch(out.data(), nullptr, stream);
  return out;
}

// CHECK-DAG: made_on_stream: verified work
static Gpu made_on_stream(Gpu a, uintptr_t stream) {
  Guard guard(a.device_id());
  float* data;
  cudaMallocAsync(&data, a.nbytes(), (cudaStream_t)stream);
  launch(a.data(), data, stream);
  return Gpu(data, {a.size()}, nb::handle(), {}, a.dtype(), a.device_type(), a.device_id());
}

// The id defaults to 0, wherever the memory is.
// CHECK-DAG: made_without_id: unverified unverified-op
static Gpu made_without_id(Gpu a, uintptr_t stream) {
  Guard guard(a.device_id());
  float* data;
  cudaMalloc(&data, a.nbytes());
  launch(a.data(), data, stream);
  return Gpu(data, {a.size()}, nb::handle());
}

// CHECK-DAG: made_on_host: verified work
static nb::ndarray<nb::numpy, float> made_on_host(Gpu a, uintptr_t stream) {
  Guard guard(a.device_id());
  launch(a.data(), nullptr, stream);
  float* data = new float[a.size()];
  cudaMemcpy(data, a.data(), a.nbytes(), cudaMemcpyDeviceToHost);
  nb::capsule owner(data, [](void* p) noexcept { delete[] static_cast<float*>(p); });
  size_t shape[] = {a.size()};
  return nb::ndarray<nb::numpy, float>(data, 1, shape, owner);
}

// CHECK-DAG: label_moves_nothing: violated wrong-memory-space
static void label_moves_nothing(Gpu a, uintptr_t stream) {
  Guard guard(a.device_id());
  float data[4];
  Gpu out(data, {4}, nb::handle(), {}, nb::dtype<float>(), nb::device::cuda::value, a.device_id());
  launch(a.data(), out.data(), stream);
}

NB_MODULE(arrays, m) {
  m.def("right", &right);
  m.def("unchecked", &unchecked);
  m.def("unguarded", &unguarded);
  m.def("forgets_one", &forgets_one);
  m.def("types_alone", &types_alone);
  m.def("unrestored", &unrestored);
  m.def("on_current_device", &on_current_device);
  m.def("on_rocm", &on_rocm);
  m.def("any_right", &any_right);
  m.def("any_ids_alone", &any_ids_alone);
  m.def("any_on_cpu", &any_on_cpu);
  m.def("conversion_checks_nothing", &conversion_checks_nothing);
  m.def("either_device", &either_device);
  m.def("host_sizes", &host_sizes);
  m.def("host_to_kernel", &host_to_kernel);
  m.def("element_on_host", &element_on_host);
  m.def("view_on_host", &view_on_host);
  m.def("shared", &shared);
  m.def("managed_is_possible", &managed_is_possible);
  m.def("views_right", &views_right);
  m.def("views_unchecked", &views_unchecked);
  m.def("view_data", &view_data);
  m.def("element_address", &element_address);
  m.def("empty_is_anywhere", &empty_is_anywhere);
  m.def("no_rows_or_bytes", &no_rows_or_bytes);
  m.def("shapes_alone", &shapes_alone);
  m.def("strided", &strided);
  m.def("no_strides", &no_strides);
  m.def("none_right", &none_right);
  m.def("none_unchecked", &none_unchecked);
  m.def("invalid_throws_nothing", &invalid_throws_nothing);
  m.def("optional_right", &optional_right);
  m.def("optional_unchecked", &optional_unchecked);
  m.def("list_right", &list_right);
  m.def("list_each_guarded", &list_each_guarded);
  m.def("list_unchecked", &list_unchecked);
  m.def("cast_right", &cast_right);
  m.def("cast_unchecked", &cast_unchecked);
  m.def("try_cast_right", &try_cast_right);
  m.def("try_cast_unchecked", &try_cast_unchecked);
  m.def("from_python", &from_python);
  m.def("python_may_switch", &python_may_switch);
  m.def("made_right", &made_right);
  m.def("made_too_early", &made_too_early);
  m.def("made_on_named_gpu", &made_on_named_gpu);
  m.def("made_on_stream", &made_on_stream);
  m.def("made_without_id", &made_without_id);
  m.def("made_on_host", &made_on_host);
  m.def("label_moves_nothing", &label_moves_nothing);
}
