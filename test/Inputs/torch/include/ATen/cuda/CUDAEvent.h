// PyTorch's CUDA events.
#pragma once
#include <ATen/cuda/CUDAContext.h>

namespace c10::cuda {
struct CUDAEvent {
  CUDAEvent() noexcept = default;
  CUDAEvent(unsigned int flags) noexcept;
  CUDAEvent(CUDAEvent&& other) noexcept;
  operator cudaEvent_t() const;
  void record();
  void record(const CUDAStream& stream);
  void block(const CUDAStream& stream);
  void synchronize() const;

 private:
  cudaEvent_t event_{};
};
} // namespace c10::cuda
