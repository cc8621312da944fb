#include "checks/model/Backends.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

/// Back ends whose code may be kept in `.cu` files.
static constexpr StringLiteral HipWords[] = {"amd", "ck", "dcu", "hip", "rocm"};
static constexpr StringLiteral CudaLookalikes[] = {"maca", "musa"};

static constexpr StringLiteral OtherBackends[] = {
    "ascend", "cann",        "hpu",    "ipu",    "metal",   "mlu",
    "mps",    "npu",         "opencl", "paddle", "parrots", "sycl",
    "tpu",    "onnxruntime", "vulkan", "xla",    "xpu"};

static constexpr StringLiteral AmbiguousWords[] = {
    "ascend", "ipu", "metal", "mps", "paddle", "parrots"};

static constexpr StringLiteral HipHeaders[] = {
    "ATen/hip/", "c10/hip/", "ck/",     "ck_tile/",
    "hip/",      "hipblas",  "hipcub/", "rocblas"};

static constexpr StringLiteral OtherBackendHeaders[] = {
    "ATen/mps/",   "ATen/xpu/",   "CL/",        "Metal/",    "NvInfer",
    "acl/",        "c10/xpu/",    "cnnl",       "cnrt",      "musa_",
    "onnxruntime", "paddle/",     "parrots/",   "sycl/",     "tensorflow/",
    "torch_mlu/",  "torch_musa/", "torch_npu/", "torch_xla/"};

static constexpr StringLiteral CudaWords[] = {"cuda", "gpu"};
static constexpr StringLiteral EnablingPrefixes[] = {
    "build",   "compile", "enable", "has", "have",
    "support", "use",     "using",  "with"};
static constexpr StringLiteral EnablingSuffixes[] = {
    "available", "backend", "build", "enable", "enabled", "found", "support"};
static constexpr StringLiteral Negations[] = {
    "cpu", "disable", "disabled", "dont", "fake",   "never",
    "no",  "non",     "not",      "skip", "without"};

static constexpr StringLiteral OtherPlatforms[] = {
    "android", "apple", "cygwin", "darwin", "doxygen", "emscripten",
    "fbcode",  "ios",   "macos",  "mingw",  "mobile",  "msvc",
    "osx",     "wasm",  "win",    "win32",  "win64",   "windows"};

/// Those whose versions, and supported architectures, their headers define.
static constexpr StringLiteral Libraries[] = {
    "cub",   "cublas",   "cuda",     "cudart", "cudnn",
    "cufft", "cusolver", "cusparse", "cute",   "cutlass",
    "nccl",  "py",       "pybind11", "thrust", "torch"};

/// Reserved names that a flag of the build decides on.
static constexpr StringLiteral FlagMacros[] = {"__CUDACC_RDC__",
                                               "__CUDA_ARCH_LIST__"};

using WordList = SmallVector<StringRef, 8>;

static WordList splitWords(StringRef Name) {
  WordList Words;
  SplitString(Name, Words, "_-.");
  return Words;
}

static bool mentions(ArrayRef<StringRef> Words, ArrayRef<StringLiteral> Table) {
  return any_of(Words, [&](StringRef Word) {
    return any_of(Table,
                  [&](StringRef Row) { return Word.equals_insensitive(Row); });
  });
}

static bool namesOtherBackend(StringRef RelativePath, bool TakesHip,
                              ArrayRef<StringLiteral> Ignored) {
  // Words such as `mps` and `ascend` have other meanings too, and a `.cu` file
  // is the stronger evidence.
  const bool IsCudaFile = RelativePath.ends_with(".cu");
  const StringRef Judged =
      IsCudaFile ? sys::path::parent_path(RelativePath) : RelativePath;
  return any_of(split(Judged, '/'), [&](StringRef Part) {
    WordList Words = splitWords(Part);
    erase_if(Words, [&](StringRef Word) { return mentions(Word, Ignored); });
    return !mentions(Words, {"cuda", "nvidia"}) &&
           (mentions(Words, CudaLookalikes) ||
            (!TakesHip && mentions(Words, HipWords)) ||
            (!IsCudaFile && mentions(Words, OtherBackends)));
  });
}

bool isOtherBackendPath(StringRef RelativePath, bool TakesHip) {
  return namesOtherBackend(RelativePath, TakesHip, {});
}

bool isSurelyOtherBackendPath(StringRef RelativePath, bool TakesHip) {
  return namesOtherBackend(RelativePath, TakesHip, AmbiguousWords);
}

bool isOtherDeviceName(StringRef Identifier) {
  Identifier.consume_front("k");
  return is_contained({"HIP", "HPU", "IPU", "MPS", "Metal", "PrivateUse1",
                       "Vulkan", "XLA", "XPU"},
                      Identifier);
}

bool isHipHeader(StringRef IncludeName) {
  return any_of(HipHeaders, [&](StringRef Prefix) {
    return IncludeName.starts_with(Prefix);
  });
}

bool isOtherBackendHeader(StringRef IncludeName) {
  return isHipHeader(IncludeName) ||
         any_of(OtherBackendHeaders, [&](StringRef Prefix) {
           return IncludeName.starts_with(Prefix);
         });
}

bool isCudaSwitch(StringRef Macro) {
  const WordList Words = splitWords(Macro);
  // Names with two leading underscores are the compiler's to define.
  if (Words.size() < 2 || Macro.starts_with("__") ||
      mentions(Words, Negations) || mentions(Words, HipWords) ||
      mentions(Words, CudaLookalikes) || mentions(Words, OtherBackends))
    return false;
  const StringRef First = Words[Words.size() - 2];
  const StringRef Second = Words.back();
  return (mentions(First, EnablingPrefixes) && mentions(Second, CudaWords)) ||
         (mentions(First, CudaWords) && mentions(Second, EnablingSuffixes));
}

bool isOtherBackendSwitch(StringRef Macro) {
  const WordList Words = splitWords(Macro);
  return isOtherBackendPath(Macro) && !mentions(Words, Negations) &&
         (Macro.starts_with("__") || mentions(Words, EnablingPrefixes) ||
          mentions(Words, EnablingSuffixes));
}

/// `CPU_OFFLOAD` is a feature of a CUDA build, and `CPU_ONLY` is none.
static bool isCpuSwitch(ArrayRef<StringRef> Words) {
  if (mentions(Words.take_back(), {"kernel", "only"}) ||
      mentions(Words.take_back(), EnablingSuffixes))
    Words = Words.drop_back();
  return mentions(Words.take_back(), {"cpu"}) ||
         (mentions(Words.take_back(), CudaWords) && mentions(Words, Negations));
}

bool isFixedForCuda(StringRef Macro) {
  if (Macro.starts_with("_"))
    return !is_contained(FlagMacros, Macro);
  const WordList Words = splitWords(Macro);
  const ArrayRef<StringRef> First = ArrayRef(Words).take_front();
  if (mentions(First, Libraries) &&
      mentions(Words, {"arch", "major", "minor", "ver", "version"}))
    return true;
  return mentions(Words, HipWords) || mentions(Words, CudaLookalikes) ||
         mentions(Words, OtherBackends) || mentions(Words, OtherPlatforms) ||
         Macro.starts_with_insensitive("hip") || isCpuSwitch(Words);
}

} // namespace samedev
