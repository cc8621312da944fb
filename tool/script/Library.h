// What build scripts use of Python's own types and its standard library. A
// function that is not here yields an unknown.

#ifndef SAMEDEV_TOOL_SCRIPT_LIBRARY_H
#define SAMEDEV_TOOL_SCRIPT_LIBRARY_H

#include "tool/script/Evaluator.h"

namespace samedev::script {

struct LibraryFunction {
  /// Separated by spaces. A method's object is its first argument.
  llvm::StringLiteral Names;
  Value (*Call)(Evaluator &, const Arguments &);
};

// Library.cpp
Value callLibrary(Evaluator &E, llvm::StringRef Name, const Arguments &Given);
Value callMethod(Evaluator &E, const Value &Receiver, llvm::StringRef Name,
                 Arguments Given);
bool isBuiltin(llvm::StringRef Name);
/// Whether the dotted name is in Python's library, PyTorch or a build tool.
bool isKnownPackage(llvm::StringRef Name);
/// What holds on a Linux machine that builds for CUDA.
std::optional<Value> constantNamed(llvm::StringRef Name);
Value cudaHome();

// Builtins.cpp
llvm::ArrayRef<LibraryFunction> builtinFunctions();

// Operators.cpp
Value parseNumber(llvm::StringRef Spelling);
Value applyOperator(Evaluator &E, llvm::StringRef Operator, const Value &Left,
                    const Value &Right);
std::optional<bool> compare(llvm::StringRef Operator, const Value &Left,
                            const Value &Right);
inline std::optional<bool> negate(std::optional<bool> Truth) {
  return Truth ? std::optional(!*Truth) : Truth;
}

// Containers.cpp
Value getItem(const Value &Whole, const Value &Index);
Value getSlice(Heap &Objects, const Value &Whole, const Value &From,
               const Value &To);
void setItem(Heap &Objects, const Value &Whole, const Value &Index,
             const Value &New);
void deleteItem(Heap &Objects, const Value &Whole, const Value &Index);
/// Extends a list, or updates a dictionary.
Value update(Evaluator &E, const Value &Whole, const Value &More);
llvm::ArrayRef<LibraryFunction> listMethods();
llvm::ArrayRef<LibraryFunction> dictMethods();

// Formatting.cpp
/// Unknown if it is too long for the budget.
Value makeText(Heap &Objects, Text Chars, Kind Is = Kind::String);
/// `Prefix` is what opens the literal, such as `rf"`.
Text decodeLiteral(const Text &Written, llvm::StringRef Prefix);
Text formatField(const Value &Field, llvm::StringRef Conversion,
                 llvm::StringRef Specifier);
Value formatBraces(Evaluator &E, const Arguments &Given);
Value formatPercent(Evaluator &E, const Value &Format, const Value &Operand);

// StringMethods.cpp
llvm::ArrayRef<LibraryFunction> stringMethods();

// FileFunctions.cpp
llvm::ArrayRef<LibraryFunction> fileFunctions();
llvm::ArrayRef<LibraryFunction> pathMethods();
Value pathAttribute(Heap &Objects, const Value &Path, llvm::StringRef Name);
Value joinPaths(Heap &Objects, llvm::ArrayRef<Value> Parts, Kind Is);

} // namespace samedev::script

#endif // SAMEDEV_TOOL_SCRIPT_LIBRARY_H
