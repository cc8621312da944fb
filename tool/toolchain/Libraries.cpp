#include "tool/toolchain/Libraries.h"
#include "tool/files/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace samedev {

static constexpr StringLiteral TorchHeaders[] = {"ATen/", "THC/", "c10/",
                                                 "torch/"};
static constexpr StringLiteral CudaHeaders[] = {"cooperative_groups",
                                                "crt/",
                                                "cub/",
                                                "cublas",
                                                "cuda.h",
                                                "cuda/",
                                                "cuda_bf16.h",
                                                "cuda_fp",
                                                "cuda_runtime",
                                                "cudnn.h",
                                                "cufft",
                                                "curand",
                                                "cusolver",
                                                "cusparse",
                                                "device_launch_parameters.h",
                                                "driver_types.h",
                                                "nccl.h",
                                                "nv/",
                                                "nvml.h",
                                                "nvrtc.h",
                                                "nvtx3/",
                                                "thrust/",
                                                "vector_functions.h",
                                                "vector_types.h"};

static bool isOneOf(StringRef Header, ArrayRef<StringLiteral> Prefixes) {
  return any_of(Prefixes,
                [&](StringRef Prefix) { return Header.starts_with(Prefix); });
}

bool isTorchHeader(StringRef Header) { return isOneOf(Header, TorchHeaders); }

bool isCudaHeader(StringRef Header) { return isOneOf(Header, CudaHeaders); }

ArrayRef<Library> allLibraries() {
  static const Library Table[] = {
      {.Name = "TVM-FFI",
       .Prefixes = {"tvm/ffi/"},
       .Marker = "tvm/ffi/c_api.h",
       .Folders = {"include"},
       .Variables = {},
       .Package = "tvm_ffi",
       .Submodule = "tvm",
       .HowToInstall = "pip install apache-tvm-ffi"},
      {.Name = "DLPack",
       .Prefixes = {"dlpack/"},
       .Marker = "dlpack/dlpack.h",
       .Folders = {"include"},
       .Variables = {},
       .Package = "tvm_ffi",
       .Submodule = "dlpack",
       .HowToInstall =
           "pip install apache-tvm-ffi, or libdlpack-dev on Debian and Ubuntu"},
      {.Name = "CUTLASS",
       .Prefixes = {"cutlass/", "cute/"},
       .Marker = "cutlass/cutlass.h",
       .Folders = {"include", "tools/util/include"},
       .Variables = {"CUTLASS_PATH", "CUTLASS_DIR"},
       .Package = "cutlass_library/source",
       .Submodule = "cutlass",
       .HowToInstall =
           "pip install nvidia-cutlass, or set CUTLASS_PATH to a checkout"}};
  return Table;
}

const Library *findLibraryOf(StringRef Header) {
  for (const Library &Row : allLibraries())
    if (any_of(Row.Prefixes,
               [&](StringRef Prefix) { return Header.starts_with(Prefix); }))
      return &Row;
  return nullptr;
}

std::vector<std::string> findInstalled(const Library &Wanted,
                                       PythonEnvironment &Python, bool MayAsk) {
  const std::string Marker = joinPath(Wanted.Folders.front(), Wanted.Marker);
  std::vector<std::string> Roots;
  Roots.reserve(Wanted.Variables.size() + 2);
  for (const StringRef Variable : Wanted.Variables)
    Roots.push_back(sys::Process::GetEnv(Variable).value_or(""));
  append_values(Roots, Python.findPackage(Wanted.Package, Marker, MayAsk),
                sys::Process::GetEnv("CONDA_PREFIX").value_or(""));

  const auto Root = find_if(Roots, [&](StringRef Candidate) {
    return !Candidate.empty() && hasFile(Candidate, Marker);
  });
  std::vector<std::string> Folders;
  if (Root != Roots.end())
    for (const StringRef Folder : Wanted.Folders)
      Folders.push_back(canonicalPath(joinPath(*Root, Folder)));
  return Folders;
}

} // namespace samedev
