#include "images.h"

#include <dlfcn.h>
#include <elf.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace samedev::simulator {
namespace {

constexpr uint32_t wrapper_magic = 0x466243b1;
constexpr uint32_t fatbin_magic = 0xba55ed50;
constexpr std::string_view elf_magic = ELFMAG;

struct FatbinWrapper {
  uint32_t magic;
  uint32_t version;
  const void* fatbin;
};

struct FatbinHeader {
  uint32_t magic;
  uint16_t version;
  uint16_t header_size;
  uint64_t size;
};

struct FatbinEntry {
  uint16_t kind;
  uint16_t version;
  uint32_t header_size;
  uint64_t size;
  uint32_t compressed_size;
  uint32_t unused[2];
  int32_t architecture;
  uint32_t name[2];
  uint64_t flags;
  uint64_t reserved;
  uint64_t plain_size;
};

std::string_view slice(std::string_view bytes, size_t at, size_t size = -1) {
  return bytes.substr(std::min(at, bytes.size()), size);
}

/// What lies past the end reads as zeros.
template <class T>
T read_at(std::string_view bytes, size_t at) {
  T value{};
  slice(bytes, at).copy(reinterpret_cast<char*>(&value), sizeof(T));
  return value;
}

template <class T>
T read_at(const void* start) {
  return read_at<T>({static_cast<const char*>(start), sizeof(T)}, 0);
}

/// With their payloads. None if the image is no fatbin.
auto fatbin_entries(std::string_view image) {
  std::vector<std::pair<FatbinEntry, std::string_view>> entries;
  const auto header = read_at<FatbinHeader>(image, 0);
  for (size_t at = header.header_size; header.magic == fatbin_magic;) {
    const auto entry = read_at<FatbinEntry>(image, at);
    if (entry.header_size == 0) {
      break;
    }
    entries.emplace_back(
        entry, slice(image, at + entry.header_size, entry.size));
    at += entry.header_size + entry.size;
  }
  return entries;
}

/// The system's libraries are loaded only where an image needs them.
template <class Function>
Function* decompressor(const char* library, const char* name) {
  void* loaded = dlopen(library, RTLD_NOW | RTLD_LOCAL);
  return loaded != nullptr ? reinterpret_cast<Function*>(dlsym(loaded, name))
                           : nullptr;
}

std::string decompress(const FatbinEntry& entry, std::string_view payload) {
  constexpr uint64_t lz4_flag = 0x2000;
  constexpr uint64_t zstd_flag = 0x8000;
  if ((entry.flags & (lz4_flag | zstd_flag)) == 0) {
    return std::string(payload);
  }
  payload = payload.substr(0, entry.compressed_size);
  std::string plain(entry.plain_size, '\0');
  size_t size = 0;
  if ((entry.flags & zstd_flag) != 0) {
    if (auto* zstd = decompressor<size_t(char*, size_t, const char*, size_t)>(
            "libzstd.so.1", "ZSTD_decompress")) {
      size = zstd(plain.data(), plain.size(), payload.data(), payload.size());
    }
  } else if (
      auto* lz4 = decompressor<int(const char*, char*, int, int)>(
          "liblz4.so.1", "LZ4_decompress_safe")) {
    size =
        lz4(payload.data(),
            plain.data(),
            static_cast<int>(payload.size()),
            static_cast<int>(plain.size()));
  }
  // Both report an error as a size that is too large.
  plain.resize(size <= plain.size() ? size : 0);
  return plain;
}

std::optional<std::string_view> elf_section(
    std::string_view elf,
    const std::string& name) {
  const auto header = read_at<Elf64_Ehdr>(elf, 0);
  const auto section = [&](size_t index) {
    return read_at<Elf64_Shdr>(
        elf, header.e_shoff + index * header.e_shentsize);
  };
  const std::string_view names =
      slice(elf, section(header.e_shstrndx).sh_offset);
  const std::string_view terminated(name.c_str(), name.size() + 1);
  for (size_t index = 0; index < header.e_shnum; ++index) {
    const Elf64_Shdr each = section(index);
    if (slice(names, each.sh_name).starts_with(terminated)) {
      return slice(elf, each.sh_offset, each.sh_size);
    }
  }
  return std::nullopt;
}

/// `info` is a list of attributes, of which each parameter has one.
std::optional<ParameterSizes> sizes_in_cubin(std::string_view info) {
  constexpr uint8_t has_payload = 4;
  constexpr uint8_t parameter = 0x17;
  constexpr uint8_t large_parameter = 0x45;
  constexpr uint8_t size_of_all = 0x19;
  ParameterSizes sizes;
  bool has_parameters = false;
  for (size_t at = 0; at < info.size(); at += 4) {
    const auto attribute = read_at<uint8_t>(info, at + 1);
    const auto value = read_at<uint16_t>(info, at + 2);
    if (attribute == parameter || attribute == large_parameter) {
      const size_t ordinal = read_at<uint16_t>(info, at + 8);
      const auto bits = read_at<uint32_t>(info, at + 12);
      sizes.resize(std::max(sizes.size(), ordinal + 1));
      sizes[ordinal] = attribute == parameter ? bits >> 18U : bits & 0xffffU;
    }
    has_parameters |= attribute == size_of_all && value != 0;
    at += read_at<uint8_t>(info, at) == has_payload ? value : 0;
  }
  if ((has_parameters && sizes.empty()) || std::ranges::count(sizes, 0) != 0) {
    return std::nullopt;
  }
  return sizes;
}

/// Reads `.entry k(.param .u64 k_param_0, .param .align 8 .b8 k_param_1[24])`.
std::optional<ParameterSizes> sizes_in_ptx(
    std::string_view ptx,
    const std::string& kernel) {
  std::string_view list = slice(ptx, ptx.find(".entry " + kernel + '('));
  if (list.empty()) {
    return std::nullopt;
  }
  list = list.substr(0, list.find(')'));
  ParameterSizes sizes;
  while (!(list = slice(list, list.find(".param"))).empty()) {
    const std::string declaration(list.substr(0, list.find(',')));
    list.remove_prefix(declaration.size());
    const auto number_after = [&](size_t at) {
      return std::strtoul(declaration.c_str() + at, nullptr, 10);
    };
    size_t bits = 0;
    for (const char* type : {".b", ".f", ".s", ".u"}) {
      if (const size_t at = declaration.find(type); at != std::string::npos) {
        bits = std::max(bits, number_after(at + 2));
      }
    }
    if (bits == 0) {
      return std::nullopt;
    }
    const size_t array = declaration.find('[');
    sizes.push_back(
        bits / 8 * (array != std::string::npos ? number_after(array + 1) : 1));
  }
  return sizes;
}

} // namespace

std::string_view whole_image(const void* start) {
  const auto* bytes = static_cast<const char*>(start);
  const auto magic = read_at<uint32_t>(start);
  if (magic == wrapper_magic) {
    return whole_image(read_at<FatbinWrapper>(start).fatbin);
  }
  if (magic == fatbin_magic) {
    const auto header = read_at<FatbinHeader>(start);
    return {bytes, header.header_size + header.size};
  }
  if (std::string_view(bytes, elf_magic.size()) == elf_magic) {
    // A cubin ends with its two tables.
    const auto elf = read_at<Elf64_Ehdr>(start);
    return {
        bytes,
        std::max(
            elf.e_shoff + size_t{elf.e_shnum} * elf.e_shentsize,
            elf.e_phoff + size_t{elf.e_phnum} * elf.e_phentsize)};
  }
  return bytes;
}

std::vector<std::string> unpack_image(std::string_view image) {
  if (read_at<uint32_t>(image, 0) != fatbin_magic) {
    return {std::string(image)};
  }
  std::vector<std::string> codes;
  for (const auto& [entry, payload] : fatbin_entries(image)) {
    codes.push_back(decompress(entry, payload));
  }
  return codes;
}

int nearest_architecture(std::string_view image, int wanted) {
  int nearest = 0;
  for (const auto& [entry, payload] : fatbin_entries(image)) {
    const int each = entry.architecture;
    const bool is_nearer =
        nearest > wanted ? each < nearest : each > nearest && each <= wanted;
    nearest = nearest == 0 || is_nearer ? each : nearest;
  }
  return nearest != 0 ? nearest : wanted;
}

std::optional<ParameterSizes> parameter_sizes(
    std::string_view code,
    const std::string& kernel) {
  if (!code.starts_with(elf_magic)) {
    return sizes_in_ptx(code, kernel);
  }
  const auto info = elf_section(code, ".nv.info." + kernel);
  return info ? sizes_in_cubin(*info) : std::nullopt;
}

} // namespace samedev::simulator
