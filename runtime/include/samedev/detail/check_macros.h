// The one-line checks, for any framework.
//
// The header that includes this one defines SAMEDEV_DETAIL_FRAMEWORK: a class
// that says what is thrown, and which guard switches the device. It reaches the
// templates as an argument, so files that differ in it can be linked together.

#pragma once

#include <samedev/detail/check_message.h>
#include <samedev/detail/check_site.h>
#include <samedev/detail/tensor_holder.h>

namespace samedev::detail {

// A visitor for which only the tensors that are present count.
struct OnlyPresent {
  static bool allowed(Unnamed /*name*/, DeviceKey /*on*/, const char* /*as*/) {
    return true;
  }

  static bool absent(Unnamed /*name*/) {
    return true;
  }
};

struct FirstDevice : OnlyPresent {
  bool present(Unnamed /*name*/, DeviceKey on) {
    found = on;
    return false;
  }

  DeviceKey found = DeviceKey::none();
};

struct OnDevice : OnlyPresent {
  [[nodiscard]] bool present(Unnamed /*name*/, DeviceKey on) const {
    return on == wanted;
  }

  DeviceKey wanted;
};

struct OnHost : OnlyPresent {
  static bool present(Unnamed /*name*/, DeviceKey on) {
    return on.is(DeviceType::CPU);
  }
};

template <class Visitor, class... Ts>
SAMEDEV_DETAIL_INLINE bool visit_all(
    [[maybe_unused]] Visitor&& visitor,
    const Ts&... arguments) {
  return (visit_tensors<0>(arguments, Unnamed{}, visitor) && ...);
}

// Whether all tensors are on the first one's device, which `first` receives.
template <class T, class... Ts>
SAMEDEV_DETAIL_INLINE bool
are_together(FirstDevice& first, const T& head, const Ts&... tail) {
  if constexpr (is_tensor<T> && !Has<TraitParts, T>::value) {
    // In this usual case, no tensor is read twice.
    if (SAMEDEV_DETAIL_UNLIKELY(visit_all(first, head))) {
      visit_all(first, tail...);
    }
    return visit_all(OnDevice{{}, first.found}, tail...);
  } else {
    visit_all(first, head, tail...);
    return visit_all(OnDevice{{}, first.found}, head, tail...);
  }
}

// The linter knows the next four functions by name. Each passes `fail` a copy
// of the site, or else the site would be written to memory on every call.

template <class Framework, class... Ts>
SAMEDEV_DETAIL_INLINE void check_same_device(
    Site site,
    const Ts&... arguments) {
  FirstDevice first;
  if (!are_together(first, arguments...)) {
    fail<Framework>(Site(site), Demand::SameDevice, arguments...);
  }
}

template <class Framework, class... Ts>
SAMEDEV_DETAIL_INLINE typename Framework::Guard guard_same_device(
    Site site,
    const Ts&... arguments) {
  FirstDevice first;
  if (!are_together(first, arguments...) || !first.found.is_gpu()) {
    fail<Framework>(Site(site), Demand::SameGpu, arguments...);
  }
  return Framework::guard(first.found);
}

template <class Framework, class... Ts>
SAMEDEV_DETAIL_INLINE void check_host(Site site, const Ts&... arguments) {
  if (!visit_all(OnHost(), arguments...)) {
    fail<Framework>(Site(site), Demand::Host, arguments...);
  }
}

template <class... Ts>
void allow_any_device(const Ts&... /*arguments*/) {
  // Naming the walk makes an argument without tensors a compile error.
  static_cast<void>(&visit_all<OnHost, Ts...>);
}

} // namespace samedev::detail

#define SAMEDEV_DETAIL_PASTE(a, b) a##b
#define SAMEDEV_DETAIL_JOIN(a, b) SAMEDEV_DETAIL_PASTE(a, b)

/// Throws unless all tensors share a device, by type and by index.
#define SAMEDEV_CHECK(...)                                        \
  ::samedev::detail::check_same_device<SAMEDEV_DETAIL_FRAMEWORK>( \
      SAMEDEV_DETAIL_SITE(#__VA_ARGS__), __VA_ARGS__)

/// Throws unless all tensors share a GPU, and makes it current until the end of
/// the enclosing scope.
#define SAMEDEV_GUARD(...)                                                    \
  [[maybe_unused]] const auto SAMEDEV_DETAIL_JOIN(samedev_guard_, __LINE__) = \
      ::samedev::detail::guard_same_device<SAMEDEV_DETAIL_FRAMEWORK>(         \
          SAMEDEV_DETAIL_SITE(#__VA_ARGS__), __VA_ARGS__)

/// Throws unless all tensors are on the CPU.
#define SAMEDEV_HOST(...)                                  \
  ::samedev::detail::check_host<SAMEDEV_DETAIL_FRAMEWORK>( \
      SAMEDEV_DETAIL_SITE(#__VA_ARGS__), __VA_ARGS__)

/// Tells the linter that these tensors may be anywhere. It checks nothing.
#define SAMEDEV_ANY_DEVICE(...) ::samedev::detail::allow_any_device(__VA_ARGS__)
