#include "checks/symbolic/Terms.h"
#include "gtest/gtest.h"
#include <array>
#include <random>

using namespace samedev::analysis;

namespace {

constexpr size_t VariableCount = 3;
using Assignment = std::array<int64_t, VariableCount>;

/// A term, and its value under one assignment as plain C++ computes it.
struct Sample {
  Term Built;
  int64_t Value;
};

class Generator {
public:
  Generator(Terms &T, unsigned Seed) : T(T), Random(Seed) {
    for (size_t I = 0; I != VariableCount; ++I) {
      Variables.push_back(T.variable());
      Values[I] = pick(5) - 2;
    }
  }

  Sample number(unsigned Depth) {
    int64_t Form = pick(Depth == 0 ? 2 : 4);
    if (Form == 0) {
      int64_t Value = pick(5) - 2;
      return {T.number(Value), Value};
    }
    if (Form == 1) {
      int64_t Index = pick(VariableCount);
      return {Variables[Index], Values[Index]};
    }
    Sample A = number(Depth - 1);
    Sample B = number(Depth - 1);
    if (Form == 2) {
      int64_t Factor = pick(5) - 2;
      return {T.sum(A.Built, B.Built, Factor), A.Value + (Factor * B.Value)};
    }
    Sample Test = condition(Depth - 1);
    return {T.ite(Test.Built, A.Built, B.Built),
            Test.Value != 0 ? A.Value : B.Value};
  }

  Sample condition(unsigned Depth) {
    int64_t Form = pick(Depth == 0 ? 2 : 5);
    if (Form < 2) {
      Sample A = number(Depth);
      Sample B = number(Depth);
      return Form == 0 ? Sample{T.equal(A.Built, B.Built), A.Value == B.Value}
                       : Sample{T.less(A.Built, B.Built), A.Value < B.Value};
    }
    Sample A = condition(Depth - 1);
    Sample B = condition(Depth - 1);
    if (Form == 2)
      return {T.mkAnd(A.Built, B.Built), A.Value & B.Value};
    if (Form == 3)
      return {T.implies(A.Built, B.Built), (1 - A.Value) | B.Value};
    Sample Test = condition(Depth - 1);
    return {T.ite(Test.Built, A.Built, B.Built),
            Test.Value != 0 ? A.Value : B.Value};
  }

  Term evaluate(Term A) {
    llvm::SmallVector<Term> Numbers;
    for (int64_t Value : Values)
      Numbers.push_back(T.number(Value));
    return T.toNumber(T.substitute(A, Variables, Numbers));
  }

private:
  int64_t pick(int64_t Count) { return static_cast<int64_t>(Random() % Count); }

  Terms &T;
  std::mt19937 Random;
  llvm::SmallVector<Term> Variables;
  Assignment Values = {};
};

TEST(Terms, SimplifyingKeepsTheValue) {
  for (unsigned Seed = 0; Seed != 500; ++Seed) {
    Theory Plain;
    Terms T{Plain};
    Generator G(T, Seed);
    for (Sample S : {G.number(3), G.condition(3)})
      ASSERT_EQ(G.evaluate(S.Built), T.number(S.Value)) << "seed " << Seed;
  }
}

TEST(Terms, ExactlyOneCaseOfAChoiceHolds) {
  for (unsigned Seed = 0; Seed != 500; ++Seed) {
    Theory Plain;
    Terms T{Plain};
    Generator G(T, Seed);
    Sample S = G.number(3);
    llvm::SmallVector<Term> Taken;
    for (auto [When, Value] : T.cases(S.Built))
      if (G.evaluate(When) == T.number(1))
        Taken.push_back(G.evaluate(Value));
    ASSERT_EQ(Taken.size(), 1U) << "seed " << Seed;
    ASSERT_EQ(Taken.front(), T.number(S.Value)) << "seed " << Seed;
  }
}

TEST(Terms, IndependentUpdatesOfARecordStayLinear) {
  constexpr int Fields = 60;
  Theory Plain;
  Terms T{Plain};
  Term Object = T.symbol(role::Argument, "params");
  for (int I = 0; I != Fields; ++I)
    Object =
        T.ite(T.toCondition(T.symbol(role::Unknown, "", {}, I)),
              T.withMember(Object, std::to_string(I), T.number(I)), Object);
  EXPECT_LT(T.count(), 20U * Fields);
  EXPECT_EQ(leaves(T.member(Object, "7")).size(), 2U);
}

TEST(Terms, AListReadsWhatWasLastWrittenThere) {
  Theory Plain;
  Terms T{Plain};
  Term Index = T.variable();
  Term List =
      T.withElement(T.list({T.number(10), T.number(11)}), Index, T.number(12));
  EXPECT_EQ(T.element(List, Index), T.number(12));
  Term Second = T.element(List, T.number(1));
  EXPECT_EQ(T.substitute(Second, Index, T.number(0)), T.number(11));
  EXPECT_EQ(T.substitute(Second, Index, T.number(1)), T.number(12));
}

} // namespace
