// Symbolic values. A term is immutable and unique, so equal terms are one
// pointer. Where two paths meet, a `Ite` keeps both values with the
// condition that tells them apart, and nothing is forgotten.

#ifndef SAMEDEV_CHECKS_SYMBOLIC_TERMS_H
#define SAMEDEV_CHECKS_SYMBOLIC_TERMS_H

#include "checks/symbolic/Roles.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/StringSaver.h"

namespace samedev::analysis {

enum class TermKind : uint8_t {
#define TERM(Name, Spelling, Class, Fewest, Most) Name,
#include "checks/symbolic/TermKinds.def"
};

enum class TermClass : uint8_t {
  Condition,
  Scalar,
  Aggregate,
  Handle,
  Place,
  Other
};

constexpr TermClass classOf(TermKind Kind) {
  constexpr TermClass Classes[] = {
#define TERM(Name, Spelling, Class, Fewest, Most) TermClass::Class,
#include "checks/symbolic/TermKinds.def"
  };
  return Classes[static_cast<size_t>(Kind)];
}

struct TermNode;
using Term = const TermNode *;

struct TermNode {
  TermKind Kind = TermKind::Absent;
  const Role *From = &role::None;
  int64_t Number = 0;
  llvm::StringRef Name;
  llvm::ArrayRef<Term> Operands;

  /// In order of creation, which is the same in every run.
  uint32_t Id = 0;
  /// A Bloom filter of the counters, Skolem constants and variables inside.
  uint64_t Mentions = 0;
  /// A number, or a choice between numbers.
  bool IsEnumerated = false;
  /// Nothing but numbers, symbols and conditions can be chosen.
  bool IsScalar = false;
  /// No object, pointer or function can be reached from it.
  bool IsPointerFree = false;
  /// It is, or holds, something whose identity matters, and not only what is
  /// true of it. A symbol of the caller's may be a whole object.
  bool HasIdentity = false;
  /// A symbol with that property of its role is mentioned anywhere inside.
  bool IsRelevant = false;
  /// A source is mentioned anywhere inside.
  bool HasSources = false;
  /// Its size as a tree, up to the type's limit.
  uint16_t Weight = 0;

  bool is(TermKind K) const { return Kind == K; }
  bool is(const Role &R) const { return From == &R || From->Base == &R; }
  bool is(TermClass C) const { return classOf(Kind) == C; }
  bool isCondition() const { return is(TermClass::Condition); }
  bool isPlace() const { return is(TermClass::Place); }
  /// Whether it stands for something else, which its operands only identify.
  bool isReference() const { return is(TermClass::Handle) || isPlace(); }
  Term operand(size_t Index) const { return Operands[Index]; }
};

/// One of the values that a choice can take.
struct Case {
  Term When;
  Term Value;
};

class Terms;

/// Gives a meaning to the objects and the roles that are defined above the term
/// layer. This one defines none.
class Theory {
public:
  virtual ~Theory() = default;

  /// A condition under which a pointer into the object cannot be null.
  virtual Term hasMemory(Terms &T, Term Object) const;
  /// What the objects that share their memory have in common.
  virtual Term memoryOf(Terms & /*T*/, Term Object) const { return Object; }
  /// What holds of the symbol whatever the program does.
  virtual Term axiom(Terms &T, Term Symbol) const;
};

/// Makes terms, and owns them.
class Terms {
public:
  explicit Terms(const Theory &Meaning);
  Terms(const Terms &) = delete;
  Terms &operator=(const Terms &) = delete;

  /// Makes exactly this term, with no simplification.
  Term make(TermKind Kind, llvm::ArrayRef<Term> Operands = {},
            int64_t Value = 0, llvm::StringRef Name = {},
            const Role &From = role::None);
  Term number(int64_t Value) { return make(TermKind::Number, {}, Value); }
  Term symbol(const Role &From, llvm::StringRef Name,
              llvm::ArrayRef<Term> Operands = {}, int64_t Number = 0) {
    return make(TermKind::Symbol, Operands, Number, Name, From);
  }
  Term object(const Role &Class, llvm::ArrayRef<Term> Operands,
              int64_t Number = 0) {
    return make(TermKind::Object, Operands, Number, {}, Class);
  }
  Term truth(bool Value) const { return Value ? True : False; }

  Term mkNot(Term A);
  Term mkAnd(Term A, Term B);
  Term mkOr(Term A, Term B);
  Term implies(Term A, Term B) { return mkOr(mkNot(A), B); }
  Term ite(Term Condition, Term Then, Term Else);

  Term equal(Term A, Term B);
  Term less(Term A, Term B);
  /// Symbol >= Bound, for an axiom: `less` takes the axioms for granted.
  Term lowerBound(Term Symbol, int64_t Bound) {
    return mkNot(make(TermKind::Less, {Symbol, number(Bound)}));
  }
  /// Whether 0 <= Index < Size.
  Term within(Term Index, Term Size);
  /// A + Factor * B.
  Term sum(Term A, Term B, int64_t Factor = 1);

  /// As C++ converts to `bool`.
  Term toCondition(Term A);
  /// Turns a condition into 0 or 1, and drops the absent cases of a choice.
  Term toNumber(Term A);

  /// Applies `Leaf` to each value that `A` can take.
  Term map(Term A, llvm::function_ref<Term(Term)> Leaf);
  /// The values that `A` can take. `Whole`, if given, is not looked into.
  llvm::SmallVector<Case> cases(Term A, Term Whole = nullptr);

  /// As `make`, but a condition, a sum or a choice is simplified.
  Term rebuild(TermKind Kind, int64_t Value, llvm::ArrayRef<Term> Operands,
               llvm::StringRef Name = {}, const Role &From = role::None);
  /// Rebuilds `A` from the top down, with `Replace`'s result where it has one.
  /// `A` may belong to another `Terms`.
  Term rewrite(Term A, llvm::function_ref<Term(Term)> Replace);
  /// Each of `From` must be a counter, a Skolem constant or a variable, or
  /// mention one.
  Term substitute(Term A, llvm::ArrayRef<Term> From, llvm::ArrayRef<Term> To);

  size_t count() const { return Unique.size(); }
  /// How often a term was made or found again, as a measure of time that is the
  /// same on every machine.
  uint64_t effort() const { return Effort; }

  // Structures.cpp
  Term member(Term Object, llvm::StringRef Name);
  Term withMember(Term Object, llvm::StringRef Name, Term Value);
  Term record(std::initializer_list<std::pair<llvm::StringRef, Term>> Members);
  /// A record without its own members.
  Term baseOf(Term Object);
  Term list(Term Size, Term Contents);
  Term list(llvm::ArrayRef<Term> Elements);
  Term sizeOf(Term Whole);
  Term contentsOf(Term Whole);
  Term element(Term Whole, Term Index);
  Term withElement(Term Whole, Term Index, Term Value);
  /// A list whose elements are computed from their index.
  Term generate(Term Size, llvm::function_ref<Term(Term)> Element);
  Term opaque(llvm::ArrayRef<Term> Values);
  Term variable() { return make(TermKind::Variable, {}, ++Variables); }

private:
  /// The hash is kept beside the pointer, so that a search reads no term but
  /// the one that it finds.
  using Entry = std::pair<Term, unsigned>;
  struct EntryInfo : llvm::DenseMapInfo<Entry> {
    static unsigned getHashValue(const Entry &E) { return E.second; }
    static bool isEqual(const Entry &L, const Entry &R);
  };

  Term chooseStructure(Term Condition, Term Then, Term Else);
  Term select(Term Contents, Term Index);

  llvm::BumpPtrAllocator Arena;
  llvm::UniqueStringSaver Names{Arena};
  llvm::DenseSet<Entry, EntryInfo> Unique;
  llvm::DenseMap<std::pair<Term, Term>, Term> Selected;
  int64_t Variables = 0;
  uint64_t Effort = 0;

public:
  const Theory &Meaning;
  const Term False;
  const Term True;
  const Term Absent;
};

/// Calls `Visit` once on each term inside `A`, and descends where it says so.
void walk(Term A, llvm::function_ref<bool(Term)> Visit);

/// `Part` must be a counter, a Skolem constant or a variable.
bool mentions(Term A, Term Part);

/// The values that `A` can take, without their conditions.
llvm::SmallVector<Term> leaves(Term A);

/// The sources that `A` was computed from: see `Role::IsSource`.
llvm::SmallVector<Term> sourcesOf(Term A);

/// The symbol whose field or element `A` is, at any depth.
Term rootOf(Term A);

/// The cell, heap cell or box of which a place is a field or an element, at any
/// depth.
Term wholeOf(Term Place);

/// What is wrong with a term whose operands are well formed, or else nothing.
llvm::StringRef findDefect(const TermNode &Node);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_SYMBOLIC_TERMS_H
