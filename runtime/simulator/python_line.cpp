#include "python_line.h"

#include <dlfcn.h>

#include <algorithm>
#include <memory>
#include <string_view>

namespace samedev::simulator {
namespace {

/// Calls a function of Python's stable ABI, which is looked up in the program.
template <class Result = void*, class... Arguments>
Result python(const char* name, Arguments... arguments) {
  using Function = Result (*)(Arguments...);
  return reinterpret_cast<Function>(dlsym(RTLD_DEFAULT, name))(arguments...);
}

struct DecRef {
  void operator()(void* object) const {
    python<void>("Py_DecRef", object);
  }
};
using Reference = std::unique_ptr<void, DecRef>;

Reference attribute_of(void* object, const char* name) {
  return Reference(python("PyObject_GetAttrString", object, name));
}

std::string text_of(const Reference& object) {
  if (!object) {
    return "";
  }
  const Reference bytes(python("PyUnicode_EncodeFSDefault", object.get()));
  return bytes ? python<const char*>("PyBytes_AsString", bytes.get()) : "";
}

/// A frame is judged by its module's name, since a project's own folder may be
/// called `triton` too.
bool is_framework(void* frame) {
  constexpr std::string_view packages[] = {"torch", "triton", "samedev"};
  const Reference globals = attribute_of(frame, "f_globals");
  const std::string name = text_of(
      Reference(python("PyMapping_GetItemString", globals.get(), "__name__")));
  python<void>("PyErr_Clear");
  return std::ranges::count(packages, name.substr(0, name.find('.'))) != 0;
}

std::string innermost_line() {
  void* innermost = python("PyEval_GetFrame");
  python<void>("Py_IncRef", innermost);
  for (Reference frame(innermost); frame;
       frame = Reference(python("PyFrame_GetBack", frame.get()))) {
    if (!is_framework(frame.get())) {
      const Reference code = attribute_of(frame.get(), "f_code");
      return text_of(attribute_of(code.get(), "co_filename")) + ':' +
          std::to_string(python<int>("PyFrame_GetLineNumber", frame.get()));
    }
  }
  return "";
}

} // namespace

std::string python_line() {
  // A thread that Python does not know may be one that the lock's holder
  // awaits.
  if (dlsym(RTLD_DEFAULT, "PyFrame_GetBack") == nullptr ||
      python<int>("Py_IsInitialized") == 0 ||
      python("PyGILState_GetThisThreadState") == nullptr) {
    return "";
  }
  const int lock = python<int>("PyGILState_Ensure");
  void* error[3] = {};
  python<void>("PyErr_Fetch", &error[0], &error[1], &error[2]);
  std::string line = innermost_line();
  python<void>("PyErr_Restore", error[0], error[1], error[2]);
  python<void>("PyGILState_Release", lock);
  return line;
}

} // namespace samedev::simulator
