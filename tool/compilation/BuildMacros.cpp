#include "tool/compilation/BuildMacros.h"
#include "checks/model/Backends.h"
#include "llvm/Support/Regex.h"
#include <set>

using namespace llvm;

namespace samedev {

std::vector<std::string> findCudaSwitches(ArrayRef<const SourceScan *> Files) {
  std::set<std::string> Switches;
  for (const SourceScan *File : Files) {
    for (const std::string &Name : File->Tested)
      if (isCudaSwitch(Name))
        Switches.insert(Name);
    // The stable ABI declares its streams and guards only under this switch.
    for (const IncludeLine &Line : File->Includes)
      if (StringRef(Line.Name).starts_with("torch/csrc/stable/") ||
          StringRef(Line.Name).starts_with("torch/csrc/inductor/aoti_torch/"))
        Switches.insert("USE_CUDA");
  }
  // A macro that the sources work out for themselves is not the build's.
  for (const SourceScan *File : Files)
    for (const std::string &Name : File->Defined)
      Switches.erase(Name);
  return {Switches.begin(), Switches.end()};
}

std::vector<std::string> nvccMacros(StringRef BuildScript) {
  std::vector<std::string> Flags;
  for (const std::string Name :
       {"__CUDA_NO_HALF_OPERATORS__", "__CUDA_NO_HALF_CONVERSIONS__",
        "__CUDA_NO_BFLOAT16_CONVERSIONS__", "__CUDA_NO_HALF2_OPERATORS__"})
    if (!BuildScript.contains("-U" + Name))
      Flags.push_back("-D" + Name);
  return Flags;
}

std::vector<std::string> scriptMacros(StringRef BuildScript) {
  const Regex Flag(R"(["'](-D([A-Za-z][A-Za-z0-9_]*)(=[A-Za-z0-9_.]+)?)["'])");
  std::vector<std::string> Flags;
  SmallVector<StringRef> Groups;
  while (Flag.match(BuildScript, &Groups)) {
    if (!isOtherBackendPath(Groups[2].lower()))
      Flags.push_back(Groups[1].str());
    BuildScript = BuildScript.substr(Groups[0].end() - BuildScript.begin());
  }
  return Flags;
}

} // namespace samedev
