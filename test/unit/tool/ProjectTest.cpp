// Discovery: the root, the sources, the toolchain and each source's folders.

#include "tool/project/Project.h"
#include "test/unit/tool/ScratchFolder.h"
#include "tool/project/Discovery.h"
#include "tool/sources/Layout.h"
#include <gmock/gmock.h>

using namespace samedev;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {
class Discovery : public ScratchFolder {
protected:
  void SetUp() override {
    ScratchFolder::SetUp();
    write("torch/include/ATen/ATen.h");
    write("torch/include/pybind11/pybind11.h");
    write("cuda/include/cuda_runtime.h");
    write("p/.git/HEAD");
    Options.TorchRoot = path("torch");
    Options.CudaRoot = path("cuda");
  }

  Project discover(std::initializer_list<llvm::StringRef> Names = {"p"}) {
    Options.Paths.clear();
    for (const llvm::StringRef Name : Names)
      Options.Paths.push_back(path(Name));
    return llvm::cantFail(discoverProject(Options, {}));
  }

  std::vector<std::string> sources(const Project &Found) const {
    std::vector<std::string> Names;
    Names.reserve(Found.Units.size());
    for (const Unit &Source : Found.Units)
      Names.push_back(Source.Path.substr(Top.size() + 1));
    return Names;
  }

  ProjectOptions Options;
};
} // namespace

TEST_F(Discovery, LeavesOutWhatACudaBuildWouldNotCompile) {
  for (const char *Name :
       {"a.cu", "b.cpp", "c.cc", "d.cxx", "e.h", "hip/x.cu", "x_npu.cpp",
        "third_party/x.cu", "build/x.cu", "out/CMakeCache.txt", "out/x.cu",
        "env/pyvenv.cfg", "env/x.cu", ".cache/x.cu", "module/x.cu"})
    write(std::string("p/") + Name);
  write("p/module/.git", "gitdir: ../.git/modules/module");
  write("p/demo.cpp", "int main() {}");
  write("p/amdgpu.cpp", "#include <hip/hip_runtime.h>");
  write("p/pattern.cu", "{% for t in types %}");
  EXPECT_THAT(sources(discover()),
              ElementsAre("p/a.cu", "p/b.cpp", "p/c.cc", "p/d.cxx"));
}

TEST_F(Discovery, NeverLeavesOutWhatWasNamed) {
  write("p/third_party/lib/a.cu");
  write("p/hip/demo.cpp", "int main() {}");
  EXPECT_THAT(sources(discover({"p/third_party", "p/hip/demo.cpp"})),
              ElementsAre("p/hip/demo.cpp", "p/third_party/lib/a.cu"));
}

TEST_F(Discovery, AnIncludedSourceIsPartOfItsIncluder) {
  write("p/all.cu",
        "#include \"part.cu\"\n#ifdef X\n#include \"maybe.cu\"\n#endif");
  write("p/part.cu", "#include \"all.cu\"");
  write("p/maybe.cu");
  EXPECT_THAT(sources(discover()), ElementsAre("p/all.cu", "p/maybe.cu"));
}

TEST_F(Discovery, FollowsLinksOnce) {
  write("p/src/a.cu");
  write("elsewhere/b.cu");
  ASSERT_FALSE(llvm::sys::fs::create_link(path("p"), path("p/src/loop")));
  ASSERT_FALSE(llvm::sys::fs::create_link(path("p/src"), path("p/again")));
  ASSERT_FALSE(llvm::sys::fs::create_link(path("elsewhere"), path("p/more")));
  EXPECT_THAT(sources(discover()), ElementsAre("elsewhere/b.cu", "p/src/a.cu"));
}

TEST_F(Discovery, ClimbsOutOfALinkAsTheCompilerDoes) {
  write("p/a.cu", "#include \"linked/a.h\"");
  write("p/extra/c.h");
  write("p/deep/real/a.h", "#include \"../b.h\"");
  write("p/deep/b.h", "#include \"c.h\"");
  ASSERT_FALSE(
      llvm::sys::fs::create_link(path("p/deep/real"), path("p/linked")));
  EXPECT_THAT(discover().Units.at(0).Flags.QuoteFolders,
              ElementsAre(path("p/extra")));
}

TEST_F(Discovery, FindsTheRoot) {
  write("p/nested/setup.py");
  write("q/pyproject.toml");
  EXPECT_EQ(findRoot(path("p/nested/csrc"), "/fallback"), path("p"));
  EXPECT_EQ(findRoot(path("q/csrc/cuda"), "/fallback"), path("q"));
  EXPECT_EQ(findRoot(path("p/build/copy"), path("p/build/copy")),
            path("p/build/copy"));
}

TEST_F(Discovery, DerivesFoldersFromTheRootForASubfolder) {
  write("p/csrc/ops/a.cu", "#include <acme/api.h>\n#include <ATen/ATen.h>");
  write("p/include/acme/api.h", "#include \"detail.h\"\n#include <lib/lib.h>");
  write("p/private/detail.h");
  write("p/third_party/lib/include/lib/lib.h");
  const CompileFlags Flags = discover({"p/csrc/ops"}).Units.at(0).Flags;
  EXPECT_THAT(Flags.Folders, ElementsAre(path("p/include")));
  EXPECT_THAT(Flags.QuoteFolders, ElementsAre(path("p/private")));
  EXPECT_THAT(Flags.SystemFolders,
              ElementsAre(path("p/third_party/lib/include")));
}

TEST_F(Discovery, TheNearestHeaderOfANameWins) {
  for (const std::string Module : {"p/one", "p/two"}) {
    write(Module + "/src/a.cu", "#include \"params.h\"");
    write(Module + "/inc/params.h");
  }
  const Project Found = discover();
  EXPECT_THAT(Found.Units.at(0).Flags.QuoteFolders,
              ElementsAre(path("p/one/inc")));
  EXPECT_THAT(Found.Units.at(1).Flags.QuoteFolders,
              ElementsAre(path("p/two/inc")));
}

TEST_F(Discovery, AStrayHeaderDoesNotHideALibrarys) {
  write("p/a.cu", "#include \"cuda_runtime.h\"");
  write("p/mocks/cuda_runtime.h");
  const CompileFlags Flags = discover().Units.at(0).Flags;
  EXPECT_THAT(Flags.QuoteFolders, IsEmpty());
  EXPECT_THAT(Flags.SystemFolders, IsEmpty());
}

TEST_F(Discovery, FilesADatabasesFoldersByWhoseCodeTheyHold) {
  write("p/a.cu");
  write("p/third_party/lib/lib.h");
  write("p/build/compile_commands.json",
        R"([{"directory": "..", "file": "a.cu", "command":
    "nvcc -std=c++14 -I../torch/include -I../cuda/include -Ithird_party/lib -isystem include -isystem /sdk"}])");
  Options = {};
  Options.Database = path("p/build");
  const Project Found = discover();
  EXPECT_EQ(Found.Tools.Torch, path("torch/include"));
  EXPECT_EQ(Found.Tools.Cuda, path("cuda/include"));
  const CompileFlags &Flags = Found.Units.at(0).Flags;
  EXPECT_THAT(Flags.Folders, ElementsAre(path("p/include")));
  EXPECT_THAT(Flags.SystemFolders,
              ElementsAre(path("p/third_party/lib"), "/sdk"));
  EXPECT_EQ(Flags.Standard, "c++20");
}

TEST_F(Discovery, DlpackMakesNoSystemFolderOfTheProjectsOwn) {
  write("p/a.cu");
  write("p/include/dlpack/dlpack.h");
  write("p/include/own.h");
  write("dlpack/include/dlpack/dlpack.h");
  Options.Flags = {"-I", path("p/include"), "-I", path("dlpack/include")};
  const CompileFlags Flags = discover().Units.at(0).Flags;
  EXPECT_THAT(Flags.Folders, ElementsAre(path("p/include")));
  EXPECT_THAT(Flags.SystemFolders, ElementsAre(path("dlpack/include")));
}

TEST_F(Discovery, TheStandardIsPyTorchs) {
  write("p/a.cpp");
  write("torch/include/ATen/ATen.h",
        "#if __cplusplus < 201703L\n#error\n#endif");
  EXPECT_EQ(discover().Units.at(0).Flags.Standard, "c++17");
  write("torch/include/ATen/ATen.h",
        "#if __cplusplus < 202002L\n#error\n#endif");
  EXPECT_EQ(discover().Units.at(0).Flags.Standard, "c++20");
}

TEST_F(Discovery, KnowsTheLayoutsOfCuda) {
  const auto Find = [&](llvm::StringRef Root) {
    PythonEnvironment Python;
    return llvm::cantFail(
        findToolchain({path("torch"), path(Root), {}, {}}, Python));
  };
  write("conda/targets/x86_64-linux/include/cuda_runtime.h");
  EXPECT_EQ(Find("conda").Cuda, path("conda/targets/x86_64-linux/include"));

  write("new/nvidia/cu13/include/cuda_runtime.h");
  write("new/nvidia/cu13/include/cuda.h", "#define CUDA_VERSION 13010\n");
  write("new/nvidia/cu13/include/cccl/cub/cub.cuh");
  EXPECT_THAT(Find("new/nvidia/cu13").Folders,
              Contains(path("new/nvidia/cu13/include/cccl")));
  EXPECT_EQ(Find("new/nvidia").CudaVersion, 13010U);

  write("old/nvidia/cuda_runtime/include/cuda_runtime.h");
  write("old/nvidia/cublas/include/cublas_v2.h");
  EXPECT_THAT(Find("old/nvidia").Folders,
              Contains(path("old/nvidia/cublas/include")));
}

TEST_F(Discovery, SaysWhyAFolderHasNoSource) {
  write("p/hip/a.cu");
  Options.Paths = {path("p")};
  EXPECT_THAT(errorOf(discoverProject(Options, {})),
              HasSubstr("a.cu' (for another back end); name it"));
}
