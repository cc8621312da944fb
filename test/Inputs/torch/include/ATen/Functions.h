// The operators that are free functions.
#pragma once
#include <ATen/core/IListRef.h>
#include <tuple>

namespace at {
Tensor empty(IntArrayRef size, TensorOptions options = {}, std::optional<MemoryFormat> memory_format = std::nullopt);
Tensor zeros(IntArrayRef size, TensorOptions options = {});
Tensor arange(const Scalar& end, TensorOptions options = {});
Tensor tensor(ArrayRef<int64_t> values, const TensorOptions& options);
Tensor from_blob(void* data, IntArrayRef sizes, const TensorOptions& options = {});
Tensor empty_like(const Tensor& self, TensorOptions options = {},
                  std::optional<MemoryFormat> memory_format = std::nullopt);
Tensor zeros_like(const Tensor& self, TensorOptions options = {},
                  std::optional<MemoryFormat> memory_format = std::nullopt);
Tensor add(const Tensor& self, const Tensor& other, const Scalar& alpha = 1);
Tensor cat(const ITensorListRef& tensors, int64_t dim = 0);
Tensor matmul(const Tensor& self, const Tensor& other);
Tensor& matmul_out(Tensor& out, const Tensor& self, const Tensor& other);
std::tuple<Tensor, Tensor> sort(const Tensor& self, int64_t dim = -1, bool descending = false);
bool allclose(const Tensor& self, const Tensor& other, double rtol = 1e-05, double atol = 1e-08, bool equal_nan = false);

Tensor operator+(const Tensor& x, const Tensor& y);
Tensor operator*(const Tensor& x, const Tensor& y);
Tensor operator*(const Tensor& x, const Scalar& y);
Tensor operator==(const Tensor& x, const Tensor& y);
Tensor operator!=(const Tensor& x, const Tensor& y);
} // namespace at
