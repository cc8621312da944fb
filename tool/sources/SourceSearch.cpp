#include "tool/sources/SourceSearch.h"
#include "checks/model/Backends.h"
#include "tool/files/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

static constexpr StringLiteral TestFrameworks[] = {
    "benchmark/benchmark.h", "catch2/", "doctest", "gmock/", "gtest/"};

static StringRef describe(FolderKind Kind) {
  switch (Kind) {
  case FolderKind::Own:
    return "";
  case FolderKind::Vendored:
    return "vendored code";
  case FolderKind::Build:
    return "a build folder";
  case FolderKind::Environment:
    return "installed packages";
  case FolderKind::Hidden:
    return "a hidden folder";
  }
  llvm_unreachable("unknown kind of folder");
}

static bool alwaysIncludes(const SourceScan &File,
                           function_ref<bool(StringRef)> Matches) {
  return any_of(File.Includes, [&](const IncludeLine &Line) {
    return !Line.IsConditional && Matches(Line.Name);
  });
}

bool isTestFramework(StringRef Header) {
  return any_of(TestFrameworks,
                [&](StringRef Prefix) { return Header.starts_with(Prefix); });
}

static bool isHeaderFile(StringRef Path) {
  return is_contained({".h", ".hh", ".hpp", ".hxx", ".cuh", ".inl"},
                      sys::path::extension(Path));
}

/// macOS keeps a file's attributes in `._NAME`, and Emacs its lock in `.#NAME`.
static bool isSidecar(StringRef Path) {
  const StringRef Name = sys::path::filename(Path);
  return Name.starts_with("._") || Name.starts_with(".#");
}

/// Empty if the entry is sound, or holds no code to judge by its name.
static StringRef describeObstacle(const TreeEntry &Entry) {
  const bool IsCode = isSourceFile(Entry.Path) || isHeaderFile(Entry.Path);
  switch (Entry.Kind) {
  case EntryKind::File:
  case EntryKind::Folder:
    return "";
  case EntryKind::Special:
    return IsCode ? "it is a pipe, socket or device, not a regular file" : "";
  case EntryKind::DanglingLink:
    return IsCode || is_contained({"csrc", "include", "kernels", "src"},
                                  sys::path::filename(Entry.Path))
               ? "it is a symbolic link to nothing"
               : "";
  case EntryKind::Loop:
    return "it is a loop of symbolic links";
  case EntryKind::Unreadable:
    return "permission to read it is denied";
  }
  llvm_unreachable("unknown kind of entry");
}

std::string describeExclusion(StringRef Glob) {
  return "excluded by the glob '" + Glob.str() + "'";
}

bool isSourceFile(StringRef Path) {
  return is_contained({".cu", ".cpp", ".cc", ".cxx", ".hip"},
                      sys::path::extension(Path));
}

bool isHipSource(StringRef Path, const SourceScan &File) {
  return Path.ends_with(".hip") || alwaysIncludes(File, isHipHeader);
}

/// Registered ops outweigh a word in the path that has other meanings too.
static bool isForOtherBackend(StringRef RelativePath, bool TakesHip,
                              function_ref<const SourceScan &()> Read) {
  if (!isOtherBackendPath(RelativePath, TakesHip))
    return false;
  if (isSurelyOtherBackendPath(RelativePath, TakesHip))
    return true;
  const SourceScan &File = Read();
  return File.RegistersAt == 0 || File.NamesOtherDevice ||
         any_of(File.Includes, [](const IncludeLine &Line) {
           return isOtherBackendHeader(Line.Name);
         });
}

bool registersCudaOps(StringRef RelativePath, const SourceScan &File) {
  // Many libraries bind themselves to Python, with no tensor in sight.
  return File.RegistersAt != 0 && File.NamesFramework &&
         reasonToOmit(File, /*TakesHip=*/false) != OtherBackend &&
         !isForOtherBackend(RelativePath, /*TakesHip=*/false,
                            [&]() -> const SourceScan & { return File; });
}

Omission omitOnGuess(StringRef Path, StringRef Reason, const SourceScan &File) {
  return {Path.str(), Reason.str(), File.RegistersAt, File.Launches};
}

StringRef reasonToOmit(const SourceScan &File, bool TakesHip) {
  if (alwaysIncludes(File, [&](StringRef Header) {
        return isOtherBackendHeader(Header) &&
               !(TakesHip && isHipHeader(Header));
      }))
    return OtherBackend;
  if (File.IsTextTemplate)
    return "a template for generated code";
  if (File.RegistersAt == 0 &&
      (File.DefinesMain || alwaysIncludes(File, isTestFramework)))
    return NoOps;
  return "";
}

SourceSearch findSources(StringRef Folder, const Exclusions &Excludes,
                         bool TakesHip, Tree &Files, SourceScanCache &Scans) {
  SourceSearch Search;
  const auto Keep = [&](StringRef Path, StringRef Reason) {
    if (!Reason.empty())
      Search.Omissions.push_back({Path.str(), Reason.str()});
    return Reason.empty();
  };
  const auto Enter = [&](StringRef Inner) {
    const StringRef Reason = describe(Files.classify(Inner));
    if (Keep(Inner, Reason))
      return true;
    for (const TreeEntry &File : Files.findRegistering(Inner))
      if (Excludes.findMatch(File.Path, Folder).empty() &&
          !isSurelyOtherBackendPath(Inner.drop_front(Folder.size()), TakesHip))
        Search.Omissions.push_back(
            omitOnGuess(File.RealPath, Reason, Scans.get(File.RealPath)));
    return false;
  };
  Files.walk(Folder, Enter, [&](const TreeEntry &Entry) {
    const StringRef Path = Entry.Path;
    const StringRef Obstacle = describeObstacle(Entry);
    if ((Obstacle.empty() && !isSourceFile(Path)) || isSidecar(Path))
      return;
    const auto Read = [&]() -> const SourceScan & {
      return Scans.get(Entry.RealPath);
    };
    if (isForOtherBackend(Path.drop_front(Folder.size()), TakesHip, Read))
      Keep(Path, OtherBackend);
    else if (const StringRef Glob = Excludes.findMatch(Path, Folder);
             !Glob.empty())
      Keep(Path, describeExclusion(Glob));
    else if (!Obstacle.empty())
      Search.Warnings.push_back("skipped '" + displayPath(Path) +
                                "': " + Obstacle.str());
    else if (const StringRef Reason = reasonToOmit(Read(), TakesHip);
             Reason.empty())
      Search.Sources.push_back(Entry);
    else if (Reason == OtherBackend)
      Keep(Path, Reason);
    else
      Search.Omissions.push_back(omitOnGuess(Entry.RealPath, Reason, Read()));
  });
  return Search;
}

} // namespace samedev
