// The dispatcher's list, whose iterators yield a proxy.
#pragma once
#include <ATen/core/ivalue.h>

namespace c10 {
namespace impl {
template <class T>
using ListElement = std::conditional_t<std::is_same_v<T, at::Tensor>, const T&, T>;

template <class T, class Iterator>
class ListElementReference final {
 public:
  operator ListElement<T>() const;
  const IValue& get() const&;
};

template <class T, class Iterator>
class ListIterator final {
 public:
  ListElementReference<T, Iterator> operator*() const;
  ListIterator& operator++();
  friend bool operator!=(const ListIterator& lhs, const ListIterator& rhs) { return lhs.at_ != rhs.at_; }

 private:
  Iterator at_;
};
} // namespace impl

template <class T>
class List final {
 public:
  using value_type = T;
  size_t size() const;
  bool empty() const;
  void* elementType() const;
  impl::ListElement<T> get(size_t pos) const;
  impl::ListElement<T> operator[](size_t pos) const;
  impl::ListIterator<T, IValue*> begin() const;
  impl::ListIterator<T, IValue*> end() const;
};
} // namespace c10
