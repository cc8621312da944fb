// The values that an op's parameters can take, and one call with some of them.

#pragma once

#include "aten.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace driver {

constexpr size_t kLongestList = 3;
// One more on each side than the constants that ops compare with.
constexpr int64_t kLeastInteger = -1;
constexpr int64_t kGreatestInteger = 2;

struct Value {
  std::string text;
  std::vector<at::Tensor> tensors;
  int64_t number = 0;
};

using Values = std::vector<Value>;
// A value for each parameter, and last the current device.
using Assignment = std::vector<const Value*>;

struct Parameter {
  std::string name;
  Values values;
};

struct Op {
  std::string name;
  std::vector<Parameter> parameters;
  std::function<void(const Assignment&)> function;
};

inline Values numbers(int64_t least, int64_t greatest) {
  Values all;
  for (int64_t number = least; number <= greatest; ++number) {
    all.push_back({std::to_string(number), {}, number});
  }
  return all;
}

inline Values tensors() {
  Values all = {{"cpu", {at::Tensor(at::kCPU)}}};
  for (int index = 0; index < machine::kGpus; ++index) {
    const at::Device device(at::kCUDA, index);
    all.push_back({device.str(), {at::Tensor(device)}});
  }
  return all;
}

inline Values optionals() {
  Values all = tensors();
  all.push_back({"none", {}});
  return all;
}

inline Values lists() {
  Values all = {{"[]", {}}};
  for (size_t i = 0; all[i].tensors.size() < kLongestList; ++i) {
    for (const Value& last : tensors()) {
      Value longer = all[i];
      longer.text.insert(
          longer.text.size() - 1, (i == 0 ? "" : ",") + last.text);
      longer.tensors.push_back(last.tensors.front());
      all.push_back(longer);
    }
  }
  return all;
}

template <class T>
Values values_of() {
  if constexpr (std::is_same_v<T, bool>) {
    return numbers(0, 1);
  } else if constexpr (std::is_integral_v<T>) {
    return numbers(kLeastInteger, kGreatestInteger);
  } else if constexpr (std::is_same_v<T, at::Tensor>) {
    return tensors();
  } else if constexpr (std::is_same_v<T, std::optional<at::Tensor>>) {
    return optionals();
  } else {
    return lists();
  }
}

template <class T>
T argument(const Value& value) {
  if constexpr (std::is_integral_v<T>) {
    return value.number;
  } else if constexpr (std::is_convertible_v<at::Tensor, T>) {
    return value.tensors.empty() ? T() : value.tensors.front();
  } else {
    return value.tensors;
  }
}

inline std::vector<Assignment> assignments(const Op& op) {
  size_t count = 1;
  for (const Parameter& parameter : op.parameters) {
    count *= parameter.values.size();
  }
  std::vector<Assignment> all(count, Assignment(op.parameters.size()));
  for (size_t row = 0; row < count; ++row) {
    size_t digits = row;
    for (size_t column = 0; column < op.parameters.size(); ++column) {
      const Values& values = op.parameters[column].values;
      all[row][column] = &values[digits % values.size()];
      digits /= values.size();
    }
  }
  return all;
}

inline std::string describe(const Op& op, const Assignment& assignment) {
  std::string text;
  for (size_t i = 0; i < assignment.size(); ++i) {
    text +=
        (i == 0 ? "" : " ") + op.parameters[i].name + "=" + assignment[i]->text;
  }
  return text;
}

// Returns how the call failed, or null. An exception is a refusal, no failure.
inline const char*
call(const Op& op, const Assignment& assignment, bool is_put_off = false) {
  const int device = assignment.back()->number;
  machine::begin_call(device, is_put_off);
  try {
    op.function(assignment);
  } catch (const std::exception&) {
    return machine::failure;
  }
  if (!is_put_off && machine::current_device != device) {
    machine::fail("the op returns with another device current");
  }
  return machine::failure;
}

// PyTorch puts off only a switch to a GPU that holds no tensor.
inline bool can_be_put_off(const Assignment& assignment) {
  for (const Value* value : assignment) {
    for (const at::Tensor& tensor : value->tensors) {
      if (tensor.get_device() == assignment.back()->number) {
        return false;
      }
    }
  }
  return true;
}

// There every static is fresh. It yields what `body` does.
inline bool in_own_process(const Op& op, const std::function<bool()>& body) {
  std::fflush(stdout);
  if (fork() == 0) {
    std::exit(body() ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  int status = 0;
  if (wait(&status) < 0 || !WIFEXITED(status)) {
    std::fprintf(stderr, "%s crashed\n", op.name.c_str());
    std::exit(EXIT_FAILURE);
  }
  return WEXITSTATUS(status) == EXIT_SUCCESS;
}

} // namespace driver
