#include "tool/text/Spelling.h"

using namespace llvm;

namespace samedev {

StringRef findNearestName(ArrayRef<StringRef> Known, StringRef Given) {
  StringRef Nearest;
  size_t Limit = (Given.size() / 3) + 2;
  for (const StringRef Name : Known) {
    const size_t Distance = Given.size() > 3 && Name.contains(Given)
                                ? 1
                                : Name.edit_distance_insensitive(Given);
    if (Distance < Limit) {
      Nearest = Name;
      Limit = Distance;
    }
  }
  return Nearest;
}

} // namespace samedev
