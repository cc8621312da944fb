// Which sources share a preamble.

#include "tool/preamble/PreamblePlan.h"
#include <gmock/gmock.h>

using namespace samedev;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

namespace {
class Planning : public testing::Test {
protected:
  Footprint &addSource(std::initializer_list<const Header *> Included,
                       const std::string &Flag = "-DALL") {
    Units.emplace_back().Flags.Macros = {Flag};
    Footprint &Print = Prints.emplace_back();
    for (const Header *H : Included) {
      Print.Steps.push_back(
          {H == &Big ? "#include <big>" : "#include <extra>", H, ""});
      Print.Headers.insert(H);
    }
    return Print;
  }

  void addSourceWithSetting() {
    Footprint &Print = addSource({&Big});
    Print.Steps.insert(Print.Steps.begin(),
                       {"#define SETTING 1", nullptr, "SETTING"});
    Print.Altered.insert(&Big);
  }

  Footprint scan(llvm::StringRef Text) {
    Footprint Print;
    if (Text.contains("<big>"))
      Print.Headers.insert(&Big);
    if (Text.contains("<extra>")) {
      Print.Headers.insert(&Extra);
      Print.Macros.insert("EXTRA");
    }
    return Print;
  }

  std::vector<PreamblePlan> plan(llvm::ArrayRef<Recipe> Known = {}) {
    std::vector<PreamblePlan> Plans;
    for (const Group &Alike : groupSources(Units, Prints, Known))
      llvm::append_range(
          Plans, planPreambles(Alike, Prints,
                               [&](const CompileFlags &, llvm::StringRef Text) {
                                 return scan(Text);
                               }));
    return Plans;
  }

  Header Big = {1'000'000, {hashName("SETTING")}};
  Header Extra = {1'000, {}};
  std::vector<Unit> Units;
  std::vector<Footprint> Prints;
};
} // namespace

TEST_F(Planning, TwoSourcesDoNotRepayAPreamble) {
  addSource({&Big});
  addSource({&Big});
  EXPECT_THAT(plan(), IsEmpty());
}

TEST_F(Planning, SmallHeadersDoNotRepayAPreamble) {
  for (int I = 0; I < 4; ++I)
    addSource({&Extra});
  EXPECT_THAT(plan(), IsEmpty());
}

TEST_F(Planning, DifferentIncludesShareAWideOne) {
  addSource({&Big});
  addSource({&Big, &Extra});
  addSource({&Extra, &Big}, "-DUNNOTICED");
  const std::vector<PreamblePlan> Plans = plan();
  ASSERT_EQ(Plans.size(), 1U);
  EXPECT_EQ(Plans[0].Wanted.Text, "#include <big>\n#include <extra>\n");
  EXPECT_THAT(Plans[0].Users, ElementsAre(0, 1, 2));
}

TEST_F(Planning, AMacroThatHeadersNoticeKeepsASourceOut) {
  for (int I = 0; I < 3; ++I)
    addSource({&Big});
  addSourceWithSetting();
  addSource({&Big}, "-DSETTING");
  addSource({&Big}).Shadows = true;
  const std::vector<PreamblePlan> Plans = plan();
  ASSERT_EQ(Plans.size(), 1U);
  EXPECT_THAT(Plans[0].Users, ElementsAre(0, 1, 2));
}

TEST_F(Planning, SourcesWithTheSameSettingShareTheirOwn) {
  for (int I = 0; I < 3; ++I)
    addSourceWithSetting();
  const std::vector<PreamblePlan> Plans = plan();
  ASSERT_EQ(Plans.size(), 1U);
  EXPECT_THAT(
      Plans[0].Wanted.Text,
      HasSubstr("#define SETTING 1\n#include <big>\n#pragma pop_macro"));
}

TEST_F(Planning, AMacroThatWouldCaptureANameMakesItNarrower) {
  addSource({&Big, &Extra});
  addSource({&Big, &Extra});
  addSource({&Big}).FreeNames.insert("EXTRA");
  const std::vector<PreamblePlan> Plans = plan();
  ASSERT_EQ(Plans.size(), 1U);
  EXPECT_THAT(Plans[0].Wanted.Text, Not(HasSubstr("<extra>")));
  EXPECT_THAT(Plans[0].Users, ElementsAre(0, 1, 2));
}

TEST_F(Planning, ASourceThatWillRecurGetsItsOwn) {
  addSource({&Big}).WillRecur = true;
  const std::vector<PreamblePlan> Plans = plan();
  ASSERT_EQ(Plans.size(), 1U);
  EXPECT_THAT(Plans[0].Users, ElementsAre(0));
}

TEST_F(Planning, OneThatIsBuiltServesASingleSource) {
  addSource({&Big});
  const Recipe Built = {{}, "", "#include <big>\n#include <extra>\n"};
  const std::vector<PreamblePlan> Plans = plan(Built);
  ASSERT_EQ(Plans.size(), 1U);
  EXPECT_EQ(Plans[0].Wanted, Built);
}

TEST_F(Planning, OneThatIsBuiltWithOtherSettingsServesNone) {
  addSource({&Big});
  Recipe WithFlag = {{}, "", "#include <big>\n"};
  WithFlag.Flags.Macros = {"-DSETTING"};
  const Recipe WithPrologue = {
      {}, "#define SETTING 1\n", "#define SETTING 1\n#include <big>\n"};
  EXPECT_THAT(plan({WithFlag, WithPrologue}), IsEmpty());
}

TEST_F(Planning, ANarrowOneThatIsBuiltLosesToAWideNewOne) {
  for (int I = 0; I < 4; ++I)
    addSource({&Big, &Extra});
  const std::vector<PreamblePlan> Plans =
      plan(Recipe{{}, "", "#include <extra>\n"});
  ASSERT_EQ(Plans.size(), 1U);
  EXPECT_THAT(Plans[0].Wanted.Text, HasSubstr("<big>"));
}
