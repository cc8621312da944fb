// One-line device checks for the tensor arguments of a PyTorch op.
//
//   SAMEDEV_CHECK(input, weight, bias);  // all on one device
//   SAMEDEV_HOST(offsets);               // on the CPU
//   SAMEDEV_ANY_DEVICE(like);            // anywhere
//
// An argument is a tensor, or any nesting of optionals, pointers and lists of
// tensors. Absent and undefined tensors pass. A failure throws c10::Error.

#pragma once

#include <c10/core/Device.h>
#include <c10/macros/Macros.h>
#include <c10/util/Exception.h>
#include <samedev/detail/argument_names.h>
#include <samedev/detail/tensor_holder.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace samedev::detail {

struct Site {
  const char* function;
  const char* file;
  uint32_t line;
  const char* arguments;
};

struct Placement {
  std::string name;
  std::optional<c10::Device> device;
};

template <class... Ts>
constexpr bool require_tensors() {
  static_assert(sizeof...(Ts) > 0, "a SAMEDEV macro needs an argument");
  static_assert(
      (TensorHolder<Ts>::value && ...),
      "every argument of a SAMEDEV macro must be a tensor, or an optional, a "
      "pointer or a list that holds tensors");
  return (TensorHolder<Ts>::value && ...);
}

template <class... Ts>
std::vector<Placement> placements(const Site& site, const Ts&... arguments) {
  std::vector<Placement> found;
  auto record = [&](const std::string& name, std::optional<c10::Device> on) {
    found.push_back({name, on});
  };
  const auto names = argument_names(site.arguments, sizeof...(Ts));
  auto name = names.begin();
  (TensorHolder<Ts>::visit(arguments, *name++, record), ...);
  return found;
}

[[noreturn]] inline void fail(
    const Site& site,
    const std::string& problem,
    const std::vector<Placement>& all) {
  std::string message = std::string(site.function) + ": " + problem +
      " (checked at " + site.file + ":" + std::to_string(site.line) + ")";
  for (const auto& [name, device] : all) {
    message += "\n  " + name + ": " + (device ? device->str() : "no tensor");
  }
  throw c10::Error({site.function, site.file, site.line}, message);
}

// Describes the first tensor whose device satisfies `wanted`. One must exist.
template <class Predicate>
std::string describe_first(
    const std::vector<Placement>& all,
    const Predicate& wanted) {
  const auto first = std::find_if(all.begin(), all.end(), [&](const auto& p) {
    return p.device && wanted(*p.device);
  });
  return first->name + " is on " + first->device->str();
}

// The failures are out of line, so that a caller holds only the comparisons.
template <class... Ts>
[[noreturn]] C10_NOINLINE void
fail_same_device(Site site, c10::Device expected, const Ts&... arguments) {
  const auto all = placements(site, arguments...);
  fail(
      site,
      "expected all tensors on one device, but " +
          describe_first(all, [&](c10::Device on) { return on != expected; }) +
          " while " +
          describe_first(all, [&](c10::Device on) { return on == expected; }),
      all);
}

template <class... Ts>
[[noreturn]] C10_NOINLINE void fail_host(Site site, const Ts&... arguments) {
  const auto all = placements(site, arguments...);
  fail(
      site,
      "expected tensors on the CPU, but " +
          describe_first(all, [](c10::Device on) { return !on.is_cpu(); }),
      all);
}

// The linter knows the next three functions by name, and takes every argument
// after the first for a holder of tensors.

template <class... Ts>
void check_same_device(Site site, const Ts&... arguments) {
  if constexpr (require_tensors<Ts...>()) {
    std::optional<c10::Device> expected;
    auto compare = [&](Unnamed /*name*/, std::optional<c10::Device> on) {
      if (!expected) {
        expected = on;
      } else if (C10_UNLIKELY(on && *on != *expected)) {
        fail_same_device(site, *expected, arguments...);
      }
    };
    (TensorHolder<Ts>::visit(arguments, Unnamed{}, compare), ...);
  }
}

template <class... Ts>
void check_host(Site site, const Ts&... arguments) {
  if constexpr (require_tensors<Ts...>()) {
    auto compare = [&](Unnamed /*name*/, std::optional<c10::Device> on) {
      if (C10_UNLIKELY(on && !on->is_cpu())) {
        fail_host(site, arguments...);
      }
    };
    (TensorHolder<Ts>::visit(arguments, Unnamed{}, compare), ...);
  }
}

template <class... Ts>
void allow_any_device(const Ts&... /*arguments*/) {
  require_tensors<Ts...>();
}

} // namespace samedev::detail

/// Throws unless all tensors share a device, by type and by index.
#define SAMEDEV_CHECK(...)                                                 \
  ::samedev::detail::check_same_device(                                    \
      ::samedev::detail::Site{__func__, __FILE__, __LINE__, #__VA_ARGS__}, \
      __VA_ARGS__)

/// Throws unless all tensors are on the CPU.
#define SAMEDEV_HOST(...)                                                  \
  ::samedev::detail::check_host(                                           \
      ::samedev::detail::Site{__func__, __FILE__, __LINE__, #__VA_ARGS__}, \
      __VA_ARGS__)

/// Tells the linter that these tensors may be anywhere. It checks nothing.
#define SAMEDEV_ANY_DEVICE(...) ::samedev::detail::allow_any_device(__VA_ARGS__)
