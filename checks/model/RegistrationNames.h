// How to tell from its text alone that code registers ops.

#ifndef SAMEDEV_CHECKS_MODEL_REGISTRATIONNAMES_H
#define SAMEDEV_CHECKS_MODEL_REGISTRATIONNAMES_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace samedev {

/// Whether it mentions a macro, class or function that opens a module or a
/// library. `Code` has no comments or literals.
inline bool opensRegistration(llvm::StringRef Code) {
  static constexpr llvm::StringLiteral Names[] = {
      "PYBIND11_MODULE",    "PyInit_",
      "RegisterOperators",  "TORCH_LIBRARY",
      "TVM_FFI_DLL_EXPORT", "TVM_FFI_STATIC_INIT_BLOCK"};
  return llvm::any_of(
      Names, [&](llvm::StringRef Name) { return Code.contains(Name); });
}

} // namespace samedev

#endif // SAMEDEV_CHECKS_MODEL_REGISTRATIONNAMES_H
