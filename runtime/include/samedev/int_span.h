// Refers to a run of sizes or strides, since C++17 has no std::span.

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <string>
#include <type_traits>
#include <utility>

namespace samedev {

/// Like at::IntArrayRef, it owns nothing, so keep none that was made from a
/// temporary.
class IntSpan {
 public:
  constexpr IntSpan() = default;

  constexpr IntSpan(const int64_t* first, size_t count)
      : data_(first), size_(count) {}

  constexpr IntSpan(std::initializer_list<int64_t> values)
      : IntSpan(std::data(values), values.size()) {}

  template <
      typename Range,
      typename = std::enable_if_t<std::is_same_v<
          decltype(std::data(std::declval<const Range&>())),
          const int64_t*>>>
  constexpr IntSpan(const Range& values)
      : IntSpan(std::data(values), std::size(values)) {}

  [[nodiscard]] constexpr const int64_t* data() const {
    return data_;
  }

  [[nodiscard]] constexpr size_t size() const {
    return size_;
  }

  [[nodiscard]] constexpr bool empty() const {
    return size_ == 0;
  }

  [[nodiscard]] constexpr const int64_t* begin() const {
    return data_;
  }

  [[nodiscard]] constexpr const int64_t* end() const {
    return data_ + size_;
  }

  constexpr int64_t operator[](size_t index) const {
    return data_[index];
  }

  /// `[2, 3]`
  [[nodiscard]] std::string str() const {
    std::string text;
    for (const int64_t value : *this) {
      text += (text.empty() ? "" : ", ") + std::to_string(value);
    }
    return "[" + text + "]";
  }

  friend bool operator==(IntSpan a, IntSpan b) {
    // NOLINTNEXTLINE(modernize-use-ranges): C++17
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

  friend bool operator!=(IntSpan a, IntSpan b) {
    return !(a == b);
  }

 private:
  const int64_t* data_ = nullptr;
  size_t size_ = 0;
};

} // namespace samedev
