// Thrust and CUB.

#include "checks/model/Framework.h"

namespace samedev::model {

static constexpr Row<Effect> Calls[] = {
    {Effect::OnStream,
     "thrust::cuda_cub::{par_t,par_nosync_t}::on "
     "thrust::cuda_cub::execute_on_stream{,_nosync}_base::on "
     "thrust::detail::allocator_aware_execution_policy::operator()"},
    {Effect::Allocate,
     "thrust::device_vector::device_vector thrust::device_{malloc,new} "
     "thrust::cuda_cub::malloc cub::CachingDeviceAllocator::DeviceAllocate"},
    {Effect::AllocateIfEmpty, "thrust::detail::vector_base::{resize,reserve}"},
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
     "thrust::all_of thrust::any_of thrust::none_of thrust::equal{,_range} "
     "thrust::mismatch thrust::swap_ranges thrust::shuffle* "
     "thrust::uninitialized_*"},
    {Effect::Plain, "cub::* thrust::*"},
};

static constexpr Row<Trait> Traits[] = {
    {Trait::PolicyParameter, "exec"},
    {Trait::DefaultPolicy, "thrust::*"},
    {Trait::NeverWaits, "*nosync*"},
    {Trait::Passive,
     "thrust::{pointer,device_ptr,reference,device_reference,device_vector} "
     "thrust::detail::vector_base thrust::iterator_{facade,adaptor} "
     "thrust::{raw,device}_pointer_cast thrust::{device_free,device_delete} "
     "thrust::{zip,transform,permutation,transform_output}_iterator "
     "thrust::make_{zip,transform,permutation,transform_output}_iterator "
     "thrust::{make_,}{reverse,constant}_iterator "
     "thrust::detail::normal_iterator "
     "thrust::{get,make_pair,make_tuple,tie,distance,advance,next,prev} "
     "thrust::<>::operator{+,-,==,!=,<,<=,>,>=,[],*} "
     "cub::{DoubleBuffer,ArgIndexInputIterator,CacheModifiedInputIterator} "
     "cub::{TransformInputIterator,CachingDeviceAllocator::DeviceFree}"},
    {Trait::Transparent, "thrust::detail::normal_iterator"},
    {Trait::AnywhereIterator,
     "thrust::counting_iterator thrust::constant_iterator"},
    {Trait::StreamPolicy,
     "thrust::*execute_on_stream* thrust::*execute_with_allocator*"},
    {Trait::HostPolicy,
     "thrust::detail::seq_t thrust::system::{cpp,omp,tbb}::*"},
    {Trait::Synchronizes, "thrust::*"},
};

static constexpr ParameterRow Parameters[] = {
    {Space::Host, "cub::*", "h_*"},
    {Space::Gpu, "cub::*", "d_*"},
};

const Framework &thrustFramework() {
  static const Framework Known = {.Name = "Thrust and CUB",
                                  .Calls = Calls,
                                  .Traits = Traits,
                                  .Parameters = Parameters};
  return Known;
}

} // namespace samedev::model
