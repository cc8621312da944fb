#include "tool/settings/Settings.h"
#include "checks/support/Parallel.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "tool/files/Toml.h"
#include "tool/text/SourceText.h"
#include "tool/text/Spelling.h"
#include "tool/text/Strings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <functional>
#include <optional>

using namespace llvm;

namespace samedev {

static constexpr StringLiteral OwnFile = "samedev.toml";
static constexpr StringLiteral PythonFile = "pyproject.toml";

static StringRef describeType(const toml::node &Value) {
  if (Value.is_table())
    return "a table";
  if (Value.is_array())
    return "a list";
  if (Value.is_string())
    return "a string";
  if (Value.is_boolean())
    return "a boolean";
  return Value.is_number() ? "a number" : "a date or time";
}

static Error validateName(StringRef Name) {
  if (Name.contains('<'))
    return createStringError("write '" + Name + "' without template arguments");
  return Error::success();
}

static Error validatePlainName(StringRef Name) {
  if (Name.find_first_of("*?[{") != StringRef::npos)
    return createStringError("'" + Name +
                             "' must be an exact name, not a glob");
  return validateName(Name);
}

static Error validateMember(StringRef Name) {
  if (Name.find_first_of(":(") != StringRef::npos)
    return createStringError("write '" + Name +
                             "' without its class or parentheses");
  return validatePlainName(Name);
}

static Error explainGlob(StringRef Glob, Error Failure) {
  if (!Failure)
    return Failure;
  const std::string Message = toString(std::move(Failure));
  StringRef Cause = Message;
  Cause.consume_front("invalid glob pattern");
  return createStringError("invalid glob '" + Glob +
                           "': " + Cause.ltrim(",: "));
}

static Error validateNameGlob(StringRef Glob) {
  if (Error Failure = explainGlob(Glob, validateGlob(Glob)))
    return Failure;
  return validateName(Glob);
}

namespace {

/// A key with its value.
struct Entry {
  StringRef Key;
  const toml::node &Value;
};

struct KnownKey {
  StringRef Name;
  std::function<Error(Entry)> Read;
};

/// Says what is wrong with a string, without its place.
using Validator = function_ref<Error(StringRef)>;

class SettingsReader {
public:
  SettingsReader(StringRef Path, ArrayRef<Rule> Rules, bool IsNamed)
      : Rules(Rules), IsNamed(IsNamed) {
    Result.Path = Path;
  }

  /// Yields nothing for a pyproject.toml without the table.
  Expected<std::optional<Settings>> read() {
    // toml++ recurses once for each dot in a key.
    std::optional<Expected<std::optional<Settings>>> Outcome;
    onDeepStack([&] { Outcome.emplace(parse()); });
    return std::move(*Outcome);
  }

private:
  Expected<std::optional<Settings>> parse() {
    Expected<std::string> Bytes = readBytes();
    if (!Bytes)
      return createStringError("cannot read '" + displayPath(Result.Path) +
                               "': " + toString(Bytes.takeError()));
    // The parser refuses other encodings even in comments.
    const std::string Text = validUtf8(*Bytes);

    const bool IsShared = sys::path::filename(Result.Path) == PythonFile;
    // What is wrong with other tools' settings is for them to say.
    const bool MayBeMalformed =
        IsShared && !StringRef(Text).contains("samedev");
    const toml::parse_result Parsed = toml::parse(std::string_view(Text));
    if (!Parsed && MayBeMalformed)
      return std::nullopt;
    if (!Parsed) {
      StringRef Cause = Parsed.error().description();
      Cause.consume_front("Error ");
      return errorAt(Parsed.error().source(), "malformed TOML " + Cause);
    }
    const toml::node *Top =
        IsShared ? Parsed["tool"]["samedev"].node() : &Parsed.table();
    if (!Top) {
      if (Error Failure = refuseMisspeltHeading(Parsed.table(), ""))
        return Failure;
      return std::nullopt;
    }
    if (!Top->is_table())
      return wrongType({"tool.samedev", *Top}, "a table");
    if (const toml::node *Nested = Parsed["tool"]["samedev"].node();
        Nested && !IsShared)
      return errorAt(Nested->source(),
                     "[tool.samedev] belongs in pyproject.toml; in this file, "
                     "write its keys at the top level");
    if (Error Failure = readTable(*Top->as_table(), topKeys()))
      return Failure;
    return std::move(Result);
  }

  Expected<std::string> readBytes() const {
    bool IsStream = false;
    if (!IsNamed || sys::fs::is_other(Result.Path, IsStream) || !IsStream)
      return readText(Result.Path);
    // As in `--config /dev/null`, or with a shell's `<(...)`.
    const auto Stream = MemoryBuffer::getFileAsStream(Result.Path);
    if (!Stream)
      return errorCodeToError(Stream.getError());
    return normaliseText((*Stream)->getBuffer());
  }

  /// A table with one of our keys, and a name like ours, is meant for us.
  Error refuseMisspeltHeading(const toml::table &Outer, StringRef Prefix) {
    for (const auto &[Key, Value] : Outer) {
      const toml::table *Table = Value.as_table();
      if (!Table)
        continue;
      const StringRef Name = Key.str();
      if (Name.starts_with_insensitive("s") &&
          Name.edit_distance_insensitive("samedev") <= 2 &&
          any_of(topKeys(), [&](const KnownKey &Row) {
            return Table->contains(Row.Name);
          }))
        return errorAt(Key.source(), "unknown table [" + Prefix + Name +
                                         "]; did you mean [tool.samedev]?");
      if (Prefix.empty() && Name.edit_distance_insensitive("tool") <= 2)
        if (Error Failure = refuseMisspeltHeading(*Table, Name.str() + "."))
          return Failure;
    }
    return Error::success();
  }

  std::vector<KnownKey> topKeys() {
    RuleChoice &Choice = Result.Rules;
    model::Declarations &Decls = Result.Decls;
    const auto RulesInto = [this](std::vector<std::string> &Names) {
      return [this, &Names](Entry E) { return readRules(E, Names); };
    };
    const auto GlobsInto = [this](std::vector<std::string> &Names) {
      return [this, &Names](Entry E) {
        return readList(E, validateNameGlob).moveInto(Names);
      };
    };
    return {{"select", [&](Entry E) { return readSelect(E); }},
            {"extend-select", RulesInto(Choice.ExtendSelect)},
            {"ignore", RulesInto(Choice.Ignore)},
            {"strict", [&](Entry E) { return readStrict(E); }},
            {"fail-on", [&](Entry E) { return readFailOn(E); }},
            {"python", [&](Entry E) { return readPython(E); }},
            {"flags", [&](Entry E) { return readCompilerFlags(E); }},
            {"exclude", [&](Entry E) { return readExclusions(E); }},
            {"per-path-ignores", [&](Entry E) { return readPathIgnores(E); }},
            {"baseline", [&](Entry E) { return readBaselinePath(E); }},
            {"entry-points", GlobsInto(Decls.EntryPoints)},
            {"checks", GlobsInto(Decls.Checks)},
            {"gpu-checks", GlobsInto(Decls.GpuChecks)},
            {"guards", GlobsInto(Decls.Guards)},
            {"pack-macros", GlobsInto(Decls.PackMacros)},
            {"tensor-types", [&](Entry E) { return readTensorTypes(E); }}};
  }

  Error readTable(const toml::table &Table, ArrayRef<KnownKey> Keys) const {
    const auto Names = map_to_vector(Keys, std::mem_fn(&KnownKey::Name));
    for (const auto &[Key, Value] : Table) {
      const StringRef Name = Key.str();
      const auto *Known =
          find_if(Keys, [&](const KnownKey &Row) { return Row.Name == Name; });
      if (Known == Keys.end()) {
        const StringRef Nearest = findNearestName(Names, Name);
        return errorAt(Key.source(),
                       "unknown key '" + Name + "'; " +
                           (Nearest.empty()
                                ? "the keys here are " + join(Names, ", ")
                                : "did you mean '" + Nearest.str() + "'?"));
      }
      if (Error Failure = Known->Read({Name, Value}))
        return Failure;
    }
    return Error::success();
  }

  Error readRules(Entry E, std::vector<std::string> &Names) const {
    const auto IsKnown = [&](StringRef Name) {
      return lookUpRule(Rules, Name).takeError();
    };
    return readList(E, IsKnown).moveInto(Names);
  }

  Error readSelect(Entry E) {
    if (Error Failure = readRules(E, Result.Rules.Select))
      return Failure;
    if (Result.Rules.Select.empty())
      return errorAt(E.Value.source(), "'select' names no rule; leave it out "
                                       "to get the default ones");
    return Error::success();
  }

  Error readStrict(Entry E) {
    Result.Rules.Strict = E.Value.value_exact<bool>();
    return Result.Rules.Strict ? Error::success()
                               : wrongType(E, "true or false");
  }

  Error readFailOn(Entry E) {
    const auto Choose = [&](StringRef Name) -> Error {
      Result.Rules.FailOn = findSeverity(Name);
      if (!Result.Rules.FailOn)
        return createStringError(
            "'fail-on' must be error, warning or note, not '" + Name + "'");
      return Error::success();
    };
    return readString(E, Choose).takeError();
  }

  Error readPython(Entry E) {
    Result.ReadsPython = E.Value.value_or(true);
    return E.Value.is_boolean() ? Error::success()
                                : wrongType(E, "true or false");
  }

  Error readCompilerFlags(Entry E) {
    std::vector<std::string> Words;
    if (Error Failure = readList(E, nullptr).moveInto(Words))
      return Failure;
    return locate(
        E.Value,
        readFlags(Words, folder(), UnknownFlags::Vet).moveInto(Result.Flags));
  }

  Error readExclusions(Entry E) {
    const auto Add = [&](StringRef Glob) {
      return explainGlob(Glob, Result.Excludes.add(Glob, folder()));
    };
    return readList(E, Add).takeError();
  }

  Error readPathIgnores(Entry E) {
    if (!E.Value.is_table())
      return wrongType(E, "a table of globs, each with a list of rules");
    Result.Silencing.Folder = folder();
    for (const auto &[Key, Value] : *E.Value.as_table()) {
      PathIgnore &Ignore = Result.Silencing.Ignores.emplace_back();
      Ignore.Glob = Key.str();
      if (Value.is_table())
        return errorAt(
            Key.source(),
            "write a glob with a dot in quotes, and give it a list of rules");
      if (Error Failure = locate(
              Value, explainGlob(Ignore.Glob, validateGlob(Ignore.Glob))))
        return Failure;
      const auto Add = [&](StringRef Name) -> Error {
        const Rule *Named = nullptr;
        if (Name != "*")
          if (Error Failure = lookUpRule(Rules, Name).moveInto(Named))
            return Failure;
        for (const Rule &Row : Named ? ArrayRef(*Named) : Rules)
          Ignore.Rules.push_back(Row.Name.str());
        return Error::success();
      };
      if (Error Failure = readList({Ignore.Glob, Value}, Add).takeError())
        return Failure;
    }
    return Error::success();
  }

  Error readBaselinePath(Entry E) {
    std::string &Path = Result.Silencing.Baseline;
    if (Error Failure = readString(E, nullptr).moveInto(Path))
      return Failure;
    Path = joinPath(folder(), Path);
    return Error::success();
  }

  Error readTensorTypes(Entry E) {
    const toml::array *List = E.Value.as_array();
    if (!List)
      return wrongType(E, "a list of tables, each headed by [[...]]");
    for (const toml::node &Item : *List) {
      if (!Item.is_table())
        return wrongItem({E.Key, Item}, "a table");
      if (Error Failure = readTensorType(
              *Item.as_table(), Result.Decls.TensorTypes.emplace_back()))
        return Failure;
    }
    return Error::success();
  }

  Error readTensorType(const toml::table &Table,
                       model::TensorDeclaration &Type) const {
    const KnownKey Keys[] = {
        {"name",
         [&](Entry E) {
           return readString(E, validatePlainName).moveInto(Type.Name);
         }},
        {"data", [&](Entry E) { return readMembers(E, Type.Data); }},
        {"device", [&](Entry E) { return readMembers(E, Type.Device); }}};
    if (Error Failure = readTable(Table, Keys))
      return Failure;
    for (const KnownKey &Key : Keys)
      if (!Table.contains(Key.Name))
        return errorAt(Table.source(),
                       "this tensor type has no '" + Key.Name +
                           "'; each needs 'name', 'data' and 'device'");
    return Error::success();
  }

  Error readMembers(Entry E, std::vector<std::string> &Names) const {
    if (E.Value.is_string())
      return readString(E, validateMember).moveInto(Names.emplace_back());
    if (!E.Value.is_array())
      return wrongType(E, "a string or a list of strings");
    if (E.Value.as_array()->empty())
      return errorAt(E.Value.source(),
                     "'" + E.Key + "' names no method or field");
    return readList(E, validateMember).moveInto(Names);
  }

  Expected<std::vector<std::string>> readList(Entry E,
                                              Validator Validate) const {
    const toml::array *List = E.Value.as_array();
    if (!List)
      return wrongType(E, "a list of strings");
    std::vector<std::string> Strings;
    for (const toml::node &Item : *List) {
      if (!Item.is_string())
        return wrongItem({E.Key, Item}, "a string");
      if (Error Failure = readString({E.Key, Item}, Validate)
                              .moveInto(Strings.emplace_back()))
        return Failure;
    }
    return Strings;
  }

  Expected<std::string> readString(Entry E, Validator Validate) const {
    if (!E.Value.is_string())
      return wrongType(E, "a string");
    const std::string &Text = E.Value.as_string()->get();
    if (StringRef(Text).trim().empty())
      return errorAt(E.Value.source(), "empty string in '" + E.Key + "'");
    if (StringRef(Text).contains("\uFFFD"))
      return errorAt(E.Value.source(),
                     "this string in '" + E.Key +
                         "' is not UTF-8; save the file as UTF-8");
    if (Validate)
      if (Error Failure = locate(E.Value, Validate(Text)))
        return Failure;
    return Text;
  }

  Error wrongType(Entry E, StringRef Wanted) const {
    return errorAt(E.Value.source(), "'" + E.Key + "' must be " + Wanted +
                                         ", not " + describeType(E.Value));
  }

  Error wrongItem(Entry E, StringRef Wanted) const {
    return errorAt(E.Value.source(), "each item of '" + E.Key + "' must be " +
                                         Wanted + ", not " +
                                         describeType(E.Value));
  }

  Error locate(const toml::node &Value, Error Failure) const {
    if (!Failure)
      return Failure;
    return errorAt(Value.source(), toString(std::move(Failure)));
  }

  Error errorAt(const toml::source_region &Where, const Twine &Cause) const {
    return createStringError(
        formatv("{0}:{1}:{2}: {3}", displayPath(Result.Path), Where.begin.line,
                Where.begin.column, printable(Cause.str())));
  }

  StringRef folder() const { return sys::path::parent_path(Result.Path); }

  ArrayRef<Rule> Rules;
  bool IsNamed;

  Settings Result;
};

} // namespace

Expected<Settings> readSettings(StringRef File, ArrayRef<Rule> Rules) {
  std::optional<Settings> Found;
  if (Error Failure =
          SettingsReader(resolveFolders(File), Rules, /*IsNamed=*/true)
              .read()
              .moveInto(Found))
    return Failure;
  if (!Found)
    return createStringError("'" + File + "' has no [tool.samedev] table");
  return std::move(*Found);
}

static Expected<std::optional<Settings>> findNearest(StringRef Start,
                                                     ArrayRef<Rule> Rules) {
  for (StringRef Folder = Start; !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    for (const StringRef Name : {OwnFile, PythonFile}) {
      const std::string File = joinPath(Folder, Name);
      // A dangling link is a file that cannot be read, and not one that is
      // absent.
      if (!sys::fs::exists(File) && !sys::fs::is_symlink_file(File))
        continue;
      auto Found =
          SettingsReader(resolveFolders(File), Rules, /*IsNamed=*/false).read();
      if (!Found || *Found)
        return Found;
    }
  return std::nullopt;
}

Expected<Settings> findSettings(ArrayRef<std::string> Paths,
                                ArrayRef<Rule> Rules) {
  const std::string Working = ".";
  Settings Result;
  for (const std::string &Path : Paths.empty() ? ArrayRef(Working) : Paths) {
    std::optional<Settings> Found;
    if (Error Failure = findNearest(canonicalPath(Path), Rules).moveInto(Found))
      return Failure;
    // What a link leads to, and has no settings, takes those of the link.
    if (!Found && absolutePath(Path) != canonicalPath(Path))
      if (Error Failure =
              findNearest(absolutePath(Path), Rules).moveInto(Found))
        return Failure;
    if (!Found)
      continue;
    if (!Result.Path.empty() && Result.Path != Found->Path)
      return createStringError(
          "the paths have different settings, in '" + displayPath(Result.Path) +
          "' and '" + displayPath(Found->Path) +
          "'\nlint them one at a time, or choose a file with --config");
    Result = std::move(*Found);
  }
  return Result;
}

} // namespace samedev
