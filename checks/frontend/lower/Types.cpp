// Reduces Clang's types to the kinds that the analysis tells apart.

#include "checks/frontend/lower/Builder.h"
#include "checks/model/Model.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace samedev::extract {

using facts::TypeKind;

facts::TypeId Builder::type(QualType T) {
  if (T.isNull())
    return 0;
  T = T.getNonReferenceType().getCanonicalType();
  auto [It, IsNew] = Types.try_emplace(T.getTypePtr(), File.Types.size());
  facts::TypeId Id = It->second;
  if (IsNew) {
    // The entry exists first, since a type may mention itself.
    File.Types.emplace_back();
    facts::Type Described = describe(T);
    File.Types[Id] = std::move(Described);
  }
  return Id;
}

facts::Type Builder::describe(QualType T) {
  facts::Type Result;
  if (const TagDecl *Tag = T->getAsTagDecl())
    Result.Name = qualifiedName(*Tag);
  else if (T->isBuiltinType())
    Result.Name = T.getUnqualifiedType().getAsString();

  if (T->isVoidType()) {
    Result.Kind = TypeKind::Void;
  } else if (T->isBooleanType()) {
    Result.Kind = TypeKind::Bool;
  } else if (T->isIntegralOrEnumerationType()) {
    Result.Kind = model::kindOfType(Result.Name).value_or(TypeKind::Integer);
  } else if (T->isRealFloatingType()) {
    Result.Kind = TypeKind::Float;
  } else if (T->isFunctionType() || T->isFunctionPointerType() ||
             T->isMemberFunctionPointerType()) {
    Result.Kind = TypeKind::Callable;
  } else if (T->isPointerType()) {
    facts::TypeId Pointee = type(T->getPointeeType());
    Result.Kind = TypeKind::Pointer;
    Result.Name = File.Types[Pointee].Name + "*";
    Result.Parts = {{0, Pointee}};
  } else if (const ArrayType *Array = Context.getAsArrayType(T)) {
    Result.Kind = TypeKind::List;
    Result.Parts = {{0, type(Array->getElementType())}};
    if (const auto *Sized = dyn_cast<ConstantArrayType>(Array))
      Result.Length = Sized->getSExtSize();
  } else if (const CXXRecordDecl *Record = T->getAsCXXRecordDecl()) {
    Result.Kind = TypeKind::Record;
    Result.IsIncomplete = !Record->hasDefinition() &&
                          !isa<ClassTemplateSpecializationDecl>(Record);
    if (std::optional<TypeKind> Kind = Settings.kindOfType(Result.Name))
      Result.Kind = *Kind;
    else if (isLibrary(*Record) ||
             model::hasTrait(Result.Name, model::Trait::Runtime))
      describeLibraryType(*Record, Result);
    else
      describeRecord(*Record, Result);
  }

  Result.NeedsCleanup |=
      Result.Kind == TypeKind::Guard || Result.Kind == TypeKind::CudaGuard ||
      (Result.Kind == TypeKind::Callable &&
       model::hasTrait(Result.Name, model::Trait::CallsAtEnd)) ||
      !Result.Destructors.empty() ||
      (Result.Kind != TypeKind::Pointer &&
       llvm::any_of(Result.Parts, [&](const facts::Part &P) {
         return File.Types[P.Type].NeedsCleanup;
       }));
  return Result;
}

/// Whether an object holds a pointer to numbers, or to `void`, in itself.
static bool hasDataPointer(QualType T) {
  const Type *Element = T->getBaseElementTypeUnsafe();
  if (Element->isPointerType())
    return Element->getPointeeType()->isVoidType() ||
           Element->getPointeeType()->isArithmeticType();
  const CXXRecordDecl *Record = Element->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition())
    return false;
  Record = Record->getDefinition();
  return llvm::any_of(Record->fields(),
                      [](const FieldDecl *Field) {
                        return hasDataPointer(Field->getType());
                      }) ||
         llvm::any_of(Record->bases(), [](const CXXBaseSpecifier &Base) {
           return hasDataPointer(Base.getType());
         });
}

void Builder::describeLibraryType(const CXXRecordDecl &Record, facts::Type &T) {
  llvm::SmallVector<facts::TypeId> Arguments;
  for (const TemplateArgument &A : templateArguments(&Record)) {
    if (A.getKind() == TemplateArgument::Integral &&
        model::hasTrait(T.Name, model::Trait::FixedLength))
      T.Length = A.getAsIntegral().getExtValue();
    if (A.getKind() == TemplateArgument::Type)
      Arguments.push_back(type(A.getAsType()));
  }
  if (model::hasTrait(T.Name, model::Trait::Transparent) &&
      !Arguments.empty()) {
    T = File.Types[Arguments.front()];
    return;
  }

  const CXXRecordDecl *Defined = Record.getDefinition();
  auto FirstField = [&] { return type(Defined->field_begin()->getType()); };
  if (Defined && !Defined->field_empty()) {
    if (model::hasTrait(T.Name, model::Trait::HoldsInField))
      Arguments = {FirstField()};
    // Most hold sizes, which ATen's effects take as they come.
    if (model::hasTrait(T.Name, model::Trait::WrapsOptional) &&
        !Arguments.empty() &&
        File.Types[Arguments.front()].Kind == TypeKind::Tensor) {
      facts::TypeId Wrapped = FirstField();
      T = File.Types[Wrapped];
      return;
    }
  }

  T.Kind = model::kindOfType(T.Name).value_or(TypeKind::Record);
  switch (T.Kind) {
  case TypeKind::Owner:
    // The other argument is the deleter.
    if (Arguments.size() > 1)
      T.Callbacks = File.Types[Arguments[1]].Callbacks;
    [[fallthrough]];
  case TypeKind::Optional:
  case TypeKind::List:
    T.Parts = {{0, Arguments.empty() ? 0 : Arguments.front()}};
    break;
  case TypeKind::Pointer:
    // Most iterators wrap a pointer, or another iterator.
    T.Parts = {{0, 0}};
    if (model::hasTrait(T.Name, model::Trait::Reference))
      T.Parts = {{0, Arguments.front()}};
    else if (!Arguments.empty() &&
             File.Types[Arguments.front()].Kind == TypeKind::Pointer)
      T.Parts = File.Types[Arguments.front()].Parts;
    break;
  case TypeKind::Tensor:
    T.Tags.assign(Arguments.begin(), Arguments.end());
    break;
  case TypeKind::Map:
    T.Parts = {{0, Arguments.size() < 2 ? 0 : Arguments[1]}};
    break;
  case TypeKind::Tuple:
  case TypeKind::Variant:
    for (auto [Index, Part] : llvm::enumerate(Arguments)) {
      // Tuples and pairs convert to each other, so they share field names.
      std::string Name = Index == 0   ? "first"
                         : Index == 1 ? "second"
                                      : std::to_string(Index);
      T.Parts.push_back({string(Name), Part});
    }
    break;
  case TypeKind::Record:
    if (Record.hasDefinition() && Record.isAggregate())
      describeRecord(Record, T);
    else
      T.HidesPointers = hasDataPointer(Context.getCanonicalTagType(&Record));
    break;
  default:
    break;
  }
}

void Builder::addCallbacks(const CXXRecordDecl &Record, facts::Type &T) {
  // Lowering a method may declare others.
  for (const CXXMethodDecl *Method : llvm::to_vector(Record.methods())) {
    // A template's method need not compile for a class that never calls it.
    bool IsUnused = Method->isImplicitlyInstantiable() && !Method->hasBody() &&
                    !Method->isVirtual();
    if (!IsUnused && !isDeviceCode(*Method) &&
        !isa<CXXDestructorDecl>(Method) && !Method->isDependentContext() &&
        (Method->isVirtual() ||
         (isa<CXXConstructorDecl>(Method) && Method->isUserProvided()) ||
         model::hasTrait(Method->getNameAsString(),
                         model::Trait::CalledByName)))
      T.Callbacks.push_back(function(*Method));
  }
}

void Builder::describeRecord(const CXXRecordDecl &Declared, facts::Type &T) {
  const CXXRecordDecl *Record = Declared.getDefinition();
  if (!Record)
    return;
  if (const CXXDestructorDecl *Destructor = Record->getDestructor();
      Destructor && Destructor->isUserProvided() && !isLibrary(*Record))
    T.Destructors.push_back(function(*Destructor));

  if (!isLibrary(*Record))
    addCallbacks(*Record, T);

  // The class's own fields come first, in the order of an initializer list.
  for (const FieldDecl *Field : Record->fields()) {
    if (Field->isUnnamedBitField())
      continue;
    QualType Held = Field->getType();
    if (Held->isReferenceType())
      Held = Context.getPointerType(Held.getNonReferenceType());
    T.Parts.push_back({string(fieldName(*Field)), type(Held)});
  }
  for (const CXXBaseSpecifier &Specifier : Record->bases()) {
    facts::TypeId Id = type(Specifier.getType());
    const facts::Type &Base = File.Types[Id];
    // A class that adds nothing to a modelled type behaves as that type.
    if (Base.Kind != TypeKind::Record && T.Parts.empty())
      T.Kind = Base.Kind;
    if (Base.Kind == T.Kind)
      llvm::append_range(T.Parts, Base.Parts);
    llvm::append_range(T.Destructors, Base.Destructors);
    llvm::append_range(T.Callbacks, Base.Callbacks);
    T.HidesPointers |= Base.HidesPointers;
    T.NeedsCleanup |= Base.NeedsCleanup;
  }
}

} // namespace samedev::extract
