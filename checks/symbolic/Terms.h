// Symbolic values. A term is immutable and unique, so equal terms are one
// pointer. Where two paths meet, a `Ite` keeps both values with the
// condition that tells them apart, and nothing is forgotten.

#ifndef SAMEDEV_CHECKS_SYMBOLIC_TERMS_H
#define SAMEDEV_CHECKS_SYMBOLIC_TERMS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/StringSaver.h"

namespace samedev::analysis {

/// Each comment gives the operands.
enum class TermKind : uint8_t {
  // Conditions.
  Truth,
  Not,
  And,
  Or,
  Equal,
  Less,
  ForAll, ///< A variable and a body. Only ever known to imply its instances.

  // Numbers.
  Number,
  Sum,      ///< `Scaled` terms, which are added to its number.
  Scaled,   ///< A term, which is multiplied by its number.
  Symbol,   ///< An unknown of any type, as a function of its operands.
  Variable, ///< Bound by a `ForAll` or a `Lambda`.

  Ite,    ///< A condition, and the values when it holds and when it doesn't.
  Absent, ///< No value: nothing that runs reads it.

  // Structures.
  Text,
  Record,   ///< The value that supplies the other fields, then `Member`s.
  Member,   ///< Its value.
  List,     ///< A size and contents: a symbol or one of the next three.
  Literal,  ///< Elements.
  Update,   ///< Contents, an index, and the element there.
  Lambda,   ///< A variable, and the element at that index.
  Tensor,   ///< See `TensorParts`.
  Data,     ///< A tensor, into whose memory this points.
  Opaque,   ///< Values that are somewhere inside an object of unknown layout.
  Stream,   ///< See Streams.h.
  Function, ///< Optionally, the object to call it on.

  // Places.
  Cell,    ///< On the stack.
  Heap,    ///< A key: the symbol that is its first value, or a `Flag`.
  Flag,    ///< What the analysis itself notes of its operand. False at first.
  Field,   ///< A place.
  Element, ///< A list's place and an index. Its number is not 0 in a map.
  Box,     ///< A constant value.
};

/// Where a symbol comes from.
enum class Role : uint8_t {
  None,
  Argument, ///< A parameter of the op.
  Global,
  Ambient,        ///< The device that was current when the op was called.
  Unknown,        ///< The result of something that is not modelled.
  UnknownPointer, ///< A value that may hold tensors, which could not be
                  ///< followed.
  Counter,        ///< The number of a loop's iteration.
  Skolem,         ///< Some earlier iteration, or some index.
  Invariant, ///< Whether all of a loop's earlier iterations ran to their end.
  Pure,      ///< A function that gives the same result on the same operands.
  Member,    ///< A field of a symbol.
  Element,   ///< An element of a symbol.
  Device,    ///< A tensor's device index: -1 if it is not on a GPU.
  Defined,   ///< Whether a tensor is defined.
  Size,      ///< Never negative.
  Extent,    ///< The size of one of a tensor's dimensions.
  Stride,    ///< The step in memory along one of them.
  Property,  ///< Something that a device was asked. Its number is an origin.
};

struct TermNode;
using Term = const TermNode *;

struct TermNode {
  TermKind Kind = TermKind::Absent;
  Role From = Role::None;
  int64_t Number = 0;
  llvm::StringRef Name;
  llvm::ArrayRef<Term> Operands;

  /// In order of creation, which is the same in every run.
  uint32_t Id = 0;
  unsigned Hash = 0;
  /// A Bloom filter of the counters, Skolem constants and variables inside.
  uint64_t Mentions = 0;
  /// A number, or a choice between numbers.
  bool IsEnumerated = false;
  /// Nothing but numbers, symbols and conditions can be chosen.
  bool IsScalar = false;
  /// No tensor, pointer or function can be reached from it.
  bool IsPointerFree = false;
  /// It is, or holds, something whose identity matters, and not only what is
  /// true of it. A symbol of the caller's may be a whole tensor.
  bool HasIdentity = false;
  /// A device, or what a loop proves, is mentioned anywhere inside.
  bool IsAboutDevices = false;
  /// A stride or a device's property is mentioned anywhere inside.
  bool HasSources = false;
  /// Its size as a tree, up to the type's limit.
  uint16_t Weight = 0;

  bool is(TermKind K) const { return Kind == K; }
  bool is(Role R) const { return From == R; }
  bool isCondition() const { return Kind <= TermKind::ForAll; }
  Term operand(size_t Index) const { return Operands[Index]; }
};

/// One of the values that a choice can take.
struct Case {
  Term When;
  Term Value;
};

class Terms {
public:
  Terms();
  Terms(const Terms &) = delete;
  Terms &operator=(const Terms &) = delete;

  /// Makes exactly this term, with no simplification.
  Term make(TermKind Kind, llvm::ArrayRef<Term> Operands = {},
            int64_t Value = 0, llvm::StringRef Name = {},
            Role From = Role::None);
  Term number(int64_t Value) { return make(TermKind::Number, {}, Value); }
  Term symbol(Role From, llvm::StringRef Name,
              llvm::ArrayRef<Term> Operands = {}, int64_t Number = 0) {
    return make(TermKind::Symbol, Operands, Number, Name, From);
  }
  Term truth(bool Value) const { return Value ? True : False; }

  Term mkNot(Term A);
  Term mkAnd(Term A, Term B);
  Term mkOr(Term A, Term B);
  Term implies(Term A, Term B) { return mkOr(mkNot(A), B); }
  Term ite(Term Condition, Term Then, Term Else);

  Term equal(Term A, Term B);
  Term less(Term A, Term B);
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
  struct NodeInfo : llvm::DenseMapInfo<Term> {
    static unsigned getHashValue(Term T) { return T->Hash; }
    static bool isEqual(Term A, Term B);
  };

  Term rebuild(Term Like, llvm::ArrayRef<Term> Operands);
  Term chooseStructure(Term Condition, Term Then, Term Else);
  Term select(Term Contents, Term Index);

  llvm::BumpPtrAllocator Arena;
  llvm::UniqueStringSaver Names{Arena};
  llvm::DenseSet<Term, NodeInfo> Unique;
  llvm::DenseMap<std::pair<Term, Term>, Term> Selected;
  int64_t Variables = 0;
  uint64_t Effort = 0;

public:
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

/// The strides and device properties that `A` was computed from.
llvm::SmallVector<Term> sourcesOf(Term A);

/// The symbol whose field or element `A` is, at any depth.
Term rootOf(Term A);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_SYMBOLIC_TERMS_H
