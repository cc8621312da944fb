// Renders, for a terminal, the Markdown that the rules' pages use: headings,
// paragraphs, lists, tables, fenced code, code spans and links.

#ifndef SAMEDEV_TOOL_REPORT_MARKDOWN_H
#define SAMEDEV_TOOL_REPORT_MARKDOWN_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

namespace samedev {

/// Text is wrapped at `Width`, but code is not. It is coloured if the stream
/// has colours enabled.
void printMarkdown(llvm::StringRef Page, size_t Width, llvm::raw_ostream &OS);

} // namespace samedev

#endif // SAMEDEV_TOOL_REPORT_MARKDOWN_H
