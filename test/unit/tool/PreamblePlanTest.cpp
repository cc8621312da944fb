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
  Footprint &addSource(std::initializer_list<const LibraryHeader *> Included,
                       const std::string &Flag = "-DALL") {
    Units.emplace_back().Flags.Macros = {Flag};
    Footprint &FP = Footprints.emplace_back();
    for (const LibraryHeader *H : Included) {
      FP.Steps.push_back(
          {H == &Big ? "#include <big>" : "#include <extra>", H, ""});
      FP.Headers.insert(H);
    }
    return FP;
  }

  void addSourceWithSetting() {
    Footprint &FP = addSource({&Big});
    FP.Steps.insert(FP.Steps.begin(),
                    {"#define SETTING 1", nullptr, "SETTING"});
    FP.Altered.insert(&Big);
  }

  Footprint scan(llvm::StringRef Text) {
    Footprint FP;
    if (Text.contains("<big>"))
      FP.Headers.insert(&Big);
    if (Text.contains("<extra>")) {
      FP.Headers.insert(&Extra);
      FP.Macros.insert("EXTRA");
    }
    return FP;
  }

  std::vector<PreamblePlan> plan(llvm::ArrayRef<PreambleSpec> BuiltSpecs = {}) {
    std::vector<PreamblePlan> Plans;
    for (const SourceGroup &Group : groupSources(Units, Footprints, BuiltSpecs))
      llvm::append_range(
          Plans, planPreambles(Group, Footprints,
                               [&](const CompileFlags &, llvm::StringRef Text) {
                                 return scan(Text);
                               }));
    return Plans;
  }

  LibraryHeader Big = {1'000'000, {hashName("SETTING")}};
  LibraryHeader Extra = {1'000, {}};
  std::vector<Unit> Units;
  std::vector<Footprint> Footprints;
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
  EXPECT_EQ(Plans[0].Spec.Text, "#include <big>\n#include <extra>\n");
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
      Plans[0].Spec.Text,
      HasSubstr("#define SETTING 1\n#include <big>\n#pragma pop_macro"));
}

TEST_F(Planning, AMacroThatWouldCaptureANameMakesItNarrower) {
  addSource({&Big, &Extra});
  addSource({&Big, &Extra});
  addSource({&Big}).FreeNames.insert("EXTRA");
  const std::vector<PreamblePlan> Plans = plan();
  ASSERT_EQ(Plans.size(), 1U);
  EXPECT_THAT(Plans[0].Spec.Text, Not(HasSubstr("<extra>")));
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
  const PreambleSpec Built = {{}, "", "#include <big>\n#include <extra>\n"};
  const std::vector<PreamblePlan> Plans = plan(Built);
  ASSERT_EQ(Plans.size(), 1U);
  EXPECT_EQ(Plans[0].Spec, Built);
}

TEST_F(Planning, OneThatIsBuiltWithOtherSettingsServesNone) {
  addSource({&Big});
  PreambleSpec WithFlag = {{}, "", "#include <big>\n"};
  WithFlag.Flags.Macros = {"-DSETTING"};
  const PreambleSpec WithPrologue = {
      {}, "#define SETTING 1\n", "#define SETTING 1\n#include <big>\n"};
  EXPECT_THAT(plan({WithFlag, WithPrologue}), IsEmpty());
}

TEST_F(Planning, ANarrowOneThatIsBuiltLosesToAWideNewOne) {
  for (int I = 0; I < 4; ++I)
    addSource({&Big, &Extra});
  const std::vector<PreamblePlan> Plans =
      plan(PreambleSpec{{}, "", "#include <extra>\n"});
  ASSERT_EQ(Plans.size(), 1U);
  EXPECT_THAT(Plans[0].Spec.Text, HasSubstr("<big>"));
}
