// The parts of a finding that several rules word alike.

#ifndef SAMEDEV_CHECKS_QUERIES_WORDING_H
#define SAMEDEV_CHECKS_QUERIES_WORDING_H

#include "checks/queries/LocalNames.h"
#include "checks/report/Report.h"

namespace samedev {

/// Notes for an event and the calls that lead to it, innermost first.
std::vector<Note> notesFor(const analysis::Event &E, std::string Message);

/// Those for the calls alone.
std::vector<Note> callsLeadingTo(const analysis::Event &E);

/// a, b and c.
std::string proseList(llvm::ArrayRef<std::string> Items);

/// 'a', 'b' and 'c'.
std::string quotedList(llvm::ArrayRef<std::string> Names);

} // namespace samedev

#endif // SAMEDEV_CHECKS_QUERIES_WORDING_H
