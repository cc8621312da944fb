// The syntax of a Python file, as tree-sitter parses it. No Python is needed or
// run, and an error spoils only the statement that holds it.

#ifndef SAMEDEV_CHECKS_FRONTEND_PYTHON_SYNTAXTREE_H
#define SAMEDEV_CHECKS_FRONTEND_PYTHON_SYNTAXTREE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace samedev::python {

class SyntaxTree;

/// A tree holds these in the order of the text, each before those below it.
/// Walking them is many times quicker than walking tree-sitter's own.
struct NodeData {
  llvm::StringRef Kind;
  /// Its name in its parent. Null if it has none.
  const char *Field = nullptr;
  uint32_t Start = 0;
  uint32_t End = 0;
  uint32_t Line = 1;
  uint32_t Column = 1;
  /// How many nodes it spans, with itself.
  uint32_t Size = 1;
  /// How far back its parent lies. Zero for the root.
  uint32_t ToParent = 0;
  /// False for punctuation and comments.
  bool IsPart = false;
  bool HasError = false;
};

/// Kinds and fields have the names of tree-sitter-python's grammar. An absent
/// node has no kind, text or parts.
class Node {
public:
  Node() = default;
  Node(const SyntaxTree &Tree, const NodeData &Data)
      : Tree(&Tree), Data(&Data) {}

  explicit operator bool() const { return Data != &Absent; }
  const void *identity() const { return Data; }
  const SyntaxTree &tree() const { return *Tree; }

  llvm::StringRef kind() const { return Data->Kind; }
  bool is(llvm::StringRef Kind) const { return kind() == Kind; }
  llvm::StringRef text() const;
  uint32_t offset() const { return Data->Start; }
  uint32_t line() const { return Data->Line; }
  uint32_t column() const { return Data->Column; }
  bool contains(Node Inner) const;
  /// Whether it has a syntax error, at any depth.
  bool hasError() const { return Data->HasError; }

  Node parent() const;
  /// The first part of that name.
  Node operator[](llvm::StringRef Field) const {
    return findPart(Field, Data + 1);
  }
  /// All parts of that name. Without one, all but punctuation and comments.
  llvm::SmallVector<Node, 2> parts(llvm::StringRef Field = "") const;
  Node firstPart() const { return (*this)[""]; }

  /// Visits it and all below it, in the order of the text.
  void walk(llvm::function_ref<void(Node)> Visit) const;

private:
  static constexpr NodeData Absent = {.Kind = ""};

  Node at(const NodeData &Other) const;
  Node findPart(llvm::StringRef Field, const NodeData *From) const;

  const SyntaxTree *Tree = nullptr;
  const NodeData *Data = &Absent;
};

class SyntaxTree {
public:
  SyntaxTree(std::string Path, std::string Text);
  SyntaxTree(SyntaxTree &&) = delete;

  Node root() const { return {*this, Nodes.front()}; }

  const std::string Path;
  const std::string Text;

private:
  std::vector<NodeData> Nodes;
};

} // namespace samedev::python

#endif // SAMEDEV_CHECKS_FRONTEND_PYTHON_SYNTAXTREE_H
