#include "tool/project/PythonEnvironment.h"
#include "tool/project/Paths.h"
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

static constexpr StringLiteral Question =
    "import site, sysconfig\n"
    "print(sysconfig.get_path('include'), site.getusersitepackages(),\n"
    "      *site.getsitepackages(), sep='\\n')";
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

static std::string findInterpreter() {
  for (const std::string &Folder : absoluteProgramFolders())
    if (std::string Program = joinPath(Folder, "python3");
        sys::fs::can_execute(Program))
      return Program;
  return "";
}

PythonEnvironment::PythonEnvironment(ArrayRef<std::string> Projects)
    : Projects(Projects) {
  // A home folder may be a checkout, but the programs in it are the user's.
  SmallString<128> Home;
  sys::path::home_directory(Home);
  erase_if(this->Projects, [&](StringRef Root) {
    return Root == "/" || (!Home.empty() && Root == canonicalPath(Home));
  });

  for (const StringRef Variable : {"VIRTUAL_ENV", "CONDA_PREFIX"})
    if (const auto Value = sys::Process::GetEnv(Variable);
        Prefix.empty() && Value && !Value->empty())
      Prefix = canonicalPath(*Value);
  if (!Prefix.empty()) {
    Interpreter = joinPath(Prefix, "bin/python3");
  } else if (Interpreter = findInterpreter(); !Interpreter.empty()) {
    // The interpreter of a virtual environment is a link out of it.
    Prefix = joinPath(canonicalPath(sys::path::parent_path(Interpreter)), "..");
  }
  if (!Prefix.empty())
    VenvSettings = readOrEmpty(joinPath(Prefix, "pyvenv.cfg"));
}

std::string PythonEnvironment::findPackage(StringRef Name, StringRef Marker,
                                           bool MayAsk) {
  const auto Search = [&](ArrayRef<std::string> Sites) {
    for (const std::string &Site : Sites)
      if (!Site.empty() && hasFile(joinPath(Site, Name), Marker))
        return canonicalPath(joinPath(Site, Name));
    return std::string();
  };

  std::vector<std::string> Sites;
  const std::string SearchPath =
      sys::Process::GetEnv("PYTHONPATH").value_or("");
  for (const StringRef Site : split(SearchPath, sys::EnvPathSeparator))
    Sites.push_back(Site.str());
  if (!Prefix.empty())
    for (const std::string &Library :
         listFolder(joinPath(Prefix, "lib"), "python3"))
      Sites.push_back(joinPath(Library, "site-packages"));
  std::string Package = Search(Sites);

  const bool IsIsolated =
      !VenvSettings.empty() &&
      setting(VenvSettings, "include-system-site-packages") != "true";
  if (!Package.empty() || IsIsolated || (!MayAsk && !Answer) ||
      askInterpreter().empty())
    return Package;
  return Search(ArrayRef(askInterpreter()).drop_front());
}

std::string PythonEnvironment::findHeaders() {
  // Any version will do, since nothing is linked.
  const std::string Home = setting(VenvSettings, "home");
  for (const std::string &Candidate :
       {Prefix, Home.empty() ? "" : joinPath(Home, ".."), std::string("/usr")})
    if (std::string Folder = Candidate.empty() ? "" : headersUnder(Candidate);
        !Folder.empty())
      return Folder;
  if (!askInterpreter().empty() &&
      hasFile(askInterpreter().front(), "Python.h"))
    return askInterpreter().front();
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

const std::vector<std::string> &PythonEnvironment::askInterpreter() {
  if (Answer)
    return *Answer;
  Answer.emplace();
  if (Interpreter.empty())
    return *Answer;
  // Started through a link in the project, Python would load its library from
  // where a pyvenv.cfg beside the link says.
  const std::string Real = canonicalPath(Interpreter);
  const std::string &Program =
      isInProject(resolveFolders(Interpreter)) ? Real : Interpreter;
  SmallString<128> Output;
  if (isInProject(Real) ||
      sys::fs::createTemporaryFile("samedev-python", "txt", Output))
    return *Answer;
  const FileRemover Remover(Output);

  // -I keeps the working folder off the module path, and -S leaves .pth files
  // unread: either could run the project's code.
  const std::vector<std::string> Variables = childEnvironment();
  if (sys::ExecuteAndWait(Program, {Program, "-I", "-S", "-c", Question},
                          to_vector_of<StringRef>(Variables),
                          {StringRef(), Output.str(), StringRef()},
                          SecondsToAnswer) != 0)
    return *Answer;
  const std::string Lines = readOrEmpty(Output);
  for (const StringRef Line : split(Lines, '\n'))
    Answer->push_back(Line.str());
  return *Answer;
}

} // namespace samedev
