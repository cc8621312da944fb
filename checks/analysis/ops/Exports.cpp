#include "checks/analysis/ops/Exports.h"

namespace samedev::analysis {

using facts::Node;
using facts::NodeKind;

/// The first node of the kind, at or below `N`.
static const Node *find(const Node &N, NodeKind Kind) {
  if (N.Kind == Kind)
    return &N;
  for (const Node &Each : N.Operands)
    if (const Node *Found = find(Each, Kind))
      return Found;
  return nullptr;
}

namespace {

struct ExportFinder {
  const Program &P;
  const LinkedFunction &F;
  std::vector<EntryPoint> &Found;

  /// A constant that holds a function stands for that function.
  const LinkedFunction *functionIn(const facts::FileFacts &File,
                                   const Node &N) {
    if (const Node *Named = find(N, NodeKind::Function))
      return &P.function(File, Named->Value);
    for (const Node &Each : N.Operands)
      if (TypeRef(File, Each.Type).is(facts::TypeKind::Callable))
        if (const Node *Variable = find(Each, NodeKind::Global))
          if (const GlobalVariable &G = P.global(File, Variable->Value);
              G.IsConstant && G.Facts->Initializer)
            return functionIn(*G.File,
                              P.function(*G.File, *G.Facts->Initializer)->Body);
    return nullptr;
  }

  /// An export goes by the text that comes last before it: the name that a
  /// macro spells out, or the one that a lookup compares with.
  void visit(const Node &N, llvm::StringRef &Name) {
    if (N.Kind == NodeKind::Text)
      Name = F.File->Strings[N.Value];
    if (N.Kind == NodeKind::Aggregate &&
        TypeRef(*F.File, N.Type).has(model::Trait::MethodEntry)) {
      // The entry that ends a table has neither.
      const Node *Text = find(N, NodeKind::Text);
      if (const LinkedFunction *Method =
              Text ? functionIn(*F.File, N) : nullptr)
        Found.push_back({F.File->Strings[Text->Value], "", F.site(), Method});
      return;
    }
    if (N.Kind != NodeKind::Call ||
        P.function(*F.File, N.Value).Effect != model::Effect::Export) {
      for (const Node &Each : N.Operands)
        visit(Each, Name);
      return;
    }
    Found.push_back(
        {Name.str(), "", Site{F.File, N.Loc}, functionIn(*F.File, N)});
  }
};

} // namespace

std::vector<EntryPoint> findExports(const Program &P) {
  std::vector<EntryPoint> Found;
  for (const LinkedFunction &F : P.functions()) {
    if (!F.hasBody())
      continue;
    if (F->IsEntryPoint && !F->IsLambda)
      Found.push_back({F->Name, "", F.site(), &F});
    llvm::StringRef Name = F->Name;
    ExportFinder{P, F, Found}.visit(F->Body, Name);
  }
  return Found;
}

} // namespace samedev::analysis
