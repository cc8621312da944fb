#include "checks/frontend/lower/Builder.h"
#include "checks/frontend/lower/Callees.h"
#include "checks/frontend/lower/Lowering.h"
#include "checks/frontend/lower/Syntax.h"
#include "checks/model/Model.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Index/USRGeneration.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace samedev::extract {

using facts::FunctionKind;

static std::string simpleName(const NamedDecl &D) {
  if (isa<CXXConversionDecl>(D))
    return "operator-conversion";
  if (isa<CXXConstructorDecl>(D))
    return simpleName(*cast<CXXRecordDecl>(D.getDeclContext()));
  if (const auto *Record = dyn_cast<CXXRecordDecl>(&D);
      Record && Record->isLambda())
    return "(lambda)";
  // A C library names its structs with `typedef`.
  if (const auto *Tag = dyn_cast<TagDecl>(&D);
      Tag && Tag->getTypedefNameForAnonDecl())
    return Tag->getTypedefNameForAnonDecl()->getNameAsString();
  return D.getNameAsString();
}

std::string qualifiedName(const NamedDecl &D) {
  std::string Name = simpleName(D);
  for (const DeclContext *DC = D.getDeclContext(); DC; DC = DC->getParent()) {
    const auto *Outer = dyn_cast<NamedDecl>(DC);
    if (!Outer || DC->isInlineNamespace())
      continue;
    if (std::string Prefix = simpleName(*Outer); !Prefix.empty())
      Name.insert(0, Prefix + "::");
  }
  return Name;
}

std::string fieldName(const FieldDecl &Field) {
  // The members of a union are one.
  if (Field.getParent()->isUnion())
    return "(union)";
  if (Field.getIdentifier())
    return Field.getName().str();
  return "#" + std::to_string(Field.getFieldIndex());
}

llvm::SmallVector<TemplateArgument> templateArguments(const Decl *D) {
  const TemplateArgumentList *List = nullptr;
  if (const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(D))
    List = &Class->getTemplateArgs();
  else if (const auto *F = dyn_cast_or_null<FunctionDecl>(D))
    List = F->getTemplateSpecializationArgs();
  llvm::SmallVector<TemplateArgument> Arguments;
  if (List)
    for (const TemplateArgument &A : List->asArray())
      llvm::append_range(Arguments, A.getKind() == TemplateArgument::Pack
                                        ? A.getPackAsArray()
                                        : A);
  return Arguments;
}

llvm::SmallVector<QualType> typeArguments(const Decl *D) {
  llvm::SmallVector<QualType> Types;
  for (const TemplateArgument &A : templateArguments(D))
    if (A.getKind() == TemplateArgument::Type)
      Types.push_back(A.getAsType());
  return Types;
}

bool isOnDevice(const Decl &D) {
  return D.hasAttr<CUDADeviceAttr>() || D.hasAttr<CUDAConstantAttr>() ||
         D.hasAttr<CUDASharedAttr>() || D.hasAttr<HIPManagedAttr>();
}

bool isLibrary(const Decl &D) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  return D.getLocation().isInvalid() ||
         SM.isInSystemHeader(SM.getExpansionLoc(D.getLocation()));
}

bool isDeviceCode(const FunctionDecl &F) {
  return F.hasAttr<CUDAGlobalAttr>() ||
         (F.hasAttr<CUDADeviceAttr>() && !F.hasAttr<CUDAHostAttr>());
}

static std::string usr(const Decl &D) {
  llvm::SmallString<128> Name;
  return index::generateUSRForDecl(&D, Name) ? "" : Name.str().str();
}

facts::StringId Builder::string(StringRef Text) {
  auto [It, IsNew] = Strings.try_emplace(Text, File.Strings.size());
  if (IsNew)
    File.Strings.push_back(Text.str());
  return It->second;
}

facts::Location Builder::location(SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  const SourceManager &SM = Context.getSourceManager();
  PresumedLoc Where =
      SM.getPresumedLoc(SM.getFileLoc(Loc), /*UseLineDirectives=*/false);
  if (Where.isInvalid())
    return {};
  auto [It, IsNew] = Paths.try_emplace(Where.getFilename());
  if (IsNew) {
    llvm::SmallString<256> Path(Where.getFilename());
    // Links can give one header several names.
    if (OptionalFileEntryRef Entry = SM.getFileEntryRefForID(Where.getFileID());
        Entry && !SM.isInSystemHeader(SM.getFileLoc(Loc)))
      Path = SM.getFileManager().getCanonicalName(*Entry);
    SM.getFileManager().makeAbsolutePath(Path);
    llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    It->second = string(Path);
  }
  return {It->second, Where.getLine(), Where.getColumn()};
}

facts::Location Builder::locationInMacro(SourceLocation Loc) {
  const SourceManager &SM = Context.getSourceManager();
  SourceLocation Spelled = SM.getSpellingLoc(Loc);
  if (Spelled == SM.getFileLoc(Loc) || SM.isInSystemHeader(Spelled) ||
      !SM.getFileEntryRefForID(SM.getFileID(Spelled)))
    return {};
  return location(Spelled);
}

facts::Parameter Builder::parameter(StringRef Name, QualType T) {
  bool IsIndirect = T->isReferenceType() || T->isPointerType();
  return {Name.str(), type(T), T->isReferenceType(),
          IsIndirect && !T->isRValueReferenceType() &&
              !T->getPointeeType().isConstQualified()};
}

bool Builder::isModelled(const FunctionDecl &F) const {
  if (isLibrary(F) || (F.getBuiltinID() && !F.hasBody()))
    return true;
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  std::string Name = qualifiedName(F);
  return model::hasTrait(Name, model::Trait::Runtime) ||
         !Settings.modelName(Name).empty() ||
         (Method && Settings.kindOfType(qualifiedName(*Method->getParent())));
}

static void addOverridden(const CXXMethodDecl &Method, facts::Function &F) {
  F.Overrides.push_back(usr(Method));
  F.IsExported |= isLibrary(Method);
  if (Method.size_overridden_methods() == 0 && F.VirtualName.empty())
    F.VirtualName = F.Overrides.back();
  for (const CXXMethodDecl *Base : Method.overridden_methods())
    addOverridden(*Base, F);
}

/// What the compiler or a GPU can run calls no function of CUDA's runtime, and
/// neither does the C library.
static bool keepsDevice(const FunctionDecl &F) {
  const SourceManager &SM = F.getASTContext().getSourceManager();
  StringRef Header = llvm::sys::path::filename(
      SM.getFilename(SM.getExpansionLoc(F.getLocation())));
  return F.getBuiltinID() != 0 || F.isConstexpr() || F.isDefaulted() ||
         F.hasAttr<CUDADeviceAttr>() || F.hasAttr<ConstAttr>() ||
         F.hasAttr<PureAttr>() ||
         (isLibrary(F) && model::hasTrait(Header, model::Trait::CHeader));
}

facts::FunctionId Builder::function(const FunctionDecl &Any) {
  auto [It, IsNew] =
      Functions.try_emplace(Any.getCanonicalDecl(), File.Functions.size());
  facts::FunctionId Id = It->second;
  if (!IsNew)
    return Id;
  File.Functions.emplace_back();

  if (!isLibrary(Any) && !isDeviceCode(Any))
    instantiate(S, Any);
  const FunctionDecl &D = Any.getDefinition() ? *Any.getDefinition() : Any;

  facts::Function F;
  F.Name = qualifiedName(D);
  F.ModelName = Settings.modelName(F.Name);
  F.Kind = isDeviceCode(D) ? FunctionKind::Kernel
           : isModelled(D) ? FunctionKind::Library
           : D.hasBody()   ? FunctionKind::Defined
                           : FunctionKind::Declared;
  F.RunsAtLoad = D.hasAttr<ConstructorAttr>();
  F.IsEntryPoint = Settings.isEntryPoint(F.Name);
  F.KeepsDevice = keepsDevice(D);
  F.Result = type(D.getReturnType());
  const FunctionDecl *Pattern = D.getTemplateInstantiationPattern(false);
  F.IsVariadic = Pattern && !Pattern->param_empty() &&
                 Pattern->parameters().back()->isParameterPack();

  const auto *Method = dyn_cast<CXXMethodDecl>(&D);
  if (Method && Method->isImplicitObjectMemberFunction()) {
    QualType Object = Method->getFunctionObjectParameterType();
    F.IsConstructor = isa<CXXConstructorDecl>(Method);
    F.IsLambda = Method->getParent()->isLambda();
    // A library's constructor is modelled as a function that yields the object.
    F.HasObject = !F.IsConstructor || F.Kind != FunctionKind::Library;
    if (F.HasObject)
      F.Parameters.push_back(
          parameter("this", Context.getLValueReferenceType(Object)));
    else
      F.Result = type(Object);
  }
  for (const ParmVarDecl *P : D.parameters())
    F.Parameters.push_back(parameter(P->getName(), P->getType()));

  if (F.Kind != FunctionKind::Library) {
    F.Loc = location(F.IsLambda ? Method->getParent()->getLocation()
                                : D.getLocation());
    if (D.isExternallyVisible() && !F.IsLambda)
      F.LinkName = usr(D);
    F.IsExported = D.isExternC() && !D.isInlined();
    F.IsPureVirtual = D.isPureVirtual();
    if (Method && Method->isVirtual())
      addOverridden(*Method, F);
  }
  if (F.Kind == FunctionKind::Defined)
    Lowered.emplace_back(Id, &D);
  File.Functions[Id] = std::move(F);
  return Id;
}

facts::FunctionId Builder::fieldAccess(const FieldDecl &Field, bool Writes) {
  auto [It, IsNew] = (Writes ? FieldSetters : Functions)
                         .try_emplace(&Field, File.Functions.size());
  facts::FunctionId Id = It->second;
  if (!IsNew)
    return Id;
  File.Functions.emplace_back();

  facts::Function F;
  F.Kind = FunctionKind::Library;
  F.Name = qualifiedName(Field);
  F.ModelName = Writes ? model::DataSetter : Settings.modelName(F.Name);
  F.HasObject = true;
  F.Parameters = {{"this", type(Context.getCanonicalTagType(Field.getParent())),
                   /*IsReference=*/true, Writes}};
  F.Result = type(Field.getType());
  File.Functions[Id] = std::move(F);
  return Id;
}

facts::GlobalId Builder::global(const VarDecl &Any) {
  auto [It, IsNew] =
      Globals.try_emplace(Any.getCanonicalDecl(), File.Globals.size());
  facts::GlobalId Id = It->second;
  if (!IsNew)
    return Id;
  File.Globals.emplace_back();

  const VarDecl &V = Any.getDefinition() ? *Any.getDefinition() : Any;
  facts::Global G;
  G.Name = V.getNameAsString();
  G.LinkName = V.isExternallyVisible() ? usr(V) : "";
  G.Loc = location(V.getLocation());
  G.Type = type(V.getType());
  G.IsOnDevice = isOnDevice(V) && !V.isConstexpr();
  bool HasInitializer = !V.isStaticLocal() || V.hasConstantInitialization();
  G.IsConstant = HasInitializer && V.getType().isConstant(Context);

  // Any other static local gets its value where it is declared.
  if (V.hasInit() && HasInitializer && !G.IsOnDevice) {
    G.Initializer = File.Functions.size();
    G.RunsAtLoad = !V.hasConstantInitialization();
    facts::Function &F = File.Functions.emplace_back();
    F.Kind = FunctionKind::Defined;
    F.Name = "(initializer of " + G.Name + ")";
    F.Loc = G.Loc;
    Lowered.emplace_back(*G.Initializer, &V);
  }
  File.Globals[Id] = std::move(G);
  return Id;
}

void Builder::noteLaunches(const Stmt *Code) {
  forEachNode(Code, [&](const Stmt &Node, ArrayRef<const Stmt *> /*Around*/) {
    if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&Node))
      File.Launches.push_back(location(*Launch));
    else if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node);
             Lambda && !isDeviceCode(*Lambda->getCallOperator()))
      noteLaunches(Lambda->getBody());
  });
}

facts::Location Builder::location(const CUDAKernelCallExpr &Launch) {
  return location(Launch.getCallee()->IgnoreParenImpCasts()->getExprLoc());
}

void Builder::lowerPending() {
  while (NextToLower < Lowered.size()) {
    auto [Id, D] = Lowered[NextToLower++];
    Lowering(*this).lower(*D, Id);
  }
  File.Syntax.Calls.assign(Calls.begin(), Calls.end());
}

} // namespace samedev::extract
