// TVM-FFI, whose tensors wrap DLPack's. Methods that are spelled as ATen's or
// the standard library's are in those tables, by the kind of their object.

#include "checks/model/Framework.h"

namespace samedev::model {

using facts::TypeKind;

static constexpr Row<TypeKind> Types[] = {
    {TypeKind::Tensor, "tvm::ffi::Tensor tvm::ffi::TensorView"},
    {TypeKind::Optional, "tvm::ffi::Optional"},
    {TypeKind::List,
     "tvm::ffi::Array tvm::ffi::List tvm::ffi::Shape tvm::ffi::ShapeView"},
    {TypeKind::Pointer, "tvm::ffi::*::IterAdapter"},
    {TypeKind::Map, "tvm::ffi::Map tvm::ffi::Dict"},
    {TypeKind::Tuple, "tvm::ffi::Tuple"},
    {TypeKind::Owner, "tvm::ffi::ObjectPtr"},
    {TypeKind::String, "tvm::ffi::String"},
    {TypeKind::Callable, "tvm::ffi::Function tvm::ffi::TypedFunction"},
    {TypeKind::CudaGuard, "tvm::ffi::CUDADeviceGuard"},
    {TypeKind::Registrar,
     "tvm::ffi::reflection::GlobalDef tvm::ffi::reflection::ObjectDef"},
};

static constexpr Row<Effect> Calls[] = {
    {Effect::Export, "tvm::ffi::*::unpack_call tvm::ffi::Function::FromTyped"},
    {Effect::Register, "<Registrar>::def_method"},
    {Effect::Unbox, "tvm::ffi::Any::cast tvm::ffi::AnyView::cast"},
    {Effect::CheckEqual, "tvm::ffi::*::LogCheck_EQ"},
    {Effect::CheckNotEqual, "tvm::ffi::*::LogCheck_NE"},
    {Effect::CheckLess, "tvm::ffi::*::LogCheck_LT"},
    {Effect::CheckLessOrEqual, "tvm::ffi::*::LogCheck_LE"},
    {Effect::CheckGreater, "tvm::ffi::*::LogCheck_GT"},
    {Effect::CheckGreaterOrEqual, "tvm::ffi::*::LogCheck_GE"},
    {Effect::HasValue, "<Optional>::defined"},
    {Effect::Get, "tvm::ffi::Tuple::get"},
    {Effect::MakeOwner, "tvm::ffi::make_object"},

    {Effect::AddressOf,
     "<Tensor>::GetDLTensorPtr tvm::ffi::Tensor::operator-> "
     "tvm::ffi::TensorView::operator-> tvm::ffi::Tensor::get"},
    {Effect::Rank, "<Tensor>::ndim"},
    {Effect::Extents, "<Tensor>::shape"},
    {Effect::IsDense, "<Tensor>::IsContiguous tvm::ffi::IsContiguous"},
    {Effect::Accessor, "<Tensor>::ToDLPack <Tensor>::ToDLPackVersioned"},
    {Effect::Create, "tvm::ffi::Tensor::FromEnvAlloc "
                     "tvm::ffi::Tensor::FromNDAlloc"},

    {Effect::GetStream, "TVMFFIEnvGetStream TVMFFIEnvGetCurrentStream"},
    {Effect::ChangeContext, "TVMFFIEnvSetStream"},
    {Effect::Launch, "tvm::ffi::CubinKernel::Launch*"},
    {Effect::TensorOp, "tvm::ffi::* TVMFFI*"},
};

static constexpr Row<Trait> Traits[] = {
    {Trait::BypassesTorch, "tvm::ffi::CUDADeviceGuard"},
    {Trait::Passive, "tvm::ffi::{Any,AnyView,Array,Optional,Shape,ShapeView}"},
    {Trait::Fallible, "tvm::ffi::CUDADeviceGuard"},
};

const Framework &tvmFfiFramework() {
  static const Framework Known = {
      .Name = "TVM-FFI",
      .Types = Types,
      .Calls = Calls,
      .Traits = Traits,
      .Openers = {"TVM_FFI_DLL_EXPORT", "TVM_FFI_STATIC_INIT_BLOCK"},
      .Headers = {"tvm/ffi/"},
      .Install = Installation{.Marker = "tvm/ffi/c_api.h",
                              .Package = "tvm_ffi",
                              .Submodule = "tvm",
                              .HowTo = "pip install apache-tvm-ffi"}};
  return Known;
}

} // namespace samedev::model
