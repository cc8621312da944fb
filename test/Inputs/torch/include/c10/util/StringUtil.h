// Message building.
#pragma once
#include <c10/macros/Macros.h>
#include <string>

namespace c10 {
struct SourceLocation {
  const char* function;
  const char* file;
  uint32_t line;
};

template <class... Args>
std::string str(const Args&... args);
} // namespace c10
