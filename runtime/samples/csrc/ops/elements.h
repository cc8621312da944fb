// Reaches a strided tensor's elements by row-major number, on a CPU or a GPU.

#pragma once

#include <ATen/core/Tensor.h>
#include <c10/macros/Macros.h>

#include <cstdint>

namespace samples {

// Maps an element's number to its distance from the first element.
class Offsets {
 public:
  Offsets() = default;

  // Dimensions are merged where they can be, since each costs a division.
  Offsets(at::IntArrayRef sizes, at::IntArrayRef strides) {
    for (size_t d = sizes.size(); d-- > 0;) {
      if (sizes[d] == 1) {
        continue;
      }
      if (dims_ > 0 && strides[d] == sizes_[dims_ - 1] * strides_[dims_ - 1]) {
        sizes_[dims_ - 1] *= sizes[d];
        continue;
      }
      TORCH_CHECK(
          dims_ < max_dims,
          "a tensor has more than ",
          max_dims,
          " dimensions that cannot be merged");
      sizes_[dims_] = sizes[d];
      strides_[dims_] = strides[d];
      ++dims_;
    }
  }

  C10_HOST_DEVICE int64_t operator[](int64_t i) const {
    int64_t offset = 0;
    int d = 0;
    for (; d + 1 < dims_; ++d) {
      offset += i % sizes_[d] * strides_[d];
      i /= sizes_[d];
    }
    return offset + i * strides_[d];
  }

 private:
  // A kernel's arguments must fit in 4 KB.
  static constexpr int max_dims = 16;

  int dims_ = 0;
  // Innermost first.
  int64_t sizes_[max_dims] = {};
  int64_t strides_[max_dims] = {};
};

template <class T>
struct Elements {
  T* data = nullptr;
  Offsets offsets;

  C10_HOST_DEVICE T& operator[](int64_t i) const {
    return data[offsets[i]];
  }
};

template <class T>
Elements<const T> elements(const at::Tensor& tensor) {
  return {tensor.const_data_ptr<T>(), {tensor.sizes(), tensor.strides()}};
}

} // namespace samples
