// The outcome of a run: every op with its verdict, and the findings.

#ifndef SAMEDEV_CHECKS_REPORT_REPORT_H
#define SAMEDEV_CHECKS_REPORT_REPORT_H

#include "checks/parsed/ParsedFile.h"
#include "checks/report/Example.h"
#include "checks/report/FaultCondition.h"
#include "checks/report/FixPlan.h"
#include "checks/report/Position.h"
#include "checks/report/Severity.h"
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace samedev {

/// Text on one line, suggested for insertion.
struct Insertion {
  Position Where;
  std::string Text;
};

/// Replaces the text from `From` up to `To`, which lie in one file.
struct Edit {
  Position From;
  Position To;
  /// With the file's own line endings.
  std::string Text;
};

/// All that fixes one finding. Its edits do not overlap.
struct Fix {
  /// An imperative, such as "pass the current stream".
  std::string Title;
  /// Whether every call that worked goes on working.
  bool IsSafe = false;
  std::vector<Edit> Edits;
  /// The same edits to show, the code first, if all of them only insert.
  std::vector<Insertion> Suggestions = {};
  /// The folder that needs `samedev vendor` for the edits to compile, if any.
  std::string VendorsIn = {};
};

struct Note {
  enum KindType : uint8_t {
    Remark,
    /// The device work, then each call on the way there, innermost first.
    Step,
    /// The same for the calls in Python that lead to an op of C++.
    Wrapper,
    /// Where an op is registered, defined or set up.
    Entry,
    /// An example's sentence.
    Outcome,
  };

  Position Where;
  std::string Message;
  std::optional<Insertion> FixIt;
  KindType Kind = Remark;
};

/// Whether a user of the package's Python can cause a fault. Later is worse.
enum class Reach : uint8_t { RuledOut, Unknown, Reachable };

struct AffectedOp {
  /// An index into `Report::Ops`.
  size_t Op = 0;
  /// The entry function's parameters that the finding is about.
  std::vector<std::string> Tensors;
  /// For an op of C++, the fault happens if any of these holds.
  std::vector<FaultCondition> Conditions = {};
  Reach Reached = Reach::Unknown;
  /// None if no call goes wrong, or if the solver gives up on finding one.
  std::optional<Example> Call = {};
};

struct Finding {
  /// The rule's name, without the `samedev-` prefix.
  std::string Rule;
  Position Where;
  std::string Function;
  std::string Message;
  /// Holds no line number and no folder, so it survives moved code.
  std::string Fingerprint;
  /// The first of its fix's suggestions.
  std::optional<Insertion> FixIt;
  std::vector<Note> Notes;
  std::vector<AffectedOp> Ops;
  /// The tensors that the message lists, as `Function` names them.
  std::vector<std::string> Names = {};
  /// The rest of the message, without the ops.
  std::string Detail = {};
  /// For a finding in the body of a macro, the uses that have the fault.
  std::vector<Position> Uses = {};
  std::optional<samedev::Fix> Fix = {};
  /// What `planFixes` makes `Fix` of.
  std::optional<plan::FixPlan> Plan = {};
  Severity Level = Severity::Error;
  /// The position in `Ops` of the one that the notes follow.
  size_t Shown = 0;
};

/// A finding that the project has chosen to live with.
struct SilencedFinding {
  enum CauseType : uint8_t { Comment, Settings, Baseline };

  Finding Fault;
  CauseType By = Comment;
};

enum class OpStatus : uint8_t { Verified, Violated, Unverified };

/// What is known of one tensor argument.
struct TensorProof {
  enum KindType : uint8_t {
    Checked,    ///< Proven to share a device, by the check at `Where`.
    Declared,   ///< Declared a host or any-device tensor at `Where`.
    Alone,      ///< It meets no other tensor in device work.
    NoWork,     ///< It reaches no device work.
    Unproven,   ///< It meets others in device work without proof.
    Unverified, ///< Part of the op could not be seen.
  };

  /// The parameter's name, followed by the field's for a struct.
  std::string Name;
  KindType Kind = NoWork;
  std::optional<Position> Where;
};

/// As a caller in Python sees it.
struct OpParameter {
  std::string Name;
  bool IsTensor = false;
};

struct Op {
  /// Unique within a report, and the same in every run on the same code.
  std::string Id;
  std::string Name;
  /// The dispatch key that it is registered for, if any.
  std::string DispatchKey;
  std::string Function;
  Position Defined;
  Position Registered;
  OpStatus Status = OpStatus::Verified;
  bool HasDeviceWork = false;
  std::vector<TensorProof> Tensors;
  /// The names of its tensor arguments, whether or not they are explained.
  std::vector<std::string> Arguments;
  /// The modules that offer it, as far as they are known.
  std::vector<std::string> Modules = {};
  bool IsPython = false;
  std::vector<OpParameter> Parameters = {};
  /// Whether each tensor that it returns is on the device of one that it gets.
  bool KeepsDevices = false;
};

struct FailedFile {
  std::string Path;
  facts::Failure Reason;
  /// What the user might do about it, if anything is known.
  std::string Hint = {};
};

/// How many places in the sources launch a kernel or call a GPU library.
struct LaunchCounts {
  /// An op's run reached them, or proved that it cannot.
  size_t Judged = 0;
  /// Nothing can call them.
  size_t Dead = 0;
  size_t Unjudged = 0;
};

/// Everything in it is sorted, and independent of the number of jobs.
struct Report {
  std::vector<Op> Ops;
  std::vector<Finding> Findings;
  /// Files that failed as a whole, or in a function that an op depends on.
  std::vector<FailedFile> Failed;
  size_t AnalysedFiles = 0;
  std::vector<SilencedFinding> Silenced;
  /// The files whose facts were to come from the cache, and are not there.
  size_t AbsentFiles = 0;
  LaunchCounts Launches;
  /// The text for `--dump-trace`, if it was asked for.
  std::string Traces;
  /// The files whose flags no build describes in full.
  size_t GuessedFiles = 0;
};

} // namespace samedev

#endif // SAMEDEV_CHECKS_REPORT_REPORT_H
