// The fixes that rewrite one call.

#include "checks/fixes/Plans.h"

namespace samedev::plan {

using namespace analysis;

/// None if a macro or a template gives the call several forms.
static std::optional<RewriteCall>
rewrite(OpQueries &C, Site Call, llvm::ArrayRef<CallSyntax::FormType> Forms) {
  if (!Call.isValid())
    return std::nullopt;
  auto Found = std::ranges::equal_range(C.syntaxOf(*Call.File).Calls, Call.Loc,
                                        {}, &CallSyntax::Reported);
  if (Found.size() != 1 || !llvm::is_contained(Forms, Found.front().Form))
    return std::nullopt;
  const CallSyntax &Only = Found.front();
  return RewriteCall{Only.Form, positionOf({Call.File, Only.Token}),
                     Only.Written, Only.Stream};
}

/// A file that uses nothing of ATen may be built without it, and ROCm's PyTorch
/// has other names.
static bool canGetCurrentStream(const facts::FileFacts &File) {
  auto Has = [&](llvm::StringRef Name) {
    return llvm::any_of(File.Types,
                        [&](const facts::Type &T) { return T.Name == Name; });
  };
  return (Has("at::Tensor") || Has("c10::cuda::CUDAStream")) &&
         !Has("ihipStream_t");
}

/// Whether a copy, or the like, stays behind on the default stream.
static bool waitsInDefaultStream(const facts::FileFacts &File,
                                 const facts::Node &N) {
  auto IsOwnStream = [&](const facts::Node &Argument) {
    const facts::Node *Value = &Argument;
    while (Value->Kind == facts::NodeKind::Block && Value->Operands.size() == 1)
      Value = &Value->Operands.front();
    return TypeRef(File, Argument.Type).isStream() &&
           Value->Kind != facts::NodeKind::Integer;
  };
  if (N.Kind == facts::NodeKind::Call &&
      model::hasTrait(File.Functions[N.Value].Name,
                      model::Trait::StreamOrdered) &&
      llvm::none_of(N.Operands, IsOwnStream))
    return true;
  return llvm::any_of(N.Operands, [&](const facts::Node &Operand) {
    return waitsInDefaultStream(File, Operand);
  });
}

/// Whether the op may count on the order that the default stream imposes.
static bool usesOtherStreams(OpQueries &C) {
  for (const Event &Work : C.events(EventKind::Work))
    for (auto [When, Stream] : Work.Streams)
      if (const Origin *Obtained = C.originOf(Stream);
          !Stream->is(TermKind::Number) &&
          (!Obtained ||
           !model::hasTrait(Obtained->Call, model::Trait::CurrentStream)))
        return true;
  return llvm::any_of(C.visited(), [](const LinkedFunction *F) {
    return waitsInDefaultStream(*F->File, (*F)->Body);
  });
}

std::optional<FixPlan> passStream(OpQueries &C, Site Call) {
  std::optional<RewriteCall> Found = rewrite(
      C, Call,
      {CallSyntax::Launch, CallSyntax::TakesStream, CallSyntax::DefaultStream});
  if (!Found || !canGetCurrentStream(*Call.File))
    return std::nullopt;
  return FixPlan{std::move(*Found), /*IsSafe=*/!usesOtherStreams(C)};
}

std::optional<FixPlan> replaceType(OpQueries &C, Site Call) {
  std::optional<RewriteCall> Found =
      rewrite(C, Call,
              {CallSyntax::TypeMember, CallSyntax::TypeAsOptions,
               CallSyntax::TypeAsDtype});
  if (!Found)
    return std::nullopt;
  // Options name the tensor's own GPU, where the type meant the current one.
  bool IsSafe = Found->Form != CallSyntax::TypeAsOptions;
  return FixPlan{std::move(*Found), IsSafe};
}

} // namespace samedev::plan
