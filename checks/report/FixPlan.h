// What would fix a finding, in terms of tensors and statements. The rules know
// that it is right, and `tool/fix` turns it into edits of the text.

#ifndef SAMEDEV_CHECKS_REPORT_FIXPLAN_H
#define SAMEDEV_CHECKS_REPORT_FIXPLAN_H

#include "checks/parsed/ParsedFile.h"
#include "checks/report/Position.h"
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace samedev::plan {

enum class Layer : uint8_t { Optional, List };

/// An expression that holds `at::Tensor`s.
struct TensorName {
  std::string Text;
  /// What lies around the tensors, outermost first.
  std::vector<Layer> Layers;
  /// The number of the parameter, from 1.
  uint32_t Parameter = 0;
  /// Whether `*` and range-based loops reach the tensors.
  bool CanWalk = true;
  /// Whether all its lists have `empty()` and `[]`.
  bool CanIndex = true;
  bool MayBeUndefined = false;
  /// Whether the op takes an empty tensor for none.
  bool MayBePlaceholder = false;
  /// Whether the op requires it to be on the CPU.
  bool IsOnHost = false;

  /// Whether it is one tensor, which always has a device that matters.
  bool isPlain() const {
    return Layers.empty() && !MayBeUndefined && !MayBePlaceholder;
  }
};

/// A function's body: see `BodySyntax`.
struct Body {
  Position Brace;
  std::vector<Position> Starts;
  std::vector<std::string> Locals;
};

struct AddCheck {
  Body In;
  std::vector<TensorName> Tensors;
  /// Whether nothing will do but the pack check, before all else.
  bool MustBePack = false;
  /// Whether that is to be `SAMEDEV_GUARD`.
  bool Guards = false;
};

struct ExtendCheck {
  enum TakesType : uint8_t { Nothing, Names, TensorArgs };

  Body In;
  std::vector<TensorName> Tensors;
  /// Those that the check has tied together.
  std::vector<TensorName> Group;
  /// What can be added to the check, at `End`.
  TakesType Takes = Nothing;
  Position End;
  /// The start of a statement that could be copied for another tensor, if it
  /// reaches as far as the comparison.
  Position Statement;
  Position Comparison;
};

struct RequireGpu {
  Body In;
  TensorName Tensor;
};

struct AddGuard {
  Body In;
  TensorName Tensor;
  /// Whether the op has yet to rule out the CPU.
  bool RequiresGpu = false;
};

struct MoveGuard {
  /// The first and last tokens of the declaration.
  Position First;
  Position Last;
  /// The statement that it must precede.
  Position Before;

  bool operator==(const MoveGuard &) const = default;
};

/// See `CallSyntax`.
struct RewriteCall {
  CallSyntax::FormType Form = CallSyntax::Fixed;
  Position Token;
  uint32_t Written = 0;
  uint32_t Stream = 0;

  bool operator==(const RewriteCall &) const = default;
};

/// In Python, puts the statements with these calls under a guard.
struct EnterDevice {
  std::vector<Position> Calls;
  std::string Tensor;
};

struct FixPlan {
  std::variant<AddCheck, ExtendCheck, RequireGpu, AddGuard, MoveGuard,
               RewriteCall, EnterDevice>
      Action;
  bool IsSafe = false;
  /// Whether the project uses samedev's pack check.
  bool HasRuntime = false;
};

/// One fix for a finding that two ops share, if there is one.
std::optional<FixPlan> unite(std::optional<FixPlan> First,
                             const std::optional<FixPlan> &Second);

} // namespace samedev::plan

#endif // SAMEDEV_CHECKS_REPORT_FIXPLAN_H
