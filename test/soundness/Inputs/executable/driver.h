// Takes pybind11's place, and calls each op that is registered with every
// assignment of values to its parameters, on every current device.
//
// The program's arguments name the ops that keep state between calls. It prints
// a line of tab-separated fields for each series of calls: the op, the number
// of calls, and, if one failed, how, and with which assignment.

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

// Makes the calls in a process of their own, in which every static is fresh.
inline void run_series(
    const Op& op,
    const std::vector<Assignment>& all,
    const Assignment* first) {
  if (fork() == 0) {
    std::string history;
    if (first != nullptr) {
      call(op, *first);
      history = ", in a series that began with " + describe(op, *first);
    }
    std::string failure;
    for (const Assignment& assignment : all) {
      const char* how = call(op, assignment);
      const bool is_put_off = how == nullptr && can_be_put_off(assignment);
      if (is_put_off) {
        how = call(op, assignment, is_put_off);
      }
      if (how != nullptr && failure.empty()) {
        failure = std::string("\t") + how + "\t" + describe(op, assignment) +
            (is_put_off ? ", a switch that PyTorch has put off" : "") + history;
      }
    }
    std::printf("%s\t%zu%s\n", op.name.c_str(), all.size(), failure.c_str());
    std::exit(EXIT_SUCCESS);
  }
  int status = 0;
  if (wait(&status) < 0 || status != 0) {
    std::fprintf(stderr, "%s crashed\n", op.name.c_str());
    std::exit(EXIT_FAILURE);
  }
}

// Whether each tensor parameter holds one tensor, all of them on one GPU, and
// each number is 1. Such calls are the likeliest to fill an op's statics.
inline bool is_ordinary(const Assignment& assignment) {
  int device = -1;
  for (size_t i = 0; i + 1 < assignment.size(); ++i) {
    const Value& value = *assignment[i];
    if (value.tensors.empty() && value.number == 1) {
      continue;
    }
    if (value.tensors.size() != 1 || value.tensors[0].is_cpu()) {
      return false;
    }
    const int previous = std::exchange(device, value.tensors[0].get_device());
    if (previous != -1 && previous != device) {
      return false;
    }
  }
  return true;
}

inline void run(const Op& op, bool keeps_state) {
  const std::vector<Assignment> all = assignments(op);
  run_series(op, all, nullptr);
  for (const Assignment& first : all) {
    if (keeps_state && is_ordinary(first)) {
      run_series(op, all, &first);
    }
  }
}

struct Module {
  std::vector<std::string> stateful_ops;

  template <class... Ts, class... Names>
  void def(const char* name, void (*function)(Ts...), Names... names) {
    const auto unpack = [=]<size_t... I>(
                            const Assignment& assignment,
                            std::index_sequence<I...>) {
      function(argument<std::decay_t<Ts>>(*assignment[I])...);
    };
    const Op op{
        name,
        {{names, values_of<std::decay_t<Ts>>()}...,
         {"current", numbers(0, machine::kGpus - 1)}},
        [=](const Assignment& assignment) {
          unpack(assignment, std::index_sequence_for<Ts...>());
        }};
    run(op, std::count(stateful_ops.begin(), stateful_ops.end(), name) > 0);
  }
};

} // namespace driver

namespace py {
using arg = const char*;
} // namespace py

#define PYBIND11_MODULE(name, m)                     \
  void define_ops(driver::Module&);                  \
  int main(int argc, char** argv) {                  \
    machine::trap_host_reads();                      \
    driver::Module created{{argv + 1, argv + argc}}; \
    define_ops(created);                             \
  }                                                  \
  void define_ops(driver::Module& m)
