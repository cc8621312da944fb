// How a file's code is written, as far as fixes need to know. No verdict
// depends on it. Its locations and strings are in the tables of the file's
// facts.

#ifndef SAMEDEV_CHECKS_PARSED_SYNTAX_H
#define SAMEDEV_CHECKS_PARSED_SYNTAX_H

#include "checks/facts/Facts.h"

namespace samedev {

/// What it takes to add a statement to a function that is given objects.
struct BodySyntax {
  /// The opening brace. Nowhere if the body cannot take a statement that
  /// throws.
  facts::Location Brace;
  /// Where each of the leading checks starts, and then what follows them.
  std::vector<facts::Location> Starts;
  /// The statements that compare devices and do nothing else.
  std::vector<facts::Location> DeviceChecks;
  /// The names that the body declares.
  std::vector<facts::StringId> Locals;
  /// The parameters whose type varies, or whose fields may be private.
  std::vector<facts::StringId> Opaque;
};

/// How a call is written. One in a macro or a template can have several forms.
struct CallSyntax {
  enum FormType : uint8_t {
    Fixed,         ///< There is no way to rewrite it.
    Launch,        ///< Chevrons with no stream, or a constant one.
    TakesStream,   ///< The same for a call.
    DefaultStream, ///< PyTorch's function that yields the default stream.
    TypeMember,    ///< `type()`, for a method of its result.
    TypeAsOptions, ///< `type()`, as a tensor's options.
    TypeAsDtype,   ///< `type()`, in a dispatch macro.
  };

  /// Where a finding about the call is.
  facts::Location Reported;
  FormType Form = Fixed;
  /// What closes the arguments of the first two forms, or else the callee's
  /// name. It may be in a macro's definition.
  facts::Location Token;
  /// How many arguments are written, and the index of the stream.
  uint32_t Written = 0;
  uint32_t Stream = 0;

  auto operator<=>(const CallSyntax &) const = default;
};

/// The declaration of a guard.
struct GuardSyntax {
  /// Its first and last tokens.
  facts::Location First;
  facts::Location Last;
  /// The statements before it that it could precede, nearest first.
  std::vector<facts::Location> Passes;

  bool operator==(const GuardSyntax &) const = default;
};

struct FileSyntax {
  /// By the function's id. The last ones may be absent.
  std::vector<BodySyntax> Bodies;
  /// Sorted.
  std::vector<CallSyntax> Calls;
  std::vector<GuardSyntax> Guards;

  /// A blank for a function that has no such record.
  const BodySyntax &bodyOf(facts::FunctionId Id) const;
};

} // namespace samedev

#endif // SAMEDEV_CHECKS_PARSED_SYNTAX_H
