// Indexed views of a tensor's data, for the host and for kernels.
#pragma once
#include <c10/util/ArrayRef.h>

#ifdef __CUDACC__
#define C10_HOST_DEVICE __host__ __device__
#else
#define C10_HOST_DEVICE
#endif

namespace torch::headeronly {
template <class T>
struct DefaultPtrTraits {};
template <class T>
struct RestrictPtrTraits {};

namespace detail {
template <class Sizes, class T, size_t N, template <class> class PtrTraits, class index_t>
class TensorAccessor {
 public:
  C10_HOST_DEVICE T& operator[](index_t i);
};

template <class Check, class T, size_t N, template <class> class PtrTraits, class index_t>
class GenericPackedTensorAccessorBase {
 public:
  C10_HOST_DEVICE T* data();
  C10_HOST_DEVICE index_t size(index_t i) const;

 private:
  T* first_;
};

template <class Item, class Check, class T, size_t N, template <class> class PtrTraits, class index_t>
class GenericPackedTensorAccessor : public GenericPackedTensorAccessorBase<Check, T, N, PtrTraits, index_t> {
 public:
  C10_HOST_DEVICE T& operator[](index_t i);
};
} // namespace detail
} // namespace torch::headeronly

namespace at {
using torch::headeronly::DefaultPtrTraits;
using torch::headeronly::RestrictPtrTraits;

template <class T, size_t N>
using TensorAccessor = torch::headeronly::detail::TensorAccessor<IntArrayRef, T, N, DefaultPtrTraits, int64_t>;
template <class T, size_t N, template <class> class PtrTraits = DefaultPtrTraits, class index_t = int64_t>
using GenericPackedTensorAccessor =
    torch::headeronly::detail::GenericPackedTensorAccessor<void, void, T, N, PtrTraits, index_t>;
template <class T, size_t N, template <class> class PtrTraits = DefaultPtrTraits>
using PackedTensorAccessor32 = GenericPackedTensorAccessor<T, N, PtrTraits, int32_t>;
template <class T, size_t N, template <class> class PtrTraits = DefaultPtrTraits>
using PackedTensorAccessor64 = GenericPackedTensorAccessor<T, N, PtrTraits, int64_t>;
} // namespace at
