// Adds checks, and adds to them, in the way that the project writes them.

#include "tool/fix/Fixes.h"
#include "tool/fix/Statements.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace samedev::fix {

using plan::ExtendCheck;
using plan::TensorName;

static SmallVector<std::string> textsOf(ArrayRef<TensorName> Tensors) {
  return map_to_vector(Tensors,
                       [](const TensorName &Each) { return Each.Text; });
}

static std::string quoted(ArrayRef<TensorName> Tensors) {
  return "'" + join(textsOf(Tensors), "', '") + "'";
}

static SmallVector<TensorName> placedOn(bool Host,
                                        ArrayRef<TensorName> Tensors) {
  return filter_to_vector(
      Tensors, [&](const TensorName &Each) { return Each.IsOnHost == Host; });
}

static bool hasPlaceholder(ArrayRef<TensorName> Tensors) {
  return any_of(Tensors,
                [](const TensorName &Each) { return Each.MayBePlaceholder; });
}

static bool addPackChecks(FixBuilder &Out, const plan::Body &In,
                          ArrayRef<TensorName> Tensors, bool AfterChecks,
                          StringRef Macro = "SAMEDEV_CHECK") {
  const std::optional<Gap> Top = Out.topOf(In, AfterChecks);
  if (!Top || !Out.includeRuntime(*Top->After))
    return false;
  StatementWriter Writer(Out, In);
  for (const bool Host : {false, true})
    if (const auto Part = placedOn(Host, Tensors); !Part.empty())
      Writer.call(Host ? "SAMEDEV_HOST" : Macro, textsOf(Part));
  Out.insertLines(*Top, Writer.Code);
  return true;
}

Title write(FixBuilder &Out, const plan::AddCheck &Check, bool HasRuntime) {
  if (Check.MustBePack) {
    if (hasPlaceholder(Check.Tensors) ||
        !addPackChecks(Out, Check.In, Check.Tensors, /*AfterChecks=*/false,
                       Check.Guards ? "SAMEDEV_GUARD" : "SAMEDEV_CHECK"))
      return std::nullopt;
    return "add the one-line check";
  }
  if (!placedOn(/*Host=*/true, Check.Tensors).empty() ||
      (Check.Tensors.size() == 1 && Check.Tensors.front().Layers.empty()))
    return std::nullopt;
  if (HasRuntime && !hasPlaceholder(Check.Tensors)) {
    if (!addPackChecks(Out, Check.In, Check.Tensors, /*AfterChecks=*/true))
      return std::nullopt;
  } else {
    const std::optional<Gap> Top = Out.topOf(Check.In, /*AfterChecks=*/true);
    StatementWriter Writer(Out, Check.In);
    if (!Top || !Writer.requireSameDevice(Check.Tensors))
      return std::nullopt;
    Out.insertLines(*Top, Writer.Code);
  }
  return "check the devices of " + quoted(Check.Tensors);
}

/// The variable that wraps the tensor and is in scope at `Use`, or else a
/// wrapper in braces.
static std::string tensorArgOf(const LexedFile &File, const Token *Brace,
                               const Token *Use, const TensorName &Tensor) {
  bool IsInDeclaration = false;
  for (const Token *T = Brace; T + 4 < Use; ++T) {
    IsInDeclaration =
        T->Text == "TensorArg" || (IsInDeclaration && T->Text != ";");
    if (!IsInDeclaration || T->Kind != Token::Word || T->Text == "TensorArg" ||
        !is_contained({"{", "("}, T[1].Text) ||
        !File.skip(T + 2, {Tensor.Text, ","}) || !File.encloses(*T, *Use))
      continue;
    const Token *Block = File.openBefore(T);
    if (Block && Block->Text == "{" && File.partnerOf(Block) > Use)
      return T->Text.str();
  }
  return "{" + Tensor.Text + ", \"" + Tensor.Text + "\", " +
         std::to_string(Tensor.Parameter) + "}";
}

static bool addArguments(FixBuilder &Out, const ExtendCheck &Check,
                         ArrayRef<TensorName> Tensors) {
  const LexedFile &File = Out.File;
  const Token *Next = File.at(Check.End);
  const Token *Brace = File.at(Check.In.Brace);
  if (Check.Takes == ExtendCheck::Nothing || !Next || !Brace ||
      !is_contained({")", "}", ","}, Next->Text))
    return false;
  // The last argument may be in a conditional that the call is not in.
  const Token *Open = File.openBefore(Next);
  if (!Open || Open < Brace || Open->Branch != Next[-1].Branch)
    return false;
  SmallVector<std::string> Arguments = textsOf(Tensors);
  if (Check.Takes == ExtendCheck::TensorArgs) {
    // A variable that holds the list takes no more.
    if (Open->Text != "{")
      return false;
    for (auto [Argument, Tensor] : zip_equal(Arguments, Tensors))
      Argument = tensorArgOf(File, Brace, Next, Tensor);
  }
  Out.appendArguments(Next[-1], Arguments);
  return true;
}

/// The tokens of `name(...);`, if that is what starts here.
static ArrayRef<Token> callStatementAt(const LexedFile &File,
                                       const Position &Start) {
  const Token *First = File.at(Start);
  const Token *Open = First;
  while (Open && (Open->Kind == Token::Word || Open->Text == "::"))
    ++Open;
  const Token *Close =
      Open != First && Open->Text == "(" ? File.partnerOf(Open) : nullptr;
  if (!Close || Close[1].Text != ";" ||
      is_contained({"if", "for"}, First->Text) ||
      File.conditionalBetween(First, Close))
    return {};
  return {First, Close + 2};
}

static bool isVariable(const Token &T, StringRef Name) {
  return T.Text == Name && !is_contained({".", "->", "::"}, (&T)[-1].Text);
}

/// The text with `New` for each time that `Old` is a word of it.
static std::string reworded(StringRef Text, StringRef Old, StringRef New) {
  const auto IsLetter = [](char C) { return isAlnum(C) || C == '_'; };
  std::string Result;
  while (!Text.empty()) {
    // An escape sequence is no part of the word after it.
    const StringRef Part = Text.starts_with("\\")   ? Text.take_front(2)
                           : IsLetter(Text.front()) ? Text.take_while(IsLetter)
                                                    : Text.take_front();
    Result += Part == Old ? New : Part;
    Text = Text.drop_front(Part.size());
  }
  return Result;
}

/// The statement on one line, for another tensor.
static std::string respelled(ArrayRef<Token> Statement, StringRef Old,
                             const TensorName &New, StringRef Value) {
  std::string Text;
  for (const Token &T : Statement) {
    const Token &Before = (&T)[-1];
    if (!Text.empty() && Before.end() != T.Offset && Before.Text != "(")
      Text += ' ';
    if (T.Kind == Token::String)
      Text += reworded(T.Text, Old, New.Text);
    else
      Text += isVariable(T, Old) ? Value : T.Text;
  }
  return Text;
}

/// Repeats a neighbouring statement that compares two tensors' devices.
static bool copyStatement(FixBuilder &Out, const ExtendCheck &Check,
                          ArrayRef<TensorName> Tensors) {
  const ArrayRef<Token> Statement = callStatementAt(Out.File, Check.Statement);
  const Token *Comparison = Out.File.at(Check.Comparison);
  if (Statement.empty() || !Comparison || Comparison >= Statement.end())
    return false;
  const auto Named = filter_to_vector(Check.Group, [&](const TensorName &Each) {
    return any_of(Statement,
                  [&](const Token &T) { return isVariable(T, Each.Text); });
  });
  // Anything else that it names may be an optional, or outside the group.
  const bool NamesOthers = any_of(Statement, [&](const Token &T) {
    return T.Kind == Token::Word && isVariable(T, T.Text) &&
           !is_contained({"(", "::"}, (&T)[1].Text) &&
           !is_contained(textsOf(Named), T.Text);
  });
  if (Named.empty() || Named.size() > 2 || NamesOthers ||
      !all_of(Named, [](const TensorName &Each) { return Each.isPlain(); }))
    return false;
  // A message that does not name the tensor would mislead in the copy.
  const StringRef Old = Named.back().Text;
  const auto Messages = make_filter_range(
      Statement, [](const Token &T) { return T.Kind == Token::String; });
  if (!Messages.empty() && all_of(Messages, [&](const Token &T) {
        return reworded(T.Text, Old, "") == T.Text;
      }))
    return false;

  StatementWriter Writer(Out, Check.In);
  for (const TensorName &Each : Tensors)
    if (!Writer.forEach(Each, [&](StringRef Value) {
          return respelled(Statement, Old, Each, Value);
        }))
      return false;
  Out.insertLines({&Statement.back(), &Statement.front()}, Writer.Code);
  return true;
}

static bool addSecondCheck(FixBuilder &Out, const ExtendCheck &Check,
                           ArrayRef<TensorName> Tensors, bool HasRuntime) {
  const auto Anchor = find_if(
      Check.Group, [](const TensorName &Each) { return Each.isPlain(); });
  std::vector<TensorName> All = Check.Group;
  if (Anchor != Check.Group.end())
    All = {*Anchor};
  if (All.empty())
    return false;
  for (const TensorName &Each : Tensors)
    if (!is_contained(textsOf(All), Each.Text))
      All.push_back(Each);
  if (HasRuntime && !hasPlaceholder(All))
    return addPackChecks(Out, Check.In, All, /*AfterChecks=*/true);

  const std::optional<Gap> Top = Out.topOf(Check.In, /*AfterChecks=*/true);
  StatementWriter Writer(Out, Check.In);
  // The op's own check has tied the group, so one member stands for it.
  const bool IsWritten =
      Anchor != Check.Group.end() || All.size() == 1
          ? Writer.requireSameDevice(All)
          : all_of(Tensors, [&](const TensorName &Each) {
              return all_of(All, [&](const TensorName &Other) {
                return (Other.Text == Each.Text &&
                        !is_contained(Each.Layers, plan::Layer::List)) ||
                       Writer.requireSameDevice(Each, Other);
              });
            });
  if (!Top || !IsWritten)
    return false;
  Out.insertLines(*Top, Writer.Code);
  return true;
}

Title write(FixBuilder &Out, const ExtendCheck &Check, bool HasRuntime) {
  const auto OnHost = placedOn(/*Host=*/true, Check.Tensors);
  const auto Others = placedOn(/*Host=*/false, Check.Tensors);
  if (!OnHost.empty() && !(HasRuntime && addPackChecks(Out, Check.In, OnHost,
                                                       /*AfterChecks=*/false)))
    return std::nullopt;
  if (Others.empty())
    return "declare " + quoted(OnHost) + " to be on the host";
  if (!addArguments(Out, Check, Others) && !copyStatement(Out, Check, Others) &&
      !addSecondCheck(Out, Check, Others, HasRuntime))
    return std::nullopt;
  return "add " + quoted(Others) + " to the check";
}

Title write(FixBuilder &Out, const plan::RequireGpu &Check) {
  const std::optional<Gap> Top = Out.topOf(Check.In, /*AfterChecks=*/true);
  StatementWriter Writer(Out, Check.In);
  if (!Top || !Writer.requireGpu(Check.Tensor))
    return std::nullopt;
  Out.insertLines(*Top, Writer.Code);
  return "check that " + quoted(Check.Tensor) + " is on a GPU";
}

} // namespace samedev::fix
