// Declares the sample ops. The files in cpu/ and cuda/ register their kernels.

#include <torch/csrc/autograd/autograd_not_implemented_fallback.h>
#include <torch/library.h>

TORCH_LIBRARY(samedev_samples, m) {
  m.def("gather(Tensor self, int dim, Tensor index) -> Tensor");
  m.def(
      "scatter_(Tensor(a!) self, int dim, Tensor index, Tensor src, *, "
      "str reduce) -> Tensor(a!)");
  m.def(
      "masked_logaddexp(Tensor self, Tensor other, Tensor? self_mask=None, "
      "Tensor? other_mask=None) -> Tensor");
  m.def(
      "foreach_add(Tensor[] self, Tensor[] other, *, Scalar alpha=1) "
      "-> Tensor[]");
  // As an overload it would be slow: Python tries each in turn, and formats the
  // tensors that do not match for an error message.
  m.def(
      "foreach_add_tensor(Tensor[] self, Tensor other, *, Scalar alpha=1) "
      "-> Tensor[]");
  m.def(
      "foreach_addcmul(Tensor[] self, Tensor[] tensor1, Tensor[] tensor2, *, "
      "Scalar value=1) -> Tensor[]");
  m.def(
      "solve_triangular(Tensor a, Tensor b, *, bool upper, bool left=True, "
      "bool unitriangular=False) -> Tensor");
  m.def(
      "solve_triangular.out(Tensor a, Tensor b, *, bool upper, bool left=True, "
      "bool unitriangular=False, Tensor(a!) out) -> Tensor(a!)");
  m.def(
      "csr_addmm(Tensor self, Tensor mat1, Tensor mat2, *, Scalar beta=1, "
      "Scalar alpha=1) -> Tensor");
  m.def("trace(Tensor self) -> Tensor");
  m.def("msort(Tensor self) -> Tensor");
  m.def("i0(Tensor self) -> Tensor");
  m.def("i1(Tensor self) -> Tensor");
  m.def("entr(Tensor self) -> Tensor");
}

// The ops have no derivatives. By default, backward() would only warn of that.
TORCH_LIBRARY_IMPL(samedev_samples, Autograd, m) {
  for (const char* name :
       {"gather",
        "scatter_",
        "masked_logaddexp",
        "foreach_add",
        "foreach_add_tensor",
        "foreach_addcmul",
        "solve_triangular",
        "solve_triangular.out",
        "csr_addmm",
        "trace",
        "msort",
        "i0",
        "i1",
        "entr"}) {
    m.impl(name, torch::autograd::autogradNotImplementedFallback());
  }
}

// Tells autograd that a tensor which it may have saved has been overwritten.
TORCH_LIBRARY_IMPL(samedev_samples, ADInplaceOrView, m) {
  for (const char* name : {"scatter_", "solve_triangular.out"}) {
    m.impl(
        name, torch::autograd::autogradNotImplementedInplaceOrViewFallback());
  }
}
