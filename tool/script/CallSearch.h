// Evaluates a script so that it makes each of its calls of some functions, also
// those that only its users would cause.

#ifndef SAMEDEV_TOOL_SCRIPT_CALLSEARCH_H
#define SAMEDEV_TOOL_SCRIPT_CALLSEARCH_H

#include "tool/script/Evaluator.h"
#include "llvm/ADT/StringSet.h"

namespace samedev::script {

/// The calls that spell one of the names, or an alias of one.
std::vector<python::Node> findCalls(const python::SyntaxTree &Script,
                                    llvm::StringSet<> Names);

/// The named function that holds the node, or for a constructor its class.
/// Empty if there is none.
llvm::StringRef enclosingName(python::Node Inner);

/// Runs the script, and then those of its functions that lead to a call of one
/// of `Names`, and that nothing has called or that are handed on. Callers come
/// before their callees, since they know the arguments.
void reachCalls(Evaluator &E, llvm::StringSet<> Names);

} // namespace samedev::script

#endif // SAMEDEV_TOOL_SCRIPT_CALLSEARCH_H
