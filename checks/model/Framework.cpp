#include "checks/model/Framework.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::model {

bool Framework::hasHeader(llvm::StringRef Header) const {
  return llvm::any_of(Headers, [&](llvm::StringRef Start) {
    return Header.starts_with(Start);
  });
}

llvm::ArrayRef<const Framework *> allFrameworks() {
  static const Framework *const All[] = {
#define FRAMEWORK(Name) &Name##Framework(),
#include "checks/model/Frameworks.def"
  };
  return All;
}

bool opensRegistration(llvm::StringRef Code) {
  return llvm::any_of(allFrameworks(), [&](const Framework *Each) {
    return llvm::any_of(Each->Openers, [&](llvm::StringRef Name) {
      return Code.contains(Name);
    });
  });
}

} // namespace samedev::model
