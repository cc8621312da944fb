#include "tool/compilation/InertFlags.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace samedev {

static constexpr StringLiteral InertFlags[] = {
    "-ansi",         "-c",         "-Qunused-arguments",
    "-fopenmp-simd", "-nocudainc", "-nocudalib",
    "-nobuiltininc", "-nostdinc",  "-nostdinc++",
    "-nostdlibinc",  "-pedantic",  "-pedantic-errors",
    "-pipe",         "-pthread",   "-shared",
    "-trigraphs",    "-undef",     "-w"};

/// Their values are only read, or looked in for headers.
static constexpr StringLiteral InertPrefixes[] = {"--cuda-path=",
                                                  "--gcc-install-dir=",
                                                  "--gcc-toolchain=",
                                                  "--gcc-triple=",
                                                  "--rocm-path=",
                                                  "-fdebug-prefix-map=",
                                                  "-ffile-prefix-map=",
                                                  "-fmacro-prefix-map=",
                                                  "-D",
                                                  "-I",
                                                  "-L",
                                                  "-U",
                                                  "-fno-",
                                                  "-lcu",
                                                  "-stdlib=",
                                                  "--stdlib=",
                                                  "--system-header-prefix=",
                                                  "--no-system-header-prefix="};

/// Warnings, optimisation, debug information, the language and the machine.
static constexpr StringLiteral Families[] = {"-W", "-O", "-g", "-f", "-m"};

/// Within the families, these mark the flags that have to do with other
/// programs, further compilations or files, and those whose bad value aborts.
static constexpr StringLiteral ActiveWords[] = {
    "-fsave-",    "-gen-",     "-record-file", "-record-layout", "cas-",
    "coverage",   "crash",     "driver",       "dump",           "emit",
    "fixit",      "header",    "help",         "index",          "list",
    "llvm",       "migrat",    "mlir",         "module",         "offload",
    "openmp-",    "output",    "pch",          "plugin",         "print",
    "profile",    "report",    "stack-usage",  "stats",          "sycl",
    "time-trace", "var-init-", "xray"};

bool isInertFlag(StringRef Flag) {
  // For a GPU, the driver runs a program to learn what `native` means.
  if (Flag.consume_front("--target=")) {
    const Triple Target(Flag);
    return Target.isX86() || Target.isAArch64() || Target.isPPC64() ||
           Target.isRISCV64();
  }
  const auto Begins = [&](StringRef Prefix) {
    return Flag.starts_with(Prefix);
  };
  if (is_contained(InertFlags, Flag) || any_of(InertPrefixes, Begins))
    return true;
  // A comma before the value passes the rest to another tool, as in `-Wa,`.
  const auto [Name, Value] = Flag.split('=');
  const auto IsPlain = [](char C) {
    return isAlnum(C) || StringRef("-+_.#").contains(C);
  };
  if (!any_of(Families, Begins) || !all_of(Name, IsPlain) ||
      Value.contains('/') || Value == "help")
    return false;
  return Begins("-W") || none_of(ActiveWords, [&](StringRef Word) {
           return Name.contains(Word);
         });
}

} // namespace samedev
