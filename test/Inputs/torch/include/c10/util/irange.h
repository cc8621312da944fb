// A range of integers for range-based loops.
#pragma once

namespace c10 {
namespace detail {
template <class I, bool one_sided>
struct integer_iterator {
  I operator*() const;
  integer_iterator& operator++();
  bool operator!=(const integer_iterator& other) const;
};
} // namespace detail

template <class I, bool one_sided>
struct integer_range {
  detail::integer_iterator<I, one_sided> begin() const;
  detail::integer_iterator<I, one_sided> end() const;
};

template <class Integer>
integer_range<Integer, true> irange(Integer end);
template <class Integer1, class Integer2>
integer_range<Integer2, false> irange(Integer1 begin, Integer2 end);
} // namespace c10
