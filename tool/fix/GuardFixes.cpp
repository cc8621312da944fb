// Adds guards, and moves them.

#include "tool/fix/Fixes.h"
#include "tool/fix/Statements.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace samedev::fix {

/// c10's generic guards take any device, in builds for CUDA, for ROCm and for
/// the CPU alone, so they reject no call and break no build.
Title write(FixBuilder &Out, const plan::AddGuard &Guard) {
  const plan::TensorName &Tensor = Guard.Tensor;
  const std::optional<Gap> Top = Out.topOf(Guard.In, /*AfterChecks=*/true);
  StatementWriter Writer(Out, Guard.In);
  if (!Top || (Guard.RequiresGpu && !Writer.requireGpu(Tensor)))
    return std::nullopt;
  const std::string Name = Out.unusedName(Guard.In, "device_guard");
  if (Tensor.isPlain()) {
    if (!Out.include("c10/core/DeviceGuard.h",
                     {"ATen/DeviceGuard.h", "c10/cuda/CUDAGuard.h"},
                     *Top->After))
      return std::nullopt;
    Writer.call("const c10::DeviceGuard " + Name, {Tensor.Text + ".device()"});
  } else {
    if (!Out.include("ATen/DeviceGuard.h", {}, *Top->After))
      return std::nullopt;
    Writer.call("const c10::OptionalDeviceGuard " + Name,
                {"at::device_of(" + Tensor.Text + ")"});
  }
  Out.insertLines(*Top, Writer.Code);
  return "add a guard on the device of '" + Tensor.Text + "'";
}

/// The start of the token's line, or of the comments right above it.
static size_t startWithComments(const LexedFile &File, const Token &T) {
  size_t Start = File.startOfLine(T.Offset);
  for (const Token &Comment : reverse(File.comments())) {
    if (Comment.Offset > T.Offset)
      continue;
    if (Comment.Offset < (&T)[-1].end() || !File.startsLine(Comment) ||
        File.lineOf(Comment.end()) + 1 != File.lineOf(Start))
      break;
    Start = File.startOfLine(Comment.Offset);
  }
  return Start;
}

Title write(FixBuilder &Out, const plan::MoveGuard &Move) {
  const LexedFile &File = Out.File;
  const Token *First = File.at(Move.First);
  const Token *Last = File.at(Move.Last);
  const Token *Before = File.at(Move.Before);
  // A macro may end in an expression, whose semicolon is no part of it.
  if (Last && Last->Text == ")")
    ++Last;
  if (!First || !Last || !Before || Before >= First || Last < First ||
      Last->Text != ";" ||
      any_of(
          ArrayRef(Before, Last),
          [](const Token &T) { return T.IsInDirective; }))
    return std::nullopt;

  const SourceText &Source = File.Source;
  const size_t End = File.endWithComments(*Last);
  const uint32_t NextLine = File.lineOf(End) + 1;
  const bool HasOwnLines =
      File.startsLine(*First) && File.lineOf(Last[1].Offset) >= NextLine;
  size_t From = First->Offset;
  size_t To = Last->end();
  if (HasOwnLines && File.startsLine(*Before)) {
    From = startWithComments(File, *First);
    To = Source.offsetOf(NextLine, 1);
    Out.insert(startWithComments(File, *Before),
               Source.bytes().slice(From, To).str());
    // The blank lines above and below it become one.
    if (Source.line(NextLine).trim().empty() &&
        Source.line(File.lineOf(From) - 1).trim().empty())
      To = Source.offsetOf(NextLine + 1, 1);
  } else {
    Out.insert(Before->Offset, (File.text(*First, *Last) + " ").str());
    if (File.startsLine(*First))
      To = Source.bytes().find_first_not_of(" \t", To);
    else
      From = Source.bytes().find_last_not_of(" \t", From) + 1;
  }
  Out.replace(From, To, "");
  return "move the guard up";
}

} // namespace samedev::fix
