#include "tool/script/Library.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace samedev::script {

static bool lists(StringRef Names, StringRef Name) {
  return is_contained(split(Names, ' '), Name);
}

static const LibraryFunction *findRow(ArrayRef<LibraryFunction> Table,
                                      StringRef Name) {
  const auto *Row = find_if(Table, [&](const LibraryFunction &Each) {
    return Each.Names.contains(Name) && lists(Each.Names, Name);
  });
  return Row == Table.end() ? nullptr : Row;
}

static Value callRow(Evaluator &E, const LibraryFunction *Row,
                     const Arguments &Given) {
  if (!Row)
    return {};
  const auto IsGuess = std::mem_fn(&Value::IsGuess);
  return Row->Call(E, Given).guessed(
      any_of(Given.Positional, IsGuess) ||
      any_of(make_second_range(Given.Keywords), IsGuess));
}

Value cudaHome() { return Value::text("/" + Hole.str()); }

std::optional<Value> constantNamed(StringRef Name) {
  if (Name.consume_front("torch.utils.cpp_extension.")) {
    if (Name == "CUDA_HOME")
      return cudaHome();
    if (lists("HIP_HOME ROCM_HOME SYCL_HOME", Name))
      return Value::none();
    if (lists("IS_HIP_EXTENSION IS_LINUX IS_MACOS IS_WINDOWS", Name))
      return Value::boolean(Name == "IS_LINUX");
    return std::nullopt;
  }
  if (lists("torch.version.hip torch.version.xpu", Name))
    return Value::none();
  if (Name == "torch._C._GLIBCXX_USE_CXX11_ABI")
    return Value::boolean(true);
  if (Name == "typing.TYPE_CHECKING")
    return Value::boolean(false);
  const StringRef Known = StringSwitch<StringRef>(Name)
                              .Case("sys.platform", "linux")
                              .Case("os.name", "posix")
                              .Cases({"os.sep", "os.path.sep"}, "/")
                              .Cases({"os.pardir", "os.path.pardir"}, "..")
                              .Case("os.pathsep", ":")
                              .Case("os.linesep", "\n")
                              .Case("torch.version.cuda", "\1.\1")
                              .Default("");
  return Known.empty() ? std::nullopt : std::optional(Value::text(Known));
}

static const LibraryFunction MachineFunctions[] = {
    {"torch.cuda.is_available torch.backends.cuda.is_built "
     "torch.cuda._is_compiled",
     [](Evaluator &, const Arguments &) { return Value::boolean(true); }},
    {"torch.backends.mps.is_available torch.backends.mps.is_built "
     "torch.mps.is_available torch.xpu.is_available",
     [](Evaluator &, const Arguments &) { return Value::boolean(false); }},
    {"torch.utils.cpp_extension._get_cuda_arch_flags",
     [](Evaluator &E, const Arguments &) { return E.Objects.list(); }},
    {"platform.system",
     [](Evaluator &, const Arguments &) { return Value::text("Linux"); }},
    {"os.getenv",
     [](Evaluator &E, const Arguments &A) {
       return callMethod(
           E, E.attribute(Value::text("os", Kind::External), "environ"), "get",
           {{A[0], A.get(1, "default")}});
     }},
};

bool isBuiltin(StringRef Name) { return findRow(builtinFunctions(), Name); }

bool isKnownPackage(StringRef Name) {
  return lists(
      "argparse collections copy distutils fnmatch functools glob importlib "
      "inspect io itertools json logging os pathlib platform pybind11 "
      "re setuptools shlex shutil string subprocess sys textwrap torch types "
      "typing warnings",
      Name.split('.').first);
}

Value callLibrary(Evaluator &E, StringRef Name, const Arguments &Given) {
  for (const ArrayRef<LibraryFunction> Table :
       {builtinFunctions(), fileFunctions(), ArrayRef(MachineFunctions)})
    if (const LibraryFunction *Row = findRow(Table, Name))
      return callRow(E, Row, Given);
  // Another package's function may add to a list of flags.
  if (Name.contains('.') && !isKnownPackage(Name))
    for (const Value &Passed : Given.Positional)
      setItem(E.Objects, Passed, {}, {});
  return {};
}

Value callMethod(Evaluator &E, const Value &Receiver, StringRef Name,
                 Arguments Given) {
  Given.Positional.insert(Given.Positional.begin(), Receiver);
  return callRow(E,
                 findRow(Receiver.is(Kind::List)   ? listMethods()
                         : Receiver.is(Kind::Dict) ? dictMethods()
                         : Receiver.is(Kind::Path) ? pathMethods()
                                                   : stringMethods(),
                         Name),
                 Given);
}

} // namespace samedev::script
