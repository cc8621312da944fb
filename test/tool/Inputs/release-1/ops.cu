#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

using at::Tensor;
using at::cuda::getCurrentCUDAStream;
using c10::cuda::CUDAGuard;

namespace acme {
struct DeviceScope {
  explicit DeviceScope(int index);
  ~DeviceScope();
};
} // namespace acme

__global__ void kernel(void* a, void* b = nullptr, void* c = nullptr);
void unseen(Tensor x);

void unchecked(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  kernel<<<1, 1, 0, getCurrentCUDAStream()>>>(x.data_ptr(), y.data_ptr());
}

#ifdef WITH_BLEND
void blend(Tensor x, Tensor y, Tensor mix) {
  TORCH_CHECK(x.is_cuda() && x.device() == y.device());
  const acme::DeviceScope scope(x.get_device());
  kernel<<<1, 1, 0, getCurrentCUDAStream()>>>(x.data_ptr(), y.data_ptr(), mix.data_ptr());
}
#endif

void unguarded(Tensor x) { kernel<<<1, 1>>>(x.data_ptr()); }

void early(Tensor x) {
  const auto stream = getCurrentCUDAStream();
  Tensor scratch = at::empty({4}, at::kCUDA);
  const CUDAGuard guard(x.device());
  kernel<<<1, 1, 0, stream>>>(x.data_ptr(), scratch.data_ptr());
}

void kept(Tensor x) {
  const CUDAGuard guard(x.device());
  static Tensor scratch = at::empty({4}, x.options());
  float host[4];
  kernel<<<1, 1, 0, getCurrentCUDAStream()>>>(x.data_ptr(), scratch.data_ptr(), host);
}

void unrestored(Tensor x) { c10::cuda::set_device(x.type().is_cuda() ? x.get_device() : 0); }

void hidden(Tensor x) { unseen(x); }

PYBIND11_MODULE(ops, m) {
  m.def("unchecked", &unchecked);
  m.def("blend", &blend);
  m.def("unguarded", &unguarded);
  m.def("early", &early);
  m.def("kept", &kept);
  m.def("unrestored", &unrestored);
  m.def("hidden", &hidden);
}
