// Each macro on each kind of argument, for a compiler to find fault with.
#include <samedev/torch.h>

#include <ATen/core/IListRef.h>
#include <ATen/dlpack.h>
#if __has_include(<torch/csrc/stable/tensor.h>)
#include <torch/csrc/stable/tensor.h>
using StableTensor = torch::stable::Tensor;
#else
using StableTensor = at::Tensor;
#endif

struct Layer {
  at::Tensor weight;
  std::vector<Layer> children;
};

template <>
struct samedev::TensorTraits<Layer> {
  static auto parts(const Layer& layer) {
    return std::tie(layer.weight, layer.children);
  }
};

void op(
    const at::Tensor& a,
    const std::optional<at::Tensor>& b,
    const at::Tensor* c,
    at::TensorList d,
    const at::ITensorListRef& e,
    const c10::List<std::optional<at::Tensor>>& f,
    const std::vector<std::array<at::Tensor, 2>>& g,
    const DLTensor& h,
    const DLManagedTensor* i,
    const StableTensor& j,
    const Layer& k,
    c10::Device l) {
  SAMEDEV_CHECK(a);
  SAMEDEV_CHECK(a, b, c, d, e, f, g, h, i, j, k, l);
  SAMEDEV_GUARD(samedev::allow_empty(d), samedev::allow_cpu_scalar(h), a, j, k);
  SAMEDEV_HOST(a, b, c, d, e, f, g, h, i, j, k, l);
  SAMEDEV_ANY_DEVICE(a, b, c, d, e, f, g, h, i, j, k, l);
  [&] { SAMEDEV_GUARD(a, b); }();
}
