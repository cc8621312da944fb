// A borrowed run of elements.
#pragma once
#include <torch/headeronly/util/HeaderOnlyArrayRef.h>

namespace c10 {
template <class T>
class ArrayRef : public HeaderOnlyArrayRef<T> {
 public:
  using HeaderOnlyArrayRef<T>::HeaderOnlyArrayRef;
  ArrayRef<T> slice(size_t N) const;
  ArrayRef<T> slice(size_t N, size_t M) const;
};

template <class T>
bool operator==(ArrayRef<T> a1, ArrayRef<T> a2);

using IntArrayRef = ArrayRef<int64_t>;
} // namespace c10
