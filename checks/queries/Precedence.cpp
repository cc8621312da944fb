#include "checks/queries/Precedence.h"
#include "checks/analysis/pointers/GlobalValues.h"
#include "checks/queries/DeviceKind.h"
#include "checks/queries/Guarding.h"
#include "checks/queries/KeptState.h"
#include "llvm/Support/raw_ostream.h"

namespace samedev {

using namespace analysis;

/// Whether the check that some conflict calls for would tie the guarded tensor
/// to one of the work's.
static bool awaitsCheck(OpQueries &C, const Event &Work,
                        const TensorArgument &Guarded) {
  llvm::SmallPtrSet<const TensorArgument *, 8> Tied;
  bool IsOwn = false;
  for (const Conflict &Each : C.conflicts()) {
    Tied.insert_range(Each.Culprits);
    Tied.insert_range(Each.Group);
    IsOwn |= Each.Work == &Work;
  }
  // Of a list, only arbitrary elements are looked at, and the guard may be on
  // another.
  if (C.involves(Work, Guarded))
    return IsOwn;
  return Tied.contains(&Guarded) &&
         llvm::any_of(Tied, [&](const TensorArgument *A) {
           return C.involves(Work, *A);
         });
}

static bool tensorsMayDisagree(OpQueries &C, const Suspect & /*S*/) {
  return !C.conflicts().empty();
}

static bool isUncheckedGuard(OpQueries &C, const Suspect &S) {
  Term Guarded = callerTensorOf(S.Value);
  return Guarded && awaitsCheck(C, S.At, C.argumentOf(Guarded));
}

static bool isUncheckedTensor(OpQueries &C, const Suspect &S) {
  return kindOfDevice(S.Value) == DeviceKind::Tensor &&
         tensorsMayDisagree(C, S);
}

static bool followsUncheckedGuard(OpQueries &C, const Suspect &S) {
  return tensorsMayDisagree(C, S) && S.Value == S.At.Current &&
         !S.Value->is(role::Ambient);
}

static bool isRequiredOnHost(OpQueries &C, const Suspect &S) {
  return llvm::is_contained(C.provenOnHost(S.At), *S.Memory);
}

static bool lacksGuard(OpQueries &C, const Suspect &S) {
  return C.isPossible(S.At, isUnguarded(C, S.At));
}

static bool anyWorkLacksGuard(OpQueries &C, const Suspect & /*S*/) {
  return llvm::any_of(C.events(EventKind::Work),
                      [&](const Event &Work) { return lacksGuard(C, {Work}); });
}

static bool isKeptDevice(OpQueries & /*C*/, const Suspect &S) {
  return globalOfDevice(S.Value) != nullptr;
}

static bool usesKeptStream(OpQueries &C, const Suspect &S) {
  return S.At.Kind == EventKind::Work && hasStaleStream(C, S.At);
}

static bool runsOnce(OpQueries &C, const Suspect &S) {
  return !onceFlagsOf(C, S.At).empty();
}

static bool isStored(OpQueries &C, const Suspect &S) {
  return storeOf(C, S.Value) != nullptr;
}

static bool isStoredForAll(OpQueries &C, const Suspect &S) {
  const Event *Store = storeOf(C, S.Value);
  return Store && isKeptForAll(C, *Store, S.At);
}

/// Whether the buffer is the first call's form of one that a static keeps.
static bool isKeptBuffer(OpQueries &C, const Suspect &S) {
  return llvm::any_of(staleBuffers(C, S.At), [&](const Case &Kept) {
    return !C.isPossible(S.At, C.T.mkAnd(S.Memory->When, Kept.When));
  });
}

namespace {

struct PrecedenceRow {
  RuleId Yielding;
  Subject About;
  RuleId Prevailing;
  bool (*Applies)(OpQueries &, const Suspect &);
};

} // namespace

/// `MissingCheck` stands for `IncompleteCheck` too. A rule yields whether or
/// not the other is selected, so that selecting rules changes no rule's
/// findings.
static llvm::ArrayRef<PrecedenceRow> precedence() {
  using enum RuleId;
  static constexpr PrecedenceRow Rows[] = {
      // No check could help a tensor that is required to be on the host.
      {MissingCheck, Subject::Buffer, WrongMemorySpace, isRequiredOnHost},

      // Once the tensors are checked, a device that is one's is everyone's.
      {MissingGuard, Subject::Device, MissingCheck, isUncheckedGuard},
      {LateGuard, Subject::Device, MissingCheck, isUncheckedTensor},
      {AmbientAllocation, Subject::Device, MissingCheck, followsUncheckedGuard},
      {MissingCudaCheck, Subject::Tensors, MissingCheck, tensorsMayDisagree},
      {WrongMemorySpace, Subject::Tensors, MissingCheck, tensorsMayDisagree},

      // The missing guard will come first, and will reject the CPU.
      {LateGuard, Subject::Work, MissingGuard, lacksGuard},
      {MissingCudaCheck, Subject::Op, MissingGuard, anyWorkLacksGuard},

      // What a static keeps is wrong there, and not where it is used.
      {MissingGuard, Subject::Device, CachedDeviceState, isKeptDevice},
      {LateGuard, Subject::Device, CachedDeviceState, isKeptDevice},
      {LateGuard, Subject::Streams, CachedDeviceState, usesKeptStream},
      {LateGuard, Subject::Setup, CachedDeviceState, runsOnce},
      {LateGuard, Subject::EarlyProperty, CachedDeviceState, isStored},
      {LateGuard, Subject::Property, CachedDeviceState, isStoredForAll},
      {UnorderedStream, Subject::Streams, CachedDeviceState, usesKeptStream},
      {AmbientAllocation, Subject::Buffer, CachedDeviceState, isKeptBuffer},
  };
  return Rows;
}

bool yields(OpQueries &C, RuleId Rule, Subject About, const Suspect &S) {
  for (const PrecedenceRow &Row : precedence())
    if (Row.Yielding == Rule && Row.About == About && Row.Applies(C, S)) {
      if (C.Dump)
        *C.Dump << "    " << ruleOf(Rule).Name << " yields to "
                << ruleOf(Row.Prevailing).Name << '\n';
      return true;
    }
  return false;
}

} // namespace samedev
