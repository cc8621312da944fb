// DLPack's tensor. Its fields are listed as if they were methods.

#include "checks/model/Model.h"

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

Table dlpackTable() { return {Types, Calls, Traits}; }

} // namespace samedev::model
