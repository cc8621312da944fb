#include "checks/symbolic/TermPrinter.h"
#include "gtest/gtest.h"

using namespace samedev::analysis;

namespace {

class TermPrinterTest : public testing::Test {
protected:
  Theory Plain;
  Terms T{Plain};
  TermPrinter Printer;
  Term A = T.symbol(role::Argument, "a");
  Term B = T.symbol(role::Argument, "b");
};

TEST_F(TermPrinterTest, ReadsLikeC) {
  Term Less = T.less(A, T.sum(T.number(1), B, 2));
  EXPECT_EQ(Printer.print(Less), "a < 2 * b + 1");
  EXPECT_EQ(Printer.print(T.mkAnd(T.mkOr(T.mkNot(Less), T.toCondition(A)),
                                  T.equal(B, T.number(0)))),
            "(a >= 2 * b + 1 || a) && !b");
  EXPECT_EQ(Printer.print(T.ite(T.equal(A, T.number(4)),
                                T.member(T.element(B, A), "bias"), T.Absent)),
            "a == 4 ? b[a].bias : absent");
  EXPECT_EQ(Printer.print(
                T.record({{"text", T.make(TermKind::Text, {}, 0, "\"\n")}})),
            R"({text: "\"\n"})");
}

TEST_F(TermPrinterTest, NumbersUnknownsAsItMeetsThem) {
  Term First = T.symbol(role::Unknown, "", {}, 90);
  Term Second = T.symbol(role::Unknown, "", {}, 17);
  EXPECT_EQ(Printer.print(T.symbol(role::Pure, "f", {First, Second, First})),
            "f(unknown#1, unknown#2, unknown#1)");
}

TEST_F(TermPrinterTest, PrintsASharedPartOnce) {
  // As a tree, it has 2^64 leaves.
  Term Large = A;
  for (int Level = 0; Level != 64; ++Level)
    Large = T.symbol(role::Pure, "f", {Large, Large});
  EXPECT_EQ(Printer.print(Large), "f($59, $59)");
  std::string Names;
  llvm::raw_string_ostream OS(Names);
  Printer.flushNames(OS, 0);
  EXPECT_EQ(llvm::StringRef(Names).count('\n'), 59U);
  EXPECT_TRUE(Names.ends_with("$59 = f($58, $58)\n"));
}

TEST_F(TermPrinterTest, EachInvariantNamesItsDefect) {
  auto Defect = [](TermKind Kind, llvm::ArrayRef<Term> Operands,
                   const Role &From = role::None) {
    return findDefect({Kind, &From, 0, "", Operands}).str();
  };
  Term Test = T.toCondition(A);
  Term Member = T.make(TermKind::Member, A, 0, "m");
  EXPECT_EQ(Defect(TermKind::And, {Test, Test}), "");
  EXPECT_EQ(Defect(TermKind::And, Test),
            "it has too few operands, or too many");
  EXPECT_EQ(Defect(TermKind::And, {Test, B}), "an operand is no condition");
  EXPECT_EQ(Defect(TermKind::Less, {Test, B}), "it compares a condition");
  EXPECT_EQ(Defect(TermKind::Ite, {A, A, B}),
            "it takes a condition, and two values that are none");
  EXPECT_EQ(Defect(TermKind::ForAll, {A, Test}),
            "it takes a variable and a condition");
  EXPECT_EQ(Defect(TermKind::Lambda, {A, B}), "it binds no variable");
  EXPECT_EQ(Defect(TermKind::Sum, A), "a summand is not scaled");
  EXPECT_EQ(Defect(TermKind::Record, {A, Member, Member}),
            "its members are not sorted by name, each once");
  EXPECT_EQ(Defect(TermKind::Number, {}, role::Pure),
            "symbols and objects have a role, and no other term has");
}

} // namespace
