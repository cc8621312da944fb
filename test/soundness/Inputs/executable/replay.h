// Makes the calls that the linter gives as examples, each of which must fail.
//
// An example is a line of tab-separated fields: the op, a label, the failure
// that is awaited or nothing for any, the GPU of an earlier call or -1, whether
// the switch is put off, and then NAME=VALUE for each parameter that it gives.
// For each, a line is printed with the label and, if it can succeed, with which
// assignment.

#pragma once

#include "calls.h"

#include <sstream>

namespace driver {

inline std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) {
    parts.push_back(part);
  }
  return parts;
}

// A number, or the devices of any number of tensors.
inline Value parse(const std::string& text) {
  if (!text.empty() && text.front() != 'c') {
    return {text, {}, std::stoll(text)};
  }
  Value value{text, {}};
  Values known = tensors();
  known.push_back({"cpu:pinned", {at::Tensor(at::kCPU, /*pinned=*/true)}});
  for (const std::string& device : split(text, ',')) {
    const auto found = std::ranges::find(known, device, &Value::text);
    value.tensors.push_back(known.at(found - known.begin()).tensors.front());
  }
  return value;
}

inline void call_entirely_on(int gpu, const Op& op, Assignment assignment) {
  Values moved;
  for (const Value* value : assignment) {
    for (at::Tensor& tensor : moved.emplace_back(*value).tensors) {
      tensor =
          tensor.is_cpu() ? tensor : at::Tensor(at::Device(at::kCUDA, gpu));
    }
  }
  moved.back().number = gpu;
  for (size_t i = 0; i < moved.size(); ++i) {
    assignment[i] = &moved[i];
  }
  call(op, assignment);
}

// A parameter that the example leaves out gets each of its values in turn.
inline void replay(Op op, const std::vector<std::string>& fields) {
  const std::string& awaited = fields.at(2);
  const int earlier = std::stoi(fields.at(3));
  const bool is_put_off = fields.at(4) == "1";
  for (size_t i = 5; i < fields.size(); ++i) {
    const size_t equals = fields[i].find('=');
    const auto found = std::ranges::find(
        op.parameters, fields[i].substr(0, equals), &Parameter::name);
    op.parameters.at(found - op.parameters.begin()).values = {
        parse(fields[i].substr(equals + 1))};
  }
  std::string success;
  for (const Assignment& assignment : assignments(op)) {
    const bool fails = in_own_process(op, [&] {
      machine::awaited = awaited;
      if (earlier >= 0) {
        call_entirely_on(earlier, op, assignment);
      }
      return (!is_put_off || can_be_put_off(assignment)) &&
          call(op, assignment, is_put_off) != nullptr;
    });
    if (!fails) {
      success = "\t" + describe(op, assignment);
    }
  }
  std::printf("%s%s\n", fields[1].c_str(), success.c_str());
}

} // namespace driver
