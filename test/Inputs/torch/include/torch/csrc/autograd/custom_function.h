// The base of an op with its own backward, and the context that links the two passes.
#pragma once
#include <ATen/core/ivalue.h>
#include <utility>

namespace ska {
template <class K, class V>
class flat_hash_map {
 public:
  V& operator[](K&& key);
};
} // namespace ska

namespace torch::autograd {
using Variable = at::Tensor;
using variable_list = std::vector<Variable>;
using tensor_list = std::vector<at::Tensor>;

struct AutogradContext {
  ska::flat_hash_map<std::string, at::IValue> saved_data;
  void save_for_backward(variable_list to_save);
  variable_list get_saved_variables() const;
  bool needs_input_grad(size_t output_edge_index) const;
};

template <class T>
struct Function {
  // As in PyTorch, only this body instantiates the two passes of a class template.
  template <class X = T, class... Args>
  static auto apply(Args&&... args) -> decltype(X::forward(nullptr, std::declval<Args>()...)) {
    AutogradContext context;
    variable_list gradients;
    static_cast<void>([&] { X::backward(&context, gradients); });
    return X::forward(&context, std::forward<Args>(args)...);
  }
};
} // namespace torch::autograd
