// Recovers the flags that clang-tidy or clangd compiles a file with, for a
// project that `samedev check` has not been run on.

#ifndef SAMEDEV_TOOL_TIDY_HOSTFLAGS_H
#define SAMEDEV_TOOL_TIDY_HOSTFLAGS_H

#include <string>
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace samedev::tidy {

/// Only macros, include folders, forced includes and the language.
std::vector<std::string> hostFlags(const clang::Preprocessor &PP,
                                   bool WithLanguage);

} // namespace samedev::tidy

#endif // SAMEDEV_TOOL_TIDY_HOSTFLAGS_H
