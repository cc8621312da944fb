// Reading compiler command lines and compilation databases.

#include "tool/compilation/Flags.h"
#include "test/unit/tool/ScratchFolder.h"
#include "tool/compilation/Database.h"
#include <gmock/gmock.h>

using namespace samedev;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {
class Flags : public ScratchFolder {
protected:
  llvm::Expected<CompileFlags>
  tryRead(llvm::StringRef Line,
          UnknownFlags Unknown = UnknownFlags::Drop) const {
    return readFlags(splitCommand(Line), Top, Unknown);
  }
  CompileFlags read(llvm::StringRef Line) const {
    return llvm::cantFail(tryRead(Line));
  }
};
using DatabaseFile = ScratchFolder;
} // namespace

TEST_F(Flags, ReadsAnNvccLine) {
  const CompileFlags Read =
      read("ccache nvcc -forward-unknown-to-host-compiler -DA=1 -D B -UC -I "
           "a,b -isystem=/s "
           "-gencode arch=compute_80,code=sm_80 -Xptxas -DNOT "
           "--expt-relaxed-constexpr "
           "-Xcompiler=-fPIC,-DHOST --compiler-options \"-Ic -O2\" -std=c++17 "
           "-x cu -c k.cpp -o k.o");
  EXPECT_THAT(Read.Macros, ElementsAre("-DA=1", "-DB", "-UC", "-DHOST",
                                       "-D__CUDA_ARCH_LIST__=800"));
  EXPECT_THAT(Read.Folders, ElementsAre(path("a"), path("b"), path("c")));
  EXPECT_THAT(Read.SystemFolders, ElementsAre("/s"));
  EXPECT_EQ(Read.Standard, "c++17");
  EXPECT_EQ(Read.IsCuda, true);
  EXPECT_THAT(Read.Others, IsEmpty());
}

TEST_F(Flags, ReadsLongForms) {
  write("pre.h");
  const CompileFlags Read =
      read("--define-macro A,B=2 --undefine-macro=C --include-path=a "
           "--system-include s --pre-include pre.h --std c++20 "
           "--default-stream per-thread");
  EXPECT_THAT(Read.Macros,
              ElementsAre("-DA", "-DB=2", "-UC",
                          "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"));
  EXPECT_THAT(Read.Folders, ElementsAre(path("a")));
  EXPECT_THAT(Read.SystemFolders, ElementsAre(path("s")));
  EXPECT_THAT(Read.ForcedIncludes, ElementsAre(path("pre.h")));
  EXPECT_EQ(Read.Standard, "c++20");
}

TEST_F(Flags, KeepsCommasThatAreNoSeparators) {
  write("a,b/x.h");
  const CompileFlags Read = read("-DSIZES=1,2 -DF(a,b)=a -Ia,b");
  EXPECT_THAT(Read.Macros, ElementsAre("-DSIZES=1,2", "-DF(a,b)=a"));
  EXPECT_THAT(Read.Folders, ElementsAre(path("a,b")));
}

TEST_F(Flags, SplitsMacrosAsTheCompilerDoes) {
  EXPECT_THAT(read(R"(/cuda/bin/nvcc -DA=1,b -DC=x\\,y -DD=\"p,q\")").Macros,
              ElementsAre("-DA=1", "-Db", "-DC=x,y", R"(-DD="p,q")"));
  EXPECT_THAT(read("g++ -DA=1,B=1").Macros, ElementsAre("-DA=1,B=1"));
  EXPECT_THAT(
      llvm::cantFail(
          tryRead("-DA=1,b=2,C -DT=float,double -DN=1,2", UnknownFlags::Keep))
          .Macros,
      ElementsAre("-DA=1", "-Db=2", "-DC", "-DT=float,double", "-DN=1,2"));
}

TEST_F(Flags, DefinesWhatNvccDefines) {
  for (const char *Line :
       {"-rdc=true", "-rdc true", "--relocatable-device-code=true", "-dc"})
    EXPECT_THAT(read(Line).Macros, ElementsAre("-D__CUDACC_RDC__")) << Line;
  EXPECT_THAT(read("-rdc=false -G").Macros,
              ElementsAre("-U__CUDACC_RDC__", "-D__CUDACC_DEBUG__"));
  EXPECT_THAT(read("-arch=sm_90a --generate-code=arch=compute_80,code=[sm_86] "
                   "-gencode code=sm_90,arch=compute_90 -arch=native")
                  .Macros,
              ElementsAre("-D__CUDA_ARCH_LIST__=800,900"));
}

TEST_F(Flags, KeepsOpenMp) {
  EXPECT_THAT(read("nvcc -Xcompiler -fopenmp=libgomp").Others,
              ElementsAre("-fopenmp"));
}

TEST_F(Flags, FollowsResponseFiles) {
  write("one.rsp", "-DONE\n@two.rsp");
  write("two.rsp", "-I\"with space\"");
  const CompileFlags Read = read("--options-file one.rsp -DLAST");
  EXPECT_THAT(Read.Macros, ElementsAre("-DONE", "-DLAST"));
  EXPECT_THAT(Read.Folders, ElementsAre(path("with space")));
}

TEST_F(Flags, NamesTheCauseOfAnError) {
  write("loop.rsp", "@loop.rsp");
  EXPECT_THAT(errorOf(tryRead("@loop.rsp")),
              HasSubstr("loop.rsp' includes itself"));
  EXPECT_THAT(errorOf(tryRead("@absent.rsp")),
              HasSubstr("cannot read the response file"));
  EXPECT_EQ(errorOf(tryRead("-I")), "the flag '-I' needs a value");
}

TEST_F(Flags, DropsABuildsUnknownFlagsButNotTheUsers) {
  EXPECT_THAT(
      read("-fplugin=p.so -Xclang -load -Xclang p.so -fno-gnu-unique -mavx2")
          .Others,
      ElementsAre("-mavx2"));
  EXPECT_THAT(
      llvm::cantFail(tryRead("-fno-rtti --use_fast_math", UnknownFlags::Keep))
          .Others,
      ElementsAre("-fno-rtti"));
}

TEST_F(Flags, PassesOnOnlyAProjectsInertFlags) {
  const auto Vet = [&](llvm::StringRef Line) {
    return llvm::cantFail(tryRead(Line, UnknownFlags::Vet));
  };
  EXPECT_THAT(Vet("-O3 -Wall -Werror=shadow -g -march=native -mxsave -fopenmp "
                  "-fno-modules -ftemplate-backtrace-limit=0 -stdlib=libc++ "
                  "-target aarch64-linux-gnu -Xclang -fnative-half-type")
                  .Refused,
              IsEmpty());
  EXPECT_THAT(Vet("-fmodules -ftime-trace -fsave-optimization-record -mllvm "
                  "-Wa,-a=x -save-temps -target amdgcn -Xclang -load x.so -B.")
                  .Others,
              IsEmpty());
}

TEST_F(Flags, TrustsWhatIsTypedButNotItsResponseFiles) {
  write("a.rsp", "-ftime-trace");
  const CompileFlags Read =
      llvm::cantFail(tryRead("@a.rsp -fmodules", UnknownFlags::Keep));
  EXPECT_THAT(Read.Refused, ElementsAre("-ftime-trace"));
  EXPECT_THAT(Read.Others, ElementsAre("-fmodules"));
}

TEST_F(Flags, AnEmptyMacroSwallowsNoFlag) {
  EXPECT_THAT(read("-DA,,B -D=").Macros, ElementsAre("-DA", "-DB"));
}

TEST_F(DatabaseFile, TakesTheFirstCommandOfEachSource) {
  write("out/compile_commands.json", R"([
    {"directory": ".", "file": "../a.cu", "command": "ccache /cuda/bin/nvcc -DFIRST -I.."},
    {"directory": ".", "file": "../a.cu", "command": "nvcc -DSECOND"},
    {"directory": ".", "file": "a.o", "command": "c++ -shared a.o"},
    {"directory": "..", "file": "b.cpp", "arguments": ["c++", "-DB=a b"]}])");
  const std::vector<DatabaseEntry> Entries =
      llvm::cantFail(readDatabase(path("out"))).Entries;
  ASSERT_EQ(Entries.size(), 2U);
  EXPECT_EQ(Entries[0].Path, path("a.cu"));
  EXPECT_EQ(Entries[0].CudaRoot, "/cuda");
  EXPECT_THAT(Entries[0].Flags.Macros, ElementsAre("-DFIRST"));
  EXPECT_THAT(Entries[0].Flags.Folders, ElementsAre(Top));
  EXPECT_THAT(Entries[1].Flags.Macros, ElementsAre("-DB=a b"));
}

TEST_F(DatabaseFile, ReadsADollarAsCMakeWritesIt) {
  write(
      "compile_commands.json",
      R"([{"directory": ".", "file": "a.cu", "command": "nvcc -I\"a\\$$b\""}])");
  EXPECT_THAT(llvm::cantFail(readDatabase(Top)).Entries.at(0).Flags.Folders,
              ElementsAre(path("a$b")));
}

TEST_F(DatabaseFile, NamesWhatIsWrongWithIt) {
  const auto ErrorFor = [&](llvm::StringRef Text) {
    write("compile_commands.json", Text);
    return errorOf(readDatabase(Top));
  };
  EXPECT_THAT(errorOf(readDatabase(Top)), HasSubstr("cannot read"));
  EXPECT_THAT(ErrorFor("[{"), HasSubstr("is not a compilation database"));
  EXPECT_THAT(ErrorFor("{}"), HasSubstr("expected array"));
  EXPECT_THAT(ErrorFor(R"([{"directory": ".", "file": "a.cu"}])"),
              HasSubstr("commands[0].command"));
  EXPECT_THAT(ErrorFor("[]"), HasSubstr("lists no C++ or CUDA source"));
}
