#include "checks/model/Model.h"
#include "gtest/gtest.h"

using namespace samedev;
using facts::TypeKind;
using model::Effect;

/// The effect of a function, or of a method if it has an object's kind.
static Effect effectOf(const char *Name,
                       std::optional<TypeKind> Object = std::nullopt) {
  facts::FileFacts File;
  facts::Function F;
  F.Name = Name;
  if (Object) {
    File.Types.emplace_back().Kind = *Object;
    F.HasObject = true;
    F.Parameters.push_back({"this", 1});
  }
  return model::effectOf(F, File);
}

TEST(Model, AMethodGoesByItsObjectsKind) {
  EXPECT_EQ(effectOf("at::TensorBase::size", TypeKind::Tensor), Effect::Extent);
  EXPECT_EQ(effectOf("std::vector::size", TypeKind::List), Effect::Size);
}

TEST(Model, AnExactNameWinsOverAGlob) {
  EXPECT_EQ(effectOf("cudaSetDevice"), Effect::TrySetDevice);
  EXPECT_EQ(effectOf("at::checkAllSameGPU"), Effect::RequireSameGpu);
  EXPECT_EQ(effectOf("at::tanh"), Effect::TensorOp);
}

TEST(Model, SettingUpALibraryIsNoWork) {
  for (const char *Name : {"cublasSetMathMode", "cusparseCreateCsr",
                           "cusparseSpMM_bufferSize", "cudnnGetVersion"})
    EXPECT_EQ(effectOf(Name), Effect::Plain) << Name;
  for (const char *Name : {"cublasSgemm_v2", "cublasSgetrfBatched",
                           "cusparseSpMM", "cudaMemsetAsync"})
    EXPECT_EQ(effectOf(Name), Effect::LibraryWork) << Name;
}

TEST(Model, HipNamesAreReadAsTheirCudaTwins) {
  EXPECT_EQ(model::cudaTwin("hipSetDevice"), "cudaSetDevice");
  EXPECT_EQ(model::cudaTwin("hipblasSgemm"), "cublasSgemm");
  EXPECT_EQ(model::cudaTwin("c10::hip::OptionalHIPGuardMasqueradingAsCUDA"),
            "c10::cuda::OptionalCUDAGuard");
  EXPECT_EQ(effectOf("hipcub::DeviceScan::InclusiveSum"),
            Effect::WorkWithScratch);
  for (const char *Other : {"hipster", "hip", "ship::HIPS"})
    EXPECT_EQ(model::cudaTwin(Other), Other);
}

TEST(Model, CubIsKnownInAProjectsNamespace) {
  EXPECT_EQ(effectOf("acme::cub::DeviceScan::InclusiveSum"),
            Effect::WorkWithScratch);
  EXPECT_EQ(effectOf("at::cuda::cub::inclusive_sum"), Effect::LibraryWork);
}

TEST(Model, CudasSuffixesAreNoPartOfAName) {
  EXPECT_EQ(effectOf("cudaMemsetAsync_ptsz"), Effect::LibraryWork);
  EXPECT_EQ(effectOf("cuMemcpyHtoD_v2_ptds"), Effect::Transfer);
}

TEST(Model, AParameterIsKnownByItsFunction) {
  EXPECT_EQ(model::spaceOf("cublasSrot_v2", "c"), model::Space::Host);
  EXPECT_EQ(model::spaceOf("at::cuda::blas::gemm", "c"), model::Space::Gpu);
  EXPECT_EQ(model::spaceOf("thrust::inclusive_scan", "result"), std::nullopt);
}

TEST(Model, AGlobOnlyGuesses) {
  auto IsGuess = [](const char *Name) {
    facts::Function F;
    F.Name = Name;
    return model::isGuess(F, {});
  };
  for (const char *Name : {"std::launch", "thrust::launch", "cublasSetAll",
                           "at::native::launch", "at::launch_like"})
    EXPECT_TRUE(IsGuess(Name)) << Name;
  for (const char *Name : {"std::min", "thrust::device_ptr::get", "cudaFree",
                           "cutlass::gemm::device::Gemm::initialize",
                           "cub::DeviceScan::InclusiveSum", "cblas_sgemm"})
    EXPECT_FALSE(IsGuess(Name)) << Name;
}

TEST(Model, AnUnknownLibraryIsNotTrusted) {
  for (const char *Name : {"memory_efficient_attention", "strided_add",
                           "PyramidPool", "cudaops::add", "cuSoftmax"})
    EXPECT_EQ(effectOf(Name), Effect::Foreign) << Name;
  EXPECT_EQ(effectOf("vendor::gemm"), Effect::Foreign);
}
