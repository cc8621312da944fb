// The smart pointer that holds a registered class.
#pragma once

namespace c10 {
class intrusive_ptr_target {
 protected:
  virtual ~intrusive_ptr_target();
};

template <class TTarget>
class intrusive_ptr {
 public:
  TTarget* get() const noexcept;
  TTarget& operator*() const noexcept;
  TTarget* operator->() const noexcept;
};
} // namespace c10
