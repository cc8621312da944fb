#include "tool/project/RemovedFromCuda.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace samedev {

namespace {

struct RemovalRow {
  unsigned Since;
  /// Globs, separated by spaces.
  StringRef Names;
  StringRef Instead;
};

} // namespace

static constexpr RemovalRow RemovedNames[] = {
    {12,
     "texture textureReference cudaBindTexture{,2D,ToArray,ToMipmappedArray} "
     "cudaUnbindTexture cudaGetTexture{Reference,AlignmentOffset}",
     "texture objects"},
    {12,
     "surface surfaceReference cudaBindSurfaceToArray cudaGetSurfaceReference",
     "surface objects"},
    {11, "cusparse[SDCZ]{csrmv,csrmm,csrmm2,csrgemm} cusparseXcsrgemmNnz",
     "cuSPARSE's generic API"},
    {11, "cusparse[SDCZ]csr2csc", "cusparseCsr2cscEx2"},
    {12,
     "cusparse[SDCZX]csr{gemm2,sv2,sm2}* csr{gemm2,sv2,sm2}Info_t "
     "cusparse{Create,Destroy}Csr{gemm2,sv2,sm2}Info "
     "cusparse[SDCZ]{axpyi,gemmi,gthr,gthrz,roti,sctr} "
     "cusparse[SDCZ]{csr2dense,csc2dense,dense2csr,dense2csc} "
     "cusparse{CsrmvEx,ConstrainedGeMM}{,_bufferSize}",
     "cuSPARSE's generic API"},
    {12, "CUSPARSE_{MM,MV}_ALG_DEFAULT CUSPARSE_{COO,CSR}{MM,MV}_ALG*",
     "CUSPARSE_SPMM_* or CUSPARSE_SPMV_*"},

    {13,
     "cudaDeviceProp::{clockRate,memoryClockRate,computeMode,deviceOverlap} "
     "cudaDeviceProp::{kernelExecTimeoutEnabled,"
     "singleToDoublePrecisionPerfRatio}",
     "cudaDeviceGetAttribute"},
    {13, "cudaDeviceProp::maxTexture1DLinear",
     "cudaDeviceGetTexture1DLinearMaxWidth"},
    {13, "cudaThreadSynchronize", "cudaDeviceSynchronize"},
    {13, "cudaThreadExit", "cudaDeviceReset"},
    {13, "cudaThread{Get,Set}{Limit,CacheConfig}",
     "the cudaDevice function of that name"},
    {13,
     "cudaLaunchCooperativeKernelMultiDevice cudaSetDoubleFor{Device,Host} "
     "cudaDeviceProp::cooperativeMultiDeviceLaunch",
     ""},

    {13, "cub::{Max,Min}", "cuda::maximum or cuda::minimum"},
    {13, "cub::{Sum,Difference,Division,Equality,Inequality}",
     "cuda::std::plus or its like"},
    {13,
     "cub::{Transform,Counting,Constant}InputIterator "
     "cub::DiscardOutputIterator",
     "Thrust's iterators"},
    {13, "cub::FpLimits", "cuda::std::numeric_limits"},
    {13, "cub::Int2Type", "cuda::std::integral_constant"},
    {13, "CUB_{MAX,MIN}", "cuda::std::max or cuda::std::min"},
    {13, "cub::{LaneId,WarpId,CTA_SYNC,WARP_SYNC,SHFL_IDX_SYNC}",
     "CUDA's own intrinsics"},
    {13, "cub::DeviceSpmv", "cuSPARSE"},
    {13, "cub::{GridBarrier,Mutex}", ""},
    // Of a base class, Clang's message leaves out the namespace.
    {13, "{thrust::,}{unary,binary}_function", ""},
    {13, "thrust::identity", "cuda::std::identity"},
    {13, "thrust::optional", "cuda::std::optional"},
    {13, "thrust::not{1,2}", "thrust::not_fn"},
};

static constexpr RemovalRow RemovedHeaders[] = {
    {13, "nvToolsExt{,Cuda,CudaRt,OpenCL,Sync}.h",
     "the header of that name in nvtx3/"},
    {13, "cuda_texture_types.h texture_fetch_functions.h", "texture objects"},
    {13, "cuda_surface_types.h surface_functions.h", "surface objects"},
    {13,
     "cub/iterator/{transform,counting,constant}_input_iterator.cuh "
     "cub/iterator/discard_output_iterator.cuh",
     "Thrust's iterators"},
    {13, "cub/device/device_spmv.cuh", "cuSPARSE"},
    {13, "thrust/optional.h", "cuda::std::optional"},
    {13, "thrust/limits.h", "cuda::std::numeric_limits"},
    {13,
     "cub/grid/grid_barrier.cuh cub/host/mutex.cuh "
     "cub/iterator/tex_ref_input_iterator.cuh "
     "cub/util_{compiler,deprecated}.cuh thrust/{event,future}.h "
     "thrust/async/*",
     ""},
};

/// The name that Clang's message says is not declared, with the innermost class
/// or namespace that it was looked for in. Empty for any other message.
static std::string undeclaredName(StringRef Error) {
  const Regex Message("(undeclared identifier|unknown [a-z]+ name|no "
                      "(member|template|type) named) '([^']+)'"
                      "( in (namespace )?'([^']*::)?([^':]+)')?");
  SmallVector<StringRef> Parts;
  if (!Message.match(Error, &Parts))
    return "";
  const StringRef Name = Parts[3];
  const StringRef Scope = Parts[7];
  return Scope.empty() ? Name.str() : (Scope + "::" + Name).str();
}

std::optional<Removal> findRemoval(const facts::Failure &Reason) {
  const bool IsHeader = !Reason.MissingHeader.empty();
  const std::string Name =
      IsHeader ? Reason.MissingHeader : undeclaredName(Reason.Error);
  auto Matches = [&](StringRef Glob) {
    return cantFail(GlobPattern::create(Glob, /*MaxSubPatterns=*/16))
        .match(Name);
  };
  for (const RemovalRow &Row :
       IsHeader ? ArrayRef(RemovedHeaders) : ArrayRef(RemovedNames))
    if (any_of(split(Row.Names, ' '), Matches))
      return Removal{Name, Row.Since, Row.Instead};
  return std::nullopt;
}

} // namespace samedev
