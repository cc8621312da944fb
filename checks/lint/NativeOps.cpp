#include "checks/lint/NativeOps.h"
#include "checks/link/Modules.h"
#include "checks/lint/ReachQuery.h"
#include "checks/model/Python.h"
#include "llvm/ADT/StringExtras.h"

namespace samedev {

using llvm::StringRef;

NativeOps::NativeOps(llvm::ArrayRef<Op> Ops) : Ops(Ops) {
  for (auto [Index, Each] : llvm::enumerate(Ops))
    if (!Each.IsPython)
      ByName[calledName(Each)].push_back(Index);
}

bool NativeOps::isInModuleOf(StringRef Name, size_t Op) const {
  const samedev::Op &Callee = Ops[Op];
  const auto Parts = llvm::split(Name, '.');
  return (StringRef(Callee.Name).contains("::") &&
          llvm::is_contained(Parts,
                             StringRef(Callee.Name).split("::").first)) ||
         llvm::any_of(Callee.Modules, [&](StringRef Module) {
           return llvm::is_contained(Parts,
                                     Module.substr(Module.rfind('.') + 1));
         });
}

llvm::SmallVector<size_t, 2> NativeOps::find(StringRef Name,
                                             StringRef Caller) const {
  using model::python::Trait;
  StringRef Last = Name.rsplit('.').second;
  if (StringRef Rest = Name; Rest.consume_front("torch.ops."))
    Last = Rest.split('.').second.split('.').first;
  else if (hasTrait(Name.split('.').first, Trait::Installed))
    return {};
  llvm::SmallVector<size_t, 2> Found = ByName.lookup(Last);
  // Of several ops with one name, those of the module that is named are meant,
  // and of those the nearest.
  const auto Rank = [&](size_t Op) {
    return std::pair(
        isInModuleOf(Name.rsplit('.').first, Op),
        Name.starts_with("torch.ops.") && isInModuleOf(Name, Op) &&
                Ops[Op].Modules.size() < 2 && !Ops[Op].DispatchKey.empty()
            ? 0
            : analysis::nearness(Caller, Ops[Op].Registered.Path).first);
  };
  if (!Found.empty()) {
    const auto Best = Rank(std::ranges::max(Found, {}, Rank));
    llvm::erase_if(Found, [&](size_t Op) { return Rank(Op) != Best; });
  }
  return Found;
}

} // namespace samedev
