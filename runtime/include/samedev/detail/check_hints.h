// Tells the compiler which code a passing check runs. Without these, GCC calls
// a function for each tensor.

#pragma once

#if defined(__GNUC__)
#define SAMEDEV_DETAIL_INLINE __attribute__((always_inline)) inline
#define SAMEDEV_DETAIL_COLD __attribute__((noinline, cold))
#define SAMEDEV_DETAIL_UNLIKELY(condition) __builtin_expect(condition, 0)
#else
#define SAMEDEV_DETAIL_INLINE inline
#define SAMEDEV_DETAIL_COLD
#define SAMEDEV_DETAIL_UNLIKELY(condition) (condition)
#endif
