// Which sources share a preamble, and the order in which work is run.

#include "tool/parse/PreamblePlan.h"
#include "tool/parse/Schedule.h"
#include <gmock/gmock.h>

#include <atomic>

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

  std::vector<PreamblePlan> plan() {
    return planPreambles(Units, Prints,
                         [&](const CompileFlags &, llvm::StringRef Text) {
                           Footprint Print;
                           if (Text.contains("<big>"))
                             Print.Headers.insert(&Big);
                           if (Text.contains("<extra>")) {
                             Print.Headers.insert(&Extra);
                             Print.Macros.insert("EXTRA");
                           }
                           return Print;
                         });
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
  EXPECT_EQ(Plans[0].Text, "#include <big>\n#include <extra>\n");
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
      Plans[0].Text,
      HasSubstr("#define SETTING 1\n#include <big>\n#pragma pop_macro"));
}

TEST_F(Planning, AMacroThatWouldCaptureANameMakesItNarrower) {
  addSource({&Big, &Extra});
  addSource({&Big, &Extra});
  addSource({&Big}).FreeNames.insert("EXTRA");
  const std::vector<PreamblePlan> Plans = plan();
  ASSERT_EQ(Plans.size(), 1U);
  EXPECT_THAT(Plans[0].Text, Not(HasSubstr("<extra>")));
  EXPECT_THAT(Plans[0].Users, ElementsAre(0, 1, 2));
}

TEST(Schedule, EachTaskRunsOnceAndAfterWhatItWaitsFor) {
  constexpr size_t Count = 200;
  std::vector<std::atomic<int>> Runs(Count);
  std::atomic<int> Early = 0;
  std::vector<Task> Tasks = {{[&] { ++Runs[0]; }, std::nullopt}};
  for (size_t I = 1; I < Count; ++I)
    Tasks.push_back({[&, I] {
                       Early += static_cast<int>(Runs[I / 2] == 0);
                       ++Runs[I];
                     },
                     I / 2});
  runTasks(Tasks, 4);
  EXPECT_EQ(Early, 0);
  for (const std::atomic<int> &Times : Runs)
    EXPECT_EQ(Times, 1);
}
