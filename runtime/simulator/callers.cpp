#include "callers.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <span>
#include <string_view>

namespace samedev::simulator {
namespace {

bool is_nvidia_library(const std::string& name) {
  constexpr std::string_view prefixes[] = {
      "libcublas",
      "libcudart",
      "libcudnn",
      "libcufft",
      "libcufile",
      "libcupti",
      "libcurand",
      "libcusolver",
      "libcusparse",
      "libnccl",
      "libnvJitLink",
      "libnvrtc",
      "libnvshmem",
  };
  return std::ranges::any_of(
      prefixes, [&](auto prefix) { return name.starts_with(prefix); });
}

} // namespace

// dladdr would also search the symbols, of which PyTorch has very many.
std::string library_at(const void* address) {
  struct Search {
    uintptr_t address;
    std::string_view path;
  } search{reinterpret_cast<uintptr_t>(address), ""};
  const auto visit = [](dl_phdr_info* library, size_t, void* state) {
    auto& [wanted, path] = *static_cast<Search*>(state);
    for (const auto& part :
         std::span(library->dlpi_phdr, library->dlpi_phnum)) {
      if (part.p_type == PT_LOAD &&
          wanted - library->dlpi_addr - part.p_vaddr < part.p_memsz) {
        const bool is_program = *library->dlpi_name == '\0';
        path = is_program ? program_invocation_name : library->dlpi_name;
        return 1;
      }
    }
    return 0;
  };
  dl_iterate_phdr(visit, &search);
  return std::string(search.path.substr(search.path.rfind('/') + 1));
}

bool is_in_pytorch(const void* address) {
  // An extension's name may begin with `libtorch` as well.
  constexpr std::string_view libraries[] = {
      "libc10_cuda.so",
      "libtorch_cuda.so",
      "libtorch_cuda_linalg.so",
      "libtorch_nvshmem.so",
      "libtorch_python.so",
  };
  return std::ranges::count(libraries, library_at(address)) != 0;
}

std::string nvidia_function_on_stack() {
  std::array<void*, 64> frames{};
  for (int index = backtrace(frames.data(), frames.size()); index-- > 0;) {
    const void* frame = frames.at(index);
    if (std::string library = library_at(frame); is_nvidia_library(library)) {
      Dl_info symbol{};
      dladdr(frame, &symbol);
      return symbol.dli_sname != nullptr ? symbol.dli_sname : library;
    }
  }
  return "";
}

} // namespace samedev::simulator
