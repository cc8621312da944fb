// Found before PyTorch's header of this name, to bring back what PyTorch has
// removed and old extensions use.

#pragma once

#include_next <ATen/Dispatch.h>

// Dispatch on `tensor.type()`. As a template it yields to PyTorch's own
// overload, in the versions that have one.
namespace detail {
template <typename T>
auto scalar_type(const T &Type) -> decltype(Type.scalarType());
} // namespace detail

#ifndef AT_CHECK
#define AT_CHECK TORCH_CHECK
#endif
