#include "library.h"

// The executable stand-in defines this, and judges the address.
__device__ void touch(const void* address);

__global__ void
kernel(const void* first, const void* second, const void* third) {
  touch(first);
  touch(second);
  touch(third);
}

__global__ void params_kernel(Params params) {
  touch(params.first);
  touch(params.second);
  touch(params.third);
}

__global__ void table_kernel(Table table) {
  for (const void* entry : table.entries) {
    touch(entry);
  }
}

void launch(
    const void* first,
    const void* second,
    const void* third,
    cudaStream_t stream) {
  LAUNCH(kernel, stream)(first, second, third);
}

void launch(const Params& params, cudaStream_t stream) {
  LAUNCH(params_kernel, stream)(params);
}

void fill(
    Params& params,
    const void* first,
    const void* second,
    const void* third) {
  params.first = first;
  params.second = second;
  params.third = third;
}

Params make_params(const void* first, const void* second, const void* third) {
  return {first, second, third};
}

void require_cuda(const Tensor& x) {
  CHECK_CUDA(x);
}

void require_same(const Tensor& x, const Tensor& y) {
  CHECK_SAME(x, y);
}

void require_same_if_present(const Tensor& x, const std::optional<Tensor>& y) {
  if (!y) {
    return;
  }
  require_same(x, *y);
}

void require_same_if_cuda(const Tensor& x, const Tensor& y) {
  if (!y.is_cuda()) {
    return;
  }
  require_same(x, y);
}

void require_each(const Tensor& x, at::TensorList list, size_t first) {
  for (size_t i = first; i < list.size(); ++i) {
    require_same(x, list[i]);
  }
}

bool on_same_device(const Tensor& x, const Tensor& y) {
  return x.device() == y.device();
}

bool each_on(at::Device device, at::TensorList list) {
  for (const Tensor& element : list) {
    if (element.device() != device) {
      return false;
    }
  }
  return true;
}

bool any_on(at::Device device, at::TensorList list) {
  for (const Tensor& element : list) {
    if (element.device() == device) {
      return true;
    }
  }
  return list.empty();
}

std::string describe_mismatch(const Tensor& x, const Tensor& y) {
  if (on_same_device(x, y)) {
    return "";
  }
  return "the devices differ";
}

cudaStream_t current_stream() {
  return at::cuda::getCurrentCUDAStream();
}

Tensor scratch_for(const Tensor& x) {
  return at::empty({4}, x.options());
}

Tensor move_to(const Tensor& x, at::Device device) {
  return x.device() == device ? x : x.to(device);
}

const void* data_or_null(const Tensor& x) {
  return x.defined() ? x.data_ptr() : nullptr;
}

ScopedDevice::ScopedDevice(int index) {
  previous_ = c10::cuda::current_device();
  c10::cuda::set_device(index);
}

ScopedDevice::~ScopedDevice() {
  c10::cuda::set_device(previous_);
}
