// The choice of rules, and the reports that need no Clang.

#include "test/unit/tool/ScratchFolder.h"
#include "tool/report/Json.h"
#include "tool/report/OpsTable.h"
#include "tool/report/Wording.h"
#include "tool/settings/RuleSelection.h"
#include "tool/text/Strings.h"
#include "llvm/Support/JSON.h"
#include <gmock/gmock.h>

using namespace samedev;
using testing::ElementsAre;
using testing::HasSubstr;

static const std::vector<Rule> Table = {{{}, "first-rule", Rule::On, ""},
                                        {{}, "second-rule", Rule::On, ""},
                                        {{}, "policy", Rule::Strict, ""},
                                        {{}, "optional", Rule::OptIn, ""}};

static std::vector<std::string> selected(const RuleChoice &Given,
                                         const RuleChoice &Configured = {}) {
  std::vector<std::string> Names;
  for (const Rule *Row : llvm::cantFail(selectRules(Table, Given, Configured)))
    Names.push_back(Row->Name.str());
  return Names;
}

static Report sampleReport() {
  Report Outcome;
  Op &Blend = Outcome.Ops.emplace_back();
  Blend.Id = "id";
  Blend.Name = "ns::blend";
  Blend.DispatchKey = "CUDA";
  Blend.Defined = {"/src/a.cu", 30, 1};
  Blend.Status = OpStatus::Violated;
  Blend.Tensors = {
      {"input", TensorProof::Checked, Position{"/src/a.cu", 41, 3}},
      {"bias", TensorProof::Unproven, std::nullopt}};
  Finding &Fault = Outcome.Findings.emplace_back();
  Fault.Rule = "first-rule";
  Fault.Ops = {{0, {"bias"}}};
  Outcome.AnalysedFiles = 9;
  return Outcome;
}

TEST(RuleSelection, StartsFromTheDefaults) {
  EXPECT_THAT(selected({}), ElementsAre("first-rule", "second-rule"));
  EXPECT_THAT(selected({{}, {}, {"samedev-first-rule"}, true}),
              ElementsAre("second-rule", "policy"));
  EXPECT_THAT(selected({{"optional", "first-rule"}, {}, {}, false}),
              ElementsAre("first-rule", "optional"));
  EXPECT_THAT(selected({{}, {"optional"}, {}, {}}),
              ElementsAre("first-rule", "second-rule", "optional"));
}

TEST(RuleSelection, TheCommandLineWinsOverSettings) {
  const RuleChoice File = {{}, {"optional"}, {"first-rule"}, true};
  EXPECT_THAT(selected({}, File),
              ElementsAre("second-rule", "policy", "optional"));
  EXPECT_THAT(selected({{"first-rule"}, {}, {}, {}}, File),
              ElementsAre("first-rule"));
  EXPECT_THAT(selected({{}, {"first-rule"}, {"optional"}, false}, File),
              ElementsAre("first-rule", "second-rule"));
}

TEST(RuleSelection, SuggestsOnlyANearName) {
  EXPECT_THAT(errorOf(lookUpRule(Table, "frist_rule")),
              HasSubstr("did you mean 'first-rule'?"));
  EXPECT_THAT(errorOf(lookUpRule(Table, "second")),
              HasSubstr("did you mean 'second-rule'?"));
  EXPECT_THAT(errorOf(lookUpRule(Table, "zebra")),
              HasSubstr("lists the rules"));
}

TEST(Wording, SpellsOutWhatATerminalWouldObey) {
  EXPECT_EQ(printable("a\033[2Jb\n\xC2\x9B"), "a<U+001B>[2Jb<U+000A><U+009B>");
  EXPECT_EQ(printable("caf\xC3\xA9"), "caf\xC3\xA9");
  EXPECT_EQ(printable("\xFF"), "\xEF\xBF\xBD");
}

TEST(Wording, SumsUp) {
  Report Outcome = sampleReport();
  EXPECT_EQ(summary(Outcome, 1.23),
            "1 op: 0 verified, 1 violated, 0 unverified (9 files, 1.2 s)");
  Outcome.Failed.emplace_back();
  EXPECT_THAT(summary(Outcome, 0), HasSubstr("(9 files, 1 more failed, "));
}

TEST(OpsTable, AlignsItsColumns) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  printOpsTable(sampleReport(), OS);
  EXPECT_EQ(Text, "OP / TENSOR       VERDICT      WHERE\n"
                  "ns::blend [CUDA]  violated     /src/a.cu:30 (first-rule)\n"
                  "  input           checked      /src/a.cu:41\n"
                  "  bias            not checked\n\n");
}

TEST(Json, IsValidWhateverBytesTheSourcesHold) {
  Report Outcome = sampleReport();
  Outcome.Ops[0].Name = "caf\xE9\"\n";
  Outcome.Findings[0].Ops[0].Tensors = {"\xFF"};
  Outcome.Failed.push_back({"/src/\xFF.cu", {"bad \xFE", "\xFD.h"}});
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  printJson(Outcome, OS);
  EXPECT_EQ(errorOf(llvm::json::parse(Text)), "");
  EXPECT_THAT(Text, HasSubstr("\"name\": \"caf\xEF\xBF\xBD\\\"\\n\""));
}
