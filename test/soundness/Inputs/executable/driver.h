// Takes pybind11's place, and calls each op that is registered with every
// assignment of values to its parameters, on every current device.
//
// The program's arguments name the ops that keep state between calls. It prints
// a line of tab-separated fields for each series of calls: the op, the number
// of calls, and, if one failed, how, and with which assignment.
//
// With `--replay` in their place, it makes the calls on standard input instead.

#pragma once

#include "replay.h"

#include <iostream>

namespace driver {

inline void run_series(
    const Op& op,
    const std::vector<Assignment>& all,
    const Assignment* first) {
  in_own_process(op, [&] {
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
    return true;
  });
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
  explicit Module(std::vector<std::string> words)
      : arguments(std::move(words)) {
    for (std::string line; has("--replay") && std::getline(std::cin, line);) {
      examples.push_back(split(line, '\t'));
    }
  }

  bool has(const std::string& word) const {
    return std::ranges::count(arguments, word) > 0;
  }

  std::vector<std::string> arguments;
  std::vector<std::vector<std::string>> examples;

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
    if (!has("--replay")) {
      run(op, has(name));
    }
    for (const std::vector<std::string>& fields : examples) {
      if (fields.at(0) == name) {
        replay(op, fields);
      }
    }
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
    driver::Module created({argv + 1, argv + argc}); \
    define_ops(created);                             \
  }                                                  \
  void define_ops(driver::Module& m)
