#include "kernels.h"

#include <cxxabi.h>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <unordered_map>
#include <vector>

#include "callers.h"
#include "devices.h"
#include "images.h"
#include "judge.h"
#include "log.h"
#include "properties.h"
#include "shared.h"

namespace samedev::simulator {

/// It is never freed, since its kernels may be launched until the process ends.
struct Module {
  /// PyTorch's kernels are not judged: they check their devices, and their
  /// structs are full of stale addresses.
  bool is_pytorchs;
  std::optional<Home> home = std::nullopt;
  /// What nvcc registered, which is unpacked at its first launch.
  const void* image = nullptr;
  std::vector<std::string> codes = {};
};

namespace {

struct Kernel {
  Module* module;
  std::string symbol;
  /// These two are worked out at the first launch.
  std::string name = {};
  std::optional<ParameterSizes> sizes = std::nullopt;
};

/// `void ns::blend<float>(float*)` becomes `blend`, as the linter has it.
std::string short_name(const std::string& symbol) {
  // In relocatable code, a static kernel's symbol follows the length and the
  // name of its source.
  if (constexpr std::string_view mark = "__nv_static_";
      symbol.starts_with(mark)) {
    char* end = nullptr;
    const size_t length = std::strtoul(symbol.c_str() + mark.size(), &end, 10);
    if (length + 2 < std::strlen(end)) {
      return short_name(end + length + 2);
    }
  }
  const std::unique_ptr<char, decltype(&std::free)> full(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr),
      &std::free);
  if (!symbol.starts_with("_Z") || !full) {
    return symbol;
  }
  std::string outside;
  int depth = 0;
  for (const char each : std::string_view(full.get())) {
    depth += each == '<' || each == '(' ? 1 : 0;
    outside.append(depth == 0 ? 1 : 0, each);
    depth -= each == '>' || each == ')' ? 1 : 0;
  }
  // A template's argument may hold a comparison.
  return depth == 0 ? outside.substr(outside.find_last_of(" :") + 1) : symbol;
}

void describe(Kernel& kernel) {
  Module& module = *kernel.module;
  if (module.codes.empty() && module.image != nullptr) {
    module.codes = unpack_image(whole_image(module.image));
  }
  kernel.name = "kernel '" + short_name(kernel.symbol) + "'";
  for (const std::string& code : module.codes) {
    kernel.sizes = parameter_sizes(code, kernel.symbol);
    if (kernel.sizes) {
      return;
    }
  }
}

struct Kernels {
  std::unordered_map<const void*, Kernel> by_function;

  std::optional<Kernel> find(const void* function) {
    const auto found = by_function.find(function);
    if (found == by_function.end()) {
      return std::nullopt;
    }
    Kernel& kernel = found->second;
    if (!kernel.module->is_pytorchs && kernel.name.empty()) {
      describe(kernel);
    }
    return kernel;
  }
};

bool is_valid(const Extent& grid, const Extent& block) {
  const uint64_t threads = uint64_t{block.x} * block.y * block.z;
  return grid.x != 0 && grid.y != 0 && grid.z != 0 && threads != 0 &&
      threads <= max_block_threads;
}

std::vector<Operand> words_of(void** parameters, const ParameterSizes& sizes) {
  constexpr size_t word = sizeof(uintptr_t);
  std::vector<Operand> operands;
  for (size_t index = 0; index < sizes.size(); ++index) {
    const auto* bytes = static_cast<const char*>(parameters[index]);
    for (size_t at = 0; at + word <= sizes[index]; at += word) {
      uintptr_t value = 0;
      std::memcpy(&value, bytes + at, word);
      operands.push_back({value, index + 1, sizes[index] > word});
    }
  }
  return operands;
}

} // namespace

Module* register_module(const void* image) {
  return new Module{.is_pytorchs = is_in_pytorch(image), .image = image};
}

Module* load_module(const void* image, const void* caller) {
  return new Module{
      .is_pytorchs = is_in_pytorch(caller),
      .home = Home{"module", use_current_device()},
      .codes = unpack_image(whole_image(image))};
}

void register_kernel(Module* module, const void* function, const char* symbol) {
  Shared<Kernels>()->by_function.insert_or_assign(
      function, Kernel{module, module->is_pytorchs ? "" : symbol});
}

const void* load_kernel(Module* module, const char* symbol) {
  const void* function = new char;
  register_kernel(module, function, symbol);
  return function;
}

int kernel_architecture(const void* function) {
  const std::optional<Kernel> kernel = Shared<Kernels>()->find(function);
  return kernel && kernel->module->image != nullptr
      ? nearest_architecture(whole_image(kernel->module->image), architecture)
      : architecture;
}

Status launch_kernel(const Launch& launch) {
  use_current_device();
  const std::optional<Kernel> kernel = Shared<Kernels>()->find(launch.function);
  if (!kernel) {
    log_doubt("a kernel that was never registered is launched", "");
    return remember(Status::InvalidDeviceFunction);
  }
  if (!is_valid(launch.grid, launch.block)) {
    return remember(Status::InvalidConfiguration);
  }
  if (kernel->module->is_pytorchs) {
    return Status::Success;
  }
  Work work{kernel->name, launch.stream, kernel->module->home};
  if (!kernel->sizes) {
    log_doubt(
        "the parameters of " + kernel->name + " cannot be read",
        "that needs its cubin or PTX, and libzstd.so.1 or liblz4.so.1 if those "
        "are compressed");
  } else if (launch.parameters == nullptr && !kernel->sizes->empty()) {
    log_doubt(
        "the parameters of " + kernel->name + " cannot be read",
        "they are passed in one buffer");
  } else {
    work.operands = words_of(launch.parameters, *kernel->sizes);
  }
  return judge(work);
}

} // namespace samedev::simulator
