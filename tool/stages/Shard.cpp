#include "tool/stages/Shard.h"

using namespace llvm;

namespace samedev {

std::optional<Shard> parseShard(StringRef Text) {
  const auto [Number, Count] = Text.split('/');
  Shard Part;
  if (Number.getAsInteger(10, Part.Number) ||
      Count.getAsInteger(10, Part.Count) || Part.Number == 0 ||
      Part.Number > Part.Count)
    return std::nullopt;
  return Part;
}

std::vector<Unit> unitsOf(ArrayRef<Unit> All, Shard Part) {
  // Runs of sources in one language need the fewest preambles.
  std::vector<Unit> Chosen;
  size_t Position = 0;
  for (const bool IsCuda : {true, false})
    for (const Unit &Source : All)
      if (Source.isCuda() == IsCuda &&
          Position++ * Part.Count / All.size() == Part.Number - 1)
        Chosen.push_back(Source);
  return Chosen;
}

} // namespace samedev
