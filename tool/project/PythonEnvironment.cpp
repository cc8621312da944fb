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

PythonEnvironment::PythonEnvironment() {
  for (const StringRef Variable : {"VIRTUAL_ENV", "CONDA_PREFIX"})
    if (const auto Value = sys::Process::GetEnv(Variable);
        Prefix.empty() && Value && !Value->empty())
      Prefix = canonicalPath(*Value);
  if (!Prefix.empty()) {
    Interpreter = joinPath(Prefix, "bin/python3");
  } else if (const auto Found = sys::findProgramByName("python3")) {
    // The interpreter of a virtual environment is a link out of it.
    Interpreter = *Found;
    Prefix = joinPath(canonicalPath(sys::path::parent_path(Interpreter)), "..");
  }
  if (!Prefix.empty())
    VenvSettings = readOrEmpty(joinPath(Prefix, "pyvenv.cfg"));
}

std::string PythonEnvironment::findPackage(StringRef Name, StringRef Marker) {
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
  if (!Package.empty() || IsIsolated || askInterpreter().empty())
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

const std::vector<std::string> &PythonEnvironment::askInterpreter() {
  if (Answer)
    return *Answer;
  Answer.emplace();
  SmallString<128> Output;
  if (Interpreter.empty() ||
      sys::fs::createTemporaryFile("samedev-python", "txt", Output))
    return *Answer;
  const FileRemover Remover(Output);

  // -I keeps the working folder off the module path, and -S leaves .pth files
  // unread: either could run the project's code.
  if (sys::ExecuteAndWait(
          Interpreter, {Interpreter, "-I", "-S", "-c", Question}, std::nullopt,
          {StringRef(), Output.str(), StringRef()}, SecondsToAnswer) != 0)
    return *Answer;
  const std::string Lines = readOrEmpty(Output);
  for (const StringRef Line : split(Lines, '\n'))
    Answer->push_back(Line.str());
  return *Answer;
}

} // namespace samedev
