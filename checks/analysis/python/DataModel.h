// What Python's operations do with values of any type.

#ifndef SAMEDEV_CHECKS_ANALYSIS_PYTHON_DATAMODEL_H
#define SAMEDEV_CHECKS_ANALYSIS_PYTHON_DATAMODEL_H

#include "checks/analysis/python/Objects.h"
#include "checks/facts/Operations.h"

namespace samedev::analysis::python {

// Operations.cpp

/// `File` is the one that the operation is written in.
Term perform(Context &C, const facts::FileFacts &File, facts::Operation Op,
             ArrayRef<Term> Operands);

// Modules.cpp

void runModule(Context &C, const facts::FileFacts &File);
Term importModule(Context &C, const facts::FileFacts &From, StringRef Name);
/// Absent if the module has no such global, and no import gave it one.
Term findGlobal(Context &C, const facts::FileFacts &File, StringRef Name);
Term loadGlobal(Context &C, const facts::FileFacts &File, StringRef Name);
void storeGlobal(Context &C, const facts::FileFacts &File, StringRef Name,
                 Term Value);
Term moduleAttribute(Context &C, Term Module, StringRef Name);

// Attributes.cpp

/// Absent where the object is known to lack it. `IsProbe` says that the code
/// expects that.
Term findAttribute(Context &C, Term Object, StringRef Name,
                   bool IsProbe = false);
Term attribute(Context &C, Term Object, StringRef Name);
void setAttribute(Context &C, Term Object, StringRef Name, Term Value);
Term callMethod(Context &C, Term Object, StringRef Name, const Arguments &A);

// Classes.cpp

/// The class and its bases in the order of lookup. Some may be a library's.
llvm::SmallVector<Term> ancestorsOf(Term Class);
/// The first member of that name after the class `After`, or absent.
Term findMember(Context &C, Term Class, StringRef Name, StringRef After = {});
/// The function that a class, or its nearest base, defines under that name.
const LinkedFunction *findMethod(Context &C, Term Class, StringRef Name);
/// The member as it is seen through an instance, or through its class.
Term bindMember(Context &C, Term Member, Term Object);
bool hasLibraryBase(Term Class);
Term newInstance(Context &C, Term Class);
Term instantiate(Context &C, Term Class, const Arguments &A);

// Calls.cpp

Arguments readArguments(Context &C, ArrayRef<Term> Operands);
Term partial(Context &C, Term Callee, const Arguments &A);
Term call(Context &C, Term Callee, const Arguments &A);
Term callLibrary(Context &C, StringRef Name, Arguments A);
/// Whether a decorator can be applied to it.
bool isDefinition(Term Value);
/// The closure of the function that was written, inside its decorators' own.
/// Null if there is none.
Term innerClosure(Context &C, Term Value);
/// Whether calling it may lead to a launch.
bool mayLaunch(Context &C, Term Value);
/// The frame of a call from the present point, by the function's parameters.
const StackFrame *makeFrame(Context &C, const LinkedFunction &F,
                            ArrayRef<Term> Values);

// Containers.cpp

/// Whether a tensor, a device or a stream can be reached from it.
bool holdsDevices(Context &C, Term Value);
/// Whether it holds anything that a verdict may rest on.
bool matters(Context &C, Term Value);
/// `Type` is that of a tuple, a list, a set or a dict.
Term collect(Context &C, const Role &Type, ArrayRef<Term> Parts);
/// A list term of what a loop over the value gets.
Term elementsOf(Context &C, Term Iterable);
Term elementAt(Context &C, Term Elements, Term Index);
/// Each element with the condition that it is there. None if the list's length
/// has no known bound.
std::optional<llvm::SmallVector<Case>> spellOut(Context &C, Term Elements);
Term fromElements(Context &C, const Role &Type, Term Elements);
void add(Context &C, Term Container, Term Part);
/// Absent where the dict lacks the key.
Term lookUp(Context &C, Term Dict, Term Key);
Term contains(Context &C, Term Container, Term Value);
Term item(Context &C, Term Object, Term Key);
void setItem(Context &C, Term Object, Term Key, Term Value);
/// The key under which a dict of keyword arguments holds `MoreKeywords`.
inline constexpr llvm::StringLiteral MoreKeywordsKey = "**";

// Operators.cpp

Term apply(Context &C, StringRef Name, ArrayRef<Term> Operands);
/// As keys are compared: two tensors are equal only if they are one.
Term equal(Context &C, Term A, Term B);
Term format(Context &C, ArrayRef<Term> Parts);

// Managers.cpp

Term yield(Context &C, Term Value);
/// For a generator that has been run to its end since the log had `FirstEvent`
/// events, although Python runs it only as its values are asked for.
void endGenerator(Context &C, size_t FirstEvent);
Term enter(Context &C, Term Manager);
void leave(Context &C, Term Entered);
/// Holds the device on which tensors are made if none is named, or false.
inline constexpr llvm::StringLiteral DefaultDeviceFlag = "default device";
/// Holds CuPy's current stream.
inline constexpr llvm::StringLiteral CupyStreamFlag = "stream of CuPy";

// Caches.cpp

/// A global, a field or a dict that outlives the call.
struct Slot {
  std::string Name;
  /// The key of the global that it is reported under.
  Term Owner;
};
/// None if the object at the place was made in this call.
std::optional<Slot> slotIn(Context &C, Term Place, StringRef Field = {});
/// What is read there, where `Present` is what the first call would find.
Term recall(Context &C, const Slot &From, Term Present, Term Key = nullptr);
void keep(Context &C, const Slot &To, Term Value, Term Key = nullptr);
Term callMemoized(Context &C, Term Memoized, const Arguments &A);

} // namespace samedev::analysis::python

#endif // SAMEDEV_CHECKS_ANALYSIS_PYTHON_DATAMODEL_H
