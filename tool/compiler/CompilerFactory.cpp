#include "tool/compiler/CompilerFactory.h"
#include "tool/compiler/FileSystem.h"
#include "tool/files/Embedded.h"
#include "tool/files/Paths.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/Stack.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/TargetParser/Host.h"

using namespace clang;
using namespace llvm;

namespace samedev {

static constexpr llvm::StringLiteral ImageName =
    "/samedev-builtin/preamble.pch";

/// The driver looks for GCC's C++ library from the folder of this name. It runs
/// nothing.
static constexpr llvm::StringLiteral DriverName = "/usr/bin/clang++";

/// What `__GNUC__` and its kin say. From GCC 13 on, glibc expects built-in
/// types that Clang lacks.
static constexpr llvm::StringLiteral GccVersion = "-fgnuc-version=12.3.0";

/// The folder that holds Clang's own `include`.
static const std::string &resources() {
  static const std::string Folder = [] {
    const std::string Bundled = findBundledClangHeaders();
    return Bundled.empty() ? SAMEDEV_CLANG_RESOURCES : joinPath(Bundled, "..");
  }();
  return Folder;
}

static Expected<std::unique_ptr<CompilerInvocation>>
runDriver(ArrayRef<std::string> Arguments,
          IntrusiveRefCntPtr<vfs::FileSystem> Files) {
  // Without a sysroot, conda-forge's Clang takes one from the environment.
  std::vector<const char *> Words = {DriverName.data(), "--no-default-config",
                                     "--sysroot=", "-resource-dir",
                                     resources().c_str()};
  for (const std::string &Argument : Arguments)
    Words.push_back(Argument.c_str());

  DiagnosticOptions DiagOptions;
  TextDiagnosticBuffer Messages;
  CreateInvocationOptions Options;
  Options.Diags =
      CompilerInstance::createDiagnostics(*Files, DiagOptions, &Messages,
                                          /*ShouldOwnClient=*/false);
  Options.VFS = std::move(Files);
  std::unique_ptr<CompilerInvocation> Invocation =
      createInvocation(Words, Options);
  if (Messages.err_begin() != Messages.err_end())
    return createStringError("Clang rejects the compiler flags: " +
                             Messages.err_begin()->second);
  if (!Invocation)
    return createStringError(
        "the compiler flags do not describe one compilation");
  return Invocation;
}

static void addCudaArguments(std::vector<std::string> &Arguments,
                             const Toolchain &Tools) {
  // The toolkit's headers are named here, because Clang's own search wants its
  // programs and libraries too. The SDK version only selects the function that
  // a launch calls.
  append_values(Arguments, "-xcuda", "--cuda-host-only", "-nocudalib",
                "-nocudainc", "--cuda-path=" + EmbeddedHeaders.str(), "-Xclang",
                "-target-sdk-version=12.0", "-fgpu-defer-diag",
                "-D__CUDACC_RELAXED_CONSTEXPR__",
                "-D__CUDACC_EXTENDED_LAMBDA__", "-D__NV_NO_HOST_COMPILER_CHECK",
                "-isystem", joinPath(resources(), "include/cuda_wrappers"));
  // Clang's wrapper needs these internal headers. `__has_include` might find
  // those of another toolkit in the system's folders.
  if (any_of(Tools.Folders, [](StringRef Folder) {
        return hasFile(Folder, "crt/host_runtime.h");
      }))
    Arguments.emplace_back("-D__SAMEDEV_FULL_TOOLKIT__");
  if (Tools.CudaVersion != 0)
    append_values(
        Arguments,
        formatv("-D__CUDACC_VER_MAJOR__={0}", Tools.CudaVersion / 1000),
        formatv("-D__CUDACC_VER_MINOR__={0}", Tools.CudaVersion % 1000 / 10),
        "-D__CUDACC_VER_BUILD__=0");
  append_values(Arguments, "-include",
                joinPath(EmbeddedHeaders, "samedev-nvcc.h"));
}

static void addHipArguments(std::vector<std::string> &Arguments) {
  // As for CUDA, the headers are named here. ROCm 5 and 6 expect the size of a
  // wavefront from the compiler.
  append_values(Arguments, "-xhip", "--cuda-host-only", "-nogpulib",
                "-nogpuinc", "-fgpu-defer-diag", "-D__AMDGCN_WAVEFRONT_SIZE=64",
                "-isystem", joinPath(resources(), "include/cuda_wrappers"),
                "-include", "__clang_hip_runtime_wrapper.h", "-include",
                "hip/hip_runtime.h");
}

Expected<std::vector<std::string>> findCompilerFolders() {
  if (!hasFile(resources(), "include/stddef.h"))
    return createStringError(
        "cannot find Clang's own headers in '" + resources() +
        "'\ninstall them (libclang-common-22-dev on Debian and Ubuntu), or "
        "install samedev's wheel again");
  auto Invocation = runDriver({"-xc++", "-"}, vfs::getRealFileSystem());
  if (!Invocation)
    return Invocation.takeError();
  std::vector<std::string> Folders;
  for (const HeaderSearchOptions::Entry &Entry :
       (*Invocation)->getHeaderSearchOpts().UserEntries)
    if (Entry.Group != frontend::Angled)
      Folders.push_back(canonicalPath(Entry.Path));
  if (none_of(Folders,
              [](StringRef Folder) { return hasFile(Folder, "vector"); }))
    return createStringError("cannot find the C++ standard library's headers\n"
                             "install them (g++ on Debian and Ubuntu)");
  return Folders;
}

CompilerFactory::CompilerFactory(const Toolchain &Tools,
                                 std::vector<std::string> CompilerFolders,
                                 const PathPrefixMap &Prefixes,
                                 const Narrowing *Narrowed)
    : Narrowed(Narrowed), Tools(Tools),
      CompilerFolders(std::move(CompilerFolders)) {
  std::vector<std::string> Verbatim = Tools.Folders;
  append_range(Verbatim, this->CompilerFolders);
  Disk = makeIntrusiveRefCnt<DependencyRecorder>(Verbatim, Prefixes);
  Files = createSourceFileSystem(Disk, std::move(Verbatim), Narrowed);
}

std::vector<std::string> CompilerFactory::arguments(const Unit &Source) const {
  const CompileFlags &Flags = Source.Flags;
  std::vector<std::string> Arguments = {"-std=" + Flags.Standard,
                                        GccVersion.str()};
  if (Source.isCuda())
    addCudaArguments(Arguments, Tools);
  else if (Flags.IsHip)
    addHipArguments(Arguments);
  else
    Arguments.emplace_back("-xc++");
  if (!Tools.Torch.empty() &&
      !hasFile(Tools.Torch, "c10/cuda/impl/cuda_cmake_macros.h"))
    Arguments.emplace_back("-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE");
  // An `assert` proves nothing, unless the build says that it stays.
  Arguments.emplace_back("-DNDEBUG");
  append_range(Arguments, Flags.Macros);

  const auto AddFolders = [&](StringRef Flag, ArrayRef<std::string> Folders) {
    // Naming one of the compiler's folders would move it ahead of the others,
    // and break the C++ library's `#include_next`.
    for (const std::string &Folder : Folders)
      if (!is_contained(CompilerFolders, Folder))
        append_values(Arguments, Flag.str(), Folder);
  };
  AddFolders("-iquote", Flags.QuoteFolders);
  AddFolders("-I", Flags.Folders);
  AddFolders("-isystem", Flags.SystemFolders);
  if (!Tools.Torch.empty())
    AddFolders("-isystem", joinPath(EmbeddedHeaders, "ahead"));
  // CUDA's Thrust would bring in types that clash with HIP's.
  for (const std::string &Folder : Tools.Folders)
    if (!Flags.IsHip || Folder == Tools.Torch ||
        !hasFile(Folder, "thrust/complex.h"))
      AddFolders("-isystem", Folder);
  AddFolders("-idirafter", EmbeddedHeaders.str());
  for (const std::string &Header : Flags.ForcedIncludes)
    append_values(Arguments, "-include", Header);
  append_range(Arguments, Flags.Others);

  // -Wno-everything also silences what Clang makes
  // an error by default and nvcc lets pass, such as `register` and narrowing.
  append_values(Arguments, "-w", "-Wno-everything", "-ferror-limit=0",
                "-fno-spell-checking", "-fno-caret-diagnostics", Source.Path);
  return Arguments;
}

std::vector<std::string> CompilerFactory::describe(const Unit &Source) const {
  std::vector<std::string> Words = arguments(Source);
  append_range(Words, CompilerFolders);
  Words.push_back(sys::Process::GetEnv("CPATH").value_or(""));
  if (Narrowed)
    Words.emplace_back("narrowed");
  if (any_of(Source.Flags.Others,
             [](StringRef Flag) { return Flag.ends_with("=native"); }))
    Words.emplace_back(sys::getHostCPUName());
  return Words;
}

Expected<std::unique_ptr<CompilerInstance>>
CompilerFactory::create(const Unit &Source, StringRef Image) const {
  noteBottomOfStack();
  auto Invocation = runDriver(arguments(Source), Files);
  if (!Invocation)
    return Invocation.takeError();
  // The driver takes CPATH for the project's folders, but it names libraries.
  for (HeaderSearchOptions::Entry &Entry :
       (*Invocation)->getHeaderSearchOpts().UserEntries)
    if (Entry.Group == frontend::Angled &&
        !is_contained(Source.Flags.Folders, Entry.Path))
      Entry.Group = frontend::After;
  (*Invocation)->getFrontendOpts().DisableFree = false;
  (*Invocation)->getDependencyOutputOpts() = DependencyOutputOptions();

  if (!Image.empty()) {
    PreprocessorOptions &Options = (*Invocation)->getPreprocessorOpts();
    Options.ImplicitPCHInclude = ImageName;
    // Its dependencies have compared the files, and its plan the flags.
    Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
  }

  auto Compiler = std::make_unique<CompilerInstance>(std::move(*Invocation));
  Compiler->setVirtualFileSystem(
      Image.empty() ? Files : withImage(Files, {Image, ImageName}));
  Compiler->createDiagnostics(new IgnoringDiagConsumer);
  Compiler->getDiagnostics().setFatalsAsError(true);
  return Compiler;
}

Expected<std::unique_ptr<CompilerInstance>>
CompilerFactory::createForText(const CompileFlags &Flags,
                               StringRef Text) const {
  const std::string Path = joinPath(EmbeddedHeaders, "samedev-preamble.h");
  auto Compiler = create({Path, Flags});
  if (Compiler)
    (*Compiler)->getPreprocessorOpts().addRemappedFile(
        Path, MemoryBuffer::getMemBufferCopy(Text, Path).release());
  return Compiler;
}

} // namespace samedev
