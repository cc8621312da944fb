#include "tool/fix/Statements.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace samedev::fix {

using plan::Layer;
using plan::TensorName;

static TensorAccess whole(const std::string &Name) {
  return {Name, Name + ".", {}};
}

static void require(TensorAccess &R, const std::string &Test) {
  R.Conditions.push_back({Test, "!" + Test});
}

static void enterOptional(TensorAccess &R) {
  require(R, R.Object + "has_value()");
  R.Object = R.Value + "->";
  R.Value += ".value()";
}

static void requireData(TensorAccess &R, const TensorName &Tensor) {
  if (Tensor.MayBeUndefined)
    require(R, R.Object + "defined()");
  if (Tensor.MayBePlaceholder)
    R.Conditions.push_back(
        {R.Object + "numel() != 0", R.Object + "numel() == 0"});
}

/// A tensor that is there whenever any of them is, if one can be named.
static std::optional<TensorAccess> firstOf(const TensorName &Tensor) {
  TensorAccess R = whole(Tensor.Text);
  for (const auto [Index, Each] : enumerate(Tensor.Layers)) {
    if (Each == Layer::Optional) {
      enterOptional(R);
      continue;
    }
    if (!Tensor.CanIndex || Tensor.MayBeUndefined ||
        Index + 1 != Tensor.Layers.size())
      return std::nullopt;
    R.Conditions.push_back({"!" + R.Object + "empty()", R.Object + "empty()"});
    R.Value += "[0]";
    R.Object = R.Value + ".";
  }
  requireData(R, Tensor);
  return R;
}

static bool isList(const TensorName &Tensor) {
  return is_contained(Tensor.Layers, Layer::List);
}

static std::string describe(const TensorName &Tensor) {
  return (isList(Tensor) ? "all tensors in " : "") + Tensor.Text;
}

void StatementWriter::openIf(ArrayRef<TensorAccess::Condition> Conditions) {
  if (Conditions.empty())
    return;
  Line Head{Depth++, {}};
  for (const TensorAccess::Condition &Each : Conditions)
    Head.Parts.push_back(Each.Holds +
                         (&Each == &Conditions.back() ? ") {" : " &&"));
  Head.Parts.front().insert(0, "if (");
  Code.push_back(std::move(Head));
}

void StatementWriter::closeTo(unsigned Outer) {
  while (Depth != Outer)
    Code.push_back({--Depth, {"}"}});
}

bool StatementWriter::visit(const TensorName &Tensor,
                            function_ref<void(const TensorAccess &)> Use) {
  if (!Tensor.CanWalk)
    return false;
  const unsigned Outer = Depth;
  TensorAccess R = whole(Tensor.Text);
  for (const auto [Index, Each] : enumerate(Tensor.Layers)) {
    if (Each == Layer::Optional) {
      enterOptional(R);
      continue;
    }
    openIf(R.Conditions);
    const bool IsLast = Index + 1 == Tensor.Layers.size();
    std::string Wanted = IsLast ? "tensor" : "item";
    for (const Layer Inner : drop_begin(Tensor.Layers, Index + 1))
      Wanted += Inner == Layer::List ? "s" : "";
    const std::string Name = Out.unusedName(In, Wanted);
    Code.push_back(
        {Depth++,
         {std::string("for (const ") + (IsLast ? "at::Tensor" : "auto") + "& " +
          Name + " : " + R.Value + ") {"}});
    R = whole(Name);
  }
  requireData(R, Tensor);
  Use(R);
  closeTo(Outer);
  return true;
}

void StatementWriter::check(ArrayRef<TensorAccess::Condition> Conditions,
                            std::string Test, const Twine &Message) {
  Line Statement{Depth, {}};
  for (const TensorAccess::Condition &Each : Conditions)
    Statement.Parts.push_back(Each.Fails + " ||");
  Statement.Parts.push_back(std::move(Test) + ",");
  Statement.Parts.push_back(("\"" + Message + "\");").str());
  Statement.Parts.front().insert(0, "TORCH_CHECK(");
  Code.push_back(std::move(Statement));
}

void StatementWriter::call(StringRef Name, ArrayRef<std::string> Arguments) {
  Line Statement{Depth, {}};
  for (const std::string &Each : Arguments)
    Statement.Parts.push_back(Each + (&Each == &Arguments.back() ? ");" : ","));
  Statement.Parts.front().insert(0, (Name + "(").str());
  Code.push_back(std::move(Statement));
}

bool StatementWriter::requireSameDevice(const TensorName &Tensor,
                                        const TensorName &Anchor) {
  const std::optional<TensorAccess> First = firstOf(Anchor);
  const bool IsSame = Tensor.Text == Anchor.Text;
  return First && visit(Tensor, [&](const TensorAccess &Each) {
           // A list that has an element has a first one.
           std::vector<TensorAccess::Condition> Conditions = Each.Conditions;
           if (!IsSame)
             append_range(Conditions, First->Conditions);
           check(Conditions,
                 Each.Object + "device() == " + First->Object + "device()",
                 describe(Tensor) + " must be on the same device" +
                     (IsSame ? "" : " as " + Anchor.Text));
         });
}

bool StatementWriter::requireSameDevice(ArrayRef<TensorName> Tensors) {
  const TensorName *Anchor =
      find_if(Tensors, [](const TensorName &Each) { return Each.isPlain(); });
  if (Anchor != Tensors.end())
    return Tensors.size() > 1 && all_of(Tensors, [&](const TensorName &Each) {
             return &Each == Anchor || requireSameDevice(Each, *Anchor);
           });

  // Any of them may be absent, so each is compared with each.
  constexpr size_t MaxWithoutAnchor = 4;
  if (Tensors.size() > MaxWithoutAnchor)
    return false;
  for (const auto [Index, Each] : enumerate(Tensors))
    for (const TensorName &Earlier :
         Tensors.take_front(isList(Each) ? Index + 1 : Index))
      if (!requireSameDevice(Each, Earlier))
        return false;
  return !Code.empty();
}

bool StatementWriter::requireGpu(const TensorName &Tensor) {
  return visit(Tensor, [&](const TensorAccess &Each) {
    check(Each.Conditions, Each.Object + "is_cuda()",
          describe(Tensor) + " must be on a GPU");
  });
}

bool StatementWriter::forEach(const TensorName &Tensor,
                              function_ref<std::string(StringRef)> Spell) {
  return visit(Tensor, [&](const TensorAccess &Each) {
    openIf(Each.Conditions);
    Code.push_back({Depth, {Spell(Each.Value)}});
  });
}

} // namespace samedev::fix
