// The CUDA runtime and driver, and NVIDIA's libraries.

#include "checks/model/Model.h"

namespace samedev::model {

static constexpr Row<Effect> Calls[] = {
    {Effect::GetDevice, "cudaGetDevice"},
    {Effect::SetDevice, "cudaSetDevice"},
    {Effect::Allocate, "cudaMalloc cudaMallocAsync cudaMallocPitch"},
    {Effect::AllocateShared, "cudaMallocManaged cudaMallocHost cudaHostAlloc"},
    // The runtime finds each pointer's device, so a copy may span two.
    {Effect::CopyMemory,
     "cudaMemcpy cudaMemcpyAsync cuMemcpy cuMemcpyAsync cuMemcpy[DH]to[DH]*"},
    {Effect::Publish, "cudaMemcpyToSymbol*"},

    {Effect::Launch, "cudaLaunchKernel* cudaLaunchCooperativeKernel* "
                     "cuLaunchKernel* cuLaunchCooperativeKernel* "
                     "cudaGraphAddKernelNode cuGraphAddKernelNode*"},
    {Effect::WorkWithScratch, "cub::Device*::*"},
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
     "cu*Init* cu*Heuristic* cu*Check* cudnn*Find*"},
    {Effect::LibraryWork,
     "cudaMemset*Async cuMemset*Async cublas* cusparse* cusolver* cudnn* "
     "cufftExec* cufftXtExec* curandGenerate*"},
    {Effect::Plain, "cuda* cu[A-Z]* cufft* curand* nvtx* nvrtc* cub::* "
                    "thrust::* dim3::*"},
};

static constexpr Row<Trait> Traits[] = {
    {Trait::HostParameter, "alpha beta alpha1 alpha2"},
    {Trait::HostPolicy, "thrust::detail::seq_t thrust::system::cpp::* "
                        "thrust::system::omp::* thrust::system::tbb::*"},
};

Table cudaTable() { return {{}, Calls, Traits}; }

} // namespace samedev::model
