// conda-forge patches Clang to take its sysroot from CONDA_BUILD_SYSROOT, which
// conda's compilers set. The linter would then mix that C library's headers
// with the system's C++ library. The linker leads the linter's calls of getenv
// here, so the programs that it starts still get the variable.

#include <string.h>

char *__real_getenv(const char *Name);

char *__wrap_getenv(const char *Name) {
  return strcmp(Name, "CONDA_BUILD_SYSROOT") == 0 ? NULL : __real_getenv(Name);
}
