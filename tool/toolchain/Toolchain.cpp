#include "tool/toolchain/Toolchain.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "tool/toolchain/Libraries.h"
#include "tool/toolchain/PythonEnvironment.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace samedev {

static constexpr StringLiteral TorchMarker = "ATen/ATen.h";
static constexpr StringLiteral CudaMarker = "cuda_runtime.h";
static constexpr StringLiteral CrtMarker = "crt/host_defines.h";
static constexpr StringLiteral HipMarker = "hip/hip_runtime.h";
static constexpr StringLiteral PybindMarker = "pybind11/pybind11.h";
static constexpr StringLiteral LibraryMarkers[] = {
    PybindMarker,
    "cub/cub.cuh",
    "cublas_v2.h",
    "cudnn.h",
    "cutlass/cutlass.h",
    "nccl.h",
    "thrust/version.h",
    "Eigen/Core",
    "cutlass/util/host_tensor.h",
    "cutlass/util/packed_stride.hpp",
    "tvm/ffi/c_api.h",
    "nanobind/nanobind.h",
    HipMarker};

static std::string variable(StringRef Name) {
  return sys::Process::GetEnv(Name).value_or("");
}

static std::string firstWith(ArrayRef<std::string> Folders, StringRef Marker) {
  for (const std::string &Folder : Folders)
    if (hasFile(Folder, Marker))
      return canonicalPath(Folder);
  return "";
}

static std::string torchUnder(StringRef Root) {
  return Root.empty() ? "" : firstWith(joinPath(Root, "include"), TorchMarker);
}

/// conda keeps the headers under `targets`, and pip has one folder for each
/// CUDA 12 package, and one for all of a later version.
static std::string cudaUnder(StringRef Root) {
  if (Root.empty())
    return "";
  std::vector<std::string> Folders = {joinPath(Root, "include")};
  for (const std::string &Target : listFolder(joinPath(Root, "targets")))
    Folders.push_back(joinPath(Target, "include"));
  if (sys::path::filename(Root) == "nvidia")
    for (const std::string &Package : listFolder(Root, "cu"))
      Folders.push_back(joinPath(Package, "include"));
  return firstWith(Folders, CudaMarker);
}

static Expected<std::string> requireRoot(StringRef Origin, StringRef Root,
                                         std::string Folder, StringRef Marker,
                                         StringRef Advice) {
  if (!Folder.empty())
    return Folder;
  if (!sys::fs::is_directory(Root))
    return createStringError(Origin + " names '" + Root +
                             "', which is not a folder");
  return createStringError(Origin + " names '" + Root +
                           "', which has no include/" + Marker + "\n" + Advice);
}

static Expected<std::string> findTorch(const ToolchainOptions &Options,
                                       PythonEnvironment &Python) {
  const auto Require = [](StringRef Origin, StringRef Root) {
    return requireRoot(
        Origin, Root, torchUnder(Root), TorchMarker,
        "name a pip 'torch' package, a libtorch or a conda prefix");
  };
  if (!Options.TorchRoot.empty())
    return Require("--torch-root", Options.TorchRoot);
  if (std::string Folder = firstWith(Options.BuildFolders, TorchMarker);
      !Folder.empty())
    return Folder;
  if (const std::string Root = variable("SAMEDEV_TORCH_ROOT"); !Root.empty())
    return Require("SAMEDEV_TORCH_ROOT", Root);
  for (const std::string &Root :
       {Python.findPackage("torch", "include/" + TorchMarker.str()),
        variable("CONDA_PREFIX")})
    if (std::string Folder = torchUnder(Root); !Folder.empty())
      return Folder;
  return "";
}

static std::vector<std::string> cudaFolders(const std::string &Cuda) {
  std::vector<std::string> Folders = {Cuda, joinPath(Cuda, "cccl")};
  if (const std::string Packages = joinPath(Cuda, "../..");
      sys::path::filename(Packages) == "nvidia")
    for (const std::string &Package : listFolder(Packages))
      Folders.push_back(joinPath(Package, "include"));
  return Folders;
}

/// PyTorch's own dependencies install the runtime's headers without those that
/// they include, so a whole set in another environment is to be preferred.
static std::string findPipCuda(StringRef Torch, PythonEnvironment &Python) {
  std::string BesideTorch =
      Torch.empty() ? "" : cudaUnder(joinPath(Torch, "../../nvidia"));
  if (!BesideTorch.empty() &&
      !firstWith(cudaFolders(BesideTorch), CrtMarker).empty())
    return BesideTorch;
  for (const StringRef Package : {"cu13", "cuda_nvcc"})
    if (std::string Folder = cudaUnder(Python.findPackage(
            "nvidia", (Package + "/include/" + CrtMarker).str()));
        !Folder.empty())
      return Folder;
  if (!BesideTorch.empty())
    return BesideTorch;
  for (const StringRef Package : {"cu13", "cuda_runtime"})
    if (const std::string Root = Python.findPackage(
            "nvidia", (Package + "/include/" + CudaMarker).str());
        !Root.empty())
      return cudaUnder(Root);
  return "";
}

static Expected<std::string> findCuda(const ToolchainOptions &Options,
                                      StringRef Torch,
                                      PythonEnvironment &Python) {
  if (!Options.CudaRoot.empty())
    return requireRoot(
        "--cuda-root", Options.CudaRoot,
        cudaUnder(canonicalPath(Options.CudaRoot)), CudaMarker,
        "name a CUDA toolkit, a conda prefix or pip's site-packages/nvidia");
  if (std::string Folder = firstWith(Options.BuildFolders, CudaMarker);
      !Folder.empty())
    return Folder;

  std::vector<std::string> Roots = Options.BuildCudaRoots;
  append_values(Roots, variable("CUDA_HOME"), variable("CUDA_PATH"));
  if (const auto Nvcc = sys::findProgramByName("nvcc"))
    append_values(Roots, joinPath(canonicalPath(*Nvcc), "../.."),
                  joinPath(*Nvcc, "../.."));
  append_values(Roots, "/usr/local/cuda", variable("CONDA_PREFIX"));
  if (!Torch.empty())
    Roots.push_back(joinPath(Torch, ".."));
  for (const std::string &Root : Roots)
    if (std::string Folder = cudaUnder(Root); !Folder.empty())
      return Folder;
  if (std::string Folder = findPipCuda(Torch, Python); !Folder.empty())
    return Folder;
  return cudaUnder("/usr");
}

static std::string findHip(const ToolchainOptions &Options) {
  std::vector<std::string> Folders = Options.BuildFolders;
  for (const std::string &Root : std::initializer_list<std::string>{
           variable("ROCM_PATH"), variable("HIP_PATH"), "/opt/rocm", "/usr"})
    if (!Root.empty())
      Folders.push_back(joinPath(Root, "include"));
  return firstWith(Folders, HipMarker);
}

static unsigned readCudaVersion(StringRef Cuda) {
  const std::string Header = readOrEmpty(joinPath(Cuda, "cuda.h"));
  StringRef Value =
      StringRef(Header).split("#define CUDA_VERSION").second.ltrim();
  unsigned Version = 0;
  return Value.consumeInteger(10, Version) ? 0 : Version;
}

/// ATen.h opens by refusing the standards that are too old for it.
static bool acceptsCxx17(StringRef Torch) {
  return StringRef(readOrEmpty(joinPath(Torch, TorchMarker)))
      .contains("__cplusplus < 201");
}

static void addFolders(Toolchain &Tools, ArrayRef<std::string> Folders) {
  for (const std::string &Folder : Folders)
    if (sys::fs::is_directory(Folder) && !is_contained(Tools.Folders, Folder))
      Tools.Folders.push_back(Folder);
}

void addLibraries(Toolchain &Tools, const ToolchainOptions &Options,
                  PythonEnvironment &Python,
                  function_ref<bool(const model::Framework &)> IsNeeded) {
  for (const model::Framework &Row :
       make_pointee_range(model::allFrameworks())) {
    if (!Row.Install)
      continue;
    if (is_contained(make_first_range(Tools.Libraries), Row.Name) ||
        !firstWith(Options.BuildFolders, Row.Install->Marker).empty())
      continue;
    const std::vector<std::string> Installed =
        findInstalled(*Row.Install, Python, IsNeeded(Row));
    if (!Installed.empty())
      Tools.Libraries.emplace_back(Row.Name, Installed.front());
    addFolders(Tools, Installed);
  }
}

Expected<Toolchain> findToolchain(const ToolchainOptions &Options,
                                  PythonEnvironment &Python) {
  Toolchain Tools;
  if (Error Failure = findTorch(Options, Python).moveInto(Tools.Torch))
    return Failure;
  if (Error Failure =
          findCuda(Options, Tools.Torch, Python).moveInto(Tools.Cuda))
    return Failure;

  std::vector<std::string> Folders;
  if (!Tools.Torch.empty()) {
    append_values(Folders, Tools.Torch,
                  joinPath(Tools.Torch, "torch/csrc/api/include"));
    if (acceptsCxx17(Tools.Torch))
      Tools.Standard = "c++17";
  }
  if (!Tools.Cuda.empty()) {
    append_range(Folders, cudaFolders(Tools.Cuda));
    Tools.CudaVersion = readCudaVersion(Tools.Cuda);
  }
  Tools.Hip = findHip(Options);
  Tools.Python = firstWith(Options.BuildFolders, "Python.h");
  if (Tools.Python.empty())
    Tools.Python = Python.findHeaders();
  Folders.push_back(Tools.Python);
  if (firstWith(Folders, PybindMarker).empty())
    if (const std::string Package =
            Python.findPackage("pybind11", "include/" + PybindMarker.str());
        !Package.empty())
      Folders.push_back(joinPath(Package, "include"));
  // As a library's, these may move without costing the cache its entries.
  Folders.push_back(findBundledClangHeaders());
  addFolders(Tools, Folders);
  addLibraries(Tools, Options, Python,
               [](const model::Framework &) { return false; });
  return Tools;
}

std::string findBundledClangHeaders() {
  const std::string Program = sys::fs::getMainExecutable("samedev", nullptr);
  if (Program.empty())
    return "";
  return firstWith(joinPath(Program, "../../lib/samedev/clang/include"),
                   "stddef.h");
}

bool isToolchainFolder(StringRef Folder) {
  return hasFile(Folder, TorchMarker) || hasFile(Folder, CudaMarker) ||
         hasFile(Folder, "Python.h") ||
         Folder.ends_with("/torch/csrc/api/include") ||
         Folder.ends_with("/torch/include/TH") ||
         Folder.ends_with("/torch/include/THC") ||
         (Folder.ends_with("/cccl") &&
          hasFile(sys::path::parent_path(Folder), CudaMarker));
}

bool isLibraryFolder(StringRef Folder) {
  // DLPack is one header, which projects also copy in among their own.
  return isToolchainFolder(Folder) ||
         (hasFile(Folder, "dlpack/dlpack.h") &&
          listFolder(Folder).size() == 1) ||
         any_of(LibraryMarkers,
                [&](StringRef Marker) { return hasFile(Folder, Marker); });
}

} // namespace samedev
