// A size that may be symbolic.
#pragma once
#include <c10/macros/Macros.h>

namespace c10 {
class SymInt {
 public:
  SymInt(int64_t d);
  int64_t expect_int() const;
  int64_t guard_int(const char* file, int64_t line) const;
};
} // namespace c10
