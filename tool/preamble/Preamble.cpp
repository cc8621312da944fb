#include "tool/preamble/Preamble.h"
#include "checks/frontend/extract/Extract.h"
#include "checks/support/Allocator.h"
#include "tool/files/ReadFile.h"
#include "tool/preamble/LeakedDecls.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/BuryPointer.h"

using namespace clang;
using namespace llvm;

namespace samedev {

namespace {

class PreambleWriter final : public PCHGenerator {
public:
  // Without times, `#pragma once` still knows a header that was touched.
  PreambleWriter(CompilerInstance &Compiler, std::shared_ptr<PCHBuffer> Image)
      : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(),
                     /*OutputFile=*/"", /*isysroot=*/"", std::move(Image),
                     Compiler.getCodeGenOpts(), /*Extensions=*/{},
                     /*AllowASTWithErrors=*/false,
                     /*IncludeTimestamps=*/false) {}

  bool shouldSkipFunctionBody(Decl *D) override { return canSkipBody(*D); }

  void InitializeSema(Sema &S) override {
    Parser = &S;
    PCHGenerator::InitializeSema(S);
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    // Each source would load all these declarations, to look for errors in
    // bodies that were skipped, and for warnings that are off.
    auto &Unused = Parser->UnusedFileScopedDecls;
    Unused.erase(Unused.begin(nullptr, /*LocalOnly=*/true), Unused.end());
    Parser->DeclsToCheckForDeferredDiags.clear();
    PCHGenerator::HandleTranslationUnit(Context);
  }

private:
  Sema *Parser = nullptr;
};

class BuildAction final : public GeneratePCHAction {
public:
  const std::shared_ptr<PCHBuffer> Image = std::make_shared<PCHBuffer>();

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    return std::make_unique<PreambleWriter>(Compiler, Image);
  }
};

class UseAction final : public WrapperFrontendAction {
public:
  UseAction(PreambleParse &Result, const model::Declarations &Decls,
            const LibraryUsage &Usage)
      : WrapperFrontendAction(createExtractAction(Result.Facts, Decls)),
        Result(Result), Usage(Usage) {}

  bool HasRun = false;

protected:
  void ExecuteAction() override {
    recordMacroUses(getCompilerInstance().getPreprocessor(), Result.Macros);
    WrapperFrontendAction::ExecuteAction();
    Result.LeakedDecl =
        findLeakedDecl(getCompilerInstance().getASTContext(), Usage.Headers);
    HasRun = true;
  }

private:
  PreambleParse &Result;
  const LibraryUsage &Usage;
};

} // namespace

static void runWithoutFreeing(std::unique_ptr<CompilerInstance> Compiler,
                              FrontendAction &Action) {
  Compiler->getFrontendOpts().SkipFunctionBodies = true;
  Compiler->getFrontendOpts().DisableFree = true;
  Compiler->ExecuteAction(Action);
  BuryPointer(std::move(Compiler));
}

Error precompile(const PreambleSpec &Spec, const CompilerFactory &Compilers,
                 int File) {
  preferHugePages(WholeParseMebibytes);
  std::unique_ptr<CompilerInstance> Compiler;
  if (Error Failure =
          Compilers.createForText(Spec.Flags, Spec.Text).moveInto(Compiler))
    return Failure;
  TextDiagnosticBuffer Messages;
  Compiler->getDiagnostics().setClient(&Messages, /*ShouldOwnClient=*/false);
  Compiler->getLangOpts().PCHInstantiateTemplates = true;
  BuildAction Action;
  runWithoutFreeing(std::move(Compiler), Action);
  if (Messages.err_begin() != Messages.err_end())
    return createStringError(Messages.err_begin()->second);
  if (!Action.Image->IsComplete)
    return createStringError("Clang did not finish it");

  raw_fd_ostream Out(File, /*shouldClose=*/false, /*unbuffered=*/true);
  Out << Action.Image->Data;
  const std::error_code Failure = Out.error();
  Out.clear_error();
  return errorCodeToError(Failure);
}

/// The preamble may have been narrowed for other sources, so what this one
/// needs of its umbrellas is included first.
static void addKeptHeaders(CompilerInstance &Compiler, const Preamble &Pch,
                           const LibraryUsage &Usage,
                           const Narrowing &Narrowed) {
  std::vector<std::string> &Includes = Compiler.getPreprocessorOpts().Includes;
  std::vector<std::string> Kept;
  for (const std::string &Path : Narrowed.umbrellas())
    if (std::ranges::binary_search(Pch.Dependencies->Dependencies, Path, {},
                                   &FileDependency::Path))
      if (const std::string Text = readOrEmpty(Path);
          binary_search(Usage.Headers, identifyHeader(Path, Text)))
        append_range(Kept, Narrowed.keptIn(Text));
  Includes.insert(Includes.begin(), Kept.begin(), Kept.end());
}

Expected<PreambleParse> extractOnPreamble(const Unit &Source,
                                          const Preamble &Pch,
                                          const LibraryUsage &Usage,
                                          const CompilerFactory &Compilers,
                                          const model::Declarations &Decls) {
  std::unique_ptr<CompilerInstance> Compiler;
  if (Error Failure =
          Compilers.create(Source, Pch.Image.Bytes).moveInto(Compiler))
    return Failure;
  if (const Narrowing *Narrowed = Compilers.narrowing())
    addKeptHeaders(*Compiler, Pch, Usage, *Narrowed);
  PreambleParse Result;
  Result.Facts.Path = Source.Path;
  UseAction Action(Result, Decls, Usage);
  runWithoutFreeing(std::move(Compiler), Action);
  if (!Action.HasRun)
    return createStringError("Clang could not load it");
  return Result;
}

} // namespace samedev
