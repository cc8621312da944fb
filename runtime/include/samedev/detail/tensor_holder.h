// Finds the tensors in a value, through any nesting of optionals, lists,
// tuples, markers and users' types.

#pragma once

#include <samedev/detail/argument_names.h>
#include <samedev/detail/check_hints.h>
#include <samedev/detail/tensor_kinds.h>
#include <samedev/markers.h>
#include <samedev/tensor_traits.h>

#include <cstddef>
#include <functional>
#include <iterator>
#include <string>
#include <tuple>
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

inline Unnamed without_markers(Unnamed /*name*/) {
  return {};
}

// What the markers around a tensor let pass, as bits.
inline constexpr unsigned cpu_scalars_pass = 1;
inline constexpr unsigned empty_ones_pass = 2;

template <class T>
using TraitParts = decltype(TensorTraits<T>::parts(a_value_of<T>()));

// DLManagedTensor and DLManagedTensorVersioned.
template <class T>
using ManagedTensor = std::void_t<
    DLTensorMembers<decltype(T::dl_tensor)>,
    decltype(T::manager_ctx),
    decltype(T::deleter)>;

template <class T>
using OptionalValue =
    decltype(static_cast<void>(a_value_of<T>().has_value()), *a_value_of<T>());

// The iterators of c10::List yield proxies, while get() yields the element.
template <class T>
using BoxedElement = std::void_t<
    decltype(a_value_of<T>().get(0)),
    decltype(a_value_of<T>().elementType())>;

template <class T>
using ListElement = decltype(*std::begin(a_value_of<T>()));

// The element of a materialised ITensorListRef.
template <class T>
struct IsReference : std::false_type {};

template <class T>
struct IsReference<std::reference_wrapper<T>> : std::true_type {};

template <class T>
struct IsTuple : std::false_type {};

template <class... Ts>
struct IsTuple<std::tuple<Ts...>> : std::true_type {};

template <class A, class B>
struct IsTuple<std::pair<A, B>> : std::true_type {};

template <class T>
inline constexpr unsigned marks = 0;

template <class Pointer>
inline constexpr unsigned marks<CpuScalarAllowed<Pointer>> = cpu_scalars_pass;

template <class Pointer>
inline constexpr unsigned marks<EmptyAllowed<Pointer>> = empty_ones_pass;

template <class Pointer>
inline constexpr unsigned marks<BothAllowed<Pointer>> =
    cpu_scalars_pass | empty_ones_pass;

// It is a class, so that a type is refused once and not once for each visitor.
template <class T>
struct Refused : std::false_type {
  static_assert(
      !std::is_same_v<T, T>,
      "every argument of a SAMEDEV macro must be a tensor, or an optional, a "
      "pointer or a list that holds tensors; for a type of your own, "
      "specialise samedev::TensorTraits");
};

template <unsigned Passes, class T, class Name, class Visitor>
SAMEDEV_DETAIL_INLINE bool
visit_tensors(const T& holder, const Name& name, Visitor& visitor);

template <unsigned Passes, class Tensor, class Name, class Visitor>
SAMEDEV_DETAIL_INLINE bool
visit_tensor(const Tensor& tensor, const Name& name, Visitor& visitor) {
  if constexpr (can_be_undefined<Tensor>) {
    if (SAMEDEV_DETAIL_UNLIKELY(!tensor.defined())) {
      return visitor.absent(name);
    }
  }
  const DeviceKey on = key_of(tensor);
  if constexpr ((Passes & cpu_scalars_pass) != 0) {
    if (on.is(DeviceType::CPU) && has_no_dimensions(tensor)) {
      return visitor.allowed(name, on, "a CPU scalar");
    }
  }
  if constexpr ((Passes & empty_ones_pass) != 0) {
    if (has_no_elements(tensor)) {
      return visitor.allowed(name, on, "empty");
    }
  }
  return visitor.present(name, on);
}

template <unsigned Passes, class List, class Name, class Visitor>
SAMEDEV_DETAIL_INLINE bool
visit_list(const List& list, const Name& name, Visitor& visitor) {
  size_t index = 0;
  if constexpr (Has<BoxedElement, List>::value) {
    for (; index < list.size(); ++index) {
      if (!visit_tensors<Passes>(
              list.get(index), element_name(name, index), visitor)) {
        return false;
      }
    }
  } else {
    for (const auto& element : list) {
      if (!visit_tensors<Passes>(
              element, element_name(name, index++), visitor)) {
        return false;
      }
    }
  }
  return index > 0 || visitor.absent(name);
}

// It is not forced inline, since a user's type may hold others of its kind.
template <unsigned Passes, class T, class Name, class Visitor>
bool visit_parts(const T& value, const Name& name, Visitor& visitor) {
  return visit_tensors<Passes>(TensorTraits<T>::parts(value), name, visitor);
}

template <
    unsigned Passes,
    class Tuple,
    class Name,
    class Visitor,
    size_t... Index>
SAMEDEV_DETAIL_INLINE bool visit_tuple(
    const Tuple& tuple,
    const Name& name,
    Visitor& visitor,
    std::index_sequence<Index...> /*positions*/) {
  return (
      visit_tensors<Passes>(
          std::get<Index>(tuple), element_name(name, Index), visitor) &&
      ...);
}

// Tells `visitor` of each tensor or device that is `present` or `allowed` to be
// elsewhere, and of each part that is `absent`, undefined or an empty list.
// Stops, and returns false, when the visitor returns false.
template <unsigned Passes, class T, class Name, class Visitor>
SAMEDEV_DETAIL_INLINE bool
visit_tensors(const T& holder, const Name& name, Visitor& visitor) {
  if constexpr (Has<TraitParts, T>::value) {
    return visit_parts<Passes>(holder, name, visitor);
  } else if constexpr (is_tensor<T>) {
    return visit_tensor<Passes>(holder, name, visitor);
  } else if constexpr (is_device<T>) {
    // A CPU tensor has no index, whichever its device was given.
    const DeviceKey on = key_of(holder);
    return visitor.present(
        name, on.is(DeviceType::CPU) ? DeviceKey(on.type(), -1) : on);
  } else if constexpr (marks<T> != 0) {
    return visit_tensors<Passes | marks<T>>(
        *holder.marked, without_markers(name), visitor);
  } else if constexpr (Has<ManagedTensor, T>::value) {
    return visit_tensors<Passes>(holder.dl_tensor, name, visitor);
  } else if constexpr (IsReference<T>::value) {
    return visit_tensors<Passes>(holder.get(), name, visitor);
  } else if constexpr (IsTuple<T>::value) {
    return visit_tuple<Passes>(
        holder,
        name,
        visitor,
        std::make_index_sequence<std::tuple_size_v<T>>());
  } else if constexpr (
      std::is_pointer_v<T> && !std::is_void_v<std::remove_pointer_t<T>>) {
    return holder != nullptr ? visit_tensors<Passes>(*holder, name, visitor)
                             : visitor.absent(name);
  } else if constexpr (Has<OptionalValue, T>::value) {
    return holder.has_value() ? visit_tensors<Passes>(*holder, name, visitor)
                              : visitor.absent(name);
  } else if constexpr (Has<ListElement, T>::value) {
    return visit_list<Passes>(holder, name, visitor);
  } else {
    return Refused<T>::value;
  }
}

} // namespace samedev::detail
