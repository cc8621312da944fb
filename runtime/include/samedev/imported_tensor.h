// Pairs a view with the duty to give its memory back to the producer.

#pragma once

#include <samedev/tensor_view.h>

#include <memory>
#include <utility>

namespace samedev {

/// It can be moved but not copied, so the memory is given back once.
class ImportedTensor {
 public:
  using Owner = std::unique_ptr<void, void (*)(void*)>;

  explicit ImportedTensor(
      const TensorView& borrowed,
      Owner owner = Owner(nullptr, nullptr))
      : view_(borrowed), owner_(std::move(owner)) {}

  template <typename T>
  ImportedTensor(const TensorView& borrowed, std::unique_ptr<T> owner)
      : view_(borrowed), owner_(owner.release(), [](void* erased) {
          delete static_cast<T*>(erased);
        }) {}

  [[nodiscard]] const TensorView& view() const& {
    return view_;
  }

  /// A temporary's memory is gone by the next statement.
  void view() const&& = delete;

 private:
  TensorView view_;
  Owner owner_;
};

} // namespace samedev
