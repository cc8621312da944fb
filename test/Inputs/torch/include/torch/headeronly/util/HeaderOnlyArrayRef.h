// The base of ArrayRef, which declares all of its accessors.
#pragma once
#include <array>
#include <c10/macros/Macros.h>
#include <initializer_list>
#include <vector>

namespace c10 {
template <class T>
class HeaderOnlyArrayRef {
 public:
  using iterator = const T*;
  using value_type = T;

  HeaderOnlyArrayRef();
  HeaderOnlyArrayRef(const T& OneElt);
  HeaderOnlyArrayRef(const T* data, size_t length);
  template <class A>
  HeaderOnlyArrayRef(const std::vector<T, A>& Vec);
  template <size_t N>
  HeaderOnlyArrayRef(const std::array<T, N>& Arr);
  HeaderOnlyArrayRef(const std::initializer_list<T>& Vec);

  iterator begin() const;
  iterator end() const;
  bool empty() const;
  size_t size() const;
  const T* data() const;
  const T& front() const;
  const T& back() const;
  const T& at(size_t Index) const;
  const T& operator[](size_t Index) const;
  std::vector<T> vec() const;

 private:
  const T* first_;
  size_t count_;
};
} // namespace c10
