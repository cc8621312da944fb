#include "tool/compilation/Flags.h"
#include "tool/compilation/InertFlags.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/StringSaver.h"
#include <set>

using namespace llvm;

namespace samedev {

namespace {

enum class Meaning : uint8_t {
  Define,
  Undefine,
  QuoteFolder,
  Folder,
  SystemFolder,
  ForcedInclude,
  Standard,
  Language,
  HostFlags,
  OptionsFile,
  DefaultStream,
  Relocatable,
  Architecture,
  Sysroot,
  Target,
  Ignored,
};

struct ValueOption {
  StringLiteral Name;
  Meaning Means;
  /// Whether the value may follow the name with nothing between them.
  bool Joins = false;
};

} // namespace

/// An option with a value needs a row even if it is ignored, when its value
/// could pass for a flag.
static constexpr ValueOption ValueOptions[] = {
    {"-D", Meaning::Define, true},
    {"--define-macro", Meaning::Define},
    {"-U", Meaning::Undefine, true},
    {"--undefine-macro", Meaning::Undefine},
    {"-iquote", Meaning::QuoteFolder, true},
    {"-I", Meaning::Folder, true},
    {"--include-path", Meaning::Folder},
    {"--include-directory", Meaning::Folder},
    {"-isystem", Meaning::SystemFolder, true},
    {"-idirafter", Meaning::SystemFolder, true},
    {"-cxx-isystem", Meaning::SystemFolder, true},
    {"--system-include", Meaning::SystemFolder},
    {"-include", Meaning::ForcedInclude},
    {"--include", Meaning::ForcedInclude},
    {"-imacros", Meaning::ForcedInclude},
    {"--pre-include", Meaning::ForcedInclude},
    {"-std", Meaning::Standard},
    {"--std", Meaning::Standard},
    {"-x", Meaning::Language, true},
    {"--x", Meaning::Language},
    {"-Xcompiler", Meaning::HostFlags},
    {"--compiler-options", Meaning::HostFlags},

    {"-optf", Meaning::OptionsFile},
    {"--options-file", Meaning::OptionsFile},
    {"-default-stream", Meaning::DefaultStream},
    {"--default-stream", Meaning::DefaultStream},
    {"-rdc", Meaning::Relocatable},
    {"--relocatable-device-code", Meaning::Relocatable},
    {"--sysroot", Meaning::Sysroot},
    {"-target", Meaning::Target},
    {"--offload-arch", Meaning::Ignored},
    {"--cuda-gpu-arch", Meaning::Ignored},
    {"-arch", Meaning::Architecture},
    {"--gpu-architecture", Meaning::Architecture},
    {"-code", Meaning::Ignored},
    {"--gpu-code", Meaning::Ignored},
    {"-gencode", Meaning::Architecture},
    {"--generate-code", Meaning::Architecture},
    {"-ccbin", Meaning::Ignored},
    {"--compiler-bindir", Meaning::Ignored},
    {"-Xcudafe", Meaning::Ignored},
    {"-Xfatbin", Meaning::Ignored},
    {"-Xlinker", Meaning::Ignored},
    {"-Xnvlink", Meaning::Ignored},
    {"-Xptxas", Meaning::Ignored},
    {"--ptxas-options", Meaning::Ignored},
    {"--threads", Meaning::Ignored},
    {"-include-pch", Meaning::Ignored},
    {"-MF", Meaning::Ignored},
    {"-MT", Meaning::Ignored},
    {"-o", Meaning::Ignored},
};

/// Flags of nvcc that Clang lacks, and that change nothing for host code.
static constexpr StringLiteral NvccSwitches[] = {
    "--expt-",        "-expt-",    "--extended-lambda",   "--use_fast_math",
    "-use_fast_math", "-lineinfo", "--generate-line-info"};

static constexpr StringLiteral RelocatableMacro = "__CUDACC_RDC__";

/// Flags of nvcc that only define a macro, as far as host code goes.
static constexpr std::pair<StringLiteral, StringLiteral> DefiningSwitches[] = {
    {"-dc", RelocatableMacro},
    {"--device-c", RelocatableMacro},
    {"-G", "__CUDACC_DEBUG__"},
    {"--device-debug", "__CUDACC_DEBUG__"},
    {"-ewp", "__CUDACC_EWP__"},
    {"--extensible-whole-program", "__CUDACC_EWP__"}};

/// Flags that change the language, and that Clang shares with GCC.
static constexpr StringLiteral LanguageFlags[] = {
    "-fchar8_t",       "-fno-char8_t",
    "-fms-extensions", "-fno-operator-names",
    "-fsigned-char",   "-funsigned-char",
    "-mavx",           "-mavx2",
    "-mavx512bw",      "-mavx512dq",
    "-mavx512f",       "-mavx512vl",
    "-mf16c",          "-mfma",
    "-fopenmp",        "-fno-openmp"};

static constexpr unsigned MaxNesting = 16;

static bool passesOnNext(StringRef Flag) {
  return Flag == "-Xclang" || Flag == "-Xpreprocessor";
}

/// Those that samedev leaves to Clang.
static bool namesHeaderFolder(StringRef Flag) {
  return is_contained({"-iprefix", "-isysroot", "-isystem-after",
                       "-iwithprefix", "-iwithprefixbefore", "-iwithsysroot"},
                      Flag);
}

static std::string joinContinuedLines(StringRef Text) {
  std::string Joined;
  for (StringRef Line : split(Text, '\n')) {
    Line.consume_back("\r");
    const bool IsContinued = Line.consume_back("\\");
    Joined.append(Line).append(IsContinued ? "" : "\n");
  }
  return Joined;
}

/// Whether the text that follows a comma looks like a further macro.
static bool beginsMacro(StringRef Text) {
  const StringRef Name =
      Text.take_while([](char C) { return isAlnum(C) || C == '_'; });
  const StringRef Rest = Text.drop_front(Name.size());
  return !Name.empty() && !isDigit(Name.front()) &&
         (Rest.starts_with("=") ||
          ((Rest.empty() || Rest.front() == ',') && none_of(Name, isLower)));
}

namespace {

/// Whose command line it is. The user's flags may be meant for either.
enum class Compiler : uint8_t { Nvcc, Host, Either };

class FlagReader {
public:
  FlagReader(StringRef Folder, UnknownFlags Unknown, Compiler Driver)
      : Folder(Folder), Unknown(Unknown), Driver(Driver) {}

  Error read(ArrayRef<std::string> Arguments, unsigned Depth) {
    while (!Arguments.empty())
      if (Error Failure = readOne(Arguments, Depth))
        return Failure;
    return Error::success();
  }

  CompileFlags finish() {
    if (!Architectures.empty())
      addMacro("-D",
               formatv("__CUDA_ARCH_LIST__={0:$[,]}",
                       make_range(Architectures.begin(), Architectures.end()))
                   .str());
    return std::move(Flags);
  }

private:
  Error readOne(ArrayRef<std::string> &Arguments, unsigned Depth) {
    StringRef Argument = Arguments.consume_front();
    // With GCC's runtime named, Clang would ignore the directives.
    if (Argument.starts_with("-fopenmp="))
      Argument = "-fopenmp";
    if (Argument.starts_with("@"))
      return readFile(Argument.drop_front(), Depth);
    if (any_of(ArrayRef<StringRef>{"-Wp,-D", "-Wp,-U", "-Wp,-I"},
               [&](StringRef Prefix) { return Argument.starts_with(Prefix); }))
      return apply(Meaning::HostFlags, Argument.split(',').second, Depth);
    if ((passesOnNext(Argument) || namesHeaderFolder(Argument)) &&
        !Arguments.empty()) {
      const std::string &Inner = Arguments.consume_front();
      passOn({Argument.str(), Inner});
      return Error::success();
    }

    for (const ValueOption &Option : ValueOptions) {
      StringRef Value = Argument;
      if (!Value.consume_front(Option.Name))
        continue;
      if (Value.empty()) {
        if (Arguments.empty())
          return createStringError("the flag '" + Argument + "' needs a value");
        return apply(Option.Means, Arguments.consume_front(), Depth);
      }
      if (Value.consume_front("=") || Option.Joins)
        return apply(Option.Means, Value, Depth);
    }

    for (const auto &[Switch, Macro] : DefiningSwitches)
      if (Argument == Switch)
        return apply(Meaning::Define, Macro, Depth);

    const bool IsNvccSwitch = any_of(NvccSwitches, [&](StringRef Prefix) {
      return Argument.starts_with(Prefix);
    });
    if (is_contained(LanguageFlags, Argument))
      Flags.Others.push_back(Argument.str());
    else if (!IsNvccSwitch && Unknown != UnknownFlags::Drop)
      passOn(Argument.str());
    return Error::success();
  }

  /// The last of the words is the one that Clang acts on.
  void passOn(ArrayRef<std::string> Words) {
    if (Unknown == UnknownFlags::Drop)
      return;
    const bool IsTrusted = Unknown == UnknownFlags::Keep;
    append_range(IsTrusted || namesHeaderFolder(Words.front()) ||
                         isInertFlag(Words.back())
                     ? Flags.Others
                     : Flags.Refused,
                 Words);
  }

  Error apply(Meaning Means, StringRef Value, unsigned Depth) {
    switch (Means) {
    case Meaning::Define:
      addMacros("-D", Value);
      break;
    case Meaning::Undefine:
      addMacros("-U", Value);
      break;
    case Meaning::QuoteFolder:
      addFolders(Flags.QuoteFolders, Value);
      break;
    case Meaning::Folder:
      addFolders(Flags.Folders, Value);
      break;
    case Meaning::SystemFolder:
      addFolders(Flags.SystemFolders, Value);
      break;
    case Meaning::ForcedInclude:
      addForcedIncludes(Value);
      break;
    case Meaning::Standard:
      Flags.Standard = Value.str();
      break;
    case Meaning::Language:
      Flags.IsCuda = Value == "cu" || Value == "cuda";
      Flags.IsHip = Value == "hip";
      break;
    case Meaning::HostFlags:
      return read(splitCommand(join(split(Value, ','), " ")), Depth + 1);
    case Meaning::OptionsFile:
      for (const StringRef Name : split(Value, ','))
        if (Error Failure = readFile(Name, Depth))
          return Failure;
      break;
    case Meaning::DefaultStream:
      if (Value == "per-thread")
        Flags.Macros.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
      break;
    case Meaning::Relocatable:
      addMacro(Value == "true" ? "-D" : "-U", RelocatableMacro);
      break;
    case Meaning::Architecture:
      addArchitecture(Value);
      break;
    case Meaning::Sysroot:
      Flags.Others.push_back("--sysroot=" + joinPath(Folder, Value));
      break;
    case Meaning::Target:
      passOn(("--target=" + Value).str());
      break;
    case Meaning::Ignored:
      break;
    }
    return Error::success();
  }

  /// `Value` is such as `sm_90a` or `arch=compute_80,code=sm_80`.
  void addArchitecture(StringRef Value) {
    if (const size_t At = Value.find("arch="); At != StringRef::npos)
      Value = Value.drop_front(At);
    Value = Value.split('_').second;
    if (unsigned Number = 0; !Value.consumeInteger(10, Number))
      Architectures.insert(Number * 10);
  }

  /// For nvcc a comma ends a macro, unless it is quoted or escaped. GCC takes
  /// it for part of the definition.
  void addMacros(StringRef Flag, StringRef List) {
    std::string Macro;
    bool IsQuoted = false;
    while (!List.empty()) {
      if (Driver != Compiler::Host && List.consume_front("\\,")) {
        Macro += ',';
        continue;
      }
      const char Next = List.front();
      List = List.drop_front();
      IsQuoted ^= Next == '"';
      if (Next == ',' && !IsQuoted && endsMacro(Macro, List))
        addMacro(Flag, std::exchange(Macro, {}));
      else
        Macro += Next;
    }
    addMacro(Flag, Macro);
  }

  bool endsMacro(StringRef Before, StringRef After) const {
    if (Before.count('(') != Before.count(')'))
      return false;
    return Driver == Compiler::Nvcc || !Before.contains('=') ||
           (Driver == Compiler::Either && beginsMacro(After));
  }

  /// A bare `-D` would take the next word for its value.
  void addMacro(StringRef Flag, StringRef Definition) {
    if (!Definition.empty())
      Flags.Macros.push_back((Flag + Definition).str());
  }

  void addForcedIncludes(StringRef List) {
    SmallVector<StringRef> Names = {List};
    if (List.contains(',') && !hasFile(Folder, List))
      Names = to_vector(split(List, ','));
    // A name that is not a file here is looked up in the include folders.
    for (const StringRef Name : Names)
      Flags.ForcedIncludes.push_back(
          hasFile(Folder, Name) ? joinPath(Folder, Name) : Name.str());
  }

  void addFolders(std::vector<std::string> &Folders, StringRef List) const {
    if (List.contains(',') && listFolder(joinPath(Folder, List)).empty()) {
      for (const StringRef Name : split(List, ','))
        Folders.push_back(joinPath(Folder, Name));
      return;
    }
    Folders.push_back(joinPath(Folder, List));
  }

  Error readFile(StringRef Name, unsigned Depth) {
    const std::string Path = joinPath(Folder, Name);
    if (Depth > MaxNesting)
      return createStringError("the response file '" + displayPath(Path) +
                               "' includes itself");
    Expected<std::string> Text = readText(Path);
    if (!Text)
      return createStringError("cannot read the response file '" +
                               displayPath(Path) +
                               "': " + toString(Text.takeError()));
    const SaveAndRestore Distrust(Unknown,
                                  std::min(Unknown, UnknownFlags::Vet));
    return read(splitCommand(joinContinuedLines(*Text)), Depth + 1);
  }

  StringRef Folder;
  UnknownFlags Unknown;
  Compiler Driver;
  CompileFlags Flags;
  std::set<unsigned> Architectures;
};

} // namespace

void CompileFlags::append(const CompileFlags &Later) {
  if (Later.IsCuda) {
    IsCuda = Later.IsCuda;
    IsHip = Later.IsHip;
  }
  if (!Later.Standard.empty())
    Standard = Later.Standard;
  append_range(Macros, Later.Macros);
  append_range(QuoteFolders, Later.QuoteFolders);
  append_range(Folders, Later.Folders);
  append_range(SystemFolders, Later.SystemFolders);
  append_range(ForcedIncludes, Later.ForcedIncludes);
  append_range(Others, Later.Others);
  append_range(Refused, Later.Refused);
}

bool takesValue(StringRef Option) {
  return any_of(ValueOptions,
                [&](const ValueOption &Row) { return Row.Name == Option; });
}

StringRef macroName(StringRef Flag) {
  return Flag.drop_front(2).take_until(
      [](char C) { return C == '=' || C == '('; });
}

std::vector<std::string> splitCommand(StringRef Command) {
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Command, Saver, Words);
  return {Words.begin(), Words.end()};
}

Expected<CompileFlags> readFlags(ArrayRef<std::string> Arguments,
                                 StringRef Folder, UnknownFlags Unknown) {
  Compiler Driver = Compiler::Either;
  // Only a build's commands name their compiler, perhaps after a launcher.
  if (Unknown == UnknownFlags::Drop)
    Driver = any_of(Arguments,
                    [](StringRef Word) {
                      return sys::path::filename(Word) == "nvcc";
                    })
                 ? Compiler::Nvcc
                 : Compiler::Host;
  FlagReader Reader(Folder, Unknown, Driver);
  if (Error Failure = Reader.read(Arguments, 0))
    return Failure;
  return Reader.finish();
}

CompileFlags overrideFlags(CompileFlags Base, const CompileFlags &Winner) {
  CompileFlags Searched = Winner;
  Searched.append(Base);
  Base.append(Winner);
  Base.QuoteFolders = std::move(Searched.QuoteFolders);
  Base.Folders = std::move(Searched.Folders);
  Base.SystemFolders = std::move(Searched.SystemFolders);
  return Base;
}

} // namespace samedev
