// What the evaluator makes of Python, against what Python itself would.

#include "test/unit/tool/ScratchFolder.h"
#include "tool/script/CallSearch.h"
#include "llvm/ADT/StringExtras.h"
#include <random>

using namespace samedev;
using namespace samedev::script;

/// `?` is unknown, `~` one of several values, and `maybe` may be absent.
static std::string spell(const Value &Shown) {
  std::string Prefix = Shown.IsOptional ? "maybe " : "";
  if (Shown.IsGuess && !Shown.is(Kind::Unknown))
    Prefix += "~";
  if (!Shown.is(Kind::List))
    return Prefix + Shown.str().replace(Hole, Text("?")).bytes().str();
  return Prefix + "[" +
         llvm::join(llvm::map_range(Shown.Parts->Items, spell), ", ") + "]";
}

namespace {
class Script : public ScratchFolder {
protected:
  /// The arguments of each call of `show`. `unknown()` is any other function.
  std::string shown(llvm::StringRef Code) {
    write("setup.py", ("import glob, os, sys\n" + Code).str());
    ProjectFiles Files(Top);
    std::vector<std::string> Calls;
    Evaluator E(Files, *Files.parse(path("setup.py")),
                [&](Evaluator &, llvm::StringRef Name,
                    const Arguments &Given) -> std::optional<Value> {
                  if (Name != "show")
                    return std::nullopt;
                  Calls.push_back(llvm::join(
                      llvm::map_range(Given.Positional, spell), " "));
                  return Value::none();
                });
    reachCalls(E, {"show"});
    return llvm::join(Calls, "; ");
  }
};
} // namespace

TEST_F(Script, FormatsStrings) {
  EXPECT_EQ(shown(R"(show(f"{1 + 2}{{x}}" 'y', "%s=%d" % ("a", 4)))"),
            "3{x}y a=4");
  EXPECT_EQ(shown(R"(show("{}-{k}-{{}}".format(1, k="v"), r"\n", "\x41\101"))"),
            "1-v-{} \\n AA");
  EXPECT_EQ(shown(R"(show(f"-DN={unknown()}", f"{"nested"}"))"),
            "-DN=? nested");
  EXPECT_EQ(shown(R"(show(",".join(" a b ".split()).upper(), "a.cu"[:-3]))"),
            "A,B a");
}

TEST_F(Script, FillsTemplates) {
  EXPECT_EQ(
      shown("import string\n"
            "show(string.Template('$a${b}c$$').substitute({'a': 1}, b=2))"),
      "12c$");
  EXPECT_EQ(shown("show(1 / 8, 'aa'.replace('a', 'b', 1))"),
            "1.2500000000000000e-01 ?");
  EXPECT_EQ(shown("import torch\nshow({torch.half: 'half'}[torch.half])"),
            "half");
}

TEST_F(Script, OrdersLists) {
  EXPECT_EQ(shown("show(sorted([80, 70]), reversed(['a', 'b']), max(1, 3, 2))"),
            "[70, 80] [b, a] 3");
  EXPECT_EQ(shown("show(sorted([1, 2], key=unknown)[0], min(1, unknown()))"),
            "~1 ?");
}

TEST_F(Script, BuildsLists) {
  EXPECT_EQ(shown("show([x * 2 for x in range(4) if x != 1] + [*(7, 8)])"),
            "[0, 4, 6, 7, 8]");
  EXPECT_EQ(shown("a = [1]\nb = a\nb += [2]\nc = a + [3]\nshow(a, c)"),
            "[1, 2] [1, 2, 3]");
  EXPECT_EQ(shown("d = {'a': [1]}\nd['a'].append(2)\nd.update(b=3)\n"
                  "show([[k, v] for k, v in d.items()])"),
            "[[a, [1, 2]], [b, 3]]");
}

TEST_F(Script, AssumesLinuxWithCudaAndNoEnvironment) {
  EXPECT_EQ(shown("import torch\n"
                  "show(torch.cuda.is_available(), sys.platform, "
                  "os.getenv('A', 'x'), 'A' in os.environ, torch.version.hip)"),
            "True linux x False None");
}

TEST_F(Script, FollowsBothBranchesOfAnUnknownCondition) {
  EXPECT_EQ(shown("a = [1]\nn = 1\nif unknown():\n  a.append(2)\n  n = 2\n"
                  "show(a, n)"),
            "[1, maybe 2] ~2");
  EXPECT_EQ(shown("n = 1\nif unknown():\n  n = 2\n  raise Error\nshow(n)"),
            "1");
  EXPECT_EQ(shown("a = []\nfor x in unknown():\n  a.append(1)\nshow(a)"),
            "[maybe 1]");
}

TEST_F(Script, DoubtsWhatUnknownCodeMayHaveChanged) {
  EXPECT_EQ(shown("a = [1]\na.clear()\nshow(a)"), "[]");
  EXPECT_EQ(shown("a = [1, 2]\ndel a[0]\nshow(a)"),
            "[maybe 1, maybe 2, maybe ?]");
  EXPECT_EQ(shown("import other\na = [1]\nother.add_flags(a)\nprint(a)\n"
                  "show(a)"),
            "[1, maybe ?]");
  EXPECT_EQ(shown("a = [1]\nprint(a)\nshow(a)"), "[1]");
}

TEST_F(Script, CallsFunctionsAndMethods) {
  EXPECT_EQ(shown("def f(a, *b, c=3, **d):\n  return [a, b, c, d['e']]\n"
                  "show(f(1, 2, e=4))"),
            "[1, [2], 3, 4]");
  EXPECT_EQ(shown("class A:\n  def __init__(self, n): self.n = n\n"
                  "class B(A):\n  def __init__(self): super().__init__(2)\n"
                  "  @property\n  def twice(self): return self.n * 2\n"
                  "show(B().twice)"),
            "4");
}

TEST_F(Script, CallsWhatOnlyAUserWould) {
  EXPECT_EQ(shown("def build(n, m=2):\n  show(n, m)"), "? ~2");
  EXPECT_EQ(shown("def build(n):\n  show(n)\ndef main():\n  build(1)"), "1");
}

TEST_F(Script, ReadsTheProjectAndNothingElse) {
  write("src/a.cu", "text");
  write("src/deep/b.cu");
  write("tools/names.py", "NAME = 'imported'");
  EXPECT_EQ(shown("show(glob.glob('src/**/*.cu', recursive=True))"),
            "[src/a.cu, src/deep/b.cu]");
  EXPECT_EQ(shown("from pathlib import Path\n"
                  "show([p.name for p in Path('src').glob('*.cu')], "
                  "open(os.path.join('src', 'a.cu')).read())"),
            "[a.cu] text");
  EXPECT_EQ(shown("import fnmatch\nshow(glob.glob('*.cu', root_dir='src'), "
                  "fnmatch.filter(['a.cu', 'a.h'], '*.cu'))"),
            "[a.cu] [a.cu]");
  EXPECT_EQ(shown("from tools.names import NAME\nshow(NAME)"), "imported");
  EXPECT_EQ(shown("show(os.path.exists('/'), os.listdir('..'))"), "? ?");
}

TEST_F(Script, SurvivesErrorsAndEndlessCode) {
  EXPECT_EQ(shown("a = 1\na = 2 $ 3\nshow(a, 4)"), "? 4");
  EXPECT_EQ(shown("def f(): return f()\nshow(f())"), "?");
  EXPECT_EQ(shown("a = 'x'\nwhile True:\n  a += a\nshow(1)"), "1");
  EXPECT_EQ(shown("def f(): f(); f()\nf()\nshow(1)"), "1");
}

TEST_F(Script, SurvivesAnyOrderOfTokens) {
  const std::vector<llvm::StringRef> Tokens = {
      "a",      "a",      "=",      "+=",      "(",     ")",      "[",
      "]",      "{",      "}",      ",",       ":",     ".",      "*",
      "**",     "\n",     "\n  ",   "if ",     "else ", "for ",   " in ",
      "def ",   "try",    "except", "1",       "'s'",   "f'{a}'", "class ",
      "lambda", "with ",  " as ",   "import ", "from ", "del ",   "return ",
      "append", "format", "join",   "pop",     "%"};
  std::mt19937 Dice(1); // NOLINT(bugprone-random-generator-seed)
  for (int Round = 0; Round != 2000; ++Round) {
    std::string Code = "show(1)\na = [1, 's']\n";
    for (int Length = 0; Length != 14; ++Length)
      Code += Tokens[Dice() % Tokens.size()];
    EXPECT_TRUE(shown(Code) == "1" || shown(Code).empty()) << Code;
  }
}
