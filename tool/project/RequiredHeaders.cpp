#include "tool/project/RequiredHeaders.h"
#include "tool/files/Paths.h"
#include "tool/toolchain/Libraries.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace samedev {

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

static Error notFound(StringRef Library, StringRef Source, StringRef Hint) {
  return createStringError("cannot find " + Library + "'s headers, which '" +
                           displayPath(Source) + "' needs\n" + Hint);
}

Error requireCudaForKernels(const Project &Proj) {
  const auto Source =
      find_if(Proj.Units, [](const Unit &U) { return U.isCuda(); });
  if (!Proj.Tools.Cuda.empty() || Source == Proj.Units.end())
    return Error::success();
  return notFound("CUDA", Source->Path, GetCuda);
}

Error requireToolchainHeaders(ArrayRef<ParsedFile> Files, const Project &Proj) {
  const Toolchain &Tools = Proj.Tools;
  for (const ParsedFile &File : Files) {
    if (!File.Failed)
      continue;
    const StringRef Header = File.Failed->MissingHeader;
    if (Tools.Torch.empty() && model::torchFramework().hasHeader(Header))
      return notFound("PyTorch", File.Path, GetTorch);
    if (Header.starts_with("thrust/") && any_of(Proj.Units, [&](const Unit &U) {
          return U.Path == File.Path && U.Flags.IsHip;
        }))
      return notFound("rocThrust", File.Path, GetRocThrust);
    if (Tools.Cuda.empty() && model::cudaFramework().hasHeader(Header))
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

} // namespace samedev
