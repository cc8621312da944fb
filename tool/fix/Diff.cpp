#include "tool/fix/Diff.h"
#include "tool/files/Paths.h"
#include "tool/fix/VendoredHeader.h"
#include "tool/text/Strings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace samedev {

static constexpr size_t Context = 3;

namespace {

/// Half-open ranges of lines, which count from 0.
struct Change {
  size_t OldBegin, OldEnd, NewBegin, NewEnd;
};

} // namespace

/// With their endings. For a diff, only LF ends a line.
static std::vector<StringRef> linesOf(StringRef Text) {
  std::vector<StringRef> Lines;
  while (!Text.empty()) {
    Lines.push_back(Text.take_front(Text.split('\n').first.size() + 1));
    Text = Text.drop_front(Lines.back().size());
  }
  return Lines;
}

static std::vector<Change> changesOf(const ChangedFile &File,
                                     ArrayRef<StringRef> Old,
                                     ArrayRef<StringRef> New) {
  const StringRef Text = File.Original.bytes();
  std::vector<Change> Changes;
  size_t Added = 0;
  for (const clang::tooling::Replacement &Each : File.Edits) {
    const size_t First = Text.take_front(Each.getOffset()).count('\n');
    const size_t Removed =
        Text.substr(Each.getOffset(), Each.getLength()).count('\n');
    if (Changes.empty() || Changes.back().OldEnd <= First)
      Changes.push_back({First, 0, First + Added, 0});
    Added += Each.getReplacementText().count('\n') - Removed;
    const size_t End = First + Removed + 1;
    Changes.back().OldEnd = std::min(End, Old.size());
    Changes.back().NewEnd = std::min(End + Added, New.size());
  }
  for (auto &[OldBegin, OldEnd, NewBegin, NewEnd] : Changes) {
    for (; OldBegin < OldEnd && NewBegin < NewEnd &&
           Old[OldEnd - 1] == New[NewEnd - 1];
         --NewEnd)
      --OldEnd;
    for (; OldBegin < OldEnd && NewBegin < NewEnd &&
           Old[OldBegin] == New[NewBegin];
         ++NewBegin)
      ++OldBegin;
  }
  return Changes;
}

/// Git's spelling, which `patch` reads too.
static std::string quotedName(StringRef Side, StringRef Path) {
  const std::string Name =
      (Side + StringRef(displayPath(Path)).ltrim('/')).str();
  if (all_of(Name, [](char C) { return isPrint(C) && C != '"' && C != '\\'; }))
    return StringRef(Name).contains(' ') ? Name + '\t' : Name;
  std::string Quoted;
  raw_string_ostream(Quoted).write_escaped(Name);
  return '"' + Quoted + '"';
}

static void printLines(char Sign, ArrayRef<StringRef> Lines, size_t Begin,
                       size_t End, raw_ostream &OS) {
  for (const StringRef Line : Lines.slice(Begin, End - Begin)) {
    if (Sign != ' ')
      OS.changeColor(Sign == '-' ? raw_ostream::RED : raw_ostream::GREEN);
    OS << Sign;
    // A patch needs the very bytes, and a terminal would obey some of them.
    if (OS.is_displayed())
      OS << join(map_to_vector(split(Line.rtrim("\r\n"), '\t'), printable),
                 "\t");
    else
      OS << Line.rtrim('\n');
    OS.resetColor() << '\n';
    if (!Line.ends_with("\n"))
      OS << "\\ No newline at end of file\n";
  }
}

static void printHunk(ArrayRef<Change> Changes, ArrayRef<StringRef> Old,
                      ArrayRef<StringRef> New, raw_ostream &OS) {
  const Change &First = Changes.front();
  const Change &Last = Changes.back();
  const size_t Before = std::min(Context, First.OldBegin);
  const size_t After = std::min(Context, Old.size() - Last.OldEnd);
  OS << formatv("@@ -{0},{1} +{2},{3} @@\n", First.OldBegin - Before + 1,
                Before + Last.OldEnd - First.OldBegin + After,
                First.NewBegin - Before + 1,
                Before + Last.NewEnd - First.NewBegin + After);
  size_t Next = First.OldBegin - Before;
  for (const Change &Each : Changes) {
    printLines(' ', Old, Next, Each.OldBegin, OS);
    printLines('-', Old, Each.OldBegin, Each.OldEnd, OS);
    printLines('+', New, Each.NewBegin, Each.NewEnd, OS);
    Next = Each.OldEnd;
  }
  printLines(' ', Old, Next, Next + After, OS);
}

static void printNewFile(StringRef Path, StringRef Text, raw_ostream &OS) {
  const std::vector<StringRef> Lines = linesOf(Text);
  OS << "--- /dev/null\n+++ " << quotedName("b/", Path) << "\n@@ -0,0 +1,"
     << Lines.size() << " @@\n";
  printLines('+', Lines, 0, Lines.size(), OS);
}

void printDiff(const AppliedFixes &Done, raw_ostream &OS) {
  for (const std::string &Folder : Done.VendorsIn)
    printNewFile(vendoredPath(Folder), vendoredHeader(), OS);
  for (const auto &[Path, File] : Done.Files) {
    const std::string Text = File.text();
    const std::vector<StringRef> Old = linesOf(File.Original.bytes());
    const std::vector<StringRef> New = linesOf(Text);
    OS << "--- " << quotedName("a/", Path) << "\n+++ " << quotedName("b/", Path)
       << '\n';
    const std::vector<Change> Changes = changesOf(File, Old, New);
    for (ArrayRef<Change> Rest = Changes; !Rest.empty();) {
      size_t Count = 1;
      while (Count < Rest.size() &&
             Rest[Count].OldBegin - Rest[Count - 1].OldEnd <= 2 * Context)
        ++Count;
      printHunk(Rest.take_front(Count), Old, New, OS);
      Rest = Rest.drop_front(Count);
    }
  }
}

} // namespace samedev
