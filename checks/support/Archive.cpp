#include "checks/support/Archive.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"
#include <array>

namespace samedev {

void ArchiveWriter::putNumber(uint64_t Value) {
  std::array<uint8_t, 10> Digits;
  const unsigned Count = llvm::encodeULEB128(Value, Digits.data());
  Bytes += llvm::toStringRef(llvm::ArrayRef(Digits.data(), Count));
}

void ArchiveWriter::putBytes(llvm::StringRef Raw) {
  putNumber(Raw.size());
  Bytes += Raw;
}

// A string is pieces of text, each followed by a prefix's number plus one, and
// the last by zero.
void ArchiveWriter::put(const std::string &Text) {
  llvm::StringRef Rest = Text;
  while (const std::optional<PathPrefixMap::Mention> Found =
             Prefixes.find(Rest)) {
    putBytes(Rest.take_front(Found->Offset));
    putNumber(Found->Prefix + 1);
    Rest =
        Rest.substr(Found->Offset + Prefixes.folders()[Found->Prefix].size());
  }
  putBytes(Rest);
  putNumber(0);
}

void ArchiveReader::get(std::string &Text) {
  Text = getBytes();
  while (const uint64_t Prefix = getNumber()) {
    if (Prefix > Prefixes.folders().size()) {
      fail();
      return;
    }
    Text += Prefixes.folders()[Prefix - 1];
    Text += getBytes();
  }
}

uint64_t ArchiveReader::fail() {
  Failed = true;
  Rest = "";
  return 0;
}

uint64_t ArchiveReader::getLongNumber() {
  unsigned Count = 0;
  const char *Fault = nullptr;
  const uint64_t Value =
      llvm::decodeULEB128(Rest.bytes_begin(), &Count, Rest.bytes_end(), &Fault);
  Rest = Rest.substr(Count);
  return Fault ? fail() : Value;
}

size_t ArchiveReader::getLength() {
  // Every element takes at least a byte.
  const uint64_t Length = getNumber();
  return Length > Rest.size() ? fail() : Length;
}

llvm::StringRef ArchiveReader::getBytes() {
  const size_t Length = getLength();
  return std::exchange(Rest, Rest.substr(Length)).take_front(Length);
}

std::string checksumOf(llvm::StringRef Payload, Digest Name) {
  const Digest Sum = digestOf(Payload);
  std::string Bytes(sizeof(Digest), '\0');
  llvm::support::endian::write64le(Bytes.data(), Sum.Low ^ Name.Low);
  llvm::support::endian::write64le(&Bytes[sizeof(Sum.Low)],
                                   Sum.High ^ Name.High);
  return Bytes;
}

std::optional<llvm::StringRef> withoutChecksum(llvm::StringRef File,
                                               Digest Name) {
  if (File.size() < sizeof(Digest))
    return std::nullopt;
  const llvm::StringRef Payload = File.drop_back(sizeof(Digest));
  if (!File.ends_with(checksumOf(Payload, Name)))
    return std::nullopt;
  return Payload;
}

} // namespace samedev
