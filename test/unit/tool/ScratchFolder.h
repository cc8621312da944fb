// A temporary folder in which a test lays out a project.

#ifndef SAMEDEV_TEST_UNIT_TOOL_SCRATCHFOLDER_H
#define SAMEDEV_TEST_UNIT_TOOL_SCRATCHFOLDER_H

#include "tool/files/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <gtest/gtest.h>
#include <string>

namespace samedev {

class ScratchFolder : public testing::Test {
protected:
  void SetUp() override {
    llvm::SmallString<128> Created;
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("samedev-test", Created));
    Top = canonicalPath(Created);
  }

  void TearDown() override {
    EXPECT_FALSE(llvm::sys::fs::remove_directories(Top));
  }

  std::string path(llvm::StringRef Name) const { return joinPath(Top, Name); }

  void write(llvm::StringRef Name, llvm::StringRef Text = "") const {
    ASSERT_FALSE(llvm::sys::fs::create_directories(
        llvm::sys::path::parent_path(path(Name))));
    std::error_code Failure;
    llvm::raw_fd_ostream(path(Name), Failure) << Text;
    ASSERT_FALSE(Failure);
  }

  std::string Top;
};

/// The error's message; empty if there is a value.
template <typename T> std::string errorOf(llvm::Expected<T> Result) {
  return llvm::toString(Result.takeError());
}

} // namespace samedev

#endif // SAMEDEV_TEST_UNIT_TOOL_SCRATCHFOLDER_H
