// msort on a GPU, through CUB.

#include <ATen/ops/arange.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAStream.h>
#include <samedev/torch.h>
#include <torch/library.h>

#include <cub/device/device_segmented_radix_sort.cuh>

#include "../ops/msort.h"

namespace samples {
namespace {

struct CubSorter {
  template <class Key>
  static at::Tensor sort_rows(const at::Tensor& keys) {
    TORCH_CHECK(
        keys.numel() <= std::numeric_limits<int>::max(),
        "msort takes fewer than 2**31 elements on a GPU");
    const auto count = static_cast<int>(keys.numel());
    const auto rows = static_cast<int>(keys.size(0));
    const at::Tensor starts = at::arange(
        0, keys.numel() + 1, keys.size(1), keys.options().dtype(at::kInt));
    at::Tensor sorted = keys.new_empty(keys.sizes());

    size_t bytes = 0;
    const auto sort = [&](void* scratch) {
      C10_CUDA_CHECK(
          cub::DeviceSegmentedRadixSort::SortKeys(
              scratch,
              bytes,
              keys.const_data_ptr<Key>(),
              sorted.mutable_data_ptr<Key>(),
              count,
              rows,
              starts.const_data_ptr<int>(),
              starts.const_data_ptr<int>() + 1,
              /*begin_bit=*/0,
              /*end_bit=*/static_cast<int>(sizeof(Key) * 8),
              c10::cuda::getCurrentCUDAStream()));
    };
    // Given no scratch space, CUB only says how much it needs.
    sort(nullptr);
    const at::Tensor scratch = keys.new_empty(
        {static_cast<int64_t>(bytes)}, keys.options().dtype(at::kByte));
    sort(scratch.mutable_data_ptr());
    return sorted;
  }
};

at::Tensor msort_cuda(const at::Tensor& self) {
  SAMEDEV_GUARD(self);
  return msort<CubSorter>(self);
}

} // namespace

TORCH_LIBRARY_IMPL(samedev_samples, CUDA, m) {
  m.impl("msort", &msort_cuda);
}

} // namespace samples
