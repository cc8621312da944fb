// Dispatch keys, TORCH_FN and the legacy registration class.
#pragma once
#include <ATen/core/IListRef.h>

namespace c10 {
enum class DispatchKey : uint16_t {
  Undefined,
  CatchAll = Undefined,
  CPU,
  CUDA,
  Meta,
  SparseCUDA,
  AutogradCUDA,
  Autograd,
  CompositeImplicitAutograd,
  CompositeExplicitAutograd,
};

template <class Signature, Signature* function>
struct CompileTimeFunctionPointer final {};

class RegisterOperators final {
 public:
  class Options final {};
  static Options options();

  RegisterOperators();
  RegisterOperators(RegisterOperators&&) noexcept;
  ~RegisterOperators();
  template <class FuncType>
  explicit RegisterOperators(const std::string& schemaOrName, FuncType&& func, Options&& options = Options());
  template <class FuncType>
  RegisterOperators&& op(const std::string& schemaOrName, FuncType* func, Options&& options = Options()) &&;
  template <class Lambda, class = std::enable_if_t<std::is_class_v<Lambda>>>
  RegisterOperators&& op(const std::string& schemaOrName, Lambda&& lambda, Options&& options = Options()) && {
    return static_cast<RegisterOperators&&>(*this);
  }
};
} // namespace c10

namespace torch {
using RegisterOperators = c10::RegisterOperators;
} // namespace torch

#define TORCH_FN(f) \
  ::c10::CompileTimeFunctionPointer<std::remove_pointer_t<std::remove_reference_t<decltype(f)>>, f>()
