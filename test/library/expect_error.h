// Asserts on what a call throws.

#pragma once

#include <samedev/error.h>

#include <gtest/gtest.h>

#include <string>

namespace samedev::test {

template <typename Call>
testing::AssertionResult throws(Call call, const std::string& part) {
  try {
    call();
  } catch (const Error& error) {
    return testing::AssertionResult(
               std::string(error.what()).find(part) != std::string::npos)
        << "it threw: " << error.what();
  }
  return testing::AssertionFailure() << "it threw nothing";
}

} // namespace samedev::test

#define EXPECT_ERROR(expression, part) \
  EXPECT_TRUE(                         \
      samedev::test::throws([&] { static_cast<void>(expression); }, part))
