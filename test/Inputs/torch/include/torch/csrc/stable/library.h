// Registers boxed functions through the stable ABI.
#pragma once
#include <optional>
#include <torch/csrc/stable/tensor.h>
#include <type_traits>

namespace torch::stable::detail {
template <class T>
T to(StableIValue val);
template <class T>
StableIValue from(T val);

template <class FuncT, FuncT* func>
struct boxer {
  static void boxed_fn(StableIValue* stack, uint64_t num_args, uint64_t num_outputs) {}
};

class StableLibrary final {
 public:
  enum class Kind { DEF, IMPL, FRAGMENT };
  StableLibrary& def(const char* schema);
  StableLibrary& impl(const char* name, void (*fn)(StableIValue*, uint64_t, uint64_t));
};

class StableTorchLibraryInit final {
 public:
  StableTorchLibraryInit(StableLibrary::Kind kind, void (*fn)(StableLibrary&), const char* ns, const char* k,
                         const char* file, uint32_t line);
  ~StableTorchLibraryInit();
};
} // namespace torch::stable::detail

#define TORCH_BOX(f) \
  torch::stable::detail::boxer<std::remove_pointer_t<std::remove_reference_t<decltype(f)>>, (f)>::boxed_fn

#define STABLE_TORCH_LIBRARY_BLOCK(kind, body, ns, key, m)                                   \
  static void body(torch::stable::detail::StableLibrary&);                                   \
  static const torch::stable::detail::StableTorchLibraryInit C10_CONCATENATE(body, _static)( \
      torch::stable::detail::StableLibrary::Kind::kind, &body, #ns, key, __FILE__, __LINE__); \
  void body(torch::stable::detail::StableLibrary& m)

#define STABLE_TORCH_LIBRARY(ns, m) STABLE_TORCH_LIBRARY_BLOCK(DEF, STABLE_TORCH_LIBRARY_init_##ns, ns, nullptr, m)
#define STABLE_TORCH_LIBRARY_FRAGMENT(ns, m) \
  STABLE_TORCH_LIBRARY_BLOCK(                \
      FRAGMENT, C10_CONCATENATE(STABLE_TORCH_LIBRARY_FRAGMENT_init_##ns##_, C10_UID), ns, nullptr, m)
#define STABLE_TORCH_LIBRARY_IMPL(ns, key, m) \
  STABLE_TORCH_LIBRARY_BLOCK(                 \
      IMPL, C10_CONCATENATE(STABLE_TORCH_LIBRARY_IMPL_init_##ns##_##key##_, C10_UID), ns, #key, m)
