// samedev's own runtime: the calls that its macros expand to, and its library.
// Methods that are spelled as ATen's are in that table.

#include "checks/model/Framework.h"

namespace samedev::model {

using facts::TypeKind;

static constexpr Row<TypeKind> Types[] = {
    {TypeKind::Pointer, "samedev::detail::*Allowed"},
    {TypeKind::DeviceType, "samedev::DeviceType"},
    {TypeKind::Device, "samedev::Device"},
    {TypeKind::Guard, "samedev::DeviceGuard"},
    {TypeKind::Tensor, "samedev::TensorView samedev::ImportedTensor"},
    {TypeKind::List, "samedev::IntSpan"},
    {TypeKind::Stream, "samedev::Stream"},
};

static constexpr Row<Effect> Calls[] = {
    {Effect::PackCheck, "samedev::detail::check_same_device"},
    {Effect::PackGuard, "samedev::detail::guard_same_device"},
    {Effect::DeclareHost, "samedev::detail::check_host"},
    {Effect::DeclareAnyDevice, "samedev::detail::allow_any_device"},
    {Effect::Mark, "samedev::allow_cpu_scalar samedev::allow_empty"},

    {Effect::GetDevice, "samedev::current_device"},
    {Effect::MayCompare, "samedev::Device::str"},
    {Effect::GetStream, "samedev::Stream::per_thread_default"},
    {Effect::GetDefaultStream, "samedev::Stream::legacy_default"},
    {Effect::WaitForStream, "samedev::order_after"},
    {Effect::Synchronize, "samedev::synchronize"},
    {Effect::Identity, "samedev::ImportedTensor::view samedev::cuda_stream "
                       "samedev::cuda_handle samedev::Stream::handle"},

    {Effect::DataPointer, "samedev::TensorView::mutable_data"},
    {Effect::TensorOp, "samedev::TensorView::*"},
    {Effect::FromBlob, "samedev::TensorView::TensorView samedev::from_blob "
                       "samedev::from_host_buffer"},
    {Effect::HeldTensor, "samedev::from_dlpack"},
    {Effect::Unbox,
     "samedev::from_cuda_array_interface samedev::python::from_object "
     "samedev::python::from_dlpack samedev::python::from_buffer "
     "samedev::python::from_cuda_array_interface"},
    {Effect::Plain, "samedev::Error::* samedev::DType* samedev::IntSpan::* "
                    "samedev::ConsumerStream::* samedev::python::set_error"},
};

static constexpr Row<Trait> Traits[] = {
    // The rest of the namespace is a project's: its traits.
    {Trait::Runtime,
     "samedev::detail::* samedev::python::* samedev::allow_* samedev::from_* "
     "samedev::cuda_* samedev::current_device samedev::order_after "
     "samedev::synchronize samedev::operator== samedev::operator!= "
     "samedev::Device* samedev::TensorView* samedev::ImportedTensor* "
     "samedev::IntSpan* samedev::DType* samedev::Stream* "
     "samedev::ConsumerStream*"},
    {Trait::ArgumentCheck, "samedev::detail::check_* "
                           "samedev::detail::allow_* samedev::allow_*"},
    {Trait::BypassesTorch, "samedev::DeviceGuard samedev::current_device"},
    {Trait::Passive, "samedev::{TensorView,ConsumerStream,IntSpan}"},
    {Trait::DeviceParameter, "gpu"},
    {Trait::MarksCpuScalar,
     "samedev::detail::CpuScalarAllowed samedev::detail::BothAllowed"},
    {Trait::MarksEmpty,
     "samedev::detail::EmptyAllowed samedev::detail::BothAllowed"},
};

const Framework &runtimeFramework() {
  static const Framework Known = {
      .Name = "samedev", .Types = Types, .Calls = Calls, .Traits = Traits};
  return Known;
}

} // namespace samedev::model
