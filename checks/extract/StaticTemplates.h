// GCC and nvcc let a function template be declared without `static` and then
// defined with it, and export its instantiations. This makes Clang do the same.

#ifndef SAMEDEV_CHECKS_EXTRACT_STATICTEMPLATES_H
#define SAMEDEV_CHECKS_EXTRACT_STATICTEMPLATES_H

namespace clang {
class CompilerInstance;
} // namespace clang

namespace samedev::extract {

/// The preprocessor must exist, and have no other token watcher.
void acceptStaticTemplates(clang::CompilerInstance &Compiler);

} // namespace samedev::extract

#endif // SAMEDEV_CHECKS_EXTRACT_STATICTEMPLATES_H
