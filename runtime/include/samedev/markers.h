// Marks an argument of a check as one that may be elsewhere in a certain form.
//
//   SAMEDEV_GUARD(input, samedev::allow_cpu_scalar(alpha));

#pragma once

#include <memory>

namespace samedev {
namespace detail {

// The linter takes each of these for the pointer that it holds.

template <class Pointer>
struct CpuScalarAllowed {
  Pointer marked;
};

template <class Pointer>
struct EmptyAllowed {
  Pointer marked;
};

template <class Pointer>
struct BothAllowed {
  Pointer marked;
};

} // namespace detail

/// Lets a tensor in `argument` pass if it is on the CPU and has no dimensions.
/// The result refers to `argument`, which must outlive it.
template <class T>
detail::CpuScalarAllowed<const T*> allow_cpu_scalar(const T& argument) {
  return {std::addressof(argument)};
}

/// Lets a tensor in `argument` pass, wherever it is, if it has no elements.
template <class T>
detail::EmptyAllowed<const T*> allow_empty(const T& argument) {
  return {std::addressof(argument)};
}

// One marker around the other refers to the tensors, and not to a temporary.

template <class Pointer>
detail::BothAllowed<Pointer> allow_cpu_scalar(
    const detail::EmptyAllowed<Pointer>& argument) {
  return {argument.marked};
}

template <class Pointer>
detail::BothAllowed<Pointer> allow_empty(
    const detail::CpuScalarAllowed<Pointer>& argument) {
  return {argument.marked};
}

} // namespace samedev
