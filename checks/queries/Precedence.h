// One cause gets one finding. Where two rules would blame the same cause, the
// table in Precedence.cpp says which of them yields.

#ifndef SAMEDEV_CHECKS_QUERIES_PRECEDENCE_H
#define SAMEDEV_CHECKS_QUERIES_PRECEDENCE_H

#include "checks/queries/OpQueries.h"
#include "checks/report/Rules.h"

namespace samedev {

/// What a rule is about to blame. Each comment says what `Suspect` holds.
enum class Subject : uint8_t {
  Op, ///< Any of its work.
  Work,
  Tensors,       ///< Work, for how the devices of its tensors relate.
  Streams,       ///< Work, for its streams and handles.
  Setup,         ///< The event that sets something up.
  Device,        ///< Work, and a device's index that is no choice.
  Property,      ///< Work, and a device's property that it uses.
  EarlyProperty, ///< The same, where that was read before the guard.
  Buffer,        ///< Work, and one of its buffers.
};

struct Suspect {
  const analysis::Event &At;
  analysis::Term Value = nullptr;
  const analysis::Buffer *Memory = nullptr;
};

/// Whether the rule leaves the suspect to another.
bool yields(OpQueries &C, RuleId Rule, Subject About, const Suspect &S);

} // namespace samedev

#endif // SAMEDEV_CHECKS_QUERIES_PRECEDENCE_H
