// The token and branch macros that the other stand-ins expand to.
#pragma once
#include <cassert>
#include <cstddef>
#include <cstdint>

#define C10_PASTE(a, b) a##b
#define C10_CONCATENATE(a, b) C10_PASTE(a, b)
#define C10_UID __COUNTER__
#define C10_LIKELY(x) (__builtin_expect(static_cast<bool>(x), 1))
#define C10_UNLIKELY(x) (__builtin_expect(static_cast<bool>(x), 0))
#define C10_NOINLINE __attribute__((noinline))
#define C10_ALWAYS_INLINE __attribute__((always_inline)) inline

namespace c10::cuda {}
namespace at {
using namespace c10;
namespace cuda {
using namespace c10::cuda;
}
} // namespace at
