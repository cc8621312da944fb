// Works out which of a kernel's parameters are pointers, so that what a caller
// passes there counts as a tensor even if nothing else says so.

#include "checks/frontend/python/Lowering.h"
#include "checks/model/Python.h"

namespace samedev::python {

using facts::Annotation;
using llvm::StringRef;
using model::python::Trait;

namespace {

using Bases = llvm::SmallVector<facts::Parameter *, 1>;

struct PointerFinder {
  const FileBuilder &B;
  const llvm::StringMap<facts::Function *> &Kernels;
  facts::Function &F;
  /// By variable, the parameters that it may be an offset from.
  llvm::StringMap<Bases> Known = {};
  bool HasMarked = false;

  static StringRef calleeOf(Node Call) {
    const StringRef Name = Call["function"].text();
    return Name.substr(Name.rfind('.') + 1);
  }

  /// Of a sum, the first term that can be a pointer is taken for it, unless a
  /// later one is known to be.
  Bases basesOf(Node E) {
    while (E.is("parenthesized_expression") || E.is("subscript") ||
           E.is("keyword_argument"))
      E = E.is("keyword_argument") ? E["value"] : E.firstPart();
    if (E.is("conditional_expression")) {
      Bases Either = basesOf(E.firstPart());
      Either.append(basesOf(E.parts().back()));
      return Either;
    }
    if (E.is("call") && hasTrait(calleeOf(E), Trait::KeepsPointer)) {
      Bases Found = basesOf(E["function"]["object"]);
      const auto Arguments = E["arguments"].parts();
      const bool Chooses = calleeOf(E) == "where" && Arguments.size() == 3;
      for (const Node Each : llvm::ArrayRef(Arguments)
                                 .drop_front(Chooses ? 1 : 0)
                                 .take_front(Chooses ? 2 : 1))
        Found.append(basesOf(Each));
      return Found;
    }
    const StringRef Operator = E["operator"].text();
    if (!E.is("binary_operator") || (Operator != "+" && Operator != "-"))
      return Known.lookup(E.is("identifier") ? E.text() : "");
    const Bases Left = basesOf(E["left"]);
    const Bases Right = Operator == "+" ? basesOf(E["right"]) : Bases();
    const auto IsMarked = [](const facts::Parameter *P) {
      return P->Annotated == Annotation::Tensor;
    };
    return Left.empty() || (llvm::any_of(Right, IsMarked) &&
                            llvm::none_of(Left, IsMarked))
               ? Right
               : Left;
  }

  void mark(Node Pointer, Annotation As = Annotation::Tensor) {
    for (facts::Parameter *P : basesOf(Pointer))
      if (P->Annotated != Annotation::Tensor)
        HasMarked |= std::exchange(P->Annotated, As) != As;
  }

  static Node argument(llvm::ArrayRef<Node> All, size_t Position,
                       StringRef Name) {
    for (const Node Each : All)
      if (Each.is("keyword_argument") && Each["name"].text() == Name)
        return Each;
    return Position < All.size() && !All[Position].is("keyword_argument")
               ? All[Position]
               : Node();
  }

  void visitCall(Node Call) {
    const StringRef Name = calleeOf(Call);
    const auto Arguments = Call["arguments"].parts();
    if (const facts::Function *Helper = Kernels.lookup(Name)) {
      for (auto [Position, P] :
           llvm::enumerate(llvm::drop_begin(Helper->Parameters)))
        if (P.Annotated == Annotation::Tensor ||
            P.Annotated == Annotation::TensorOrNumber)
          mark(argument(Arguments, Position, P.Name), P.Annotated);
    } else if (hasTrait(Name, Trait::AccessesMemory) &&
               Call["function"].text() != "tl.gather") {
      mark(argument(Arguments, 0,
                    Name.starts_with("make") ? "base" : "pointer"));
    } else if (const std::string Whole = B.importedName(Call["function"]);
               B.Aliases.contains(Name) &&
               !hasTrait(StringRef(Whole).split('.').first, Trait::Launcher)) {
      // A helper in another file may do anything with them.
      for (const Node Each : Arguments)
        mark(Each, Annotation::TensorOrNumber);
    }
  }

  void assign(Node Target, Node Value) {
    if (Target.is("identifier")) {
      const Bases New = basesOf(Value);
      Bases &Own = Known[Target.text()];
      for (facts::Parameter *P : New)
        if (!llvm::is_contained(Own, P))
          Own.push_back(P);
    } else if (Target.is("pattern_list") || Target.is("tuple_pattern")) {
      for (auto [Part, Own] : llvm::zip(Target.parts(), Value.parts()))
        assign(Part, Own);
    }
  }

  /// The steps are the calls, assignments and subscripts of its body, in order.
  void run(llvm::ArrayRef<Node> Steps) {
    for (facts::Parameter &P : llvm::drop_begin(F.Parameters))
      if (P.Annotated != Annotation::Number)
        Known[P.Name] = {&P};
    for (const Node N : Steps)
      if (N.is("call"))
        visitCall(N);
      else if (N.is("assignment"))
        assign(N["left"], N["right"]);
      else
        mark(N["value"]);
  }
};

} // namespace

/// Marks the parameters that are evidently numbers or pointers.
static std::vector<Node> readKernel(facts::Function &F,
                                    const FileBuilder::Kernel &K) {
  std::vector<Node> Steps;
  llvm::StringSet<> Numbers;
  const bool Indexes = hasTrait(K.Decorator, Trait::IndexesMemory);
  K.Definition["body"].walk([&](Node N) {
    const StringRef Kind = N.kind();
    if (Kind == "call" || Kind == "assignment" ||
        (Kind == "subscript" && Indexes))
      Steps.push_back(N);
    else if (Kind == "binary_operator" &&
             StringRef("* // %").contains(N["operator"].text()))
      Numbers.insert_range(std::array{N["left"].text(), N["right"].text()});
  });
  for (facts::Parameter &P : F.Parameters)
    if (P.Annotated == Annotation::None &&
        StringRef(P.Name).ends_with_insensitive("_ptr"))
      P.Annotated = Annotation::Tensor;
    else if (P.Annotated == Annotation::None && Numbers.contains(P.Name))
      P.Annotated = Annotation::Number;
  return Steps;
}

/// CuTe's functions run on the host or on the device, as they are called. One
/// that launches, itself or through another, is given the caller's memory.
static void markHostCode(facts::Function &F, Node Definition) {
  for (const Node Each : Definition["parameters"].parts())
    for (facts::Parameter &P : llvm::drop_begin(F.Parameters))
      if (const StringRef Type = Each["type"].text();
          P.Name == nameOfParameter(Each).text() && P.Name != "self") {
        if (Type.contains("Tensor"))
          P.Annotated = Annotation::Tensor;
        else if (Type.empty() && P.Annotated == Annotation::None)
          P.Annotated = Annotation::TensorOrNumber;
      }
}

void findPointerParameters(FileBuilder &B) {
  std::vector<facts::Function> &Functions = B.Result.Facts.Functions;
  llvm::StringMap<facts::Function *> Kernels;
  std::vector<std::vector<Node>> Steps;
  for (const FileBuilder::Kernel &K : B.Kernels) {
    Kernels[Functions[K.Id].Name] = &Functions[K.Id];
    Steps.push_back(readKernel(Functions[K.Id], K));
  }
  llvm::StringSet<> Launching = {"launch"};
  for (bool HasMarked = true; std::exchange(HasMarked, false);)
    for (auto [K, Own] : llvm::zip_equal(B.Kernels, Steps)) {
      facts::Function &F = Functions[K.Id];
      if (hasTrait(K.Decorator, Trait::MayBeHostCode)) {
        if (llvm::any_of(Own, [&](Node N) {
              return Launching.contains(PointerFinder::calleeOf(N));
            })) {
          HasMarked |= Launching.insert(K.Definition["name"].text()).second;
          markHostCode(F, K.Definition);
        }
        continue;
      }
      PointerFinder Finder{B, Kernels, F};
      Finder.run(Own);
      HasMarked |= Finder.HasMarked;
    }
}

} // namespace samedev::python
