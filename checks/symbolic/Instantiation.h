// Gathers the facts that bear on a question: the axioms and definitions of its
// symbols, and the instances of quantifiers for the list elements that it
// mentions. Z3 could do the last, but not with an effort that is the same in
// every run.

#ifndef SAMEDEV_CHECKS_SYMBOLIC_INSTANTIATION_H
#define SAMEDEV_CHECKS_SYMBOLIC_INSTANTIATION_H

#include "checks/symbolic/Terms.h"
#include "llvm/ADT/SetVector.h"

namespace samedev::analysis {

/// The symbol without its operands.
Term headOf(Terms &T, Term Symbol);

/// By a symbol's head: the symbol as defined, and what holds if it is not zero.
using SymbolDefinitions = llvm::DenseMap<Term, std::pair<Term, Term>>;

class Instantiation {
public:
  /// `Effort` counts the terms that are looked at.
  Instantiation(Terms &T, const SymbolDefinitions &Definitions, size_t &Effort)
      : T(T), Definitions(Definitions), Effort(Effort) {}

  /// How far each of the lists has come.
  struct Mark {
    size_t Facts = 0;
    size_t Scanned = 0;
    size_t Seen = 0;
    size_t Triggers = 0;
    size_t MatchedTriggers = 0;
    size_t Indexed = 0;
    size_t MatchedIndices = 0;
    size_t Tried = 0;
  };

  Mark mark() const;
  void rollBack(const Mark &M);
  /// For when the definitions have changed.
  void forgetDefinitions() { Instances.clear(); }

  llvm::ArrayRef<Term> all() const { return Facts.getArrayRef(); }
  /// Whether facts may have been left out for their number.
  bool isFull() const { return Facts.size() >= MaxInstances; }
  void add(Term Fact) { Facts.insert(Fact); }
  /// Adds the facts that those so far call for.
  void close();
  /// Adds what is known of the formula's own symbols.
  void scan(Term Formula);

private:
  static constexpr size_t MaxInstances = 5000;

  /// A symbol in a quantifier's body, whose operand is `Sign * var + Offset`.
  struct Trigger {
    Term Quantifier;
    Term Pattern;
    int64_t Sign;
    Term Offset;
  };

  Term patternOf(Term Symbol, size_t Blank);
  Term definitionOf(Term Symbol);
  Term instantiateDefinition(Term Symbol);
  Term rangeOf(Term Symbol);
  void addIndices(Term Subject);
  void findTriggers(Term Quantifier, Term Body, unsigned Depth);
  void match();

  Terms &T;
  const SymbolDefinitions &Definitions;
  size_t &Effort;
  /// What `definitionOf` has worked out. Most questions name the same symbols.
  llvm::DenseMap<Term, Term> Instances;
  llvm::SetVector<Term> Facts;
  size_t Scanned = 0;
  llvm::SetVector<Term> Seen;
  llvm::SmallVector<Trigger> Triggers;
  /// The patterns and indices inside the triggers that are asked about.
  llvm::SetVector<std::pair<Term, Term>> Indexed;
  /// By pattern, positions in that list.
  llvm::DenseMap<Term, llvm::SmallVector<size_t, 4>> Indices;
  /// How many of both have been matched with each other.
  size_t MatchedTriggers = 0;
  size_t MatchedIndices = 0;
  llvm::SetVector<std::pair<Term, Term>> Tried;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_SYMBOLIC_INSTANTIATION_H
