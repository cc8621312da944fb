#include "tool/toolchain/Libraries.h"
#include "tool/files/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace samedev {

const model::Framework *findLibraryOf(StringRef Header) {
  for (const model::Framework *Each : model::allFrameworks())
    if (Each->Install && Each->hasHeader(Header))
      return Each;
  return nullptr;
}

bool onlySilencesLibrary(StringRef Macro) {
  static constexpr StringRef Starts[] = {"CCCL_IGNORE_", "CUB_IGNORE_",
                                         "THRUST_IGNORE_"};
  return any_of(Starts,
                [&](StringRef Start) { return Macro.starts_with(Start); });
}

std::vector<std::string> findInstalled(const model::Installation &Wanted,
                                       PythonEnvironment &Python, bool MayAsk) {
  const std::string Marker = joinPath(Wanted.Folders.front(), Wanted.Marker);
  std::vector<std::string> Roots;
  Roots.reserve(Wanted.Variables.size() + 2);
  for (const StringRef Variable : Wanted.Variables)
    Roots.push_back(sys::Process::GetEnv(Variable).value_or(""));
  append_values(Roots, Python.findPackage(Wanted.Package, Marker, MayAsk),
                sys::Process::GetEnv("CONDA_PREFIX").value_or(""));

  const auto Root = find_if(Roots, [&](StringRef Candidate) {
    return !Candidate.empty() && hasFile(Candidate, Marker);
  });
  std::vector<std::string> Folders;
  if (Root != Roots.end())
    for (const StringRef Folder : Wanted.Folders)
      Folders.push_back(canonicalPath(joinPath(*Root, Folder)));
  return Folders;
}

} // namespace samedev
