#include "tool/report/Cure.h"
#include "checks/model/Backends.h"
#include "tool/project/Layout.h"
#include "tool/project/Libraries.h"
#include "tool/project/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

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

static constexpr StringLiteral GetTorch =
    "activate a Python environment that has it (pip install torch), or name a "
    "'torch' package or libtorch with --torch-root or SAMEDEV_TORCH_ROOT";
static constexpr StringLiteral GetCuda =
    "install the CUDA toolkit or its headers (pip install "
    "'cuda-toolkit[cccl,crt,cublas,cudart,curand,cusolver,cusparse]', which is "
    "samedev's extra 'cuda'), or name a toolkit with --cuda-root; no GPU or "
    "driver is needed";
static constexpr StringLiteral GetHip =
    "install them (libamdhip64-dev on Debian and Ubuntu), or name a ROCm with "
    "ROCM_PATH; no GPU or driver is needed";
static constexpr StringLiteral GetRocThrust =
    "PyTorch includes them in HIP sources; install ROCm's rocthrust-dev, or "
    "pass their folder: -- -isystem FOLDER";
static constexpr StringLiteral GetPython =
    "install them (python3-dev on Debian and Ubuntu), or pass their folder: -- "
    "-I FOLDER";

static bool isOneOf(StringRef Header, ArrayRef<StringLiteral> Prefixes) {
  return any_of(Prefixes,
                [&](StringRef Prefix) { return Header.starts_with(Prefix); });
}

static Error notFound(StringRef Library, StringRef Source, StringRef Cure) {
  return createStringError("cannot find " + Library + "'s headers, which '" +
                           displayPath(Source) + "' needs\n" + Cure);
}

Error requireCudaForKernels(const Project &Found) {
  const auto Source =
      find_if(Found.Units, [](const Unit &U) { return U.isCuda(); });
  if (!Found.Tools.Cuda.empty() || Source == Found.Units.end())
    return Error::success();
  return notFound("CUDA", Source->Path, GetCuda);
}

Error requireToolchainHeaders(ArrayRef<facts::FileFacts> Files,
                              const Project &Found) {
  const Toolchain &Tools = Found.Tools;
  for (const facts::FileFacts &File : Files) {
    if (!File.Failed)
      continue;
    const StringRef Header = File.Failed->MissingHeader;
    if (Tools.Torch.empty() && isOneOf(Header, TorchHeaders))
      return notFound("PyTorch", File.Path, GetTorch);
    if (Header.starts_with("thrust/") &&
        any_of(Found.Units, [&](const Unit &U) {
          return U.Path == File.Path && U.Flags.IsHip;
        }))
      return notFound("rocThrust", File.Path, GetRocThrust);
    if (Tools.Cuda.empty() && isOneOf(Header, CudaHeaders))
      return notFound("CUDA", File.Path, GetCuda);
    if (Tools.Hip.empty() && Header.starts_with("hip/hip_"))
      return notFound("HIP", File.Path, GetHip);
    if (Tools.Python.empty() && Header == "Python.h")
      return notFound("Python", File.Path, GetPython);
    // PyTorch's own dependencies install the runtime's headers without these.
    if (Header.starts_with("crt/"))
      return createStringError("the CUDA headers in '" +
                               displayPath(Tools.Cuda) + "' lack '" + Header +
                               "'\n" + GetCuda);
  }
  return Error::success();
}

static std::string libraryCure(const Library &Needed, StringRef Header,
                               const Project &Found) {
  SetVector<StringRef> Folders;
  for (const Unit &Source : Found.Units)
    Folders.insert_range(Source.Flags.SystemFolders);
  Folders.insert_range(Found.Tools.Folders);
  Folders.insert_range(Found.CompilerFolders);

  // A vendored library has submodules of its own.
  std::vector<StringRef> Checkouts(Found.Roots.begin(), Found.Roots.end());
  append_range(Checkouts, map_range(Folders, [](StringRef Folder) {
                 return sys::path::parent_path(Folder);
               }));
  for (const StringRef Checkout : Checkouts)
    for (const StringRef Module : findEmptySubmodules(Checkout))
      if (sys::path::filename(Module).contains_insensitive(Needed.Submodule))
        return "the submodule '" + displayPath(Module) +
               "' is empty; run 'git submodule update --init --recursive'";

  for (const StringRef Folder : Folders)
    if (hasFile(Folder, Needed.Marker))
      return formatv("the {0} in '{1}' has no '{2}'; pass the folders of the "
                     "version that the project is built with (-- -I FOLDER)",
                     Needed.Name, displayPath(Folder), Header);
  return formatv("install {0} ({1}), or pass its include folder (-- -I FOLDER)",
                 Needed.Name, Needed.HowToInstall);
}

std::string cureFor(const facts::Failure &Reason) {
  if (!Reason.Cure.empty())
    return Reason.Cure;
  return "if the file compiles in your build, pass the macros it needs (-- "
         "-DNAME), or the build's compile_commands.json (-p FOLDER)";
}

std::string likelyCure(const facts::Failure &Reason, const Project &Found) {

  const std::string &Header = Reason.MissingHeader;
  if (Header.empty())
    return cureFor(Reason);
  if (isHipHeader(Header) && isOneOf(Header, TorchHeaders))
    return "name a ROCm build of PyTorch with --torch-root";
  if (isOneOf(Header, TorchHeaders))
    return "the PyTorch in '" + displayPath(Found.Tools.Torch) + "' has no '" +
           Header +
           "'; name the version that the project is built with by --torch-root";
  if (isOneOf(Header, CudaHeaders))
    return "the CUDA in '" + displayPath(Found.Tools.Cuda) + "' has no '" +
           Header +
           "'; install that library's headers, or pass their folder (-- "
           "-isystem FOLDER)";
  if (const Library *Needed = findLibraryOf(Header))
    return libraryCure(*Needed, Header, Found);

  std::string Cure = "pass the folder that holds the missing header (-- -I "
                     "FOLDER); a generated one needs a build first";
  std::vector<std::string> Empty;
  for (const std::string &Root : Found.Roots)
    for (const std::string &Module : findEmptySubmodules(Root))
      Empty.push_back(displayPath(Module));
  if (!Empty.empty())
    Cure = "run 'git submodule update --init' to fill " + join(Empty, ", ") +
           "; or " + Cure;
  return Cure;
}

} // namespace samedev
