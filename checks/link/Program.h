// Links a module's facts: gives each function and global one identity, and
// finds the definitions of what a file only declares.

#ifndef SAMEDEV_CHECKS_LINK_PROGRAM_H
#define SAMEDEV_CHECKS_LINK_PROGRAM_H

#include "checks/facts/Facts.h"
#include "checks/link/Modules.h"
#include "checks/model/Model.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

namespace samedev::analysis {

/// A type, with the file whose tables its parts are in.
class TypeRef {
public:
  TypeRef(const facts::FileFacts &File, facts::TypeId Id)
      : File(&File), Id(Id) {}

  const facts::Type *operator->() const { return &File->Types[Id]; }
  bool is(facts::TypeKind Kind) const { return (*this)->Kind == Kind; }
  bool operator==(const TypeRef &) const = default;
  /// The blank type, if there is no such part.
  TypeRef part(size_t Index = 0) const {
    const auto &Parts = (*this)->Parts;
    return {*File, Index < Parts.size() ? Parts[Index].Type : 0};
  }
  llvm::StringRef partName(size_t Index) const {
    return File->Strings[(*this)->Parts[Index].Name];
  }
  const facts::FileFacts &file() const { return *File; }

  bool isArithmetic() const;
  bool isCharacter() const { return (*this)->Name == "char"; }
  bool isGuard() const;
  /// PyTorch's class for a stream, or the runtime's handle to one.
  bool isStream() const;
  /// Any other handle to something that belongs to one device.
  bool isHandle() const;
  bool has(model::Trait T) const { return model::hasTrait((*this)->Name, T); }
  /// Whether the type, or a part of it at any depth, has the property.
  bool anyPart(llvm::function_ref<bool(const facts::Type &)> Property) const;
  /// Whether a tensor can be reached from a value of this type.
  bool holdsTensors() const;
  /// Whether a value of this type is a pointer, or has one in itself.
  bool holdsPointers() const;
  /// Whether it is made of numbers and text alone.
  bool isPlain() const;

private:
  const facts::FileFacts *File;
  facts::TypeId Id;
};

/// A location, with the file whose tables its path is in.
struct Site {
  const facts::FileFacts *File = nullptr;
  facts::Location Loc;

  bool isValid() const { return File && Loc.Line != 0; }
  llvm::StringRef path() const { return File->Strings[Loc.Path]; }
};

struct LinkedFunction {
  const facts::FileFacts *File = nullptr;
  const facts::Function *Facts = nullptr;
  /// Names it in terms. No change to another file alters it.
  int64_t Index = 0;
  /// As in its facts, unless it turns out to be a library's.
  facts::FunctionKind Kind = facts::FunctionKind::Declared;
  model::Effect Effect = model::Effect::Foreign;
  /// Whether it refers to a launch, through any other functions.
  bool MayLaunch = false;
  /// Whether it refers in that way to anything that bears on devices: a
  /// launch, a tensor, a stream, or code that cannot be seen.
  bool UsesDevices = false;

  const facts::Function *operator->() const { return Facts; }
  bool is(facts::FunctionKind K) const { return Kind == K; }
  bool hasBody() const {
    return is(facts::FunctionKind::Defined) || is(facts::FunctionKind::Broken);
  }
  TypeRef parameterType(size_t Position) const {
    return {*File, Facts->Parameters[Position].Type};
  }
  bool isCallOperator() const {
    return model::unqualified(Facts->Name) == "operator()";
  }
  Site site() const { return {File, Facts->Loc}; }
  /// Whether it has a body, and is given a module, library or class to fill.
  bool takesRegistrar() const {
    return hasBody() &&
           llvm::any_of(Facts->Parameters, [&](const facts::Parameter &Each) {
             return TypeRef(*File, Each.Type).is(facts::TypeKind::Registrar);
           });
  }
  /// An inline function is the same in every file that includes it.
  bool isCopyOf(const LinkedFunction &Other) const {
    return Kind == Other.Kind && !Facts->LinkName.empty() &&
           Facts->LinkName == Other->LinkName &&
           Facts->Loc.Line == Other->Loc.Line &&
           site().path() == Other.site().path();
  }
};

struct GlobalVariable {
  const facts::FileFacts *File = nullptr;
  const facts::Global *Facts = nullptr;
  int64_t Index = 0;
  /// Whether it is declared so, or no code can change it.
  bool IsConstant = false;
};

class Program {
public:
  /// `Linked` are the files of `Home`.
  explicit Program(std::vector<const facts::FileFacts *> Linked,
                   const Module &Home = {});

  auto files() const { return llvm::make_pointee_range(Files); }
  size_t fileCount() const { return Files.size(); }
  size_t positionOf(const facts::FileFacts &File) const {
    return Positions.at(&File);
  }
  bool isBorrowed(const facts::FileFacts &File) const {
    return Borrowed.contains(&File);
  }
  /// The names of the modules that the file stands for here.
  std::vector<std::string> modulesOf(const facts::FileFacts &File) const;
  llvm::ArrayRef<LinkedFunction> functions() const { return Functions; }
  llvm::ArrayRef<GlobalVariable> globals() const { return Globals; }

  const LinkedFunction &function(const facts::FileFacts &File,
                                 int64_t Id) const {
    return Functions[FirstFunction[positionOf(File)] + Id];
  }
  const LinkedFunction &function(int64_t Index) const;
  const GlobalVariable &global(int64_t Index) const;
  /// The one definition that all files share.
  const GlobalVariable &global(const facts::FileFacts &File, int64_t Id) const;

  /// The bodies that a call may run. Where the module is not known, they are
  /// the nearest of several, and any that no other caller is nearer to.
  llvm::SmallVector<const LinkedFunction *, 1>
  definitions(const LinkedFunction &F) const;
  /// The methods that a virtual call may run, with or without a body.
  llvm::ArrayRef<const LinkedFunction *>
  overriders(const LinkedFunction &F) const;

private:
  void findConstants();
  void findOverriders();
  void adoptDefinitions();
  void traceReferences();

  std::vector<const facts::FileFacts *> Files;
  llvm::DenseMap<const facts::FileFacts *, size_t> Positions;
  std::string Key;
  llvm::SmallPtrSet<const facts::FileFacts *, 4> Borrowed;
  std::vector<size_t> FirstFunction;
  std::vector<size_t> FirstGlobal;
  std::vector<LinkedFunction> Functions;
  std::vector<GlobalVariable> Globals;
  llvm::StringMap<llvm::SmallVector<const LinkedFunction *, 1>> Definitions;
  llvm::StringMap<llvm::SmallVector<const LinkedFunction *, 1>> Overriders;
  /// By declaration, the definitions that go to it for want of a nearer one.
  llvm::DenseMap<const LinkedFunction *,
                 llvm::SmallVector<const LinkedFunction *, 1>>
      Adopted;
  llvm::StringMap<const GlobalVariable *> SharedGlobals;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_LINK_PROGRAM_H
