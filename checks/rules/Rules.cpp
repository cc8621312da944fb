#include "checks/rules/Rules.h"
#include "checks/rules/Context.h"

namespace samedev {

// `unverified-op` comes last, since it reports what the others could not
// decide.
static constexpr Rule Table[] = {
    {"missing-check", Rule::On,
     "tensors reach device work together, and nothing checks their devices",
     checkMissingCheck},
    {"incomplete-check", Rule::On, "a same-device check leaves a tensor out",
     checkIncompleteCheck},
    {"pack-check", Rule::Strict,
     "an op uses its tensors before any SAMEDEV_CHECK or SAMEDEV_GUARD",
     checkPackCheck},
    {"missing-guard", Rule::On,
     "device work runs while another device may be current", checkMissingGuard},
    {"late-guard", Rule::On,
     "a stream, handle or device property is obtained for another device",
     checkLateGuard},
    {"missing-cuda-check", Rule::On,
     "nothing rules out that the tensors are all on the CPU",
     checkMissingCudaCheck},
    {"ambient-allocation", Rule::On,
     "a buffer is allocated on a device that need not be the tensors'",
     checkAmbientAllocation},
    {"wrong-memory-space", Rule::On,
     "host memory reaches a kernel, or host code reads a GPU's memory",
     checkWrongMemorySpace},
    {"default-stream", Rule::On,
     "device work goes to the legacy default stream", checkDefaultStream},
    {"unordered-stream", Rule::On,
     "nothing orders work on a side stream against the current stream",
     checkUnorderedStream},
    {"unrestored-device", Rule::On, "an op returns with another device current",
     checkUnrestoredDevice},
    {"cached-device-state", Rule::On,
     "a static or global keeps one device's state for all devices",
     checkCachedDeviceState},
    {"deprecated-type", Rule::On,
     "Tensor::type() is used, which drops the device index",
     checkDeprecatedType},
    {"assumed-contiguous", Rule::OptIn,
     "a kernel gets a tensor's pointer without its strides",
     checkAssumedContiguous},
    {"unused-suppression", Rule::On,
     "a comment that suppresses a rule of samedev suppresses nothing", nullptr},
    {"unjudged-code", Rule::On,
     "a launch or a registration lies where no op was followed", nullptr},
    {"unverified-op", Rule::On,
     "the verdict depends on code that cannot be seen", checkUnverifiedOp},
};

llvm::ArrayRef<Rule> allRules() { return Table; }

const Rule *findRule(llvm::StringRef Name) {
  const Rule *It =
      llvm::find_if(Table, [&](const Rule &R) { return R.Name == Name; });
  return It == std::end(Table) ? nullptr : It;
}

} // namespace samedev
