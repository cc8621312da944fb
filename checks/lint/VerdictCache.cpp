#include "checks/lint/VerdictCache.h"
#include "checks/lint/Fields.h"
#include "llvm/ADT/Sequence.h"

namespace samedev {

using namespace analysis;

SAMEDEV_FIELDS(VerdictCache::Entry, Op, Files, Outcome)

namespace {

class TermDigests {
public:
  explicit TermDigests(const PathPrefixMap &Prefixes) : Prefixes(Prefixes) {}

  Digest of(Term A) {
    if (!A)
      return {};
    if (auto It = Known.find(A); It != Known.end())
      return It->second;
    ArchiveWriter Out(Prefixes);
    Out(A->Kind, A->From->Name.str(), A->Number, A->Name.str());
    for (Term Operand : A->Operands)
      Out(of(Operand));
    return Known[A] = digestOf(Out.Bytes);
  }

private:
  const PathPrefixMap &Prefixes;
  llvm::DenseMap<Term, Digest> Known;
};

} // namespace

/// Which files the names in `File` lead to. What is found there is those files'
/// own affair, and a run that looks has read them.
static void writeLinks(const Program &P, const facts::FileFacts &File,
                       ArchiveWriter &Out) {
  auto WriteFiles = [&](llvm::ArrayRef<const LinkedFunction *> Targets) {
    Out(Targets.size());
    for (const LinkedFunction *Target : Targets)
      Out(P.positionOf(*Target->File));
  };
  for (int64_t Id : llvm::seq<int64_t>(std::ssize(File.Functions))) {
    const LinkedFunction &F = P.function(File, Id);
    Out(F.Kind, F.Effect, F.MayLaunch, F.UsesDevices);
    WriteFiles(P.definitions(F));
    WriteFiles(P.overriders(F));
  }
  for (int64_t Id : llvm::seq<int64_t>(std::ssize(File.Globals))) {
    const GlobalVariable &G = P.global(File, Id);
    Out(P.positionOf(*G.File), G.IsConstant);
  }
}

VerdictCache::VerdictCache(const Extension &E, const CachedVerdicts &Earlier)
    : P(E.P), Prefixes(Earlier.Prefixes) {
  std::vector<ArchiveWriter> Files(P.fileCount(), ArchiveWriter(Prefixes));
  ArchiveWriter Rest(Prefixes);
  Rest(Solver::version());
  TermDigests Values(Prefixes);
  for (const auto &[Key, Value] : E.Loaded) {
    const auto &[Name, Number] = Key;
    ArchiveWriter &Home =
        Name.empty() ? Rest : Files[P.positionOf(*P.global(Number).File)];
    Home(Name, Number, Values.of(Value));
  }
  Common = digestOf(Rest.Bytes);
  for (auto [File, Facts, Out] :
       llvm::zip_equal(P.files(), Earlier.Facts, Files)) {
    Out(Facts);
    writeLinks(P, File, Out);
    States.push_back(digestOf(Out.Bytes));
  }

  if (auto Entries = decode<std::vector<Entry>>(Prefixes, Earlier.Bytes))
    for (Entry &Each : *Entries) {
      Answers.add(Each.Outcome.Answers);
      Known.try_emplace(Each.Op, std::move(Each));
    }
}

Digest VerdictCache::identify(const EntryPoint &Op) const {
  auto IndexOf = [](const LinkedFunction *F) { return F ? F->Index : -1; };
  return digestOfAll(Prefixes, Common, Op.Name, Op.DispatchKey,
                     Op.At.File ? P.positionOf(*Op.At.File) : States.size(),
                     Op.At.Loc, IndexOf(Op.Function), IndexOf(Op.Backward),
                     TermDigests(Prefixes).of(Op.Object));
}

Digest VerdictCache::stateOf(llvm::ArrayRef<uint32_t> Files) const {
  ArchiveWriter Out(Prefixes);
  for (uint32_t File : Files)
    if (File < States.size())
      Out(States[File]);
  return digestOf(Out.Bytes);
}

const OpResult *VerdictCache::find(const EntryPoint &Op) const {
  auto It = Known.find(identify(Op));
  if (It == Known.end() ||
      It->second.Files != stateOf(It->second.Outcome.FilesRead))
    return nullptr;
  return &It->second.Outcome;
}

void VerdictCache::keep(const EntryPoint &Op, const OpResult &Outcome) {
  Kept.push_back({identify(Op), stateOf(Outcome.FilesRead), Outcome});
}

std::string VerdictCache::bytes() const { return encode(Prefixes, Kept); }

} // namespace samedev
