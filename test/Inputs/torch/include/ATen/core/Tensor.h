// The tensor, with the operators that are its methods.
#pragma once
#include <ATen/core/TensorBase.h>

namespace at {
class DeprecatedTypeProperties {
 public:
  bool is_cuda() const;
  ScalarType scalarType() const;
  bool operator==(const DeprecatedTypeProperties& other) const;
  TensorOptions options(int16_t device_index = -1) const;
  operator TensorOptions() const;
};

DeprecatedTypeProperties& CPU(ScalarType s);
DeprecatedTypeProperties& CUDA(ScalarType s);

class Tensor : public TensorBase {
 public:
  Tensor();
  Tensor(const Tensor& tensor);
  Tensor(Tensor&& tensor) noexcept;
  Tensor& operator=(const Tensor& x) & noexcept;
  Tensor& operator=(Tensor&& x) & noexcept;

  DeprecatedTypeProperties& type() const;
  bool is_pinned(std::optional<Device> device = std::nullopt) const;
  Scalar item() const;
  template <class T>
  T item() const;
  template <class T>
  T* data() const;

  Tensor to(TensorOptions options = {}, bool non_blocking = false, bool copy = false,
            std::optional<MemoryFormat> memory_format = std::nullopt) const;
  Tensor to(Device device, ScalarType dtype, bool non_blocking = false, bool copy = false,
            std::optional<MemoryFormat> memory_format = std::nullopt) const;
  Tensor to(ScalarType dtype, bool non_blocking = false, bool copy = false,
            std::optional<MemoryFormat> memory_format = std::nullopt) const;
  Tensor to(const Tensor& other, bool non_blocking = false, bool copy = false,
            std::optional<MemoryFormat> memory_format = std::nullopt) const;
  Tensor cpu() const;
  Tensor cuda() const;
  Tensor pin_memory(std::optional<Device> device = std::nullopt) const;
  Tensor type_as(const Tensor& other) const;
  Tensor new_empty(IntArrayRef size, TensorOptions options = {}) const;
  Tensor new_zeros(IntArrayRef size, TensorOptions options = {}) const;

  Tensor contiguous(MemoryFormat memory_format = MemoryFormat::Contiguous) const;
  Tensor clone(std::optional<MemoryFormat> memory_format = std::nullopt) const;
  Tensor detach() const;
  Tensor view(IntArrayRef size) const;
  Tensor view_as(const Tensor& other) const;
  Tensor expand_as(const Tensor& other) const;
  Tensor reshape(IntArrayRef shape) const;
  Tensor flatten(int64_t start_dim = 0, int64_t end_dim = -1) const;
  Tensor narrow(int64_t dim, int64_t start, int64_t length) const;
  Tensor select(int64_t dim, int64_t index) const;
  Tensor slice(int64_t dim = 0, std::optional<int64_t> start = std::nullopt,
               std::optional<int64_t> end = std::nullopt, int64_t step = 1) const;
  Tensor t() const;
  Tensor transpose(int64_t dim0, int64_t dim1) const;
  Tensor unsqueeze(int64_t dim) const;
  Tensor squeeze() const;
  Tensor reshape_as(const Tensor& other) const;
  Tensor permute(IntArrayRef dims) const;
  Tensor expand(IntArrayRef size, bool implicit = false) const;
  Tensor as_strided(IntArrayRef size, IntArrayRef stride, std::optional<int64_t> storage_offset = std::nullopt) const;
  Tensor diagonal(int64_t offset = 0, int64_t dim1 = 0, int64_t dim2 = 1) const;
  Tensor movedim(int64_t source, int64_t destination) const;
  Tensor swapaxes(int64_t axis0, int64_t axis1) const;
  Tensor unfold(int64_t dimension, int64_t size, int64_t step) const;
  Tensor mT() const;
  Tensor operator[](int64_t index) const;
  Tensor index_select(int64_t dim, const Tensor& index) const;
  std::vector<Tensor> chunk(int64_t chunks, int64_t dim = 0) const;
  std::vector<Tensor> unbind(int64_t dim = 0) const;

  Tensor coalesce() const;
  Tensor values() const;
  Tensor indices() const;
  Tensor _values() const;
  Tensor _indices() const;
  Tensor crow_indices() const;
  Tensor col_indices() const;

  Tensor mul(const Tensor& other) const;
  Tensor relu() const;
  bool equal(const Tensor& other) const;
  Tensor sum(std::optional<ScalarType> dtype = std::nullopt) const;
  Tensor& add_(const Tensor& other, const Scalar& alpha = 1) const;
  Tensor& copy_(const Tensor& src, bool non_blocking = false) const;
  Tensor& zero_() const;
  Tensor& set_(const Tensor& source) const;
  void set_data(const Tensor& new_data) const;
  const Tensor& resize_(IntArrayRef size) const;
};

class OptionalTensorRef {
 public:
  bool has_value() const;
  const Tensor& operator*() const&;
};

using TensorList = ArrayRef<Tensor>;
} // namespace at
