// Lets archives hold verdicts.

#ifndef SAMEDEV_CHECKS_LINT_FIELDS_H
#define SAMEDEV_CHECKS_LINT_FIELDS_H

#include "checks/lint/Verdict.h"
#include "checks/parsed/Fields.h"

namespace samedev {

SAMEDEV_FIELDS(Position, Path, Line, Column)

namespace plan {
SAMEDEV_FIELDS(TensorName, Text, Layers, Parameter, CanWalk, CanIndex,
               MayBeUndefined, MayBePlaceholder, IsOnHost)
SAMEDEV_FIELDS(Body, Brace, Starts, Locals)
SAMEDEV_FIELDS(AddCheck, In, Tensors, MustBePack, Guards)
SAMEDEV_FIELDS(ExtendCheck, In, Tensors, Group, Takes, End, Statement,
               Comparison)
SAMEDEV_FIELDS(RequireGpu, In, Tensor)
SAMEDEV_FIELDS(AddGuard, In, Tensor, RequiresGpu)
SAMEDEV_FIELDS(MoveGuard, First, Last, Before)
SAMEDEV_FIELDS(RewriteCall, Form, Token, Written, Stream)
SAMEDEV_FIELDS(EnterDevice, Calls, Tensor)
SAMEDEV_FIELDS(FixPlan, Action, IsSafe, HasRuntime)
} // namespace plan

SAMEDEV_FIELDS(Insertion, Where, Text)
SAMEDEV_FIELDS(Note, Where, Message, FixIt, Kind)
SAMEDEV_FIELDS(Example::Tensor, Name, Device)
SAMEDEV_FIELDS(Example::Scalar, Name, Value)
SAMEDEV_FIELDS(Example, Current, Tensors, Scalars, IsOnSideStream, IsPutOff,
               Earlier, Outcome, Where)
SAMEDEV_FIELDS(TensorProof, Name, Kind, Where)
SAMEDEV_FIELDS(FaultCondition::Part, Kind, Form, Number, Operands)
SAMEDEV_FIELDS(FaultCondition, Parts, IsPartial)
SAMEDEV_FIELDS(OpParameter, Name, IsTensor)
SAMEDEV_FIELDS(Op, Id, Name, DispatchKey, Function, Defined, Registered, Status,
               HasDeviceWork, Tensors, Arguments, Modules, IsPython, Parameters,
               KeepsDevices)
SAMEDEV_FIELDS(FailedFile, Path, Reason, Hint)
SAMEDEV_FIELDS(ListWording, One, Several)
SAMEDEV_FIELDS(PendingFinding, Rule, Where, Function, Before, After, Names,
               Word, Notes, Tensors, Plan, Uses, Condition, InnerOp, Level)
SAMEDEV_FIELDS(Verdict, Subject, Findings, Broken, Applied, IsBackward,
               Examples)
SAMEDEV_FIELDS(OpResult, Verdicts, FilesRead, Followed, Doubted, Dump, Launches,
               TakesTensors, Answers, NewAnswers)

SAMEDEV_FIELDS(CacheCounts, Judged, Reused, NewAnswers)
SAMEDEV_FIELDS(LaunchSite, Where, State)
SAMEDEV_FIELDS(OmittedCode, Where, Message, Launches, Macros)
SAMEDEV_FIELDS(LaunchLedger, Sites, Findings, Omitted)
SAMEDEV_FIELDS(ModuleResult, Verdicts, Broken, Launches, HasRuntime, Traces,
               FollowedInC, MayChange, Answers)

} // namespace samedev

#endif // SAMEDEV_CHECKS_LINT_FIELDS_H
