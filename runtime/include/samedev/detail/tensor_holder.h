// Finds the tensors in a value, through any nesting of optionals and lists.

#pragma once

#include <ATen/core/List.h>
#include <ATen/core/Tensor.h>
#include <c10/core/Device.h>

#include <cstddef>
#include <functional>
#include <iterator>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

namespace samedev::detail {

// The name that a walk carries when no message is needed. It costs nothing.
struct Unnamed {};

inline Unnamed element_name(Unnamed /*list*/, size_t /*index*/) {
  return {};
}

inline std::string element_name(const std::string& list, size_t index) {
  return list + "[" + std::to_string(index) + "]";
}

// `value` says whether a T can hold tensors. If so, `visit(holder, name, f)`
// calls `f(name, device)` for each tensor, and `f(name, std::nullopt)` for each
// part that is absent, undefined or an empty list.
template <class T, class = void>
struct TensorHolder : std::false_type {};

template <class T>
using HolderOf = TensorHolder<std::remove_cv_t<std::remove_reference_t<T>>>;

template <class T>
struct TensorHolder<T, std::enable_if_t<std::is_base_of_v<at::TensorBase, T>>>
    : std::true_type {
  template <class Name, class Visitor>
  static void visit(const T& tensor, const Name& name, Visitor& visitor) {
    if (tensor.defined()) {
      visitor(name, tensor.device());
    } else {
      visitor(name, std::nullopt);
    }
  }
};

template <class T>
struct TensorHolder<T*> : std::bool_constant<HolderOf<T>::value> {
  template <class Name, class Visitor>
  static void visit(const T* pointer, const Name& name, Visitor& visitor) {
    if (pointer != nullptr) {
      HolderOf<T>::visit(*pointer, name, visitor);
    } else {
      visitor(name, std::nullopt);
    }
  }
};

// The element of a materialised ITensorListRef.
template <class T>
struct TensorHolder<std::reference_wrapper<T>> : HolderOf<T> {};

template <class T>
using OptionalValue =
    decltype(static_cast<void>(std::declval<const T&>().has_value()), *std::declval<const T&>());

template <class T>
struct TensorHolder<T, std::void_t<OptionalValue<T>>>
    : std::bool_constant<HolderOf<OptionalValue<T>>::value> {
  template <class Name, class Visitor>
  static void visit(const T& optional, const Name& name, Visitor& visitor) {
    if (optional.has_value()) {
      HolderOf<OptionalValue<T>>::visit(*optional, name, visitor);
    } else {
      visitor(name, std::nullopt);
    }
  }
};

template <class T>
using ListElement = decltype(*std::begin(std::declval<const T&>()));

template <class T, class = void>
struct IsList : std::false_type {};

template <class T>
struct IsList<T, std::void_t<ListElement<T>>> : std::true_type {};

template <class T>
struct IsBoxedList : std::false_type {};

template <class T>
struct IsBoxedList<c10::List<T>> : std::true_type {};

// IsList is a trait of its own because nvcc drops a void_t inside enable_if_t.
template <class T>
struct TensorHolder<
    T,
    std::enable_if_t<IsList<T>::value && !IsBoxedList<T>::value>>
    : std::bool_constant<HolderOf<ListElement<T>>::value> {
  template <class Name, class Visitor>
  static void visit(const T& list, const Name& name, Visitor& visitor) {
    size_t index = 0;
    for (const auto& element : list) {
      HolderOf<ListElement<T>>::visit(
          element, element_name(name, index++), visitor);
    }
    if (index == 0) {
      visitor(name, std::nullopt);
    }
  }
};

// Its iterators yield proxies, while get() yields the element.
template <class T>
struct TensorHolder<c10::List<T>> : std::bool_constant<HolderOf<T>::value> {
  template <class Name, class Visitor>
  static void
  visit(const c10::List<T>& list, const Name& name, Visitor& visitor) {
    for (size_t index = 0; index < list.size(); ++index) {
      HolderOf<T>::visit(list.get(index), element_name(name, index), visitor);
    }
    if (list.empty()) {
      visitor(name, std::nullopt);
    }
  }
};

} // namespace samedev::detail
