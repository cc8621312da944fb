#include "tool/stages/Bundle.h"
#include "tool/cache/Stamp.h"
#include "tool/files/AtomicFile.h"
#include "tool/files/Paths.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace samedev {

static constexpr StringLiteral Magic = "samedev facts\n";

SAMEDEV_FIELDS(Shard, Number, Count)
SAMEDEV_FIELDS(Bundle, Folder, Roots, Part, AllSources, Rules, Inputs, Files,
               Triage)

PathPrefixMap Bundle::prefixesAt(StringRef Base) const {
  std::vector<std::string> Folders = {Base.str()};
  for (const std::string &Root : Roots)
    Folders.push_back(joinPath(Base, Root));
  return PathPrefixMap(std::move(Folders));
}

Error writeBundle(StringRef Path, const Bundle &Contents) {
  const auto Refuse = [&](const Twine &Cause) {
    return createStringError("cannot write '" + Path + "': " + Cause);
  };
  std::string Bytes = (Magic + sourceStamp()).str() + encode({}, Contents);
  Bytes += checksumOf(Bytes);
  if (sys::fs::is_regular_file(Path))
    if (const auto Old = MemoryBuffer::getFile(Path)) {
      const StringRef Held = (*Old)->getBuffer();
      if (Held == Bytes)
        return Error::success();
      if (!Magic.starts_with(Held.take_front(Magic.size())))
        return Refuse("it holds something other than facts");
    }
  if (Error Failure = writeAtomically(Path, {Bytes}))
    return Refuse(toString(std::move(Failure)));
  return Error::success();
}

Expected<Bundle> readBundle(StringRef Path) {
  const auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createStringError("cannot read '" + Path +
                             "': " + File.getError().message());
  if (!(*File)->getBuffer().starts_with(Magic))
    return createStringError("'" + Path +
                             "' is not a file that 'samedev extract' wrote");
  const auto Unusable = [&](StringRef Why) {
    return createStringError("'" + Path + "' " + Why + "\nextract it again");
  };
  std::optional<StringRef> Bytes = withoutChecksum((*File)->getBuffer());
  if (Bytes && !Bytes->consume_front((Magic + sourceStamp()).str()))
    return Unusable("comes from another version of samedev");
  std::optional<Bundle> Result =
      Bytes ? decode<Bundle>({}, *Bytes) : std::nullopt;
  if (!Result)
    return Unusable("is cut short or damaged");
  return std::move(*Result);
}

} // namespace samedev
