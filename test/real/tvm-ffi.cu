// TVM-FFI on its real headers, with no PyTorch in sight.
// REQUIRES: real-tvm-ffi
// RUN: %verdicts %samedev check %real %s -- -I %tvm_ffi | %check_verdicts %s
#include <cuda_runtime.h>
#include <tvm/ffi/container/array.h>
#include <tvm/ffi/container/tensor.h>
#include <tvm/ffi/extra/c_env_api.h>
#include <tvm/ffi/extra/cuda/device_guard.h>
#include <tvm/ffi/function.h>
#include <tvm/ffi/reflection/registry.h>
#include <tvm/ffi/container/dict.h>
#include <tvm/ffi/container/map.h>
#include <tvm/ffi/container/tuple.h>
#include <tvm/ffi/extra/cuda/cubin_launcher.h>

using namespace tvm::ffi;

__global__ void kernel(const void* a, const void* b);

static cudaStream_t stream_of(DLDevice device) {
  return static_cast<cudaStream_t>(TVMFFIEnvGetStream(device.device_type, device.device_id));
}

static void run(TensorView a, const void* b) {
  CUDADeviceGuard guard(a.device().device_id);
  kernel<<<1, 1, 0, stream_of(a.device())>>>(a.data_ptr(), b);
}

#define ON_GPU(t) TVM_FFI_ICHECK_EQ((t).device().device_type, kDLCUDA) << "not on a GPU"
#define SAME_ID(a, b) TVM_FFI_ICHECK_EQ((a).device().device_id, (b).device().device_id)
#define BESIDE(a, b) ON_GPU(a); ON_GPU(b); SAME_ID(a, b)

// CHECK-DAG: checked: verified work
static void checked_impl(TensorView x, Tensor y) {
  BESIDE(x, y);
  run(x, y.data_ptr());
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(checked, checked_impl);

// CHECK-DAG: types_only: violated missing-check
static void types_only(TensorView x, TensorView y) {
  ON_GPU(x);
  ON_GPU(y);
  run(x, y.data_ptr());
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(types_only, types_only);

// Each pair of comparisons is an equality only if both mean what they say.
#define COMPARED(name, first, second, offset)                                 \
  static void name(TensorView x, TensorView y) {                              \
    ON_GPU(x);                                                                \
    ON_GPU(y);                                                                \
    first(x.device().device_id, y.device().device_id + (offset));             \
    second(x.device().device_id, y.device().device_id - (offset));            \
    run(x, y.data_ptr());                                                     \
  }                                                                           \
  TVM_FFI_DLL_EXPORT_TYPED_FUNC(name, name)

// CHECK-DAG: between_bounds: verified work
COMPARED(between_bounds, TVM_FFI_ICHECK_LE, TVM_FFI_ICHECK_GE, 0);
// CHECK-DAG: between_neighbours: verified work
COMPARED(between_neighbours, TVM_FFI_ICHECK_LT, TVM_FFI_ICHECK_GT, 1);
// CHECK-DAG: near_each_other: violated missing-check
COMPARED(near_each_other, TVM_FFI_ICHECK_LE, TVM_FFI_ICHECK_GE, 1);

// CHECK-DAG: not_apart: verified work
static void not_apart(TensorView x, TensorView y) {
  ON_GPU(x);
  ON_GPU(y);
  TVM_FFI_ICHECK_NE(x.device().device_id == y.device().device_id, false);
  run(x, y.data_ptr());
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(not_apart, not_apart);

// The CPU is device 0 too.
// CHECK-DAG: ids_only: violated missing-check
static void ids_only(TensorView x, TensorView y) {
  ON_GPU(x);
  SAME_ID(x, y);
  run(x, y.data_ptr());
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(ids_only, ids_only);

// CHECK-DAG: cpu_passes: violated missing-cuda-check
static void cpu_passes(TensorView x) { run(x, nullptr); }
TVM_FFI_DLL_EXPORT_TYPED_FUNC(cpu_passes, cpu_passes);

// CHECK-DAG: optional_checked: verified work
static void optional_checked(TensorView x, Optional<TensorView> bias) {
  ON_GPU(x);
  if (bias.has_value()) {
    TVM_FFI_ICHECK(bias.value().device().device_type == x.device().device_type &&
                   bias.value().device().device_id == x.device().device_id);
  }
  run(x, bias.has_value() ? bias.value().data_ptr() : nullptr);
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(optional_checked, optional_checked);

// CHECK-DAG: optional_forgotten: violated incomplete-check(bias)
static void optional_forgotten(TensorView x, TensorView y, Optional<Tensor> bias) {
  BESIDE(x, y);
  run(x, bias.has_value() ? bias.value().data_ptr() : y.data_ptr());
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(optional_forgotten, optional_forgotten);

// CHECK-DAG: list_checked: verified work
static void list_checked(TensorView x, Array<Tensor> list) {
  for (const Tensor& each : list) {
    BESIDE(x, each);
  }
  for (size_t i = 0; i < list.size(); ++i) run(x, list[i].data_ptr());
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(list_checked, list_checked);

// CHECK-DAG: no_guard: violated missing-guard
static void no_guard(TensorView x) {
  ON_GPU(x);
  kernel<<<1, 1, 0, stream_of(x.device())>>>(x.data_ptr(), nullptr);
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(no_guard, no_guard);

// CHECK-DAG: scratch_beside: verified work
static void scratch_beside(TensorView x) {
  ON_GPU(x);
  Tensor scratch = Tensor::FromEnvAlloc(TVMFFIEnvTensorAlloc, {8}, x.dtype(), x.device());
  run(x, scratch.data_ptr());
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(scratch_beside, scratch_beside);

// CHECK-DAG: scratch_on_first_gpu: violated ambient-allocation
static void scratch_on_first_gpu(TensorView x) {
  ON_GPU(x);
  Tensor scratch = Tensor::FromEnvAlloc(TVMFFIEnvTensorAlloc, {8}, x.dtype(), DLDevice{kDLCUDA, 0});
  run(x, scratch.data_ptr());
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(scratch_on_first_gpu, scratch_on_first_gpu);

// CHECK-DAG: raw_checked: verified work
static void raw_checked(DLTensor* x, DLTensor* y) {
  TVM_FFI_ICHECK(x->device.device_type == kDLCUDA && y->device.device_type == kDLCUDA);
  TVM_FFI_ICHECK(x->device.device_id == y->device.device_id);
  run(x, static_cast<char*>(y->data) + y->byte_offset);
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(raw_checked, raw_checked);

// CHECK-DAG: demo.global: violated missing-check
// CHECK-DAG: demo.lambda: verified work
TVM_FFI_STATIC_INIT_BLOCK() {
  reflection::GlobalDef().def("demo.global", types_only).def("demo.lambda", [](Tensor x) {
    ON_GPU(x);
    run(x, nullptr);
  });
}

// CHECK-DAG: map_checked: verified work
static void map_checked(TensorView x, Map<String, Tensor> named) {
  BESIDE(x, named.at("bias"));
  run(x, named.at("bias").data_ptr());
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(map_checked, map_checked);

// CHECK-DAG: dict_unchecked: violated missing-check
static void dict_unchecked(TensorView x, Dict<String, Tensor> named) {
  ON_GPU(x);
  run(x, named.at("bias").data_ptr());
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(dict_unchecked, dict_unchecked);

// CHECK-DAG: tuple_checked: verified work
static void tuple_checked(Tuple<Tensor, Tensor> pair) {
  const Tensor x = pair.get<0>();
  BESIDE(x, pair.get<1>());
  run(x, pair.get<1>().data_ptr());
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(tuple_checked, tuple_checked);

// CHECK-DAG: tuple_unchecked: violated missing-check
static void tuple_unchecked(Tuple<Tensor, Tensor> pair) {
  const Tensor x = pair.get<0>();
  ON_GPU(x);
  run(x, pair.get<1>().data_ptr());
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(tuple_unchecked, tuple_unchecked);

// CHECK-DAG: any_checked: verified work
static void any_checked(AnyView x, Any y) {
  const Tensor a = x.cast<Tensor>(), b = y.cast<Tensor>();
  BESIDE(a, b);
  run(a, b.data_ptr());
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(any_checked, any_checked);

// CHECK-DAG: any_unchecked: violated missing-check
static void any_unchecked(AnyView x, Any y) {
  const Tensor a = x.cast<Tensor>();
  ON_GPU(a);
  run(a, y.cast<Tensor>().data_ptr());
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(any_unchecked, any_unchecked);

struct PlanObj : Object {
  explicit PlanObj(Tensor weight) : weight(weight) {}
  void apply(TensorView x) { types_only(x, weight); }
  Tensor weight;
  static constexpr bool _type_mutable = true;
  TVM_FFI_DECLARE_OBJECT_INFO_FINAL("demo.Plan", PlanObj, Object);
};

// CHECK-DAG: object_checked: verified work
static void object_checked(TensorView x, Tensor weight) {
  BESIDE(x, weight);
  const ObjectPtr<PlanObj> plan = make_object<PlanObj>(weight);
  plan->apply(x);
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(object_checked, object_checked);

// CHECK-DAG: object_unchecked: violated missing-check
static void object_unchecked(TensorView x, Tensor weight) { make_object<PlanObj>(weight)->apply(x); }
TVM_FFI_DLL_EXPORT_TYPED_FUNC(object_unchecked, object_unchecked);

// CHECK-DAG: checked_if_contiguous: verified work
static void checked_if_contiguous(TensorView x, DLTensor* y) {
  ON_GPU(x);
  if (IsContiguous(*y)) { BESIDE(x, TensorView(y)); }
  if (IsContiguous(*y)) run(x, y->data);
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(checked_if_contiguous, checked_if_contiguous);

// CHECK-DAG: exported_unchecked: violated missing-check
static void exported_unchecked(TensorView x, Tensor y) {
  ON_GPU(x);
  run(x, y.ToDLPack());
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(exported_unchecked, exported_unchecked);

// CHECK-DAG: exported_checked: verified work
static void exported_checked(TensorView x, Tensor y) {
  BESIDE(x, y);
  run(x, y.ToDLPackVersioned());
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(exported_checked, exported_checked);

// CHECK-DAG: stream_replaced: unverified unverified-op
static void stream_replaced(TensorView x) {
  ON_GPU(x);
  TVMFFIEnvSetStream(kDLCUDA, x.device().device_id, nullptr, nullptr);
  run(x, nullptr);
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(stream_replaced, stream_replaced);

static void launch_cubin(TensorView x, TensorView y) {
  const CUDADeviceGuard guard(x.device().device_id);
  CubinModule module("");
  void *a = x.data_ptr(), *b = y.data_ptr();
  void* addresses[] = {&a, &b};
  module.GetKernel("kernel").Launch(addresses, tvm::ffi::dim3(1), tvm::ffi::dim3(1), stream_of(x.device()));
}

// CHECK-DAG: cubin_checked: verified work
static void cubin_checked(TensorView x, TensorView y) {
  BESIDE(x, y);
  launch_cubin(x, y);
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(cubin_checked, cubin_checked);

// CHECK-DAG: cubin_unchecked: violated missing-check
static void cubin_unchecked(TensorView x, TensorView y) {
  ON_GPU(x);
  launch_cubin(x, y);
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(cubin_unchecked, cubin_unchecked);

// CHECK-DAG: shape_in_two_spellings: verified work
static void shape_in_two_spellings(TensorView x, Tensor y, Tensor z) {
  ON_GPU(x);
  if (y.ndim() == 2) { BESIDE(x, y); }
  if (z.shape()[0] == 2) { BESIDE(x, z); }
  if (y.GetDLTensorPtr()->ndim == 2) run(x, y.data_ptr());
  if (z.GetDLTensorPtr()->shape[0] == 2) run(x, z.data_ptr());
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(shape_in_two_spellings, shape_in_two_spellings);

// The guard throws if it is given no GPU's index.
// CHECK-DAG: guard_rejects_the_index: verified
static void guard_rejects_the_index(TensorView x) {
  ON_GPU(x);
  const CUDADeviceGuard guard(-1);
  kernel<<<1, 1, 0, stream_of(x.device())>>>(x.data_ptr(), nullptr);
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(guard_rejects_the_index, guard_rejects_the_index);

// CHECK-DAG: apply: violated missing-check
// CHECK-DAG: demo.apply: violated missing-check
TVM_FFI_STATIC_INIT_BLOCK() {
  reflection::ObjectDef<PlanObj>().def("apply", &PlanObj::apply);
  reflection::GlobalDef().def_method("demo.apply", [](PlanObj* plan, TensorView x) { plan->apply(x); });
}

// A module hands its functions out by name.
// CHECK-DAG: looked_up: violated missing-check
Optional<Function> find_function(const String& name) {
  if (name == "looked_up") return Function::FromTyped([](TensorView x, TensorView y) { types_only(x, y); });
  return std::nullopt;
}
