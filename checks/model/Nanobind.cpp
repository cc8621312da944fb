// nanobind: its ways to register a function, and its `ndarray`, which wraps
// DLPack's tensor and says in its template arguments what it accepts.

#include "checks/model/Framework.h"

namespace samedev::model {

using facts::TypeKind;

static constexpr Row<TypeKind> Types[] = {
    {TypeKind::Tensor, "nanobind::ndarray"},
    {TypeKind::String, "nanobind::detail::str_key"},
    {TypeKind::Registrar, "nanobind::{module_,class_,enum_}"},
};

static constexpr Row<Effect> Calls[] = {
    {Effect::DefineClass, "nanobind::class_::class_ nanobind::enum_::enum_"},
    {Effect::Register,
     "nanobind::detail::accessor::operator= nanobind::setattr"},
    {Effect::RegisterProperty, "nanobind::class_::def_prop_{ro,rw}{,_static} "
                               "nanobind::enum_::def_prop_{ro,rw}"},
    {Effect::WithKernel, "nanobind::cpp_function"},
    {Effect::Constructor, "nanobind::new_::new_"},
    {Effect::Convert, "nanobind::detail::overload_cast_impl::operator()"},
    {Effect::CallPython, "nanobind::detail::api::operator()"},
    {Effect::Identity, "nanobind::{borrow,steal} nanobind::ndarray::cast"},
    {Effect::Unbox, "nanobind::cast nanobind::capsule::data"},
    {Effect::TryUnbox, "nanobind::try_cast"},

    {Effect::MakeArray, "nanobind::ndarray::ndarray"},
    {Effect::ArrayData, "nanobind::ndarray::{data,data_handle,handle}"},
    {Effect::ArrayElement, "nanobind::ndarray::operator()"},
    {Effect::Accessor, "nanobind::ndarray::view"},
    {Effect::DLPackType, "nanobind::ndarray::device_type"},
    {Effect::DLPackId, "nanobind::ndarray::device_id"},
    {Effect::IsDefined, "nanobind::ndarray::is_valid"},
    {Effect::Numel, "nanobind::ndarray::size"},
    {Effect::Bytes, "nanobind::ndarray::nbytes"},
    {Effect::Rank, "nanobind::ndarray::ndim"},
    {Effect::Extent, "nanobind::ndarray::shape"},
    {Effect::Extents, "nanobind::ndarray::shape_ptr"},
    {Effect::Stride, "nanobind::ndarray::stride"},
    {Effect::Strides, "nanobind::ndarray::stride_ptr"},
    {Effect::Dtype, "nanobind::ndarray::dtype"},
    {Effect::Query, "nanobind::ndarray::{itemsize,byte_offset}"},
    {Effect::Plain, "nanobind::*"},
};

static constexpr Row<Trait> Traits[] = {
    {Trait::SharesNoMethods, "nanobind::ndarray"},
    {Trait::PromisesCuda, "nanobind::device::cuda"},
    {Trait::PromisesRocm, "nanobind::device::rocm"},
    {Trait::PromisesHost, "nanobind::device::cpu"},
    {Trait::PromisesShared,
     "nanobind::device::{cuda_host,cuda_managed,rocm_host}"},
    {Trait::PromisesDense, "nanobind::{c,f,any}_contig"},
    {Trait::DLPackTypeParameter, "device_type"},
    {Trait::DLPackIdParameter, "device_id"},
    {Trait::NamesConstructor, "nanobind::{init,init_implicit}"},
    {Trait::NamesOperator, "nanobind::detail::op_"},
    {Trait::NamesSelf, "nanobind::detail::self_t"},
    {Trait::Passive,
     "nanobind::{ndarray_view,capsule,make_tuple,int_,list,bytes}"},
};

const Framework &nanobindFramework() {
  static const Framework Known = {
      .Name = "nanobind",
      .Types = Types,
      .Calls = Calls,
      .Traits = Traits,
      .Openers = {"NB_MODULE"},
      .Headers = {"nanobind/"},
      .Install = Installation{.Marker = "nanobind/nanobind.h",
                              .Package = "nanobind",
                              .Submodule = "nanobind",
                              .HowTo = "pip install nanobind"}};
  return Known;
}

} // namespace samedev::model
