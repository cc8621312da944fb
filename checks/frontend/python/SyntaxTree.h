// The syntax of a Python file, as tree-sitter parses it. No Python is needed or
// run, and an error spoils only the statement that holds it.

#ifndef SAMEDEV_CHECKS_FRONTEND_PYTHON_SYNTAXTREE_H
#define SAMEDEV_CHECKS_FRONTEND_PYTHON_SYNTAXTREE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <memory>
#include <string>
#include <tree_sitter/api.h>

namespace samedev::python {

class SyntaxTree;

/// Kinds and fields have the names of tree-sitter-python's grammar. An absent
/// node has no kind, text or parts.
class Node {
public:
  Node() = default;
  Node(const SyntaxTree &Tree, TSNode Raw) : Tree(&Tree), Raw(Raw) {}

  explicit operator bool() const { return Raw.id != nullptr; }
  const void *identity() const { return Raw.id; }
  const SyntaxTree &tree() const { return *Tree; }

  llvm::StringRef kind() const { return *this ? ts_node_type(Raw) : ""; }
  bool is(llvm::StringRef Kind) const { return kind() == Kind; }
  llvm::StringRef text() const;
  uint32_t offset() const { return ts_node_start_byte(Raw); }
  uint32_t line() const { return ts_node_start_point(Raw).row + 1; }
  uint32_t column() const { return ts_node_start_point(Raw).column + 1; }
  bool contains(Node Inner) const;
  /// Whether it has a syntax error, at any depth.
  bool hasError() const { return *this && ts_node_has_error(Raw); }

  Node parent() const { return {*Tree, ts_node_parent(Raw)}; }
  /// The first part of that name.
  Node operator[](llvm::StringRef Field) const;
  /// All parts of that name. Without one, all but punctuation and comments.
  llvm::SmallVector<Node, 2> parts(llvm::StringRef Field = "") const;
  Node firstPart() const;

  /// Visits it and all below it, in the order of the text.
  void walk(llvm::function_ref<void(Node)> Visit) const;

private:
  const SyntaxTree *Tree = nullptr;
  TSNode Raw = {};
};

class SyntaxTree {
public:
  SyntaxTree(std::string Path, std::string Text);
  SyntaxTree(SyntaxTree &&) = delete;

  Node root() const { return {*this, ts_tree_root_node(Raw.get())}; }

  const std::string Path;
  const std::string Text;

private:
  std::unique_ptr<TSTree, void (*)(TSTree *)> Raw;
};

} // namespace samedev::python

#endif // SAMEDEV_CHECKS_FRONTEND_PYTHON_SYNTAXTREE_H
