// A pointer that Thrust takes to be on a device.
#pragma once
#include <thrust/execution_policy.h>

namespace thrust {
inline namespace THRUST_STANDIN {
template <class T>
class device_ptr {
 public:
  template <class U>
  explicit device_ptr(U* ptr);
  device_ptr operator+(ptrdiff_t n) const;
  T* get() const;
};

template <class T>
device_ptr<T> device_pointer_cast(T* ptr);
} // namespace THRUST_STANDIN
} // namespace thrust
