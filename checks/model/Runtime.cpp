// samedev's own runtime: the calls that its macros expand to, and its library.
// Methods that are spelled as ATen's are in that table.

#include "checks/model/Model.h"

namespace samedev::model {

using facts::TypeKind;

static constexpr Row<TypeKind> Types[] = {
    {TypeKind::Pointer,
     "samedev::detail::CpuScalarAllowed samedev::detail::EmptyAllowed"},
    {TypeKind::DeviceType, "samedev::DeviceType"},
    {TypeKind::Device, "samedev::Device"},
    {TypeKind::Guard, "samedev::DeviceGuard"},
};

static constexpr Row<Effect> Calls[] = {
    {Effect::PackCheck, "samedev::detail::check_same_device"},
    {Effect::PackGuard, "samedev::detail::guard_same_device"},
    {Effect::DeclareHost, "samedev::detail::check_host"},
    {Effect::DeclareAnyDevice, "samedev::detail::allow_any_device"},
    {Effect::AddressOf, "samedev::allow_cpu_scalar samedev::allow_empty"},
    {Effect::GetDevice, "samedev::current_device"},
    {Effect::MayCompare, "samedev::Device::str"},
    {Effect::Plain, "samedev::Error::*"},
};

static constexpr Row<Trait> Traits[] = {
    // The rest of the namespace is a project's: its traits.
    {Trait::Runtime, "samedev::detail::* samedev::allow_* samedev::Device* "
                     "samedev::current_device samedev::operator== "
                     "samedev::operator!="},
    {Trait::ArgumentCheck, "samedev::detail::check_* "
                           "samedev::detail::allow_* samedev::allow_*"},
    {Trait::MarksCpuScalar, "samedev::detail::CpuScalarAllowed"},
    {Trait::MarksEmpty, "samedev::detail::EmptyAllowed"},
};

Table runtimeTable() { return {Types, Calls, Traits}; }

} // namespace samedev::model
