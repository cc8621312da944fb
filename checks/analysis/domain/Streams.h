// Streams and libraries' handles as terms. The operand of a `Stream` is the
// device that it belongs to, its number the origin at which it was obtained,
// and its name empty or one of these. A null handle is the number 0.

#ifndef SAMEDEV_CHECKS_ANALYSIS_DOMAIN_STREAMS_H
#define SAMEDEV_CHECKS_ANALYSIS_DOMAIN_STREAMS_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace samedev::analysis {

/// PyTorch's object for a device's default stream.
inline constexpr llvm::StringLiteral DefaultStream = "default stream";
/// One that the op made, or took from a pool.
inline constexpr llvm::StringLiteral SideStream = "side stream";
/// A stream's number, which is 0 for the default stream and never a handle.
inline constexpr llvm::StringLiteral StreamNumber = "stream number";
/// A handle that the op made, which has no stream until it is given one.
inline constexpr llvm::StringLiteral OwnHandle = "own handle";
/// The stream that such a handle uses until then.
inline constexpr llvm::StringLiteral UnsetStream = "unset stream";

/// The number that stands for the streams that were current as the op started.
inline constexpr int64_t CallersStream = -2;

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_DOMAIN_STREAMS_H
