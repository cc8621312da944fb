// i0, i1 and entr, which map a single tensor of any real dtype.

#pragma once

#include <ATen/Dispatch.h>
#include <ATen/OpMathType.h>
#include <c10/core/DefaultDtype.h>

#include <cmath>
#include <limits>

#include "elements.h"

namespace samples {

// The modified Bessel function of the first kind, of order 0 or 1.
template <int Order>
struct Bessel {
  static constexpr const char* name = Order == 0 ? "i0" : "i1";

  template <class Math>
  C10_HOST_DEVICE static Math at(Math x) {
    // PyTorch, like SciPy, gives NaN at an infinity.
    if (!std::isfinite(x)) {
      return std::numeric_limits<Math>::quiet_NaN();
    }
    const Math value = at_magnitude(std::fabs(x));
    return Order == 0 ? value : std::copysign(value, x);
  }

  template <class Math>
  C10_HOST_DEVICE static Math at_magnitude(Math x) {
#ifdef __CUDA_ARCH__
    if constexpr (sizeof(Math) == sizeof(float)) {
      return Order == 0 ? ::cyl_bessel_i0f(x) : ::cyl_bessel_i1f(x);
    } else {
      return Order == 0 ? ::cyl_bessel_i0(x) : ::cyl_bessel_i1(x);
    }
#else
    // libstdc++ gives NaN or throws for a huge x, and loses a subnormal one.
    constexpr Math overflows = 714;
    if (x > overflows) {
      return std::numeric_limits<Math>::infinity();
    }
    if (x < std::numeric_limits<Math>::epsilon()) {
      return Order == 0 ? 1 : x / 2;
    }
    return static_cast<Math>(std::cyl_bessel_il(Order, x));
#endif
  }
};

struct Entropy {
  static constexpr const char* name = "entr";

  template <class Math>
  C10_HOST_DEVICE static Math at(Math x) {
    if (x < 0) {
      return -std::numeric_limits<Math>::infinity();
    }
    return x == 0 ? 0 : -x * std::log(x);
  }
};

template <class Function, class T>
struct Evaluate {
  T* out;
  Elements<const T> self;

  C10_HOST_DEVICE void operator()(int64_t i) const {
    const at::opmath_type<T> x = self[i];
    out[i] = static_cast<T>(Function::at(x));
  }
};

template <class Loop, class Function>
at::Tensor evaluate(const at::Tensor& self) {
  const auto input = c10::isIntegralType(self.scalar_type(), true)
      ? self.to(c10::get_default_dtype_as_scalartype())
      : self;
  auto out = input.new_empty(input.sizes());
  AT_DISPATCH_FLOATING_TYPES_AND2(
      at::kHalf, at::kBFloat16, input.scalar_type(), Function::name, [&] {
        Loop::run(
            out.numel(),
            Evaluate<Function, scalar_t>{
                out.mutable_data_ptr<scalar_t>(), elements<scalar_t>(input)});
      });
  return out;
}

} // namespace samples
