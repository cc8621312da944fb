// One device-wide CUB algorithm, in a versioned inline namespace like the real one.
#pragma once
#include <cuda_runtime_api.h>

namespace cub {
inline namespace CUB_STANDIN {
struct DeviceReduce {
  template <class InputIteratorT, class OutputIteratorT, class NumItemsT>
  static cudaError_t Sum(void* d_temp_storage, size_t& temp_storage_bytes, InputIteratorT d_in,
                         OutputIteratorT d_out, NumItemsT num_items, cudaStream_t stream = 0);
};
} // namespace CUB_STANDIN
} // namespace cub
