#include "tool/toolchain/PythonEnvironment.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include <unistd.h>

using namespace llvm;

namespace samedev {

/// Under -S, Python does not notice a virtual environment, so it is told.
static constexpr StringLiteral PathsScript = R"(
import site, sys, sysconfig
venv, sees_base = sys.argv[1:]
print(sysconfig.get_path("include"))
sites = [site.getusersitepackages(), *site.getsitepackages([sys.base_prefix])]
if venv:
    sys.prefix = venv
    sites = site.getsitepackages([venv]) + (sites if sees_base == "true" else [])
print(*sites, sep="\n")
)";

static constexpr unsigned SecondsToAnswer = 20;

static std::string setting(StringRef Settings, StringRef Name) {
  for (const StringRef Line : split(Settings, '\n'))
    if (const auto [Key, Value] = Line.split('='); Key.trim() == Name)
      return Value.trim().str();
  return "";
}

static std::string headersUnder(StringRef Prefix) {
  for (const std::string &Folder :
       listFolder(joinPath(Prefix, "include"), "python3"))
    if (hasFile(Folder, "Python.h"))
      return Folder;
  return "";
}

/// A relative entry of `PATH` stands for whatever project is being linted.
static std::vector<std::string> absoluteProgramFolders() {
  const std::string SearchPath = sys::Process::GetEnv("PATH").value_or("");
  std::vector<std::string> Folders;
  for (const StringRef Folder : split(SearchPath, sys::EnvPathSeparator))
    if (sys::path::is_absolute(Folder))
      Folders.push_back(Folder.str());
  return Folders;
}

/// The interpreter of a virtual environment is a link out of it.
static std::string prefixOf(StringRef Interpreter) {
  return joinPath(canonicalPath(sys::path::parent_path(Interpreter)), "..");
}

static std::string findInterpreter(StringRef ExceptInPrefix) {
  for (const std::string &Folder : absoluteProgramFolders())
    if (std::string Program = joinPath(Folder, "python3");
        sys::fs::can_execute(Program) && prefixOf(Program) != ExceptInPrefix)
      return Program;
  return "";
}

static std::string folderInVariable(StringRef Name) {
  const std::string Value = sys::Process::GetEnv(Name).value_or("");
  return Value.empty() ? "" : canonicalPath(Value);
}

PythonEnvironment::PythonEnvironment(ArrayRef<std::string> Projects)
    : Projects(Projects) {
  // A home folder may be a checkout, but the programs in it are the user's.
  SmallString<128> Home;
  sys::path::home_directory(Home);
  erase_if(this->Projects, [&](StringRef Root) {
    return Root == "/" || (!Home.empty() && Root == canonicalPath(Home));
  });

  const std::string Venv = folderInVariable("VIRTUAL_ENV");
  if (!Venv.empty())
    addInstallation(Venv, joinPath(Venv, "bin/python3"));
  const std::string Own = addOwnInstallation();
  // pre-commit activates samedev's own environment on top of the user's, which
  // then shows only on PATH.
  if (!Venv.empty() && Venv != Own)
    return;
  if (const std::string Conda = folderInVariable("CONDA_PREFIX");
      Venv.empty() && !Conda.empty())
    addInstallation(Conda, joinPath(Conda, "bin/python3"));
  else if (const std::string Program = findInterpreter(Own); !Program.empty())
    addInstallation(prefixOf(Program), Program);
}

void PythonEnvironment::addInstallation(StringRef Prefix,
                                        StringRef Interpreter) {
  if (any_of(Installations,
             [&](const Installation &Known) { return Known.Prefix == Prefix; }))
    return;
  Installation &Python = Installations.emplace_back();
  Python.Prefix = Prefix;
  Python.Interpreter = Interpreter;
  Python.VenvSettings = readOrEmpty(joinPath(Prefix, "pyvenv.cfg"));
}

std::string PythonEnvironment::addOwnInstallation() {
  // A wheel's program is PREFIX/lib/python3.N/SITE/samedev/bin/samedev.
  const std::string Program = sys::fs::getMainExecutable("samedev", nullptr);
  if (Program.empty())
    return "";
  const std::string Site = joinPath(Program, "../../..");
  if (!hasFile(Site, "samedev/__main__.py"))
    return "";
  std::string Prefix = joinPath(Site, "../../..");
  const std::string Interpreter = joinPath(Prefix, "bin/python3");
  const bool IsEnvironment =
      sys::path::filename(joinPath(Site, "..")).starts_with("python3") &&
      sys::fs::can_execute(Interpreter);
  // pip's --user and --target make a folder of packages, with no interpreter.
  Installations.emplace_back().Paths = {"", {Site}};
  if (!IsEnvironment)
    return "";
  addInstallation(Prefix, Interpreter);
  return Prefix;
}

std::string PythonEnvironment::findPackage(StringRef Name, StringRef Marker,
                                           bool MayAsk) {
  const auto Search = [&](const auto &Sites) {
    for (const StringRef Site : Sites)
      if (!Site.empty() && hasFile(joinPath(Site, Name), Marker))
        return canonicalPath(joinPath(Site, Name));
    return std::string();
  };

  const std::string SearchPath =
      sys::Process::GetEnv("PYTHONPATH").value_or("");
  std::string Package = Search(split(SearchPath, sys::EnvPathSeparator));
  for (Installation &Python : Installations)
    if (Package.empty() && (MayAsk || Python.Paths))
      Package = Search(pathsOf(Python).Sites);
  return Package;
}

std::string PythonEnvironment::findHeaders() {
  // Any version will do, since nothing is linked.
  std::vector<std::string> Prefixes;
  for (const Installation &Python : Installations) {
    const std::string Home = setting(Python.VenvSettings, "home");
    append_values(Prefixes, Python.Prefix,
                  Home.empty() ? "" : joinPath(Home, ".."));
  }
  Prefixes.emplace_back("/usr");
  for (const std::string &Prefix : Prefixes)
    if (std::string Folder = Prefix.empty() ? "" : headersUnder(Prefix);
        !Folder.empty())
      return Folder;
  for (Installation &Python : Installations)
    if (const std::string &Folder = pathsOf(Python).Headers;
        !Folder.empty() && hasFile(Folder, "Python.h"))
      return Folder;
  return "";
}

bool PythonEnvironment::isInProject(StringRef Path) const {
  return any_of(Projects, [&](StringRef Root) { return isWithin(Path, Root); });
}

std::vector<std::string> PythonEnvironment::childEnvironment() const {
  // A version manager's shim is a script, which looks up programs of its own.
  std::vector<std::string> Folders = absoluteProgramFolders();
  erase_if(Folders, [&](StringRef Folder) {
    return isInProject(canonicalPath(Folder));
  });
  // An empty PATH would be the working folder.
  append_values(Folders, "/usr/bin", "/bin");
  std::vector<std::string> Variables = {"PATH=" + join(Folders, ":")};
  for (char **Variable = environ; *Variable; ++Variable)
    if (!StringRef(*Variable).starts_with("PATH="))
      Variables.emplace_back(*Variable);
  return Variables;
}

const PythonEnvironment::InstallPaths &
PythonEnvironment::pathsOf(Installation &Python) const {
  if (Python.Paths)
    return *Python.Paths;
  InstallPaths &Paths = Python.Paths.emplace();

  // A conda prefix in the project has an interpreter that must not be run.
  const std::string Real = canonicalPath(Python.Interpreter);
  if (isInProject(Real)) {
    for (const std::string &Library :
         listFolder(joinPath(Python.Prefix, "lib"), "python3"))
      Paths.Sites.push_back(joinPath(Library, "site-packages"));
    return Paths;
  }

  // Started through a link in the project, Python would load its library from
  // where a pyvenv.cfg beside the link says.
  const std::string &Program = isInProject(resolveFolders(Python.Interpreter))
                                   ? Real
                                   : Python.Interpreter;
  SmallString<128> Output;
  if (sys::fs::createTemporaryFile("samedev-python", "txt", Output))
    return Paths;
  const FileRemover Remover(Output);

  // -I keeps the working folder off the module path, and -S leaves .pth files
  // unread: either could run the project's code.
  const std::vector<std::string> Variables = childEnvironment();
  if (sys::ExecuteAndWait(
          Program,
          {Program, "-I", "-S", "-c", PathsScript,
           hasFile(Python.Prefix, "pyvenv.cfg") ? StringRef(Python.Prefix) : "",
           setting(Python.VenvSettings, "include-system-site-packages")},
          to_vector_of<StringRef>(Variables),
          {StringRef(), Output.str(), StringRef()}, SecondsToAnswer) != 0)
    return Paths;
  const std::string Lines = readOrEmpty(Output);
  const auto [Headers, Sites] = StringRef(Lines).split('\n');
  Paths.Headers = Headers;
  for (const StringRef Site : split(Sites, '\n'))
    Paths.Sites.push_back(Site.str());
  return Paths;
}

} // namespace samedev
