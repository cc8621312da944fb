#include "checks/report/FixPlan.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::plan {

// Each `merge` widens its first argument to serve for the second, if it can.

static bool merge(TensorName &Kept, const TensorName &Other) {
  Kept.MayBeUndefined |= Other.MayBeUndefined;
  Kept.MayBePlaceholder |= Other.MayBePlaceholder;
  return Kept.Text == Other.Text && Kept.IsOnHost == Other.IsOnHost;
}

static bool merge(std::vector<TensorName> &Kept,
                  const std::vector<TensorName> &Others) {
  for (const TensorName &Other : Others) {
    auto Same = llvm::find_if(
        Kept, [&](const TensorName &Each) { return Each.Text == Other.Text; });
    if (Same == Kept.end())
      Kept.push_back(Other);
    else if (!merge(*Same, Other))
      return false;
  }
  return true;
}

static bool merge(AddCheck &Kept, const AddCheck &Other) {
  Kept.Guards &= Other.Guards;
  return Kept.In.Brace == Other.In.Brace && merge(Kept.Tensors, Other.Tensors);
}

static bool merge(ExtendCheck &Kept, const ExtendCheck &Other) {
  if (Kept.Takes != Other.Takes || Kept.End != Other.End)
    Kept.Takes = ExtendCheck::Nothing;
  if (Kept.Statement != Other.Statement)
    Kept.Statement = {};
  llvm::erase_if(Kept.Group, [&](TensorName &Each) {
    auto Same = llvm::find_if(Other.Group, [&](const TensorName &Member) {
      return Member.Text == Each.Text;
    });
    return Same == Other.Group.end() || !merge(Each, *Same);
  });
  return merge(Kept.Tensors, Other.Tensors);
}

static bool merge(RequireGpu &Kept, const RequireGpu &Other) {
  return merge(Kept.Tensor, Other.Tensor);
}

static bool merge(AddGuard &Kept, const AddGuard &Other) {
  Kept.RequiresGpu |= Other.RequiresGpu;
  return Kept.In.Brace == Other.In.Brace && merge(Kept.Tensor, Other.Tensor);
}

static bool merge(MoveGuard &Kept, const MoveGuard &Other) {
  return Kept == Other;
}

static bool merge(RewriteCall &Kept, const RewriteCall &Other) {
  return Kept == Other;
}

static bool merge(EnterDevice &Kept, const EnterDevice &Other) {
  llvm::append_range(Kept.Calls, Other.Calls);
  return Kept.Tensor == Other.Tensor;
}

std::optional<FixPlan> unite(std::optional<FixPlan> First,
                             const std::optional<FixPlan> &Second) {
  auto MergeSecond = [&]<typename Action>(Action &Kept) {
    const auto *Other = std::get_if<Action>(&Second->Action);
    return Other && merge(Kept, *Other);
  };
  if (!First || !Second || !std::visit(MergeSecond, First->Action))
    return std::nullopt;
  First->IsSafe &= Second->IsSafe;
  return First;
}

} // namespace samedev::plan
