#include "checks/analysis/Program.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;

bool TypeRef::isArithmetic() const {
  return is(TypeKind::Bool) || is(TypeKind::Integer) || is(TypeKind::Float) ||
         is(TypeKind::DeviceType);
}

bool TypeRef::isGuard() const {
  return is(TypeKind::Guard) || is(TypeKind::CudaGuard);
}

bool TypeRef::isStream() const {
  return is(TypeKind::Stream) ||
         (is(TypeKind::Pointer) && part().is(TypeKind::Record) &&
          part().has(model::Trait::StreamObject));
}

bool TypeRef::isHandle() const {
  return is(TypeKind::Pointer) && part().is(TypeKind::Record) &&
         part().has(model::Trait::HandleObject);
}

bool TypeRef::holdsTensors() const {
  llvm::SmallDenseSet<facts::TypeId, 8> Seen = {Id};
  llvm::SmallVector<facts::TypeId> Pending = {Id};
  while (!Pending.empty()) {
    const facts::Type &T = File->Types[Pending.pop_back_val()];
    if (T.Kind == TypeKind::Tensor)
      return true;
    for (const facts::Part &P : T.Parts)
      if (Seen.insert(P.Type).second)
        Pending.push_back(P.Type);
  }
  return false;
}

bool TypeRef::isPlain() const {
  // Only a pointer or a list lets a type hold itself, and a list seldom does.
  constexpr unsigned MaxNesting = 6;
  auto IsPlain = [](auto &Self, TypeRef T, unsigned Depth) -> bool {
    if (T.isArithmetic() || T.is(TypeKind::String) || T.is(TypeKind::Void))
      return true;
    if (Depth == MaxNesting || T->Parts.empty() || T.is(TypeKind::Pointer) ||
        T.is(TypeKind::Owner))
      return false;
    for (size_t N = 0; N != T->Parts.size(); ++N)
      if (!Self(Self, T.part(N), Depth + 1))
        return false;
    return true;
  };
  return IsPlain(IsPlain, *this, 0);
}

/// An index is a file's position, followed by a position in that file.
static constexpr unsigned IdBits = 32;
static constexpr int64_t IdMask = (int64_t{1} << IdBits) - 1;

Program::Program(llvm::ArrayRef<facts::FileFacts> Files) : Files(Files) {
  for (const facts::FileFacts &File : Files) {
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

  for (const Callee &F : Functions) {
    if (!F.hasBody())
      continue;
    bool IsFirst = true;
    if (!F->LinkName.empty()) {
      auto &Known = Definitions[F->LinkName];
      // An inline function is the same in every file that includes it.
      IsFirst = llvm::none_of(Known, [&](const Callee *Other) {
        return Other->Facts->Kind == F->Kind &&
               Other->site().path() == F.site().path() &&
               Other->Facts->Loc.Line == F->Loc.Line;
      });
      if (IsFirst)
        Known.push_back(&F);
    }
    if (IsFirst && !F->VirtualName.empty())
      Overriders[F->VirtualName].push_back(&F);
  }
  for (const GlobalVariable &G : Globals) {
    if (G.Facts->LinkName.empty())
      continue;
    const GlobalVariable *&Shared = SharedGlobals[G.Facts->LinkName];
    if (!Shared || (!Shared->Facts->Initializer && G.Facts->Initializer))
      Shared = &G;
  }

  // A project may declare a library's function itself, in place of its header.
  for (Callee &F : Functions) {
    if (!F.is(facts::FunctionKind::Declared) || F->HasObject ||
        Definitions.contains(F->LinkName))
      continue;
    if (model::Effect Known = model::effectOf(*F.Facts, *F.File);
        Known > model::Effect::TensorOp) {
      F.Kind = facts::FunctionKind::Library;
      F.Effect = Known;
    }
  }
  findConstants();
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
  llvm::DenseSet<const GlobalVariable *> Exposed;
  bool IsWhole = true;
  for (const facts::FileFacts &File : Files) {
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
  // Only streams are worth it: a switch that is never set is there to be set.
  for (GlobalVariable &G : Globals)
    G.IsConstant = G.Facts->IsConstant ||
                   (IsWhole && !Exposed.contains(&G) &&
                    (G.Facts->Initializer || G.Facts->LinkName.empty()) &&
                    TypeRef(*G.File, G.Facts->Type).isStream());
}

const Callee &Program::function(int64_t Index) const {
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

/// Greater for a file that is more likely to be in the same module: one in the
/// same folder, and then one whose name begins alike.
static std::pair<size_t, size_t> nearness(llvm::StringRef A,
                                          llvm::StringRef B) {
  size_t Shared = std::ranges::mismatch(A, B).in1 - A.begin();
  size_t Folder = A.take_front(Shared).rfind('/') + 1;
  bool AreSiblings =
      !A.substr(Folder).contains('/') && !B.substr(Folder).contains('/');
  return {Folder, AreSiblings ? Shared + 1 : 0};
}

llvm::SmallVector<const Callee *, 1>
Program::definitions(const Callee &F) const {
  if (F.hasBody())
    return {&F};
  llvm::SmallVector<const Callee *, 1> Nearest;
  auto It = Definitions.find(F->LinkName);
  if (It == Definitions.end())
    return Nearest;
  std::pair<size_t, size_t> Best;
  for (const Callee *Candidate : It->second) {
    std::pair<size_t, size_t> Score =
        nearness(F.File->Path, Candidate->File->Path);
    if (Score > Best)
      Nearest.clear();
    Best = std::max(Best, Score);
    if (Score == Best)
      Nearest.push_back(Candidate);
  }
  return Nearest;
}

llvm::ArrayRef<const Callee *> Program::overriders(const Callee &F) const {
  auto It = Overriders.find(F->VirtualName);
  if (It == Overriders.end())
    return {};
  return It->second;
}

} // namespace samedev::analysis
