// The ways to parse one source. Each runs in a process of its own.

#ifndef SAMEDEV_TOOL_PARSE_SOURCEPARSER_H
#define SAMEDEV_TOOL_PARSE_SOURCEPARSER_H

#include "tool/parse/ParseCache.h"

namespace samedev {

struct ParseResult {
  enum KindType : uint8_t {
    Parsed,
    /// The preamble may have changed the source's meaning.
    Rejected,
    /// An edit has made use of a name that the source's assignment knows
    /// nothing of, so it needs a new scan.
    Stale,
  };

  KindType Kind = Parsed;
  /// Why it is stale or rejected, or the further tries that it took.
  std::string Remark;
  Blob Facts = {};
  std::vector<FileDependency> OwnFiles = {};
  /// The encoded dependencies of library headers, if there is no preamble.
  Blob LibraryFiles = {};
};
SAMEDEV_FIELDS(ParseResult, Kind, Remark, Facts, OwnFiles, LibraryFiles)

class SourceParser {
public:
  SourceParser(const CompilerFactory &Compilers, const PathPrefixMap &Prefixes,
               const model::Declarations &Decls, bool FullParse)
      : Compilers(Compilers), Prefixes(Prefixes), Decls(Decls),
        FullParse(FullParse) {}

  ParseResult alone(const Unit &Source) const;
  /// `IsScanned` if the assignment comes from a scan of the source as it is
  /// now.
  ParseResult onPreamble(const Unit &Source,
                         const PreambleAssignment &Assignment,
                         bool IsScanned) const;

private:
  ParsedFile extract(const Unit &Source) const;
  bool retryWithSpareMacros(const Unit &Source, ParsedFile &Facts) const;
  bool retryWithHalfOperators(const Unit &Source, ParsedFile &Facts) const;

  const CompilerFactory &Compilers;
  const PathPrefixMap &Prefixes;
  const model::Declarations &Decls;
  bool FullParse;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_PARSE_SOURCEPARSER_H
