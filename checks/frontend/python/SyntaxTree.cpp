#include "checks/frontend/python/SyntaxTree.h"
#include "llvm/ADT/ScopeExit.h"
#include <memory>
#include <tree_sitter/api.h>

// NOLINTNEXTLINE(readability-identifier-naming): the grammar's own name.
extern "C" const TSLanguage *tree_sitter_python();

namespace samedev::python {

static NodeData describe(const TSTreeCursor &Cursor) {
  const TSNode Raw = ts_tree_cursor_current_node(&Cursor);
  const TSPoint Start = ts_node_start_point(Raw);
  return {.Kind = ts_node_type(Raw),
          .Field = ts_tree_cursor_current_field_name(&Cursor),
          .Start = ts_node_start_byte(Raw),
          .End = ts_node_end_byte(Raw),
          .Line = Start.row + 1,
          .Column = Start.column + 1,
          .IsPart = ts_node_is_named(Raw) &&
                    (!ts_node_is_extra(Raw) || ts_node_is_error(Raw)),
          .HasError = ts_node_has_error(Raw)};
}

static std::vector<NodeData> parse(llvm::StringRef Text) {
  const std::unique_ptr<TSParser, void (*)(TSParser *)> Parser(
      ts_parser_new(), ts_parser_delete);
  ts_parser_set_language(Parser.get(), tree_sitter_python());
  const std::unique_ptr<TSTree, void (*)(TSTree *)> Tree(
      ts_parser_parse_string(Parser.get(), nullptr, Text.begin(), Text.size()),
      ts_tree_delete);
  const TSNode Root = ts_tree_root_node(Tree.get());
  TSTreeCursor Cursor = ts_tree_cursor_new(Root);
  const llvm::scope_exit Free([&] { ts_tree_cursor_delete(&Cursor); });

  std::vector<NodeData> Nodes;
  Nodes.reserve(ts_node_descendant_count(Root));
  for (size_t Parent = 0;;) {
    const size_t Index = Nodes.size();
    Nodes.push_back(describe(Cursor));
    Nodes.back().ToParent = Index - Parent;
    if (ts_tree_cursor_goto_first_child(&Cursor)) {
      Parent = Index;
      continue;
    }
    while (!ts_tree_cursor_goto_next_sibling(&Cursor)) {
      if (!ts_tree_cursor_goto_parent(&Cursor))
        return Nodes;
      Nodes[Parent].Size = Nodes.size() - Parent;
      Parent -= Nodes[Parent].ToParent;
    }
  }
}

/// In a tuple without parentheses, the grammar takes a star only before a name.
/// So it is shown a sign there, and the node's text still has the star.
static std::string withSignsForStars(std::string Text) {
  for (size_t At = 0; (At = Text.find('*', At + 1)) != std::string::npos;)
    if (const llvm::StringRef Before =
            llvm::StringRef(Text).take_front(At).rtrim();
        llvm::StringRef("[(").contains(Text[At + 1]) &&
        (Before.ends_with(",") || Before.ends_with("=") ||
         Before.ends_with("return") || Before.ends_with("yield")))
      Text[At] = '+';
  return Text;
}

SyntaxTree::SyntaxTree(std::string Path, std::string Text)
    : Path(std::move(Path)), Text(std::move(Text)), Nodes(parse(this->Text)) {
  if (root().hasError())
    Nodes = parse(withSignsForStars(this->Text));
}

Node Node::at(const NodeData &Other) const {
  Node Result = *this;
  Result.Data = &Other;
  return Result;
}

llvm::StringRef Node::text() const {
  return *this ? llvm::StringRef(Tree->Text).slice(Data->Start, Data->End) : "";
}

bool Node::contains(Node Inner) const {
  return Tree == Inner.Tree && offset() <= Inner.offset() &&
         Inner.offset() < Data->End;
}

Node Node::parent() const {
  return at(Data->ToParent == 0 ? Absent : *(Data - Data->ToParent));
}

Node Node::findPart(llvm::StringRef Field, const NodeData *From) const {
  for (; From != Data + Data->Size; From += From->Size)
    if (Field.empty() ? From->IsPart : Field == From->Field)
      return at(*From);
  return at(Absent);
}

llvm::SmallVector<Node, 2> Node::parts(llvm::StringRef Field) const {
  llvm::SmallVector<Node, 2> Found;
  for (Node Part = (*this)[Field]; Part;
       Part = findPart(Field, Part.Data + Part.Data->Size))
    Found.push_back(Part);
  return Found;
}

void Node::walk(llvm::function_ref<void(Node)> Visit) const {
  if (*this)
    for (const NodeData &Each : llvm::ArrayRef(Data, Data->Size))
      Visit(at(Each));
}

} // namespace samedev::python
