// The file that `samedev extract` writes and `samedev link` reads. It is a
// build product, like an object file: only the build that wrote it reads it.

#ifndef SAMEDEV_TOOL_STAGES_BUNDLE_H
#define SAMEDEV_TOOL_STAGES_BUNDLE_H

#include "tool/parse/Parse.h"
#include "tool/stages/Shard.h"

namespace samedev {

/// Paths below the working folder are stored relative to it. A file that has
/// these bytes already is left alone, so that a build system can stop there.
llvm::Error writeBundle(llvm::StringRef Path, const ParsedProject &Parsed,
                        llvm::ArrayRef<std::string> Roots,
                        llvm::ArrayRef<Unit> All, Shard Part);

/// The facts in all the files, sorted by source, with no `Bases`. Fails if a
/// shard is missing, or a source on disk is not the one that was extracted.
llvm::Expected<ParsedProject> readBundles(llvm::ArrayRef<std::string> Paths);

/// Those that the digests from `readBundles` go with.
facts::Anchors bundleAnchors();

} // namespace samedev

#endif // SAMEDEV_TOOL_STAGES_BUNDLE_H
