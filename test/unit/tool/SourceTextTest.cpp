// What is read off a source's text: its scan, its switches, nvcc's spelling.

#include "checks/model/Backends.h"
#include "tool/compilation/BuildMacros.h"
#include "tool/sources/SourceScan.h"
#include "tool/text/Dialect.h"
#include <gmock/gmock.h>

using namespace samedev;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;

TEST(SourceScan, ReadsIncludesOutsideCommentsAndLiterals) {
  const SourceScan File =
      scanText("\xEF\xBB\xBF#include <a/b.h>\r\n"
               "/*\n#include <comment.h>\n*/\n"
               "// continued \\\n#include <comment.h>\n"
               "auto S = R\"x(\n#include <literal.h>\n)\")x\";\n"
               "int N = 1'000; char Q = '\"';\n"
               "  #  include \"c d.h\" // why\n"
               "#include COMPUTED\n");
  EXPECT_THAT(File.Includes, ElementsAre(FieldsAre("a/b.h", true, false),
                                         FieldsAre("c d.h", false, false)));
}

TEST(SourceScan, AGuardIsNoCondition) {
  const SourceScan File =
      scanText("#ifndef A_H\n#define A_H\n#include <always.h>\n"
               "#if X\n#include <maybe.h>\n#endif\n#endif\n");
  EXPECT_THAT(File.Includes, ElementsAre(FieldsAre("always.h", true, false),
                                         FieldsAre("maybe.h", true, true)));
}

TEST(SourceScan, OnlyAnUnconditionalMainMakesAProgram) {
  EXPECT_TRUE(scanText("int main(int, char **) {}").DefinesMain);
  EXPECT_FALSE(scanText("#ifdef DEMO\nint main() {}\n#endif").DefinesMain);
  EXPECT_FALSE(scanText("int main_loop() {}").DefinesMain);
}

TEST(SourceScan, ACommentDoesNotEndADirective) {
  const SourceScan File =
      scanText("/* a */ #if A /* b\n */ || B // C\nD\n"
               "#error don't\n#include <after.h>\n#endif\n");
  EXPECT_THAT(File.Tested, ElementsAre("A", "B"));
  EXPECT_THAT(File.Includes, ElementsAre(FieldsAre("after.h", true, true)));
}

TEST(SourceScan, FindsTheRegistrationAndCountsLaunches) {
  const SourceScan File = scanText("// TORCH_LIBRARY, k<<<1, 1>>>()\n"
                                   "#define RUN k<<<1, 1>>>()\n"
                                   "void f() { k<<<1, 1>>>(\"<<<\"); }\n"
                                   "TORCH_LIBRARY(demo, m) {}\n");
  EXPECT_EQ(File.RegistersAt, 4U);
  EXPECT_EQ(File.Launches, 2U);
}

TEST(SourceScan, SurvivesUnfinishedText) {
  for (const char *Text :
       {"/*", "\"", "'\\", "R\"(", "R\"", "#", "#include", "#endif"})
    EXPECT_THAT(scanText(Text).Includes, IsEmpty()) << Text;
}

TEST(Switches, AreKnownByTheirShape) {
  for (const char *Name :
       {"WITH_CUDA", "USE_CUDA", "ACME_WITH_CUDA", "WITH_GPU",
        "ACME_CUDA_ENABLED", "HAVE_CUDA", "_WITH_CUDA"})
    EXPECT_TRUE(isCudaSwitch(Name)) << Name;
  for (const char *Name :
       {"CUDA", "NO_CUDA", "WITHOUT_CUDA", "DONT_USE_CUDA", "WITH_HIP",
        "ROCM_USE_GPU", "CUDA_VERSION", "__CUDA_ARCH__", "USE_CUDA_GRAPHS",
        "KERNEL_CUDA_H", "CPU_ONLY"})
    EXPECT_FALSE(isCudaSwitch(Name)) << Name;
}

TEST(Switches, ComeFromConditionalsUnlessTheSourcesDefineThem) {
  const SourceScan Uses = scanText(
      "#if defined(A_WITH_CUDA) || \\\n defined(WITH_HIP) || B_USE_GPU\n"
      "#define HAS_GPU\n#elif HAS_GPU\n#endif\n");
  const SourceScan Default =
      scanText("#ifndef USE_CUDA\n#define USE_CUDA 0\n#endif\n");
  EXPECT_THAT(findCudaSwitches({&Uses, &Default}),
              ElementsAre("A_WITH_CUDA", "B_USE_GPU", "USE_CUDA"));
}

TEST(Switches, TheStableAbiNeedsItsOwn) {
  const SourceScan File = scanText("#include <torch/csrc/stable/tensor.h>\n");
  EXPECT_THAT(findCudaSwitches({&File}), ElementsAre("USE_CUDA"));
}

TEST(NvccMacros, ABuildScriptCanTakeThemBack) {
  EXPECT_THAT(
      nvccMacros(
          "['-U__CUDA_NO_HALF_OPERATORS__', '-U__CUDA_NO_HALF_CONVERSIONS__']"),
      ElementsAre("-D__CUDA_NO_BFLOAT16_CONVERSIONS__",
                  "-D__CUDA_NO_HALF2_OPERATORS__"));
}

TEST(Backends, AreKnownByWholeWords) {
  for (const char *Path :
       {"/hip/a.cu", "/npu/a.cpp", "/a_mps.cpp", "/attn_rocm/a.cpp"})
    EXPECT_TRUE(isOtherBackendPath(Path)) << Path;
  for (const char *Path : {"/cuda/a.cu", "/chip/ship.cpp", "/input.cpp",
                           "/sort_ascend.cu", "/mps/a.cu", "/cuda_hip/a.cu"})
    EXPECT_FALSE(isOtherBackendPath(Path)) << Path;
}

TEST(Dialect, ClosesUpChevronsInPlace) {
  EXPECT_EQ(respellForClang("k << <g, b >> > (x);"), "k <<< g, b >>>  (x);");
  EXPECT_EQ(respellForClang("k<T> < < <f(a >> 1), b> > >(x);"),
            "k<T> <<<  f(a >> 1), b>>>  (x);");
  EXPECT_EQ(respellForClang("k<<<g, b >> >(x);"), "k<<<g, b >>> (x);");
}

TEST(Dialect, ReplacesBracedListsInALaunch) {
  EXPECT_EQ(respellForClang("k<<<{x, f({1}),}, dim3{y, 1}, {}, s>>>({a});"),
            "k<<<(x, f({1}) ), dim3{y, 1}, 0 , s>>>({a});");
}

TEST(Dialect, KeepsLineBreaks) {
  EXPECT_EQ(respellForClang("k <<\n   <g, b>>\\\n  >(x);"),
            "k   \n<<< g, b  \\\n>>>(x);");
}

TEST(Dialect, KeepsTheSizeWithoutAByteOrderMark) {
  EXPECT_EQ(respellForClang("\xEF\xBB\xBF// c\rk << <g, b>>>(x);\r\n"),
            "// c\nk <<< g, b>>>(x);\r\n   ");
}

TEST(Dialect, LeavesOtherBracketsAlone) {
  for (const char *Text :
       {"friend S &operator<< <A<B<T> > >(S &, T);", "f<A<B<int> > >(x);",
        "puts(\"k << <g, b>> >(x)\"); // k << <g, b>> >(x)", "k << <"})
    EXPECT_EQ(respellForClang(Text), Text);
}

TEST(Dialect, MakesConditionsOnNvccHold) {
  EXPECT_EQ(respellForClang("#if defined(__NVCC__) && __NVCC__X"),
            "#if defined(__CUDA__) && __NVCC__X");
}
