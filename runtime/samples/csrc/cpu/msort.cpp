// msort on the CPU.

#include "../ops/msort.h"

#include <samedev/torch.h>
#include <torch/library.h>

#include <algorithm>
#include <cmath>

namespace samples {
namespace {

struct CpuSorter {
  template <class Key>
  static at::Tensor sort_rows(const at::Tensor& keys) {
    const int64_t length = keys.size(1);
    for (int64_t row = 0; row < keys.size(0); ++row) {
      Key* first = keys.mutable_data_ptr<Key>() + row * length;
      // NaN is in no order with anything, which std::sort does not allow.
      Key* last = std::partition(
          first, first + length, [](Key key) { return !std::isnan(key); });
      std::sort(first, last);
    }
    return keys;
  }
};

at::Tensor msort_cpu(const at::Tensor& self) {
  SAMEDEV_CHECK(self);
  return msort<CpuSorter>(self);
}

} // namespace

TORCH_LIBRARY_IMPL(samedev_samples, CPU, m) {
  m.impl("msort", &msort_cpu);
}

} // namespace samples
