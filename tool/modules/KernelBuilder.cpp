#include "tool/modules/KernelBuilder.h"
#include "checks/support/Parallel.h"
#include "tool/files/Embedded.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "tool/files/Toml.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

using TomlView = toml::node_view<const toml::node>;

static std::vector<std::string> stringsIn(TomlView List) {
  std::vector<std::string> Strings;
  if (const toml::array *Items = List.as_array())
    for (const toml::node &Item : *Items)
      if (std::optional<std::string> Text = Item.value<std::string>())
        Strings.push_back(std::move(*Text));
  return Strings;
}

/// The first version of the format has `language` in place of `backend`.
static bool isForCuda(TomlView Kernel) {
  return StringRef(Kernel["backend"].value_or(
                       Kernel["language"].value_or(std::string("cuda"))))
      .starts_with("cuda");
}

/// The flags that the builder gives every source. Some reach its header as
/// `../torch-ext/registration.h`.
static std::vector<std::string> builderFlags(TomlView Binding,
                                             StringRef Folder) {
  std::vector<std::string> Flags = {
      "-DCUDA_KERNEL", "-DUSE_CUDA=1", "-I" + joinPath(Folder, "csrc"),
      "-iquote" + joinPath(EmbeddedHeaders, "kernel-builder/torch-ext")};
  const TomlView Abi = Binding["stable-abi"];
  const std::string Version =
      (Abi.is_table() ? Abi["cuda"] : Abi).value_or(std::string());
  const auto [First, Second] = StringRef(Version).split('.');
  if (uint8_t Major = 0, Minor = 0;
      !First.getAsInteger(10, Major) && !Second.getAsInteger(10, Minor))
    Flags.push_back(formatv("-DTORCH_TARGET_VERSION={0:x}",
                            uint64_t{Major} << 56U | uint64_t{Minor} << 48U));
  return Flags;
}

static void readModule(const std::string &Path, const toml::table &Build,
                       BuildDescription &Result) {
  const StringRef Folder = sys::path::parent_path(Path);
  std::vector<TomlView> Parts;
  std::vector<TomlView> Others;
  if (const toml::table *Kernels = Build["kernel"].as_table())
    for (const auto &[Name, Kernel] : *Kernels)
      (isForCuda(TomlView(Kernel)) ? Parts : Others).emplace_back(Kernel);
  (Parts.empty() ? Others : Parts).push_back(Build["torch"]);

  const bool HasKernels =
      any_of(concat<const TomlView>(Parts, Others),
             [](TomlView Part) { return Part["src"].is_array(); });
  if (HasKernels && !hasFile(Folder, "setup.py") &&
      !hasFile(Folder, "CMakeLists.txt"))
    Result.ClosedFolders.push_back(Folder.str());

  for (const TomlView Part : Others)
    for (const std::string &Name : stringsIn(Part["src"]))
      if (isSourceFile(Name))
        Result.Omissions.push_back(
            {resolveFolders(joinPath(Folder, Name)), OtherBackend.str()});

  for (const TomlView Part : Parts)
    for (const std::string &Name : stringsIn(Part["src"])) {
      const std::string Source = resolveFolders(joinPath(Folder, Name));
      if (!isSourceFile(Name))
        continue;
      if (!sys::fs::exists(Source)) {
        Result.Warnings.push_back(
            {Path, formatv("{0}: the source '{1}' does not exist",
                           displayPath(Path), Name)});
        continue;
      }
      const bool IsCuda = StringRef(Name).ends_with(".cu");
      std::vector<std::string> Words = {IsCuda ? "nvcc" : "c++"};
      for (const std::string &Include : stringsIn(Part["include"]))
        Words.push_back("-I" + joinPath(Folder, Include));
      append_range(Words, builderFlags(Build["torch"], Folder));
      if (IsCuda)
        Words.emplace_back("-DENABLE_FP8");
      append_range(Words, stringsIn(Part[IsCuda ? "cuda-flags" : "cxx-flags"]));
      const std::optional<CompileFlags> Flags =
          expectedToOptional(readFlags(Words, Folder, UnknownFlags::Drop));
      Result.Commands.push_back(
          {Source,
           Flags.value_or(CompileFlags()),
           Flags ? FlagOrigin::Build : FlagOrigin::Partial,
           {},
           {Path, Build["general"]["name"].value_or(std::string())},
           Path});
    }
}

void readKernelBuilder(const std::string &Path, BuildDescription &Result) {
  Result.Inputs.push_back(Path);
  const std::string Text = readOrEmpty(Path);
  onDeepStack([&] {
    const toml::parse_result Parsed = toml::parse(Text);
    if (Parsed)
      readModule(Path, Parsed.table(), Result);
    else
      Result.Warnings.push_back(
          {Path, formatv("{0}:{1}: {2}, so the build is guessed",
                         displayPath(Path), Parsed.error().source().begin.line,
                         Parsed.error().description())});
  });
}

} // namespace samedev
