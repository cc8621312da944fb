// A declaration gives a function a name under which this table knows it.

#include "checks/model/Declarations.h"
#include "checks/model/Framework.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/GlobPattern.h"

namespace samedev::model {

using facts::TypeKind;
using llvm::StringRef;

static constexpr StringRef Check = "(check)";
static constexpr StringRef GpuCheck = "(gpu-check)";
static constexpr StringRef Data = "(data)";
static constexpr StringRef Device = "(device)";
static constexpr StringRef Method = "(method)";

static constexpr Row<Effect> Calls[] = {
    {Effect::SameDevice, Check}, {Effect::SameGpu, GpuCheck},
    {Effect::DataPointer, Data}, {Effect::DeviceOf, Device},
    {Effect::TensorOp, Method},  {Effect::SetDataPointer, DataSetter},
};

const Framework &declaredFramework() {
  static const Framework Known = {.Name = "the settings", .Calls = Calls};
  return Known;
}

static bool matches(llvm::ArrayRef<std::string> Globs, StringRef Name) {
  return llvm::any_of(Globs, [&](const std::string &Glob) {
    return llvm::cantFail(llvm::GlobPattern::create(Glob, MaxGlobAlternatives))
        .match(Name);
  });
}

const TensorDeclaration *Declarations::tensorType(StringRef Name) const {
  auto It = llvm::find_if(
      TensorTypes, [&](const TensorDeclaration &T) { return T.Name == Name; });
  return It == TensorTypes.end() ? nullptr : &*It;
}

std::optional<TypeKind> Declarations::kindOfType(StringRef Name) const {
  if (tensorType(Name))
    return TypeKind::Tensor;
  return matches(Guards, Name) ? std::optional(TypeKind::Guard) : std::nullopt;
}

StringRef Declarations::modelName(StringRef Function) const {
  if (matches(GpuChecks, Function))
    return GpuCheck;
  if (matches(Checks, Function))
    return Check;
  auto [Class, Member] = Function.rsplit("::");
  const TensorDeclaration *Tensor = tensorType(Class);
  // Constructors and assignment mean what they do for any tensor.
  if (!Tensor || Member == unqualified(Class) || Member == "operator=")
    return "";
  if (matches(Tensor->Data, Member))
    return Data;
  return matches(Tensor->Device, Member) ? Device : Method;
}

bool Declarations::isEntryPoint(StringRef Function) const {
  return matches(EntryPoints, Function);
}

bool Declarations::isPackMacro(StringRef Macro) const {
  return matches(PackMacros, Macro);
}

} // namespace samedev::model
