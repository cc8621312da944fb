#include "tool/fix/Statements.h"
#include "tool/fix/OwnMacros.h"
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
  return (isList(Tensor) ? "a tensor in " : "") + Tensor.Text;
}

/// A text and the device that follows it, as arguments of a message.
static std::string naming(const Twine &Text, const TensorAccess &Tensor) {
  return ("\"" + Text + " \", " + Tensor.Object + "device()").str();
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
                            std::string Test, ArrayRef<std::string> Message) {
  Line Statement{Depth, {}};
  for (const TensorAccess::Condition &Each : Conditions)
    Statement.Parts.push_back(Each.Fails + " ||");
  Statement.Parts.push_back(std::move(Test) + ",");
  for (const std::string &Part : Message)
    Statement.Parts.push_back(Part + (&Part == &Message.back() ? ");" : ","));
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

StringRef StatementWriter::sameDeviceMacro() {
  if (!SameDeviceMacro) {
    const Token *Brace = Out.File.at(In.Brace);
    SameDeviceMacro = Brace ? findSameDeviceMacro(Out.File, *Brace) : "";
  }
  return *SameDeviceMacro;
}

void StatementWriter::compare(const TensorAccess &Tensor, StringRef Description,
                              const TensorAccess &Anchor,
                              StringRef AnchorName) {
  std::vector<TensorAccess::Condition> Conditions = Tensor.Conditions;
  append_range(Conditions, Anchor.Conditions);
  if (const StringRef Macro = sameDeviceMacro(); !Macro.empty()) {
    const unsigned Outer = Depth;
    openIf(Conditions);
    call(Macro, {Anchor.Value, Tensor.Value});
    closeTo(Outer);
    return;
  }
  check(Conditions, Tensor.Object + "device() == " + Anchor.Object + "device()",
        {naming(Description + " is on", Tensor),
         naming(", but " + AnchorName + " is on", Anchor)});
}

bool StatementWriter::requireSameDevice(const TensorName &Tensor,
                                        const TensorName &Anchor) {
  std::optional<TensorAccess> First = firstOf(Anchor);
  // A list that has an element has a first one.
  if (First && Tensor.Text == Anchor.Text)
    First->Conditions.clear();
  return First && visit(Tensor, [&](const TensorAccess &Each) {
           compare(Each, describe(Tensor), *First,
                   isList(Anchor) ? Anchor.Text + "[0]" : Anchor.Text);
         });
}

void StatementWriter::compareInLoop(ArrayRef<std::string> Tensors,
                                    const std::string &Anchor) {
  const std::string Name = Out.unusedName(In, "tensor");
  Line Head{Depth++, {}};
  for (const std::string &Each : Tensors)
    Head.Parts.push_back(Each + (&Each == &Tensors.back() ? "}) {" : ","));
  Head.Parts.front().insert(0, "for (const at::Tensor& " + Name + " : {");
  Code.push_back(std::move(Head));
  compare(whole(Name), "a tensor", whole(Anchor), Anchor);
  closeTo(Depth - 1);
}

bool StatementWriter::requireSameDevice(ArrayRef<TensorName> Tensors) {
  const TensorName *Anchor =
      find_if(Tensors, [](const TensorName &Each) { return Each.isPlain(); });
  if (Anchor != Tensors.end()) {
    // A check of its own names the tensor, but many are hard to read.
    constexpr size_t MaxOneByOne = 3;
    SmallVector<std::string> Plain;
    for (const TensorName &Each : Tensors)
      if (&Each != Anchor && Each.isPlain())
        Plain.push_back(Each.Text);
    const bool Loops = Plain.size() > MaxOneByOne;
    if (Loops)
      compareInLoop(Plain, Anchor->Text);
    return Tensors.size() > 1 && all_of(Tensors, [&](const TensorName &Each) {
             return &Each == Anchor || (Loops && Each.isPlain()) ||
                    requireSameDevice(Each, *Anchor);
           });
  }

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
  const Token *Brace = Out.File.at(In.Brace);
  if (const StringRef Macro = Brace ? findGpuMacro(Out.File, *Brace) : "";
      !Macro.empty())
    return forEach(Tensor, [&](StringRef Value) {
      return (Macro + "(" + Value + ");").str();
    });
  return visit(Tensor, [&](const TensorAccess &Each) {
    check(Each.Conditions, Each.Object + "is_cuda()",
          naming(describe(Tensor) + " must be on a GPU, but is on", Each));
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
