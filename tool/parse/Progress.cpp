#include "tool/parse/Progress.h"
#include "tool/text/Strings.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace samedev {

Progress::Progress(size_t Files, bool Verbose)
    : Files(Files), Verbose(Verbose),
      OnTerminal(errs().is_displayed() &&
                 sys::Process::GetEnv("TERM") != "dumb") {}

Progress::~Progress() { wipe(); }

void Progress::begin(const Twine &Work) {
  Activity = printable(Work.str());
  draw();
}

void Progress::finishFile() {
  ++Finished;
  draw();
}

void Progress::remark(const Twine &Text) {
  if (!Verbose)
    return;
  wipe();
  errs() << printable(Text.str()) << '\n';
  draw();
}

std::string Progress::labelPreamble(Digest Id) {
  return formatv("preamble {0}",
                 Preambles.try_emplace(Id, Preambles.size() + 1).first->second);
}

void Progress::draw() const {
  // Wrapping is off for the line, since one that wrapped could not be redrawn.
  if (OnTerminal && !Activity.empty())
    errs() << formatv("\r\033[K\033[?7l[{0}/{1}] {2}\033[?7h", Finished, Files,
                      Activity)
                  .str();
}

void Progress::wipe() const {
  if (OnTerminal && !Activity.empty())
    errs() << "\r\033[K";
}

} // namespace samedev
