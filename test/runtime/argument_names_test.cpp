// Tests the splitting of stringified macro arguments.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <samedev/detail/argument_names.h>

namespace {

using samedev::detail::argument_names;
using testing::ElementsAre;

TEST(ArgumentNames, DropsSurroundingSpaces) {
  EXPECT_THAT(argument_names("a , b,c", 3), ElementsAre("a", "b", "c"));
}

TEST(ArgumentNames, KeepsCommasInBrackets) {
  EXPECT_THAT(
      argument_names("f(a, g(b, c)), x[{0, 1}], List{a, b}", 3),
      ElementsAre("f(a, g(b, c))", "x[{0, 1}]", "List{a, b}"));
}

TEST(ArgumentNames, IgnoresPunctuationInLiterals) {
  EXPECT_THAT(
      argument_names(R"(at("\", ("), at('('), at(1'000), b)", 4),
      ElementsAre(R"(at("\", ("))", "at('(')", "at(1'000)", "b"));
}

TEST(ArgumentNames, KeepsCommasInTemplateArguments) {
  EXPECT_THAT(
      argument_names("pick<1, Pair<A, B>>(x), p->y", 2),
      ElementsAre("pick<1, Pair<A, B>>(x)", "p->y"));
}

TEST(ArgumentNames, TellsComparisonsFromTemplateArguments) {
  EXPECT_THAT(
      argument_names("i<n?a:b, j>0?c:d", 2), ElementsAre("i<n?a:b", "j>0?c:d"));
  EXPECT_THAT(
      argument_names("i < n ? a : b, f<1, 2>(x), j > 0 ? c : d", 3),
      ElementsAre("i < n ? a : b", "f<1, 2>(x)", "j > 0 ? c : d"));
}

TEST(ArgumentNames, NumbersWhatAMacroOrAPackStandsFor) {
  EXPECT_THAT(
      argument_names("BOTH", 2), ElementsAre("argument 1", "argument 2"));
  // One pack may be empty while the other has two members.
  EXPECT_THAT(
      argument_names("ins..., outs...", 2),
      ElementsAre("argument 1", "argument 2"));
}

} // namespace
