// A borrowed list that is either boxed or not.
#pragma once
#include <ATen/core/List.h>

namespace c10 {
template <class T>
class IListRefIterator {
 public:
  const T& operator*() const;
  IListRefIterator& operator++();
  bool operator!=(const IListRefIterator& rhs) const;
};

template <class T>
class IListRef {
 public:
  using value_type = T;
  IListRef(const List<T>& boxed);
  IListRef(const ArrayRef<T>& unboxed);
  IListRef(const std::initializer_list<T>& list);
  template <class... Args, class = std::enable_if_t<std::is_constructible_v<ArrayRef<T>, Args...>>>
  IListRef(Args&&... args);

  size_t size() const;
  bool empty() const;
  const T& front() const;
  IListRefIterator<T> begin() const;
  IListRefIterator<T> end() const;
};
} // namespace c10

namespace at {
using ITensorListRef = c10::IListRef<Tensor>;
} // namespace at
