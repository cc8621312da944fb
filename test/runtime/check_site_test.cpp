// Tests how the op's name is read from each compiler's signature of a lambda.

#include <gtest/gtest.h>
#include <samedev/detail/check_site.h>

namespace {

std::string around(const char* signature) {
  return samedev::detail::op_name({"operator()", signature, "", 1, ""});
}

TEST(OpName, IsReadFromGccsSignature) {
  EXPECT_EQ(around("ns::add(const at::Tensor&)::<lambda()>"), "add");
  EXPECT_EQ(around("{anonymous}::add<f<int> >(int)::<lambda()>"), "add");
}

TEST(OpName, IsReadFromClangsSignature) {
  EXPECT_EQ(
      around(
          "std::pair<int, int> (anonymous namespace)::add(int)::(lambda)::"
          "operator()() const"),
      "add");
}

TEST(OpName, StaysAsItIsOutsideAFunction) {
  EXPECT_EQ(around("void Add::operator()(at::Tensor) const"), "operator()");
  EXPECT_EQ(around("<lambda(at::Tensor)>"), "operator()");
  EXPECT_EQ(around("auto (lambda)::operator()() const"), "operator()");
}

} // namespace
