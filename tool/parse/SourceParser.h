// The ways to parse one source. Each runs in a process of its own.

#ifndef SAMEDEV_TOOL_PARSE_SOURCEPARSER_H
#define SAMEDEV_TOOL_PARSE_SOURCEPARSER_H

#include "tool/parse/ParseCache.h"

namespace samedev {

struct Attempt {
  enum KindType : uint8_t {
    Parsed,
    /// The preamble may have changed the source's meaning.
    Doubted,
    /// An edit has made use of a macro that the source's route knows nothing
    /// of, so it needs a new scan.
    Strayed,
  };

  KindType Kind = Parsed;
  /// The doubt, or the further tries that it took.
  std::string Remark;
  Blob Facts = {};
  std::vector<Probe> Own = {};
  /// The encoded probes of library headers, if there is no preamble.
  Blob Library = {};
};
SAMEDEV_FIELDS(Attempt, Kind, Remark, Facts, Own, Library)

class SourceParser {
public:
  SourceParser(const CompilerFactory &Compilers, const PathPrefixMap &Prefixes,
               const model::Declarations &Declared, bool FullParse)
      : Compilers(Compilers), Prefixes(Prefixes), Declared(Declared),
        FullParse(FullParse) {}

  Attempt alone(const Unit &Source) const;
  /// `IsScanned` if the route comes from a scan of the source as it is now.
  Attempt onPreamble(const Unit &Source, const Route &Way,
                     bool IsScanned) const;

private:
  facts::FileFacts extract(const Unit &Source) const;
  bool retryWithSpareMacros(const Unit &Source, facts::FileFacts &Facts) const;
  bool retryWithHalfOperators(const Unit &Source,
                              facts::FileFacts &Facts) const;

  const CompilerFactory &Compilers;
  const PathPrefixMap &Prefixes;
  const model::Declarations &Declared;
  bool FullParse;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_PARSE_SOURCEPARSER_H
