// Registers ops with the dispatcher.
#pragma once
#include <ATen/core/op_registration/op_registration.h>
#include <torch/custom_class.h>

namespace at {
enum class Tag { pt2_compliant_tag };
} // namespace at

namespace torch {
class CppFunction final {
 public:
  template <class Func>
  explicit CppFunction(Func&& f) {}
  ~CppFunction();
};

template <class Func>
CppFunction dispatch(c10::DispatchKey k, Func&& raw_f) { return CppFunction(raw_f); }
template <class Func>
CppFunction dispatch(c10::DeviceType type, Func&& raw_f) { return CppFunction(raw_f); }

namespace detail {
template <bool enabled>
class SelectiveStr {
 public:
  explicit SelectiveStr(const char* name);
};
} // namespace detail

class Library final {
 public:
  enum Kind { DEF, IMPL, FRAGMENT };

  Library& def(const char* raw_schema, const std::vector<at::Tag>& tags = {}) &;
  Library& def(detail::SelectiveStr<true> raw_schema, const std::vector<at::Tag>& tags = {}) &;
  template <class NameOrSchema, class Func>
  Library& def(NameOrSchema&& raw_name_or_schema, Func&& raw_f, const std::vector<at::Tag>& tags = {}) & {
    return *this;
  }
  template <class Name, class Func>
  Library& impl(Name name, Func&& raw_f) & { return *this; }
  template <class Name, class Dispatch, class Func>
  Library& impl(Name name, Dispatch&& key, Func&& raw_f) & { return *this; }
  template <class CurClass>
  torch::class_<CurClass> class_(const std::string& className);
};

namespace detail {
class TorchLibraryInit final {
 public:
  TorchLibraryInit(Library::Kind kind, void (*fn)(Library&), const char* ns, std::optional<c10::DispatchKey> k,
                   const char* file, uint32_t line);
  ~TorchLibraryInit();
};
} // namespace detail
} // namespace torch

#define TORCH_SELECTIVE_NAME(text) torch::detail::SelectiveStr<true>(text)
#define TORCH_SELECTIVE_SCHEMA(text) torch::detail::SelectiveStr<true>(text)

#define TORCH_LIBRARY_BLOCK(kind, body, ns, key, m)                            \
  static void body(torch::Library&);                                           \
  static const torch::detail::TorchLibraryInit C10_CONCATENATE(body, _static)( \
      torch::Library::kind, &body, #ns, key, __FILE__, __LINE__);              \
  void body(torch::Library& m)

#define TORCH_LIBRARY(ns, m) TORCH_LIBRARY_BLOCK(DEF, TORCH_LIBRARY_init_##ns, ns, std::nullopt, m)
#define TORCH_LIBRARY_FRAGMENT(ns, m) \
  TORCH_LIBRARY_BLOCK(FRAGMENT, C10_CONCATENATE(TORCH_LIBRARY_FRAGMENT_init_##ns##_, C10_UID), ns, std::nullopt, m)
#define TORCH_LIBRARY_IMPL(ns, key, m)                                                           \
  TORCH_LIBRARY_BLOCK(IMPL, C10_CONCATENATE(TORCH_LIBRARY_IMPL_init_##ns##_##key##_, C10_UID), ns, \
                      std::make_optional(c10::DispatchKey::key), m)
