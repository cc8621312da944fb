// Settings: where they are found, what they hold, and how a fault is worded.

#include "tool/settings/Settings.h"
#include "test/unit/tool/ScratchFolder.h"
#include <gmock/gmock.h>

using namespace samedev;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

static const std::vector<Rule> KnownRules = {{{}, "first-rule", Rule::On, ""}};

namespace {
class SettingsFile : public ScratchFolder {
protected:
  llvm::Expected<Settings> read(llvm::StringRef Text) const {
    write("samedev.toml", Text);
    return readSettings(path("samedev.toml"), KnownRules);
  }

  /// The error, from its line number on.
  std::string fault(llvm::StringRef Text) const {
    return llvm::StringRef(errorOf(read(Text)))
        .split("samedev.toml:")
        .second.str();
  }

  std::string nearest(llvm::StringRef From) const {
    return llvm::cantFail(findSettings({path(From)}, KnownRules)).Path;
  }
};
} // namespace

TEST_F(SettingsFile, HoldsTheDeclarations) {
  const model::Declarations Decls = llvm::cantFail(read(R"(
entry-points = ["acme::api::*"]
checks = ["same"]
gpu-checks = ["same_gpu"]
guards = ["acme::{Device,Stream}Scope"]
pack-macros = ["ON_ONE_GPU"]
[[tensor-types]]
name = "acme::Array"
data = ["data", "ptr"]
device = "gpu"
[[tensor-types]]
name = "View"
data = "base"
device = ["where"]
)"))
                                        .Decls;
  EXPECT_THAT(Decls.EntryPoints, ElementsAre("acme::api::*"));
  EXPECT_THAT(Decls.Checks, ElementsAre("same"));
  EXPECT_THAT(Decls.GpuChecks, ElementsAre("same_gpu"));
  EXPECT_THAT(Decls.Guards, ElementsAre("acme::{Device,Stream}Scope"));
  EXPECT_THAT(Decls.PackMacros, ElementsAre("ON_ONE_GPU"));
  ASSERT_EQ(Decls.TensorTypes.size(), 2U);
  EXPECT_EQ(Decls.TensorTypes[0].Name, "acme::Array");
  EXPECT_THAT(Decls.TensorTypes[0].Data, ElementsAre("data", "ptr"));
  EXPECT_THAT(Decls.TensorTypes[0].Device, ElementsAre("gpu"));
  EXPECT_THAT(Decls.TensorTypes[1].Data, ElementsAre("base"));
  EXPECT_THAT(Decls.TensorTypes[1].Device, ElementsAre("where"));
}

TEST_F(SettingsFile, LocatesEachFault) {
  const std::pair<const char *, const char *> Cases[] = {
      {"\nselct = []", "2:1: unknown key 'selct'; did you mean 'select'?"},
      {"gpu_checks = []",
       "1:1: unknown key 'gpu_checks'; did you mean 'gpu-checks'?"},
      {"zebra = 1", "1:1: unknown key 'zebra'; the keys here are select, "},
      {R"("a\nb" = 1)", "1:1: unknown key 'a<U+000A>b'"},
      {"strict = 1", "1:10: 'strict' must be true or false, not a number"},
      {"flags = '-DX'", "1:9: 'flags' must be a list of strings, not a string"},
      {"flags = ['-I']", "1:9: the flag '-I' needs a value"},
      {"guards = ['a', 2]", "1:16: each item of 'guards' must be a string"},
      {"ignore = ['frist-rule']", "1:11: unknown rule 'frist-rule'; did you"},
      {"extend-select = ['x']", "1:18: unknown rule 'x'"},
      {"select = []", "1:10: 'select' names no rule"},
      {"exclude = ['a[']", "1:12: invalid glob 'a[': unmatched '['"},
      {"checks = ['a{b,c']", "1:11: invalid glob 'a{b,c'"},
      {"checks = [' ']", "1:11: empty string in 'checks'"},
      {"guards = ['G<int>']", "1:11: write 'G<int>' without template"},
      {"[tensor-types]", "1:1: 'tensor-types' must be a list of tables"},
      {"tensor-types = ['T']", "1:17: each item of 'tensor-types' must be a"},
      {"[[tensor-types]]\nname = 'T'\ndata = 'p'",
       "1:1: this tensor type has no 'device'"},
      {"[[tensor-types]]\nnmae = 'T'",
       "2:1: unknown key 'nmae'; did you mean 'name'?"},
      {"[[tensor-types]]\nname = 'T*'", "2:8: 'T*' must be an exact name"},
      {"[[tensor-types]]\ndata = []", "2:8: 'data' names no method or field"},
      {"[[tensor-types]]\ndata = 'p()'", "2:8: write 'p()' without its class"},
      {"[[tensor-types]]\ndevice = 0", "2:10: 'device' must be a string or a"},
      {"[tool.samedev]", "1:1: [tool.samedev] belongs in pyproject.toml"},
      {"strict = yes", "1:10: malformed TOML"},
      {"[[=", "1:3: malformed TOML"}};
  for (const auto &[Text, Message] : Cases)
    EXPECT_THAT(fault(Text), StartsWith(Message)) << Text;
}

TEST_F(SettingsFile, ReadsWindowsTextAlike) {
  EXPECT_THAT(llvm::cantFail(read("\xEF\xBB\xBFguards = [\r\n'G',\r\n]\r\n"))
                  .Decls.Guards,
              ElementsAre("G"));
  EXPECT_EQ(fault("\xEF\xBB\xBFstrict = 1\r\n"), fault("strict = 1\n"));
  EXPECT_EQ(fault("# a\r\n\r\n x = 1\r\n"), fault("# a\n\n x = 1\n"));
}

TEST_F(SettingsFile, TheNearestOneWins) {
  write("a/b/c/x.cu");
  write("a/pyproject.toml", "[tool.samedev]");
  write("a/b/pyproject.toml", "[project]\ndependencies = ['samedev']");
  write("a/b/c/pyproject.toml", "[tool.other\n");
  write("samedev.toml");
  EXPECT_EQ(nearest("a/b/c/x.cu"), path("a/pyproject.toml"));
  write("a/samedev.toml");
  EXPECT_EQ(nearest("a/b/c"), path("a/samedev.toml"));
}

TEST_F(SettingsFile, PathsMustAgreeOnOne) {
  write("a/samedev.toml");
  write("b/samedev.toml");
  EXPECT_THAT(errorOf(findSettings({path("a"), path("a/x.cu")}, KnownRules)),
              IsEmpty());
  EXPECT_THAT(errorOf(findSettings({path("a"), path("b")}, KnownRules)),
              HasSubstr("the paths have different settings"));
}

TEST(Exclusions, MatchNamesAnywhereAndPathsFromTheFolder) {
  const auto Excludes = [](llvm::StringRef Glob, llvm::StringRef Source,
                           llvm::StringRef Searched = "/") {
    Exclusions Globs;
    llvm::cantFail(Globs.add(Glob, "/p[1]"));
    return Globs.findMatch(Source, Searched) == Glob;
  };
  EXPECT_TRUE(Excludes("old", "/p[1]/src/old/a.cu"));
  EXPECT_TRUE(Excludes("old/", "/p[1]/src/old/a.cu"));
  EXPECT_FALSE(Excludes("old", "/p[1]/src/older/a.cu"));
  EXPECT_FALSE(Excludes("./old", "/p[1]/src/old/a.cu"));
  EXPECT_TRUE(Excludes("./old", "/p[1]/old/a.cu"));
  EXPECT_TRUE(Excludes("*_test.{cu,cpp}", "/p[1]/src/a_test.cpp"));
  EXPECT_FALSE(Excludes("src/*.cu", "/p[1]/lib/src/a.cu"));
  EXPECT_TRUE(Excludes("src/**/a.cu", "/p[1]/src/a.cu"));
  EXPECT_TRUE(Excludes("**/gen/**", "/p[1]/x/y/gen/z/a.cu"));
  EXPECT_FALSE(Excludes("**/a.cu", "/p[1]/data.cu"));
  EXPECT_TRUE(Excludes("../q/*", "/q/a.cu"));
  EXPECT_TRUE(Excludes("/q/*", "/q/a.cu"));
  EXPECT_FALSE(Excludes("old", "/p[1]/old/a.cu", "/p[1]/old"));
}
