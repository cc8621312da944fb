// The policies that say where a Thrust algorithm runs.
#pragma once
#include <cuda_runtime_api.h>

namespace thrust {
inline namespace THRUST_STANDIN {
namespace detail {
template <class DerivedPolicy>
struct execution_policy_base {};
} // namespace detail

namespace cuda_cub {
struct execute_on_stream : detail::execution_policy_base<execute_on_stream> {};
struct par_t : detail::execution_policy_base<par_t> {
  execute_on_stream on(const cudaStream_t& stream) const;
};
constexpr par_t par;
struct execute_on_stream_nosync : detail::execution_policy_base<execute_on_stream_nosync> {};
struct par_nosync_t : detail::execution_policy_base<par_nosync_t> {
  execute_on_stream_nosync on(const cudaStream_t& stream) const;
};
constexpr par_nosync_t par_nosync;
} // namespace cuda_cub

namespace cuda {
using cuda_cub::par;
using cuda_cub::par_nosync;
} // namespace cuda

namespace system::cpp::detail {
struct par_t : thrust::detail::execution_policy_base<par_t> {};
} // namespace system::cpp::detail

constexpr system::cpp::detail::par_t host;
constexpr cuda_cub::par_t device;
} // namespace THRUST_STANDIN
} // namespace thrust
