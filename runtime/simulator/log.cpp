#include "log.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <utility>

#include "protocol.h"
#include "python_line.h"
#include "shared.h"

namespace samedev::simulator {
namespace {

struct Recording {
  std::optional<std::string> text;
};

std::string line_of(std::initializer_list<std::string_view> fields) {
  std::string line;
  for (const std::string_view field : fields) {
    for (const char each : field) {
      line += each == '\t' || each == '\n' ? ' ' : each;
    }
    line += '\t';
  }
  line.back() = '\n';
  return line;
}

// It is read as the library loads, since a test may clear the environment.
[[gnu::constructor]] const char* log_path() {
  static const char* const path = [] {
    const char* value = std::getenv(log_variable);
    return strdup(value != nullptr ? value : "");
  }();
  return path;
}

void append(std::initializer_list<std::string_view> fields) {
  record(fields);
  const std::string line = line_of(fields);
  // A descriptor that stayed open could be closed and reused by the program.
  const int file = open(log_path(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file < 0 ||
      std::cmp_not_equal(write(file, line.data(), line.size()), line.size())) {
    // To go on would hide a fault.
    std::perror("samedev: error: the simulator cannot write its log");
    std::_Exit(2);
  }
  close(file);
}

void append_with_place(
    std::string_view kind,
    std::string_view message,
    std::string_view detail) {
  const char* test = std::getenv("PYTEST_CURRENT_TEST");
  append({kind, message, detail, python_line(), test != nullptr ? test : ""});
}

} // namespace

void log_launch(std::string_view stream, std::string_view name) {
  append({"launch", stream, name});
}

void log_fault(std::string_view message, std::string_view detail) {
  append_with_place("fault", message, detail);
}

void log_doubt(std::string_view message, std::string_view detail) {
  append_with_place("doubt", message, detail);
}

Status refuse(std::string_view function) {
  log_doubt("'" + std::string(function) + "' is not simulated", "");
  return Status::NotSupported;
}

void start_recording() {
  Shared<Recording>()->text.emplace();
}

std::string stop_recording() {
  return std::exchange(Shared<Recording>()->text, std::nullopt).value_or("");
}

void record(std::initializer_list<std::string_view> fields) {
  if (const Shared<Recording> recording; recording->text) {
    *recording->text += line_of(fields);
  }
}

} // namespace samedev::simulator
