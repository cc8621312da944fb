#include "checks/link/References.h"

namespace samedev::analysis {

using facts::FunctionKind;
using facts::Node;
using facts::NodeKind;
using model::Property;

namespace {

struct ReferenceFinder {
  const Program &P;
  const LinkedFunction &F;
  std::vector<Reference> Found = {};

  void add(const LinkedFunction &Named, Site At, bool IsCall) {
    for (const LinkedFunction *Body : P.definitions(Named))
      Found.push_back({Body, At, IsCall});
  }

  void addVirtual(const LinkedFunction &Named, Site At, bool IsCall) {
    add(Named, At, IsCall);
    for (const LinkedFunction *Each : P.overriders(Named))
      add(*Each, At, IsCall);
  }

  void addDestructors(TypeRef Type, Site At, bool IsCall) {
    Type.anyPart([&](const facts::Type &Part) {
      for (facts::FunctionId Id : Part.Destructors)
        addVirtual(P.function(*F.File, Id), At, IsCall);
      return false;
    });
  }

  /// A library knows the project's virtual methods only if it declared them.
  void addCallbacks(TypeRef Type, Site At, bool IsLibrary) {
    Type.anyPart([&](const facts::Type &Part) {
      for (facts::FunctionId Id : Part.Callbacks)
        if (const LinkedFunction &Method = P.function(*F.File, Id);
            !IsLibrary || Method->Overrides.empty())
          addVirtual(Method, At, /*IsCall=*/false);
      return false;
    });
  }

  void visitCall(const Node &N, Site At) {
    const LinkedFunction &Named = P.function(*F.File, N.Value);
    if (N.Kind == NodeKind::CallVirtual) {
      addVirtual(Named, At, /*IsCall=*/true);
      return;
    }
    if (!P.definitions(Named).empty()) {
      add(Named, At, /*IsCall=*/true);
      return;
    }
    // Any other effect calls back only what lowering names.
    if (!has(Named.Effect, Property::IsGeneric | Property::Constructs))
      return;
    addCallbacks({*F.File, N.Type}, At, Named.is(FunctionKind::Library));
    for (const Node &Argument : N.Operands)
      addCallbacks({*F.File, Argument.Type}, At,
                   Named.is(FunctionKind::Library));
  }

  void visit(const Node &N, Site At) {
    if (N.Loc.Line != 0)
      At.Loc = N.Loc;
    switch (N.Kind) {
    case NodeKind::Call:
    case NodeKind::CallVirtual:
      visitCall(N, At);
      break;
    case NodeKind::Function:
      // A constructor names each virtual method, to put it in the object.
      if (const LinkedFunction &Named = P.function(*F.File, N.Value);
          !F->IsConstructor || Named->Overrides.empty() || Named->IsExported)
        addVirtual(Named, At, /*IsCall=*/false);
      break;
    case NodeKind::Global:
      if (const GlobalVariable &G = P.global(*F.File, N.Value);
          G.Facts->Initializer && !G.Facts->RunsAtLoad)
        add(P.function(*G.File, *G.Facts->Initializer), At, /*IsCall=*/true);
      break;
    case NodeKind::Scope:
      for (const Node &Local : llvm::drop_begin(N.Operands))
        addDestructors({*F.File, Local.Type}, At, /*IsCall=*/true);
      break;
    case NodeKind::Destroy:
      addDestructors({*F.File, N.Type}, At, /*IsCall=*/true);
      break;
    default:
      break;
    }
    for (const Node &Each : N.Operands)
      visit(Each, At);
  }
};

} // namespace

std::vector<Reference> referencesOf(const Program &P, const LinkedFunction &F) {
  ReferenceFinder Finder{P, F};
  Finder.visit(F->Body, F.site());
  // Whoever comes to own the object ends its life.
  if (F->IsConstructor)
    Finder.addDestructors(F.parameterType(0), F.site(), /*IsCall=*/false);
  return std::move(Finder.Found);
}

static void findLaunches(const Program &P, const LinkedFunction &F,
                         const Node &N, llvm::SmallVector<Site> &Found) {
  if (N.Kind == NodeKind::Launch ||
      (N.Kind == NodeKind::Call &&
       has(P.function(*F.File, N.Value).Effect, Property::IsWork)))
    Found.push_back({F.File, N.Loc});
  for (const Node &Each : N.Operands)
    findLaunches(P, F, Each, Found);
}

llvm::SmallVector<Site> launchesIn(const Program &P, const LinkedFunction &F) {
  llvm::SmallVector<Site> Found;
  findLaunches(P, F, F->Body, Found);
  return Found;
}

} // namespace samedev::analysis
