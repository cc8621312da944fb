#include "tool/cache/Key.h"
#include "tool/cache/Stamp.h"
#include "clang/Basic/Version.h"
#include "llvm/TargetParser/Host.h"

namespace samedev {

const std::string &toolIdentity() {
  static const std::string Identity =
      llvm::join_items('\n', sourceStamp(), clang::getClangFullVersion(),
                       llvm::sys::getDefaultTargetTriple());
  return Identity;
}

} // namespace samedev
