// Describes strided memory that something else owns.
//
// A view is the same type in the CUDA build and the CPU-only one, so it can
// pass between their files.

#pragma once

#include <samedev/detail/layout.h>
#include <samedev/device.h>
#include <samedev/dtype.h>
#include <samedev/error.h>
#include <samedev/int_span.h>

#include <cstdint>
#include <string>
#include <type_traits>

namespace samedev {

enum class Access : uint8_t { ReadWrite, ReadOnly };

enum class MemoryKind : uint8_t {
  /// The device's own memory.
  Ordinary,
  /// Page-locked host memory. Its device is the CPU, as in PyTorch.
  Pinned,
  /// From cudaMallocManaged. Its device is the GPU it was allocated against.
  Managed,
};

/// Making, copying and reading a view allocate nothing.
class TensorView {
 public:
  static constexpr size_t max_dims = detail::max_dims;

  /// `first` is the element whose indices are all 0. Strides count elements,
  /// and none at all mean row-major. A GPU must have its index: from_blob looks
  /// up the current one.
  TensorView(
      void* first,
      IntSpan shape,
      IntSpan element_strides,
      DType type,
      Device where,
      Access access = Access::ReadWrite,
      MemoryKind kind = MemoryKind::Ordinary)
      : data_(first),
        dim_(shape.size()),
        device_(where),
        dtype_(type),
        access_(access),
        kind_(kind) {
    if (!type.is_valid()) {
      throw Error("there is no dtype " + type.str());
    }
    require_place();
    numel_ = detail::checked_numel(shape, type.itemsize());
    if (element_strides.empty()) {
      strides_ = detail::row_major_strides(shape);
    } else {
      detail::require_stride_count(shape, element_strides);
      std::copy_n(element_strides.data(), dim_, strides_.begin());
    }
    std::copy_n(shape.data(), dim_, sizes_.begin());
    if (numel_ > 0) {
      if (first == nullptr) {
        throw Error("the data pointer is null, with sizes " + shape.str());
      }
      require_alignment(type.alignment());
      detail::require_addressable(address(), shape, strides(), type.itemsize());
    }
  }

  /// A GPU's index is never -1.
  [[nodiscard]] Device device() const {
    return device_;
  }

  [[nodiscard]] DType dtype() const {
    return dtype_;
  }

  [[nodiscard]] int64_t dim() const {
    return static_cast<int64_t>(dim_);
  }

  [[nodiscard]] int64_t numel() const {
    return numel_;
  }

  [[nodiscard]] IntSpan sizes() const {
    return IntSpan(sizes_.data(), dim_);
  }

  /// In elements. They may be zero or negative.
  [[nodiscard]] IntSpan strides() const {
    return IntSpan(strides_.data(), dim_);
  }

  /// A negative dimension counts from the last.
  [[nodiscard]] int64_t size(int64_t dimension) const {
    return sizes_[wrap(dimension)];
  }

  [[nodiscard]] int64_t stride(int64_t dimension) const {
    return strides_[wrap(dimension)];
  }

  /// Row-major without gaps. As in ATen, a stride that is never stepped along
  /// does not count.
  [[nodiscard]] bool is_contiguous() const {
    int64_t expected = 1;
    for (size_t i = dim_; numel_ > 0 && i-- > 0;) {
      if (sizes_[i] != 1 && strides_[i] != expected) {
        return false;
      }
      expected *= sizes_[i];
    }
    return true;
  }

  [[nodiscard]] bool is_read_only() const {
    return access_ == Access::ReadOnly;
  }

  [[nodiscard]] MemoryKind memory_kind() const {
    return kind_;
  }

  /// Throws if `T` is given and is not the dtype.
  template <typename T = void>
  [[nodiscard]] const T* data() const {
    return typed_data<T>();
  }

  /// Also throws if the view is read-only.
  template <typename T = void>
  [[nodiscard]] T* mutable_data() const {
    if (is_read_only()) {
      throw Error("cannot write to a read-only tensor");
    }
    return typed_data<T>();
  }

 private:
  [[nodiscard]] uintptr_t address() const {
    return reinterpret_cast<uintptr_t>(data_);
  }

  void require_place() const {
    if (!device_.is_cpu() && device_.index() < 0) {
      throw Error(
          "a view needs its device's index, but was given " + device_.str());
    }
    if (kind_ == MemoryKind::Pinned && !device_.is_cpu()) {
      throw Error("pinned memory is on the CPU, not on " + device_.str());
    }
    if (kind_ == MemoryKind::Managed && device_.is_cpu()) {
      throw Error("managed memory belongs to a GPU, not to the CPU");
    }
  }

  void require_alignment(int64_t bytes) const {
    if (numel_ > 0 && address() % static_cast<uintptr_t>(bytes) != 0) {
      throw Error(
          "the data pointer is misaligned: " + dtype_.str() +
          " needs a multiple of " + std::to_string(bytes));
    }
  }

  template <typename T>
  [[nodiscard]] T* typed_data() const {
    if constexpr (!std::is_void_v<T>) {
      if (dtype_ != dtype_of<T>) {
        throw Error(
            "expected a tensor of " + dtype_of<T>.str() + ", but it holds " +
            dtype_.str());
      }
      // A vector type such as float4 needs more than its numbers do.
      require_alignment(alignof(T));
    }
    return static_cast<T*>(data_);
  }

  [[nodiscard]] size_t wrap(int64_t dimension) const {
    if (dimension < -dim() || dimension >= dim()) {
      throw Error(
          "a tensor of sizes " + sizes().str() + " has no dimension " +
          std::to_string(dimension));
    }
    return static_cast<size_t>(dimension < 0 ? dimension + dim() : dimension);
  }

  void* data_;
  size_t dim_;
  int64_t numel_ = 0;
  Device device_;
  DType dtype_;
  Access access_;
  MemoryKind kind_;
  detail::Dims sizes_{};
  detail::Dims strides_{};
};

} // namespace samedev
