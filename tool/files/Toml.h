// toml++, without exceptions.

#ifndef SAMEDEV_TOOL_FILES_TOML_H
#define SAMEDEV_TOOL_FILES_TOML_H

// toml++ asserts on some malformed input that it goes on to report, and under
// NDEBUG it has the optimiser assume the same conditions.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(Condition) static_assert(true)
#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

#endif // SAMEDEV_TOOL_FILES_TOML_H
