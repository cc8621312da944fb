#include "checks/link/Program.h"
#include "checks/link/References.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace samedev::analysis {

using facts::TypeKind;

/// An index is a file's position, followed by a position in that file.
static constexpr unsigned IdBits = 32;
static constexpr int64_t IdMask = (int64_t{1} << IdBits) - 1;

Program::Program(std::vector<const facts::FileFacts *> Linked,
                 const Module &Home)
    : Files(std::move(Linked)), Key(Home.Key) {
  for (auto [Index, File] : llvm::zip(Home.Files, Files))
    if (Home.Borrowed.contains(Index))
      Borrowed.insert(File);
  for (const facts::FileFacts &File : files()) {
    Positions.try_emplace(&File, Positions.size());
    const int64_t First = static_cast<int64_t>(positionOf(File)) << IdBits;
    FirstFunction.push_back(Functions.size());
    for (const facts::Function &F : File.Functions)
      Functions.push_back(
          {&File, &F, First + (&F - File.Functions.data()), F.Kind,
           F.Kind == facts::FunctionKind::Library ? model::effectOf(F, File)
                                                  : model::Effect::Foreign});
    FirstGlobal.push_back(Globals.size());
    for (const facts::Global &G : File.Globals)
      Globals.push_back({&File, &G, First + (&G - File.Globals.data())});
  }

  for (const LinkedFunction &F : Functions) {
    if (!F.hasBody() || F->LinkName.empty())
      continue;
    auto &Known = Definitions[F->LinkName];
    if (llvm::none_of(Known, [&](const LinkedFunction *Other) {
          return Other->isCopyOf(F);
        }))
      Known.push_back(&F);
  }
  for (const GlobalVariable &G : Globals) {
    if (G.Facts->LinkName.empty())
      continue;
    const GlobalVariable *&Shared = SharedGlobals[G.Facts->LinkName];
    if (!Shared || (!Shared->Facts->Initializer && G.Facts->Initializer))
      Shared = &G;
  }

  // A project may declare a library's function itself, in place of its header.
  for (LinkedFunction &F : Functions) {
    if (!F.is(facts::FunctionKind::Declared) || F->HasObject ||
        Definitions.contains(F->LinkName))
      continue;
    if (model::Effect Known = model::effectOf(*F.Facts, *F.File);
        has(Known, model::Property::UsesDevices)) {
      F.Kind = facts::FunctionKind::Library;
      F.Effect = Known;
    }
  }
  findOverriders();
  if (Key.empty())
    adoptDefinitions();
  findConstants();
  traceReferences();
}

void Program::findOverriders() {
  for (const LinkedFunction &F : Functions) {
    if (F->Overrides.empty() || F->IsPureVirtual ||
        (!F.hasBody() && Definitions.contains(F->LinkName)) ||
        llvm::any_of(overriders(F), [&](const LinkedFunction *Other) {
          return Other->isCopyOf(F);
        }))
      continue;
    for (const std::string &Method : F->Overrides)
      Overriders[Method].push_back(&F);
  }
}

/// Whether the function bears on devices by itself.
static bool namesDevices(const Program &P, const LinkedFunction &F,
                         const facts::Node &N) {
  TypeRef Type(*F.File, N.Type);
  if (bearsOnDevices(Type->Kind) || N.Kind == facts::NodeKind::CallIndirect ||
      N.Kind == facts::NodeKind::Unsupported)
    return true;
  if (N.Kind == facts::NodeKind::Call ||
      N.Kind == facts::NodeKind::CallVirtual) {
    const LinkedFunction &Target = P.function(*F.File, N.Value);
    if (Target.is(facts::FunctionKind::Library)
            ? has(Target.Effect, model::Property::UsesDevices) ||
                  (Target.Effect == model::Effect::Foreign &&
                   !Target->KeepsDevice)
            : !Target->IsPureVirtual && P.definitions(Target).empty())
      return true;
  }
  return llvm::any_of(N.Operands, [&](const facts::Node &Each) {
    return namesDevices(P, F, Each);
  });
}

void Program::traceReferences() {
  llvm::DenseMap<const LinkedFunction *, llvm::SmallVector<LinkedFunction *, 2>>
      Referrers;
  for (LinkedFunction &F : Functions) {
    if (!F.hasBody())
      continue;
    F.MayLaunch = !launchesIn(*this, F).empty();
    F.UsesDevices = F.MayLaunch || F.is(facts::FunctionKind::Broken) ||
                    namesDevices(*this, F, F->Body);
    for (const Reference &Each : referencesOf(*this, F))
      Referrers[Each.Target].push_back(&F);
  }
  for (bool LinkedFunction::*Property :
       {&LinkedFunction::MayLaunch, &LinkedFunction::UsesDevices}) {
    llvm::SmallVector<const LinkedFunction *> Pending;
    for (const LinkedFunction &F : Functions)
      if (F.*Property)
        Pending.push_back(&F);
    while (!Pending.empty())
      for (LinkedFunction *Referrer : Referrers.lookup(Pending.pop_back_val()))
        if (!std::exchange(Referrer->*Property, true))
          Pending.push_back(Referrer);
  }
}

/// Gathers the globals that are used for anything but reading their value.
static void findExposed(const facts::Node &N, llvm::DenseSet<int64_t> &Found) {
  if (N.Kind == facts::NodeKind::Global)
    Found.insert(N.Value);
  for (const facts::Node &Each : N.Operands)
    if (N.Kind != facts::NodeKind::Load || Each.Kind != facts::NodeKind::Global)
      findExposed(Each, Found);
}

void Program::findConstants() {
  // Only streams are worth it: a switch that is never set is there to be set.
  llvm::SmallVector<GlobalVariable *> Streams;
  for (GlobalVariable &G : Globals) {
    G.IsConstant = G.Facts->IsConstant;
    if (!G.IsConstant && (G.Facts->Initializer || G.Facts->LinkName.empty()) &&
        TypeRef(*G.File, G.Facts->Type).isStream())
      Streams.push_back(&G);
  }
  if (Streams.empty())
    return;
  llvm::DenseSet<const GlobalVariable *> Exposed;
  bool IsWhole = true;
  for (const facts::FileFacts &File : files()) {
    llvm::DenseSet<facts::FunctionId> Initializers;
    for (const facts::Global &G : File.Globals)
      if (G.Initializer && !G.RunsAtLoad)
        Initializers.insert(*G.Initializer);
    llvm::DenseSet<int64_t> Ids;
    IsWhole &= !File.Failed;
    for (auto [Id, F] : llvm::enumerate(File.Functions)) {
      IsWhole &= F.Kind != facts::FunctionKind::Broken;
      if (!Initializers.contains(Id))
        findExposed(F.Body, Ids);
    }
    for (int64_t Id : Ids)
      Exposed.insert(&global(File, Id));
  }
  for (GlobalVariable *G : Streams)
    G->IsConstant = IsWhole && !Exposed.contains(G);
}

std::vector<std::string>
Program::modulesOf(const facts::FileFacts &File) const {
  std::set<std::string> Names;
  // A file that this module has taken over goes by the names of the others.
  for (const facts::FileFacts &Each : files())
    if (&Each == &File || !Key.empty())
      for (const facts::Membership &Member : Each.Modules)
        if (Member.Key == Key && !Member.Name.empty())
          Names.insert(Member.Name);
  return {Names.begin(), Names.end()};
}

const LinkedFunction &Program::function(int64_t Index) const {
  return Functions[FirstFunction[Index >> IdBits] + (Index & IdMask)];
}

const GlobalVariable &Program::global(int64_t Index) const {
  return Globals[FirstGlobal[Index >> IdBits] + (Index & IdMask)];
}

const GlobalVariable &Program::global(const facts::FileFacts &File,
                                      int64_t Id) const {
  const GlobalVariable &G = Globals[FirstGlobal[positionOf(File)] + Id];
  // Two modules may each define a global of one name.
  if (G.Facts->LinkName.empty())
    return G;
  const GlobalVariable &Shared = *SharedGlobals.at(G.Facts->LinkName);
  bool IsOwn =
      G.Facts->Initializer && File.Strings[G.Facts->Loc.Path] !=
                                  Shared.File->Strings[Shared.Facts->Loc.Path];
  return IsOwn ? G : Shared;
}

/// Those of the candidates whose files are nearest to that of `F`.
static llvm::SmallVector<const LinkedFunction *, 1>
nearestTo(const LinkedFunction &F,
          llvm::ArrayRef<const LinkedFunction *> Candidates) {
  llvm::SmallVector<const LinkedFunction *, 1> Nearest;
  std::pair<size_t, size_t> Best;
  for (const LinkedFunction *Candidate : Candidates) {
    const std::pair Score = nearness(F.File->Path, Candidate->File->Path);
    if (Score > Best)
      Nearest.clear();
    Best = std::max(Best, Score);
    if (Score == Best)
      Nearest.push_back(Candidate);
  }
  return Nearest;
}

void Program::adoptDefinitions() {
  llvm::StringMap<llvm::SmallVector<const LinkedFunction *, 1>> Declarations;
  llvm::SmallSetVector<const facts::FileFacts *, 4> Rivals;
  for (const LinkedFunction &F : Functions)
    if (auto It = Definitions.find(F->LinkName);
        !F.hasBody() && It != Definitions.end() && It->second.size() > 1) {
      Declarations[F->LinkName].push_back(&F);
      for (const LinkedFunction *Body : It->second)
        Rivals.insert(Body->File);
    }
  llvm::DenseSet<const LinkedFunction *> Used;
  for (const LinkedFunction &F : Functions) {
    if (!F.hasBody())
      Used.insert_range(definitions(F));
    else if (Rivals.contains(F.File))
      for (const Reference &Each : referencesOf(*this, F))
        if (Each.Target != &F)
          Used.insert(Each.Target);
  }
  for (const auto &[Symbol, Callers] : Declarations)
    for (const LinkedFunction *Body : Definitions[Symbol])
      if (!Used.contains(Body))
        for (const LinkedFunction *Caller : nearestTo(*Body, Callers))
          Adopted[Caller].push_back(Body);
}

llvm::SmallVector<const LinkedFunction *, 1>
Program::definitions(const LinkedFunction &F) const {
  if (F.hasBody())
    return {&F};
  auto It = Definitions.find(F->LinkName);
  if (It == Definitions.end())
    return {};
  if (!Key.empty())
    return It->second;
  llvm::SmallVector<const LinkedFunction *, 1> Bodies =
      nearestTo(F, It->second);
  llvm::append_range(Bodies, Adopted.lookup(&F));
  return Bodies;
}

llvm::ArrayRef<const LinkedFunction *>
Program::overriders(const LinkedFunction &F) const {
  auto It = F->Overrides.empty() ? Overriders.end()
                                 : Overriders.find(F->Overrides.front());
  if (It == Overriders.end())
    return {};
  return It->second;
}

} // namespace samedev::analysis
