// Holds the model's tables to the declarations in real headers.
//
// Usage: samedev-model-audit CLANG HEADER OPS FLAG...
//
// It prints the exact rows that name no declaration, and the functions of the
// GPU libraries that a row clears although it should not, or although they
// take a stream. OPS receives an op for each function of CUDA's C interfaces
// that takes a stream or a data pointer and that no row knows.

#include "checks/frontend/lower/Builder.h"
#include "checks/model/Model.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/raw_ostream.h"
#include <map>

using namespace clang;
using namespace samedev;

static bool isStream(QualType T) {
  T = T.getNonReferenceType();
  const TagDecl *Tag = T->isPointerType() ? T->getPointeeType()->getAsTagDecl()
                                          : T->getAsTagDecl();
  if (!Tag)
    return false;
  std::string Name = extract::qualifiedName(*Tag);
  return model::hasTrait(Name, model::Trait::StreamObject) ||
         model::kindOfType(Name) == facts::TypeKind::Stream;
}

static bool isDataPointer(QualType T) {
  if (const auto *Alias = T->getAs<TypedefType>())
    if (Alias->getDecl()->getName() == "CUdeviceptr")
      return true;
  if (!T->isPointerType())
    return false;
  QualType Pointee = T->getPointeeType();
  return Pointee->isVoidType() || Pointee->isFloatingType() ||
         Pointee->isTemplateTypeParmType();
}

static bool isCInterface(StringRef Name) {
  return !Name.contains(':') &&
         (Name.consume_front("cuda") || Name.consume_front("cu")) &&
         !Name.empty() && llvm::isUpper(Name.front());
}

static bool isAudited(StringRef Name) {
  return isCInterface(Name) || Name.starts_with("c10::cuda::") ||
         Name.starts_with("at::cuda::") || Name.starts_with("cub::") ||
         Name.starts_with("thrust::");
}

/// An op that hands the function a tensor's data and the current stream.
static std::string opFor(const FunctionDecl &F) {
  std::vector<std::string> Arguments;
  for (const ParmVarDecl *P : F.parameters()) {
    std::string Cast = "(" + P->getType().getAsString() + ")";
    Arguments.push_back(isStream(P->getType())        ? "stream()"
                        : isDataPointer(P->getType()) ? Cast + "x.data_ptr()"
                                                      : "{}");
  }
  std::string Name = F.getNameAsString();
  return "  m.def(\"" + Name + "\", [](at::Tensor x) { " + Name + "(" +
         llvm::join(Arguments, ", ") + "); });\n";
}

namespace {

class Audit : public ASTConsumer {
public:
  explicit Audit(llvm::raw_ostream &Ops) : Ops(Ops) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    for (StringRef Name : model::exactNames())
      Exact.insert(Name);
    visit(*Context.getTranslationUnitDecl());
    // The names in parentheses stand for what the settings declare.
    for (StringRef Name : model::exactNames())
      if (!Name.starts_with("(") &&
          !Declared.contains(Name.starts_with("<")
                                 ? "<>::" + model::unqualified(Name).str()
                                 : Name.str()))
        Lines.insert("undeclared " + Name.str());
    for (const std::string &Line : Lines)
      llvm::outs() << Line << "\n";
    for (const auto &[Name, Op] : Unknown)
      Ops << Op;
  }

private:
  void visit(const Decl &D) {
    if (const auto *Template = dyn_cast<TemplateDecl>(&D)) {
      if (Template->getTemplatedDecl())
        visit(*Template->getTemplatedDecl());
    } else if (const auto *Friend = dyn_cast<FriendDecl>(&D)) {
      if (Friend->getFriendDecl())
        visit(*Friend->getFriendDecl());
    } else if (const auto *F = dyn_cast<FunctionDecl>(&D)) {
      declare(*F);
      if (!extract::isDeviceCode(*F))
        audit(*F);
    } else if (const auto *Scope = dyn_cast<DeclContext>(&D)) {
      if (const auto *Class = dyn_cast<CXXRecordDecl>(&D))
        declare(*Class);
      for (const Decl *Each : Scope->decls())
        visit(*Each);
    } else if (const auto *Field = dyn_cast<FieldDecl>(&D)) {
      declare(*Field);
    }
  }

  /// Notes each way in which a row can spell the name.
  void declare(const NamedDecl &D) {
    std::string Name = model::knownName(extract::qualifiedName(D));
    std::string Last = model::unqualified(Name).str();
    Declared.insert(Name);
    Declared.insert(StringRef(Name).split("::").first.str() + "::<>::" + Last);
    if (D.isCXXClassMember() || StringRef(Last).starts_with("operator"))
      Declared.insert("<>::" + Last);
  }

  void audit(const FunctionDecl &F) {
    facts::Function Facts;
    Facts.Name = extract::qualifiedName(F);
    std::string Name = model::knownName(Facts.Name);
    auto Takes = [&](bool (*Test)(QualType)) {
      return llvm::any_of(F.parameters(), [&](const ParmVarDecl *P) {
        return Test(P->getType());
      });
    };
    if (!isAudited(Name) || (!Takes(isStream) && !Takes(isDataPointer)))
      return;

    facts::FileFacts File;
    model::Effect Means = model::effectOf(Facts, File);
    if (Means == model::Effect::Foreign || model::isGuess(Facts, File)) {
      if (isCInterface(Name) && F.isExternC())
        Unknown.try_emplace(Name, opFor(F));
    } else if (Means == model::Effect::Plain ||
               Means == model::Effect::TensorOp) {
      if (Takes(isStream))
        Lines.insert("launches nothing on its stream: " + Name);
    } else if (!has(Means, model::Property::IsWork) && !Exact.contains(Name)) {
      Lines.insert("cleared by a glob: " + Name);
    }
  }

  llvm::raw_ostream &Ops;
  llvm::StringSet<> Exact;
  llvm::StringSet<> Declared;
  std::set<std::string> Lines;
  std::map<std::string, std::string> Unknown;
};

class AuditAction : public ASTFrontendAction {
public:
  explicit AuditAction(llvm::raw_ostream &Ops) : Ops(Ops) {}

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef /*File*/) override {
    Compiler.getFrontendOpts().SkipFunctionBodies = true;
    return std::make_unique<Audit>(Ops);
  }

private:
  llvm::raw_ostream &Ops;
};

} // namespace

int main(int Count, char **Arguments) {
  if (Count < 4) {
    llvm::errs() << "usage: samedev-model-audit CLANG HEADER OPS FLAG...\n";
    return 2;
  }
  std::error_code Error;
  llvm::raw_fd_ostream Ops(Arguments[3], Error);
  if (Error) {
    llvm::errs() << Arguments[3] << ": " << Error.message() << "\n";
    return 2;
  }
  return tooling::runToolOnCodeWithArgs(
             std::make_unique<AuditAction>(Ops),
             "#include \"" + std::string(Arguments[2]) + "\"\n",
             {Arguments + 4, Arguments + Count}, "audit.cu", Arguments[1])
             ? 0
             : 1;
}
