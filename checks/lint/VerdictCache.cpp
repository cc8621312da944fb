#include "checks/lint/VerdictCache.h"
#include "checks/lint/Fields.h"
#include "llvm/ADT/Sequence.h"

namespace samedev {

using namespace analysis;
using facts::Digest;

SAMEDEV_FIELDS(Memo::Page, Op, Files, Outcome)

namespace {

class TermDigests {
public:
  explicit TermDigests(const facts::Anchors &Places) : Places(Places) {}

  Digest of(Term A) {
    if (!A)
      return {};
    if (auto It = Known.find(A); It != Known.end())
      return It->second;
    facts::Writer Out(Places);
    Out(A->Kind, A->From, A->Number, A->Name.str());
    for (Term Operand : A->Operands)
      Out(of(Operand));
    return Known[A] = facts::digestOf(Out.Bytes);
  }

private:
  const facts::Anchors &Places;
  llvm::DenseMap<Term, Digest> Known;
};

} // namespace

/// Which files the names in `File` lead to. What is found there is those files'
/// own affair, and a run that looks has read them.
static void writeLinks(const Program &P, const facts::FileFacts &File,
                       facts::Writer &Out) {
  auto WriteFiles = [&](llvm::ArrayRef<const Callee *> Targets) {
    Out(Targets.size());
    for (const Callee *Target : Targets)
      Out(P.positionOf(*Target->File));
  };
  for (int64_t Id : llvm::seq<int64_t>(std::ssize(File.Functions))) {
    const Callee &F = P.function(File, Id);
    Out(F.Kind, F.Effect, F.MayLaunch, F.UsesDevices);
    WriteFiles(P.definitions(F));
    WriteFiles(P.overriders(F));
  }
  for (int64_t Id : llvm::seq<int64_t>(std::ssize(File.Globals))) {
    const GlobalVariable &G = P.global(File, Id);
    Out(P.positionOf(*G.File), G.IsConstant);
  }
}

Memo::Memo(const Extension &E, const History &Earlier)
    : P(E.P), Places(Earlier.Places) {
  std::vector<facts::Writer> Files(P.files().size(), facts::Writer(Places));
  facts::Writer Rest(Places);
  Rest(Solver::version());
  TermDigests Values(Places);
  for (const auto &[Key, Value] : E.Loaded) {
    const auto &[Name, Number] = Key;
    facts::Writer &Home =
        Name.empty() ? Rest : Files[P.positionOf(*P.global(Number).File)];
    Home(Name, Number, Values.of(Value));
  }
  Common = facts::digestOf(Rest.Bytes);
  for (auto [File, Facts, Out] :
       llvm::zip_equal(P.files(), Earlier.Facts, Files)) {
    Out(Facts);
    writeLinks(P, File, Out);
    States.push_back(facts::digestOf(Out.Bytes));
  }

  if (auto Pages = facts::decode<std::vector<Page>>(Places, Earlier.Book))
    for (Page &Each : *Pages)
      Known.try_emplace(Each.Op, std::move(Each));
}

Digest Memo::identify(const Registration &Op) const {
  auto IndexOf = [](const Callee *F) { return F ? F->Index : -1; };
  return facts::digestOfAll(
      Places, Common, Op.Name, Op.DispatchKey,
      Op.At.File ? P.positionOf(*Op.At.File) : States.size(), Op.At.Loc,
      IndexOf(Op.Function), IndexOf(Op.Backward),
      TermDigests(Places).of(Op.Object));
}

Digest Memo::stateOf(llvm::ArrayRef<uint32_t> Files) const {
  facts::Writer Out(Places);
  for (uint32_t File : Files)
    if (File < States.size())
      Out(States[File]);
  return facts::digestOf(Out.Bytes);
}

const Judgement *Memo::find(const Registration &Op) const {
  auto It = Known.find(identify(Op));
  if (It == Known.end() ||
      It->second.Files != stateOf(It->second.Outcome.FilesRead))
    return nullptr;
  return &It->second.Outcome;
}

void Memo::keep(const Registration &Op, const Judgement &Outcome) {
  Kept.push_back({identify(Op), stateOf(Outcome.FilesRead), Outcome});
}

std::string Memo::book() const { return facts::encode(Places, Kept); }

} // namespace samedev
