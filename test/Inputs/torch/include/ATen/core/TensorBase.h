// The part of a tensor that needs no operator: its device, shape and data.
#pragma once
#include <ATen/core/TensorAccessor.h>
#include <c10/core/SymInt.h>
#include <c10/core/TensorOptions.h>

namespace c10 {
struct TensorImpl;
}

namespace at {
class TensorBase {
 public:
  TensorBase();
  TensorBase(const TensorBase&);
  TensorBase(TensorBase&&) noexcept;
  TensorBase& operator=(const TensorBase& x) &;
  ~TensorBase();

  bool defined() const;
  void reset();
  c10::TensorImpl* unsafeGetTensorImpl() const;
  Device device() const;
  DeviceIndex get_device() const;
  bool is_cpu() const;
  bool is_cuda() const;
  bool is_meta() const;
  bool is_mps() const;
  bool is_xpu() const;
  bool is_mtia() const;
  bool is_hip() const;
  bool is_xla() const;
  bool is_privateuseone() const;
  TensorOptions options() const;

  int64_t dim() const;
  int64_t ndimension() const;
  int64_t numel() const;
  size_t nbytes() const;
  int64_t size(int64_t dim) const;
  int64_t stride(int64_t dim) const;
  IntArrayRef sizes() const;
  IntArrayRef strides() const;
  c10::SymInt sym_numel() const;
  c10::SymInt sym_size(int64_t dim) const;
  int64_t storage_offset() const;
  MemoryFormat suggest_memory_format(bool channels_last_strides_exact_match = false) const;
  bool is_contiguous(MemoryFormat memory_format = MemoryFormat::Contiguous) const;
  ScalarType scalar_type() const;
  caffe2::TypeMeta dtype() const;

  void* data_ptr() const;
  void* mutable_data_ptr() const;
  const void* const_data_ptr() const;
  template <class T>
  T* data_ptr() const;
  template <class T>
  T* mutable_data_ptr() const;
  template <class T>
  const T* const_data_ptr() const;

  template <class T, size_t N>
  TensorAccessor<T, N> accessor() const&;
  template <class T, size_t N, template <class> class PtrTraits = DefaultPtrTraits, class index_t = int64_t>
  GenericPackedTensorAccessor<T, N, PtrTraits, index_t> generic_packed_accessor() const&;
  template <class T, size_t N, template <class> class PtrTraits = DefaultPtrTraits>
  PackedTensorAccessor32<T, N, PtrTraits> packed_accessor32() const&;
  template <class T, size_t N, template <class> class PtrTraits = DefaultPtrTraits>
  PackedTensorAccessor64<T, N, PtrTraits> packed_accessor64() const&;

 private:
  void* impl_;
};
} // namespace at
