// DLPack's tensor. Its fields are listed as if they were methods.

#include "checks/model/Framework.h"

namespace samedev::model {

static constexpr Row<facts::TypeKind> Types[] = {
    {facts::TypeKind::Tensor, "DLTensor"},
};

static constexpr Row<Effect> Calls[] = {
    {Effect::DataPointer, "DLTensor::data"},
    {Effect::DeviceOf, "DLTensor::device"},
    {Effect::Rank, "DLTensor::ndim"},
    {Effect::Dtype, "DLTensor::dtype"},
    {Effect::Extents, "DLTensor::shape"},
    {Effect::Strides, "DLTensor::strides"},
    {Effect::Query, "DLTensor::byte_offset"},
    // A tensor comes from Python in a capsule.
    {Effect::Unbox, "PyCapsule_GetPointer pybind11::capsule::get_pointer "
                    "pybind11::capsule::operator-conversion"},
};

static constexpr Row<Trait> Traits[] = {
    {Trait::DLPackDevice, "DLDevice"},
    {Trait::CheckedWhole, "DLManagedTensor DLManagedTensorVersioned"},
    // Projects keep a copy of the header among their own.
    {Trait::Runtime, "DLTensor"},
};

const Framework &dlpackFramework() {
  static const Framework Known = {
      .Name = "DLPack",
      .Types = Types,
      .Calls = Calls,
      .Traits = Traits,
      .Headers = {"dlpack/"},
      .Install = Installation{.Marker = "dlpack/dlpack.h",
                              .Package = "tvm_ffi",
                              .Submodule = "dlpack",
                              .HowTo = "pip install apache-tvm-ffi, or "
                                       "libdlpack-dev on Debian and Ubuntu"}};
  return Known;
}

} // namespace samedev::model
