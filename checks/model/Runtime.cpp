// The calls that the macros of <samedev/torch.h> expand to.

#include "checks/model/Model.h"

namespace samedev::model {

static constexpr Row<Effect> Calls[] = {
    {Effect::PackCheck, "samedev::detail::check_same_device"},
    {Effect::DeclareHost, "samedev::detail::check_host"},
    {Effect::DeclareAnyDevice, "samedev::detail::allow_any_device"},
};

static constexpr Row<Trait> Traits[] = {
    {Trait::Runtime, "samedev::detail::check_same_device "
                     "samedev::detail::check_host "
                     "samedev::detail::allow_any_device"},
};

Table runtimeTable() { return {{}, Calls, Traits}; }

} // namespace samedev::model
