// GCC and nvcc let a function template be declared without `static` and then
// defined with it, and export its instantiations. This makes Clang do the same.

#ifndef SAMEDEV_CHECKS_FRONTEND_EXTRACT_STATICTEMPLATES_H
#define SAMEDEV_CHECKS_FRONTEND_EXTRACT_STATICTEMPLATES_H

namespace clang {
class CompilerInstance;
class Token;
} // namespace clang

namespace samedev::extract {

class StaticTemplates {
public:
  explicit StaticTemplates(clang::CompilerInstance &Compiler);

  /// To be called with each token on its way to the parser.
  void noteToken(const clang::Token &Next);

private:
  clang::CompilerInstance &Compiler;
  bool IsAlwaysAccepted;
  bool IsTemplate = false;
  bool HasEnded = false;
};

} // namespace samedev::extract

#endif // SAMEDEV_CHECKS_FRONTEND_EXTRACT_STATICTEMPLATES_H
