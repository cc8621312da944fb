#include "tool/fix/OwnMacros.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace samedev::fix {

/// The definition after the name, without spaces and strings, and with `a` and
/// `b` for the first parameters: `(a)TORCH_CHECK(a.is_cuda(),#a)`.
static std::string shapeOf(const LexedFile &File, const Token *Open) {
  SmallVector<StringRef> Parameters;
  for (const Token *T = Open; T->IsInDirective && T->Text != ")"; ++T)
    if (T->Kind == Token::Word)
      Parameters.push_back(T->Text);
  std::string Shape;
  for (const Token *T = Open;
       T->IsInDirective && (T->Text != "#" || !File.startsLine(*T) ||
                            is_contained(Parameters, T[1].Text));
       ++T)
    if (const auto *Own = find(Parameters, T->Text); Own != Parameters.end())
      Shape += static_cast<char>('a' + (Own - Parameters.begin()));
    else if (T->Kind != Token::String)
      Shape += T->Text;
  return Shape;
}

static StringRef findMacro(const LexedFile &File, const Token &Use,
                           StringRef Parameters, StringRef Test) {
  const Regex Wanted(("^\\(" + Parameters + "\\)(TORCH_CHECK|AT_ASSERTM)\\((" +
                      Test + ")[,)][^;]*;?$")
                         .str());
  StringRef Found;
  for (const Token *T = File.tokens().begin(); T + 3 < &Use; ++T) {
    if (T->Text != "#" || !is_contained({"define", "undef"}, T[1].Text))
      continue;
    if (T[2].Text == Found)
      Found = {};
    if (Found.empty() && T[1].Text == "define" && T[3].Offset == T[2].end() &&
        File.encloses(*T, Use) && Wanted.match(shapeOf(File, T + 3)))
      Found = T[2].Text;
  }
  return Found;
}

StringRef findGpuMacro(const LexedFile &File, const Token &Use) {
  return findMacro(File, Use, "a", R"((a|\(a\))\.(device\(\)\.)?is_cuda\(\))");
}

StringRef findSameDeviceMacro(const LexedFile &File, const Token &Use) {
  return findMacro(File, Use, "a,b",
                   R"(\(?a\)?\.device\(\)==\(?b\)?\.device\(\)|)"
                   R"(\(?b\)?\.device\(\)==\(?a\)?\.device\(\))");
}

} // namespace samedev::fix
