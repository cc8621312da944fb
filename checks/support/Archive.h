// Turns plain data into compact bytes and back. The format is private to one
// build of samedev, so whatever stores the bytes also names the build.

#ifndef SAMEDEV_CHECKS_SUPPORT_ARCHIVE_H
#define SAMEDEV_CHECKS_SUPPORT_ARCHIVE_H

#include "checks/support/Digest.h"
#include "checks/support/PathPrefixMap.h"
#include "llvm/Support/MathExtras.h"
#include <concepts>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

// NOLINTBEGIN(misc-use-internal-linkage): headers use it too.
/// Lets archives hold a struct. It goes in the struct's namespace, and fails to
/// compile unless it has one name for each field.
#define SAMEDEV_FIELDS(Struct, ...)                                            \
  template <typename Archive, typename Self>                                   \
    requires std::same_as<std::remove_const_t<Self>, Struct>                   \
  void fields(Archive &TheArchive, Self &TheStruct) {                          \
    auto &[__VA_ARGS__] = TheStruct;                                           \
    TheArchive(__VA_ARGS__);                                                   \
  }
// NOLINTEND(misc-use-internal-linkage)

namespace samedev {

/// Bytes in which no path is looked for.
struct Blob {
  std::string Bytes;
};

template <typename T>
concept Scalar = std::is_integral_v<T> || std::is_enum_v<T>;

SAMEDEV_FIELDS(Digest, Low, High)

class ArchiveWriter {
public:
  explicit ArchiveWriter(const PathPrefixMap &Prefixes) : Prefixes(Prefixes) {}

  template <typename... Ts> void operator()(const Ts &...Values) {
    (put(Values), ...);
  }

  std::string Bytes;

private:
  template <Scalar T> void put(T Value) {
    putNumber(static_cast<uint64_t>(Value));
  }
  void put(const std::string &Text);
  void put(const Blob &Raw) { putBytes(Raw.Bytes); }
  template <typename T> void put(const std::vector<T> &List) {
    putNumber(List.size());
    for (const T &Each : List)
      put(Each);
  }
  template <typename T> void put(const std::optional<T> &Maybe) {
    put(Maybe.has_value());
    if (Maybe)
      put(*Maybe);
  }
  template <typename... Ts> void put(const std::variant<Ts...> &OneOf) {
    put(OneOf.index());
    std::visit([&](const auto &Value) { put(Value); }, OneOf);
  }
  template <typename T>
    requires std::is_class_v<T>
  void put(const T &Struct) {
    fields(*this, Struct);
  }

  void putNumber(uint64_t Value);
  void putBytes(llvm::StringRef Raw);

  const PathPrefixMap &Prefixes;
};

/// Bytes that end early or hold an impossible length set `isDamaged`. Other
/// damage goes unseen, so stored bytes need a checksum.
class ArchiveReader {
public:
  ArchiveReader(llvm::StringRef Bytes, const PathPrefixMap &Prefixes)
      : Rest(Bytes), Prefixes(Prefixes) {}

  template <typename... Ts> void operator()(Ts &...Values) {
    (get(Values), ...);
  }

  /// Once everything has been read.
  bool isDamaged() const { return Failed || !Rest.empty(); }

private:
  template <Scalar T> void get(T &Value) {
    Value = static_cast<T>(getNumber());
  }
  void get(std::string &Text);
  void get(Blob &Raw) { Raw.Bytes = getBytes(); }
  template <typename T> void get(std::vector<T> &List) {
    List.resize(getLength());
    for (T &Each : List)
      get(Each);
  }
  template <typename T> void get(std::optional<T> &Maybe) {
    Maybe.reset();
    if (getNumber() != 0) {
      Maybe = T();
      get(*Maybe);
    }
  }
  template <typename... Ts> void get(std::variant<Ts...> &OneOf) {
    uint64_t Index = getNumber();
    if (Index >= sizeof...(Ts))
      fail();
    ((Index-- == 0 ? get(OneOf.template emplace<Ts>()) : void()), ...);
  }
  template <typename T>
    requires std::is_class_v<T>
  void get(T &Struct) {
    fields(*this, Struct);
  }

  uint64_t getNumber() {
    // Most numbers take one byte.
    if (Rest.empty() || static_cast<signed char>(Rest.front()) < 0)
      return getLongNumber();
    const uint64_t Value = Rest.bytes_begin()[0];
    Rest = Rest.substr(1);
    return Value;
  }
  uint64_t getLongNumber();
  size_t getLength();
  llvm::StringRef getBytes();
  uint64_t fail();

  llvm::StringRef Rest;
  const PathPrefixMap &Prefixes;
  bool Failed = false;
};

template <typename... Ts>
std::string encode(const PathPrefixMap &Prefixes, const Ts &...Values) {
  ArchiveWriter Out(Prefixes);
  Out(Values...);
  return std::move(Out.Bytes);
}

template <typename T>
std::optional<T> decode(const PathPrefixMap &Prefixes, llvm::StringRef Bytes) {
  T Value{};
  ArchiveReader In(Bytes, Prefixes);
  In(Value);
  return In.isDamaged() ? std::nullopt : std::optional(std::move(Value));
}

template <typename... Ts>
Digest digestOfAll(const PathPrefixMap &Prefixes, const Ts &...Values) {
  return digestOf(encode(Prefixes, Values...));
}

/// The bytes that follow `Payload` in a file, and vouch for it.
std::string checksumOf(llvm::StringRef Payload, Digest Name = {});

/// Yields the payload, unless the file is cut short, altered, or another's.
std::optional<llvm::StringRef> withoutChecksum(llvm::StringRef File,
                                               Digest Name = {});

} // namespace samedev

#endif // SAMEDEV_CHECKS_SUPPORT_ARCHIVE_H
