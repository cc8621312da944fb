#include "tool/report/Json.h"
#include "tool/files/Paths.h"
#include "tool/project/Hints.h"
#include "tool/report/Wording.h"
#include "tool/text/Strings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace samedev {

static StringRef proofName(TensorProof::KindType Kind) {
  switch (Kind) {
  case TensorProof::Checked:
    return "checked";
  case TensorProof::Declared:
    return "declared";
  case TensorProof::Alone:
    return "alone";
  case TensorProof::NoWork:
    return "no-work";
  case TensorProof::Unproven:
    return "unproven";
  case TensorProof::Unverified:
    return "unverified";
  }
  llvm_unreachable("unknown kind of proof");
}

namespace {

class JsonWriter {
public:
  JsonWriter(const Report &Outcome, raw_ostream &OS)
      : Outcome(Outcome), Out(OS, /*IndentSize=*/2) {}

  void write() {
    Out.object([&] {
      Out.attribute("version", 1);
      objects("ops", Outcome.Ops);
      objects("findings", Outcome.Findings);
      objects("silenced", Outcome.Silenced);
      Out.attributeObject("launches", [&] {
        Out.attribute("judged", Outcome.Launches.Judged);
        Out.attribute("dead", Outcome.Launches.Dead);
        Out.attribute("unjudged", Outcome.Launches.Unjudged);
      });
      Out.attributeObject("files", [&] {
        Out.attribute("analysed", Outcome.AnalysedFiles);
        Out.attribute("guessed", Outcome.GuessedFiles);
        objects("failed", Outcome.Failed);
        if (Outcome.AbsentFiles != 0)
          Out.attribute("absent", Outcome.AbsentFiles);
      });
    });
  }

private:
  void text(StringRef Key, StringRef Value) {
    Out.attribute(Key, validUtf8(Value));
  }

  void strings(StringRef Key, ArrayRef<std::string> Items) {
    Out.attributeArray(Key, [&] {
      for (const std::string &Item : Items)
        Out.value(validUtf8(Item));
    });
  }

  template <typename T>
  void objects(StringRef Key, const std::vector<T> &Items) {
    Out.attributeArray(Key, [&] {
      for (const T &Item : Items)
        Out.object([&] { fields(Item); });
    });
  }

  void fields(const Position &Where) {
    text("file", displayPath(Where.Path));
    Out.attribute("line", Where.Line);
    Out.attribute("column", Where.Column);
  }

  void fields(const std::optional<Insertion> &FixIt) {
    if (FixIt)
      Out.attributeObject("suggestion", [&] {
        fields(FixIt->Where);
        text("insert", FixIt->Text);
      });
  }

  void fields(const TensorProof &Proof) {
    text("name", Proof.Name);
    text("proof", proofName(Proof.Kind));
    if (Proof.Where)
      fields(*Proof.Where);
  }

  void fields(const Op &Entry) {
    text("id", Entry.Id);
    text("name", Entry.Name);
    text("function", Entry.Function);
    fields(Entry.Defined);
    text("language", Entry.IsPython ? "python" : "c++");
    text("status", statusName(Entry.Status));
    Out.attribute("device_work", Entry.HasDeviceWork);
    if (!Entry.DispatchKey.empty())
      text("dispatch_key", Entry.DispatchKey);
    if (!Entry.Modules.empty())
      text("module", Entry.Modules.front());
    if (Entry.Modules.size() > 1)
      strings("modules", Entry.Modules);
    Out.attributeObject("registered", [&] { fields(Entry.Registered); });
    if (!Entry.Tensors.empty())
      objects("tensors", Entry.Tensors);
  }

  void fields(const Note &Remark) {
    fields(Remark.Where);
    text("message", Remark.Message);
  }

  void fields(const Example::Scalar &Given) {
    if (!Given.Value)
      Out.attribute(validUtf8(Given.Name), nullptr);
    else
      std::visit(
          makeVisitor(
              [&](const std::string &Value) {
                text(validUtf8(Given.Name), Value);
              },
              [&](auto Value) { Out.attribute(validUtf8(Given.Name), Value); }),
          *Given.Value);
  }

  void fields(const Example &Call) {
    text("current", Call.Current);
    Out.attributeObject("tensors", [&] {
      for (const Example::Tensor &Each : Call.Tensors)
        text(validUtf8(Each.Name), Each.Device);
    });
    if (!Call.Scalars.empty())
      Out.attributeObject("scalars", [&] {
        for (const Example::Scalar &Each : Call.Scalars)
          fields(Each);
      });
    if (Call.IsOnSideStream)
      text("stream", "side");
    if (!Call.Earlier.empty())
      text("earlier", Call.Earlier);
    if (Call.IsPutOff)
      Out.attribute("put_off", true);
    text("outcome", Call.Outcome);
  }

  void fields(const AffectedOp &Affected) {
    text("id", Outcome.Ops[Affected.Op].Id);
    strings("tensors", Affected.Tensors);
    text("reach", reachName(Affected.Reached));
    if (Affected.Call)
      Out.attributeObject("example", [&] { fields(*Affected.Call); });
  }

  void fields(const Edit &Change) {
    fields(Change.From);
    Out.attribute("end_line", Change.To.Line);
    Out.attribute("end_column", Change.To.Column);
    text("text", Change.Text);
  }

  void fields(const SilencedFinding &Quiet) {
    constexpr StringLiteral Causes[] = {"comment", "settings", "baseline"};
    text("by", Causes[Quiet.By]);
    fields(Quiet.Fault);
  }

  void fields(const Finding &Fault) {
    text("rule", Fault.Rule);
    fields(Fault.Where);
    text("function", Fault.Function);
    text("message", Fault.Message);
    text("severity", severityName(Fault.Level));
    text("fingerprint", Fault.Fingerprint);
    fields(Fault.FixIt);
    if (Fault.Fix)
      Out.attributeObject("fix", [&] {
        text("title", Fault.Fix->Title);
        Out.attribute("safe", Fault.Fix->IsSafe);
        objects("edits", Fault.Fix->Edits);
      });
    objects("notes", Fault.Notes);
    objects("ops", Fault.Ops);
  }

  void fields(const FailedFile &File) {
    text("file", displayPath(File.Path));
    text("reason", firstError(File.Reason));
    text("cure", hintFor(File));
  }

  const Report &Outcome;
  json::OStream Out;
};

} // namespace

void printJson(const Report &Outcome, raw_ostream &OS) {
  JsonWriter(Outcome, OS).write();
  OS << '\n';
}

} // namespace samedev
