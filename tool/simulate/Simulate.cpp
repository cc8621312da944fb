#include "tool/simulate/Simulate.h"
#include "runtime/simulator/protocol.h"
#include "tool/files/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <sys/wait.h>

using namespace llvm;

namespace samedev {

static constexpr StringLiteral StandIns[] = {"libcuda.so.1",
                                             "libnvidia-ml.so.1"};

/// The user's own value of each comes first.
static constexpr std::pair<const char *, const char *> DefaultVariables[] = {
    // Each tensor then starts as zeros, and a stale address is not live.
    {"PYTORCH_NO_CUDA_MEMORY_CACHING", "1"},
    // A linear layer then uses cuBLAS, and not cuBLASLt.
    {"DISABLE_ADDMM_CUDA_LT", "1"}};

static void prependTo(const char *Variable, const std::string &Entry) {
  const std::string Rest = sys::Process::GetEnv(Variable).value_or("");
  setenv(Variable, (Rest.empty() ? Entry : Entry + ':' + Rest).c_str(), 1);
}

static Error preloadStandIns() {
  const std::string Folder =
      joinPath(sys::fs::getMainExecutable("samedev", nullptr),
               "../../lib/samedev/simulator");
  if (StringRef(Folder).find_first_of(":;") != StringRef::npos)
    return createStringError("cannot preload the simulator from '" + Folder +
                             "'\ninstall samedev where the path has no ':' "
                             "or ';'");
  // A space would split the path. A bare name is the second choice, since the
  // command may replace the search path.
  const bool HasSpace = StringRef(Folder).contains(' ');
  if (HasSpace)
    prependTo("LD_LIBRARY_PATH", Folder);
  for (const StringRef Name : StandIns) {
    if (!hasFile(Folder, Name))
      return createStringError("cannot find the simulator at '" +
                               joinPath(Folder, Name) +
                               "'\ninstall samedev again");
    prependTo("LD_PRELOAD", HasSpace ? Name.str() : joinPath(Folder, Name));
  }
  setenv("TRITON_LIBCUDA_PATH", Folder.c_str(), 1);
  return Error::success();
}

static Error setEnvironment(unsigned Devices, const std::string &Log) {
  setenv(simulator::devices_variable, std::to_string(Devices).c_str(), 1);
  setenv(simulator::log_variable, Log.c_str(), 1);
  for (const auto &[Name, Value] : DefaultVariables)
    setenv(Name, Value, 0);
  // Made-up timings must not outlast the run.
  setenv("TRITON_CACHE_AUTOTUNING", "0", 1);
  // It picks among the machine's GPUs.
  unsetenv("CUDA_VISIBLE_DEVICES");
  return preloadStandIns();
}

/// Yields how the command failed, or an empty text.
static Expected<std::string> runToEnd(ArrayRef<std::string> Command) {
  const std::string &Name = Command.front();
  const ErrorOr<std::string> Program =
      Name.empty() ? std::make_error_code(std::errc::invalid_argument)
                   : sys::findProgramByName(Name);
  if (!Program)
    return createStringError("cannot find the command '" + Name + "'");
  if (!sys::fs::can_execute(*Program))
    return createStringError("cannot run '" + Name +
                             "', which is not an executable file");

  // The command would inherit a signal that is ignored, but not one that is
  // caught. Ctrl-C ends the command, and the report covers what it had done.
  for (const int Signal : {SIGINT, SIGPIPE, SIGXFSZ})
    std::signal(Signal, [](int) {});
  std::string Cause;
  const sys::ProcessInfo Child = sys::ExecuteNoWait(
      *Program, SmallVector<StringRef>(Command.begin(), Command.end()),
      std::nullopt, {}, 0, &Cause);
  if (Child.Pid == sys::ProcessInfo::InvalidPid)
    return createStringError("cannot run '" + Name + "': " + Cause);

  // Whoever ends this program means to end the command.
  static pid_t Running = 0;
  Running = Child.Pid;
  for (const int Signal : {SIGHUP, SIGTERM})
    std::signal(Signal, [](int Caught) { kill(Running, Caught); });
  int Status = 0;
  const bool Ended = waitpid(Child.Pid, &Status, 0) == Child.Pid;
  for (const int Signal : {SIGHUP, SIGINT, SIGTERM})
    std::signal(Signal, SIG_DFL);

  if (!Ended)
    return "could not be waited for";
  if (WIFSIGNALED(Status))
    return "was ended by a signal: " + std::string(strsignal(WTERMSIG(Status)));
  if (WEXITSTATUS(Status) != 0)
    return "exited with status " + std::to_string(WEXITSTATUS(Status));
  return "";
}

Expected<Simulation> simulate(ArrayRef<std::string> Command, unsigned Devices) {
  SmallString<128> Log;
  if (const std::error_code Failure =
          sys::fs::createTemporaryFile("samedev-simulate", "log", Log))
    return createStringError("cannot make a temporary file: " +
                             Failure.message());
  const FileRemover Remover(Log);
  if (Error Failure = setEnvironment(Devices, absolutePath(Log)))
    return Failure;
  std::string Ending;
  if (Error Failure = runToEnd(Command).moveInto(Ending))
    return Failure;
  const auto Text = MemoryBuffer::getFile(Log);
  if (!Text)
    return createStringError("cannot read the simulator's log: " +
                             Text.getError().message());
  Simulation Result = readSimulation((*Text)->getBuffer());
  Result.Devices = Devices;
  Result.CommandFailure = std::move(Ending);
  return Result;
}

} // namespace samedev
