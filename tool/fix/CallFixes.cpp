// Passes the current stream, and replaces `type()`.

#include "tool/fix/Fixes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace samedev::fix {

using plan::RewriteCall;

static constexpr StringLiteral CurrentStream =
    "at::cuda::getCurrentCUDAStream()";

/// Whether the argument spells a default stream, and does nothing else.
static bool isDefaultStream(ArrayRef<Token> Argument) {
  std::string Spelling;
  for (const Token &T : Argument)
    if (!is_contained({"(", ")", "{", "}", "<", ">", "cudaStream_t",
                       "static_cast", "reinterpret_cast"},
                      T.Text))
      Spelling += T.Text;
  return !Argument.empty() &&
         is_contained({"", "0", "0L", "NULL", "nullptr", "cudaStreamDefault",
                       "cudaStreamLegacy", "cudaStreamPerThread"},
                      Spelling);
}

/// The first of the three brackets that end a launch's configuration. They may
/// have spaces between them, and follow those of a template.
static const Token *closingChevrons(const Token *Near) {
  const Token *Open = Near;
  while (Open->Text == ">")
    ++Open;
  const Token *First = Open;
  while (First != Open - 3 && First[-1].Text == ">")
    --First;
  return Open->Text == "(" && First == Open - 3 ? First : nullptr;
}

/// The argument that ends at `End`. Null if it is a launch's first.
static const Token *startOfArgument(const LexedFile &File, const Token *End) {
  const Token *T = End;
  while (!is_contained({",", "(", "<<", ";", ""}, T[-1].Text)) {
    T = is_contained({")", "]", "}"}, T[-1].Text) ? File.partnerOf(T - 1)
                                                  : T - 1;
    if (!T)
      return nullptr;
  }
  return is_contained({",", "("}, T[-1].Text) ? T : nullptr;
}

static Title passStream(FixBuilder &Out, const RewriteCall &Call,
                        const Token *Close) {
  const LexedFile &File = Out.File;
  if (Call.Form == CallSyntax::Launch)
    Close = closingChevrons(Close);
  else if (Close->Text != ")")
    Close = nullptr;
  if (!Close || Close[-1].IsInDirective != Close->IsInDirective)
    return std::nullopt;

  if (Call.Written <= Call.Stream) {
    std::string Added = Call.Written == 0 ? "" : ", ";
    for (uint32_t Index = Call.Written; Index != Call.Stream; ++Index)
      Added += "0, ";
    Out.insert(Close[-1].end(), Added + CurrentStream.str());
  } else {
    const Token *End = Close;
    const Token *Start = startOfArgument(File, End);
    for (uint32_t Index = Call.Written - 1; Start && Index != Call.Stream;
         --Index) {
      End = Start - 1;
      Start = End->Text == "," ? startOfArgument(File, End) : nullptr;
    }
    // A macro, or a template's commas, can upset the count.
    const auto Upsets = [](const Token &T) {
      return is_contained({"<", "__VA_ARGS__", "..."}, T.Text);
    };
    if (!Start || !isDefaultStream({Start, End}) ||
        any_of(ArrayRef(End, Close), Upsets))
      return std::nullopt;
    Out.replace(Start->Offset, End[-1].end(), CurrentStream.str());
  }
  if (!Out.include("c10/cuda/CUDAStream.h",
                   {"ATen/cuda/CUDAContext.h", "ATen/cuda/CUDAContextLight.h",
                    "c10/cuda/CUDAGuard.h"},
                   *Close))
    return std::nullopt;
  return "pass the current stream";
}

static Title replaceType(FixBuilder &Out, const RewriteCall &Call,
                         const Token *Name) {
  const LexedFile &File = Out.File;
  const Token *Next = File.skip(Name, {"type", "(", ")"});
  if (!Next)
    return std::nullopt;
  StringRef Replacement =
      Call.Form == CallSyntax::TypeAsDtype ? "scalar_type()" : "options()";
  if (Next->Text == ".") {
    Replacement = StringSwitch<StringRef>(Next[1].Text)
                      .Case("is_cuda", "is_cuda()")
                      .Case("is_sparse", "is_sparse()")
                      .Case("layout", "layout()")
                      .Case("scalarType", "scalar_type()")
                      .Case("typeMeta", "dtype()")
                      .Case("device_type", "device().type()")
                      .Case("options", "options()")
                      .Default("");
    Next = Replacement.empty() ? nullptr : File.skip(Next + 2, {"(", ")"});
  } else if (Call.Form == CallSyntax::TypeMember) {
    Next = nullptr;
  }
  if (!Next)
    return std::nullopt;
  Out.replace(Name->Offset, Next[-1].end(), Replacement.str());
  return ("use '" + Replacement + "'").str();
}

Title write(FixBuilder &Out, const RewriteCall &Call) {
  const Token *At = Out.File.at(Call.Token);
  if (!At)
    return std::nullopt;
  switch (Call.Form) {
  case CallSyntax::Fixed:
    return std::nullopt;
  case CallSyntax::Launch:
  case CallSyntax::TakesStream:
    return passStream(Out, Call, At);
  case CallSyntax::DefaultStream:
    if (At->Text != "getDefaultCUDAStream")
      return std::nullopt;
    Out.replace(At->Offset, At->end(), "getCurrentCUDAStream");
    return "use the current stream";
  case CallSyntax::TypeMember:
  case CallSyntax::TypeAsOptions:
  case CallSyntax::TypeAsDtype:
    return replaceType(Out, Call, At);
  }
  llvm_unreachable("unknown form of call");
}

} // namespace samedev::fix
