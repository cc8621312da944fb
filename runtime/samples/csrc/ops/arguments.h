// Checks what the ops require of their arguments, other than their devices.

#pragma once

#include <ATen/MemoryOverlap.h>
#include <ATen/core/Tensor.h>

#include <cstdint>

namespace samples {

inline void
check_dtype(const char* name, const at::Tensor& tensor, at::ScalarType dtype) {
  TORCH_CHECK_TYPE(
      tensor.scalar_type() == dtype,
      "expected ",
      name,
      " to have dtype ",
      dtype,
      ", but got ",
      tensor.scalar_type());
}

inline void check_index_dtype(const char* name, const at::Tensor& indices) {
  TORCH_CHECK_TYPE(
      indices.scalar_type() == at::kLong || indices.scalar_type() == at::kInt,
      "expected ",
      name,
      " to have dtype Long or Int, but got ",
      indices.scalar_type());
}

// Refuses to drop a fraction or an imaginary part.
inline void
check_castable(const char* name, at::ScalarType from, at::ScalarType to) {
  TORCH_CHECK_TYPE(
      c10::canCast(from, to), name, " cannot be cast from ", from, " to ", to);
}

// Requires 0 <= index < size. On a GPU this waits for the stream, but an assert
// in the kernel would leave the process unable to use CUDA again.
inline void
check_bounds(const char* name, const at::Tensor& indices, int64_t size) {
  if (indices.numel() == 0) {
    return;
  }
  const auto [least, greatest] = indices.aminmax();
  for (const int64_t index :
       {least.item<int64_t>(), greatest.item<int64_t>()}) {
    TORCH_CHECK_INDEX(
        0 <= index && index < size,
        name,
        " holds ",
        index,
        ", which is out of bounds for size ",
        size);
  }
}

// Returns `input` in memory that writing to `written` leaves alone. An overlap
// is an error where PyTorch can tell. Where it cannot, `input` is copied.
inline at::Tensor apart_from(
    const at::Tensor& written,
    const char* name,
    const at::Tensor& input) {
  const auto overlap = at::get_overlap_status(written, input);
  TORCH_CHECK(
      overlap != at::MemOverlapStatus::Full &&
          overlap != at::MemOverlapStatus::Partial,
      name,
      " overlaps the tensor that is written to: clone() it first");
  const bool unsure =
      overlap == at::MemOverlapStatus::TooHard && input.is_alias_of(written);
  return unsure ? input.clone() : input;
}

} // namespace samples
