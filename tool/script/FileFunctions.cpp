// What Python's `os`, `glob` and `pathlib` tell of the project's files.

#include "tool/files/Paths.h"
#include "tool/script/Library.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"
#include <filesystem>

using namespace llvm;

namespace samedev::script {

Value joinPaths(Heap &Objects, ArrayRef<Value> Parts, Kind Is) {
  SmallString<128> Path;
  for (const Value &Part : Parts) {
    const Text Next = Part.str();
    if (Next.bytes().starts_with("/"))
      Path.clear();
    if (!Objects.spend(Next.bytes().size() / 64))
      return {};
    sys::path::append(Path, Next.bytes());
  }
  if (Is == Kind::Path)
    sys::path::remove_dots(Path);
  return Value::text(Path.empty() && Is == Kind::Path ? "." : Path.str(), Is);
}

/// Applies a function on names to a string or a path.
static Value rename(const Value &Path, Kind Is,
                    function_ref<std::string(StringRef)> Change) {
  return Path.isText() ? Value::text(Change(Path.bytes()), Is) : Value();
}

static Value parentOf(const Value &Path, Kind Is) {
  return rename(Path, Is, [&](StringRef Name) {
    const StringRef Parent = sys::path::parent_path(Name);
    return (Parent.empty() && Is == Kind::Path ? "." : Parent).str();
  });
}

Value pathAttribute(Heap &Objects, const Value &Path, StringRef Name) {
  if (Name == "parent")
    return parentOf(Path, Kind::Path);
  if (Name == "name" || Name == "stem" || Name == "suffix")
    return Value::text(Name == "name"   ? sys::path::filename(Path.bytes())
                       : Name == "stem" ? sys::path::stem(Path.bytes())
                                        : sys::path::extension(Path.bytes()));
  if (Name != "parents" && Name != "parts")
    return {};
  std::vector<Value> Items;
  for (StringRef Rest = Path.bytes(); !Rest.empty();
       Rest = sys::path::parent_path(Rest))
    if (Name == "parts")
      Items.insert(Items.begin(), Value::text(sys::path::filename(Rest)));
    else if (Rest != Path.bytes())
      Items.push_back(Value::text(Rest, Kind::Path));
  return Objects.list(std::move(Items));
}

/// Nothing if it is not known, or lies outside the project.
static std::optional<std::string> locate(Evaluator &E, const Value &Path) {
  if (!Path.isWholeText() || !E.Objects.spend(10))
    return std::nullopt;
  std::string Full = E.resolve(Path.bytes());
  return E.Files.holds(Full) ? std::optional(std::move(Full)) : std::nullopt;
}

static Value testFile(Evaluator &E, const Value &Path,
                      bool (*Test)(const Twine &)) {
  const std::optional<std::string> Full = locate(E, Path);
  return Full ? Value::boolean(Test(*Full)) : Value();
}

static Value exists(Evaluator &E, const Arguments &A) {
  return testFile(E, A[0], sys::fs::exists);
}

static Value isFile(Evaluator &E, const Arguments &A) {
  return testFile(E, A[0], sys::fs::is_regular_file);
}

static Value isFolder(Evaluator &E, const Arguments &A) {
  return testFile(E, A[0], sys::fs::is_directory);
}

static Value readFile(Evaluator &E, const Arguments &A) {
  const std::optional<std::string> Full = locate(E, A[0]);
  const auto *File = Full ? E.Files.read(*Full) : nullptr;
  return File ? makeText(E.Objects, Text(File->second, File->first)) : Value();
}

static Value absolute(Evaluator &E, const Value &Path, Kind Is) {
  return rename(Path, Is, [&](StringRef Name) { return E.resolve(Name); });
}

static Value relative(Evaluator &E, const Value &Path, const Value &Start,
                      Kind Is) {
  if (!Path.isWholeText() || !Start.isWholeText())
    return {};
  return Value::text(std::filesystem::path(E.resolve(Path.bytes()))
                         .lexically_relative(E.resolve(Start.bytes()))
                         .string(),
                     Is);
}

/// Adds what matches `Pattern` in the folder `Real`, which the script calls
/// `Written`.
static void expand(Evaluator &E, const std::string &Real,
                   const std::string &Written, StringRef Pattern, bool Recurses,
                   std::vector<std::string> &Found) {
  if (Pattern.empty()) {
    if (sys::fs::exists(Real))
      Found.push_back(Written);
    return;
  }
  const auto [Step, Rest] = Pattern.split('/');
  const auto Enter = [&](StringRef Name, StringRef Remaining) {
    SmallString<128> Next(Written);
    sys::path::append(Next, Name);
    expand(E, joinPath(Real, Name), Next.str().str(), Remaining, Recurses,
           Found);
  };
  const bool IsAnyDepth = Recurses && Step == "**";
  if (IsAnyDepth)
    expand(E, Real, Written, Rest, Recurses, Found);
  const auto Glob = expectedToOptional(GlobPattern::create(Step));
  for (const std::string &Entry : listFolder(Real)) {
    const StringRef Name = sys::path::filename(Entry);
    if (!E.Objects.spend(1) || (Name.starts_with(".") && Step != Name))
      continue;
    if (!IsAnyDepth && Glob && Glob->match(Name))
      Enter(Name, Rest);
    else if (IsAnyDepth && !sys::fs::is_symlink_file(Entry))
      Enter(Name, Pattern);
  }
}

static Value glob(Evaluator &E, const Value &Pattern, bool Recurses, Kind Is) {
  StringRef Fixed = Pattern.bytes();
  while (Fixed.find_first_of("*?[") != StringRef::npos)
    Fixed = sys::path::parent_path(Fixed);
  if (!locate(E, Pattern))
    return {};
  std::vector<std::string> Found;
  expand(E, E.resolve(Fixed), Fixed.str(),
         Pattern.bytes().substr(Fixed.size()).ltrim('/'), Recurses, Found);
  std::vector<Value> Items;
  Items.reserve(Found.size());
  for (const std::string &Path : Found)
    Items.push_back(Value::text(Path, Is).guessed(Pattern.IsGuess));
  return E.Objects.spend(0) ? E.Objects.list(std::move(Items)) : Value();
}

static Value globBelow(Evaluator &E, ArrayRef<Value> Parts, Kind Is) {
  return glob(E, joinPaths(E.Objects, Parts, Is), /*Recurses=*/true, Is);
}

/// The names of the entries that pass the test.
static Value namesIn(Evaluator &E, const Value &Folder,
                     bool (*Test)(const Twine &)) {
  const std::optional<std::string> Full = locate(E, Folder);
  if (!Full)
    return {};
  std::vector<Value> Names;
  for (const std::string &Entry : listFolder(*Full))
    if (Test(Entry))
      Names.push_back(Value::text(sys::path::filename(Entry)));
  return E.Objects.list(std::move(Names));
}

static Value walk(Evaluator &E, const Arguments &A) {
  std::vector<Value> Rows;
  for (const Value &Entry :
       E.elements(globBelow(E, {A[0], Value::text("**")}, Kind::String))) {
    if (Entry.is(Kind::Unknown))
      return {};
    if (isFolder(E, {{Entry}}).truth() == true)
      Rows.push_back(
          E.Objects.list({Entry, namesIn(E, Entry, sys::fs::is_directory),
                          namesIn(E, Entry, sys::fs::is_regular_file)}));
  }
  return E.Objects.list(std::move(Rows));
}

static Value matches(Evaluator & /*E*/, const Arguments &A) {
  const auto Pattern = expectedToOptional(GlobPattern::create(A[1].bytes()));
  return Pattern && A[0].isWholeText() && A[1].isWholeText()
             ? Value::boolean(Pattern->match(A[0].bytes()))
             : Value();
}

static const LibraryFunction FileFunctions[] = {
    {"os.path.join",
     [](Evaluator &E, const Arguments &A) {
       return joinPaths(E.Objects, A.Positional, Kind::String);
     }},
    {"pathlib.Path pathlib.PurePath pathlib.PosixPath",
     [](Evaluator &E, const Arguments &A) {
       return joinPaths(E.Objects, A.Positional, Kind::Path);
     }},
    {"os.path.dirname",
     [](Evaluator &, const Arguments &A) {
       return parentOf(A[0], Kind::String);
     }},
    {"os.path.basename",
     [](Evaluator &E, const Arguments &A) {
       return A[0].isText() ? pathAttribute(E.Objects, A[0], "name") : Value();
     }},
    {"os.path.split",
     [](Evaluator &E, const Arguments &A) {
       return E.Objects.list({parentOf(A[0], Kind::String),
                              callLibrary(E, "os.path.basename", A)});
     }},
    {"os.path.splitext",
     [](Evaluator &E, const Arguments &A) {
       const StringRef Suffix = sys::path::extension(A[0].bytes());
       return A[0].isWholeText()
                  ? E.Objects.list(
                        {Value::text(A[0].bytes().drop_back(Suffix.size())),
                         Value::text(Suffix)})
                  : Value();
     }},
    {"os.path.abspath os.path.realpath",
     [](Evaluator &E, const Arguments &A) {
       return absolute(E, A[0], Kind::String);
     }},
    {"os.path.normpath",
     [](Evaluator &, const Arguments &A) {
       return rename(A[0], Kind::String, [](StringRef Name) {
         SmallString<128> Path(Name);
         sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
         return Path.empty() ? "." : Path.str().str();
       });
     }},
    {"os.path.expanduser",
     [](Evaluator &, const Arguments &A) { return Value::text(A[0].str()); }},
    {"os.path.relpath",
     [](Evaluator &E, const Arguments &A) {
       return relative(E, A[0], A.get(1, "start", Value::text(".")),
                       Kind::String);
     }},
    {"os.getcwd",
     [](Evaluator &E, const Arguments &) {
       return Value::text(E.resolve("."));
     }},
    {"pathlib.Path.cwd",
     [](Evaluator &E, const Arguments &) {
       return Value::text(E.resolve("."), Kind::Path);
     }},
    {"os.path.exists", exists},
    {"os.path.isfile", isFile},
    {"os.path.isdir", isFolder},
    {"os.listdir",
     [](Evaluator &E, const Arguments &A) {
       return namesIn(E, A.get(0, "path", Value::text(".")), sys::fs::exists);
     }},
    {"os.walk", walk},
    {"importlib.util.spec_from_file_location",
     [](Evaluator &E, const Arguments &A) {
       const std::optional<std::string> Full = locate(E, A.get(1, "location"));
       return Full && isScript(*Full)
                  ? Value::text(StringRef(*Full).drop_back(3), Kind::Module)
                  : Value();
     }},
    {"importlib.util.module_from_spec",
     [](Evaluator &, const Arguments &A) { return A[0]; }},
    {"glob.glob glob.iglob",
     [](Evaluator &E, const Arguments &A) {
       const bool Recurses = A.get(1, "recursive").truth() == true;
       const Value Top = A.get(1, "root_dir");
       if (Top.is(Kind::None))
         return glob(E, A[0], Recurses, Kind::String);
       Value Found = glob(E, joinPaths(E.Objects, {Top, A[0]}, Kind::String),
                          Recurses, Kind::String);
       if (Found.is(Kind::List))
         for (Value &Path : Found.Parts->Items)
           Path = relative(E, Path, Top, Kind::String);
       return Found;
     }},
    {"fnmatch.fnmatch", matches},
    {"fnmatch.filter",
     [](Evaluator &E, const Arguments &A) {
       std::vector<Value> Names = E.elements(A[0]);
       erase_if(Names, [&](const Value &Name) {
         return matches(E, {{Name, A[1]}}).truth() == false;
       });
       return A[1].isWholeText() ? E.Objects.list(std::move(Names)) : Value();
     }},
    {"open io.open",
     [](Evaluator &E, const Arguments &A) {
       const Value Mode = A.get(1, "mode", Value::text("r"));
       return Mode.bytes().starts_with("r") ? readFile(E, A) : Value();
     }},
};

static const LibraryFunction PathMethods[] = {
    {"joinpath",
     [](Evaluator &E, const Arguments &A) {
       return joinPaths(E.Objects, A.Positional, Kind::Path);
     }},
    {"resolve absolute expanduser",
     [](Evaluator &E, const Arguments &A) {
       return absolute(E, A[0], Kind::Path);
     }},
    {"relative_to",
     [](Evaluator &E, const Arguments &A) {
       return relative(E, A[0], A[1], Kind::Path);
     }},
    {"as_posix __str__",
     [](Evaluator &, const Arguments &A) { return Value::text(A[0].str()); }},
    {"with_name",
     [](Evaluator &E, const Arguments &A) {
       return joinPaths(E.Objects, {parentOf(A[0], Kind::Path), A[1]},
                        Kind::Path);
     }},
    {"with_suffix",
     [](Evaluator &, const Arguments &A) {
       return rename(A[0], Kind::Path, [&](StringRef Name) {
         return (Name.drop_back(sys::path::extension(Name).size()) +
                 A[1].str().bytes())
             .str();
       });
     }},
    {"exists", exists},
    {"is_file", isFile},
    {"is_dir", isFolder},
    {"glob",
     [](Evaluator &E, const Arguments &A) {
       return globBelow(E, {A[0], A[1]}, Kind::Path);
     }},
    {"rglob",
     [](Evaluator &E, const Arguments &A) {
       return globBelow(E, {A[0], Value::text("**"), A[1]}, Kind::Path);
     }},
    {"iterdir",
     [](Evaluator &E, const Arguments &A) {
       return globBelow(E, {A[0], Value::text("*")}, Kind::Path);
     }},
    {"read_text open", readFile},
};

ArrayRef<LibraryFunction> fileFunctions() { return FileFunctions; }
ArrayRef<LibraryFunction> pathMethods() { return PathMethods; }

} // namespace samedev::script
