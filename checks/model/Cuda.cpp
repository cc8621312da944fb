// The CUDA runtime and driver, and NVIDIA's libraries.

#include "checks/model/Model.h"

namespace samedev::model {

static constexpr Row<Effect> Calls[] = {
    {Effect::GetDevice, "cudaGetDevice cuCtxGetDevice"},
    {Effect::TrySetDevice, "cudaSetDevice"},
    {Effect::CountDevices, "cudaGetDeviceCount"},
    {Effect::QueryDevice,
     "cudaGetDeviceProperties* cudaDeviceGetAttribute cuDeviceGetAttribute "
     "cudaOccupancy* cuOccupancy* cudaMemGetInfo"},
    {Effect::Configure, "cudaFuncSet* cudaDeviceSetLimit cudaDeviceSet*Config"},
    {Effect::PointerAttributes, "cudaPointerGetAttributes"},
    {Effect::GetStream,
     "cudaStreamCreate cudaStreamCreateWith* cuStreamCreate*"},
    {Effect::CreateHandle,
     "cublasCreate cublasCreate_v2 cublasLtCreate cusparseCreate cudnnCreate "
     "cusolverDnCreate cusolverSpCreate curandCreateGenerator cufftCreate "
     "cufftPlan*"},
    {Effect::SetStream,
     "cublasSetStream* cusparseSetStream cudnnSetStream "
     "cusolver[DS][np]SetStream curandSetStream cufftSetStream"},
    {Effect::OnStream, "thrust::*::on"},
    {Effect::Allocate,
     "cudaMalloc cudaMallocAsync cudaMallocPitch cuMemAlloc "
     "cuMemAlloc_v2 cuMemAllocAsync thrust::device_vector::device_vector"},
    {Effect::AllocateShared,
     "cudaMallocManaged cudaMallocHost cudaHostAlloc cudaHostGetDevicePointer"},
    {Effect::Refer,
     "cudaCreateTextureObject cudaCreateSurfaceObject cuTensorMapEncode*"},
    {Effect::PinInPlace, "cudaHostRegister cuMemHostRegister*"},
    // The runtime finds each pointer's device, so a copy may span two.
    {Effect::CopyMemory,
     "cudaMemcpy cudaMemcpyAsync cuMemcpy cuMemcpyAsync cuMemcpy[DH]to[DH]*"},
    {Effect::Publish, "cudaMemcpyToSymbol*"},

    {Effect::Launch, "cudaLaunchKernel* cudaLaunchCooperativeKernel* "
                     "cuLaunchKernel* cuLaunchCooperativeKernel* "
                     "cudaGraphAddKernelNode cuGraphAddKernelNode*"},
    {Effect::WorkWithScratch, "cub::Device*::*"},
    {Effect::Plain, "thrust::*iterator*"},
    {Effect::WorkUnlessHost,
     "thrust::*sort* thrust::*scan* thrust::*reduce* thrust::copy* "
     "thrust::count* thrust::fill* thrust::for_each* thrust::gather* "
     "thrust::scatter* thrust::sequence thrust::tabulate thrust::generate* "
     "thrust::transform thrust::transform_if thrust::unique* thrust::remove "
     "thrust::remove_copy* thrust::remove_if thrust::replace* thrust::reverse "
     "thrust::reverse_copy thrust::*partition* thrust::*_bound "
     "thrust::binary_search thrust::*_element thrust::merge* thrust::find* "
     "thrust::inner_product thrust::adjacent_difference thrust::set_* "
     "thrust::all_of thrust::any_of thrust::none_of thrust::equal "
     "thrust::mismatch thrust::swap_ranges thrust::shuffle* "
     "thrust::uninitialized_*"},

    // These describe work or ask about it. The pointers that they are given
    // travel on in their descriptors.
    {Effect::Plain,
     "cu*Create* cu*Destroy* cu*Set* cu*Get[A-Z]* cu*Get cu*_bufferSize* "
     "cu*Init* cu*Heuristic* cu*Check* cudnn*Find* cusolver*Host cublasXt* "
     "cusparse*BufferSize*"},
    {Effect::LibraryWork,
     "cudnnSetTensor cudaMemset*Async cuMemset*Async cublas[A-Z]* "
     "cusparse[A-Z]* cusolver[A-Z]* cudnn[A-Z]* "
     "cufftExec* cufftXtExec* curandGenerate*"},
    {Effect::Plain, "cuda* cu[A-Z]* cublas* cusparse* cusolver* cudnn* cufft* "
                    "curand* nvtx* nvrtc* cub::* "
                    "thrust::*  dim3::*"},
    // A communicator brings its own device, and moves data as a copy does.
    {Effect::Plain, "nccl* nvml*"},
};

static constexpr Row<Trait> Traits[] = {
    {Trait::HostParameter, "alpha* beta* c s param host* *OnHost h_* *_host "},
    {Trait::EitherParameter, "result info *DevHostPtr"},
    {Trait::GpuParameter,
     "d_* externalBuffer* workSpace devPtr devInfo A B C x y [ABC]array"},
    {Trait::UniversalProperty,
     "warpSize maxThreadsPerBlock maxThreadsDim maxGridSize sharedMemPerBlock "
     "totalConstMem"},
    {Trait::DeviceParameter, "device device_index device_id dev deviceId"},
    {Trait::Transparent, "thrust::detail::normal_iterator"},
    {Trait::AnywhereIterator,
     "thrust::counting_iterator thrust::constant_iterator"},
    {Trait::StreamOrdered,
     "cudaMemcpy* cudaMemset cudaMemset[23]D cuMemcpy* cudaStreamSynchronize "
     "cudaStreamQuery cudaStreamWaitEvent cudaEventRecord* cudaMallocAsync "
     "cudaFreeAsync nccl*"},
    {Trait::StreamObject, "CUstream_st"},
    {Trait::HandleObject,
     "cublasContext cublasLtContext cusparseContext cusolver[DS][np]Context "
     "cudnnContext curandGenerator_st CUfunc_st"},
    {Trait::StreamPolicy,
     "thrust::*execute_on_stream* thrust::*execute_with_allocator*"},
    {Trait::HostPolicy, "thrust::detail::seq_t thrust::system::cpp::* "
                        "thrust::system::omp::* thrust::system::tbb::*"},
};

Table cudaTable() { return {{}, Calls, Traits}; }

} // namespace samedev::model
