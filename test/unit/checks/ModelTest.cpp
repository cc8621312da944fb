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
  EXPECT_EQ(effectOf("cudaSetDevice"), Effect::SetDevice);
  EXPECT_EQ(effectOf("at::checkAllSameGPU"), Effect::RequireSameGpu);
  EXPECT_EQ(effectOf("at::matmul"), Effect::TensorOp);
}

TEST(Model, SettingUpALibraryIsNoWork) {
  for (const char *Name : {"cublasSetStream_v2", "cusparseCreateCsr",
                           "cusparseSpMM_bufferSize", "cudnnGetVersion"})
    EXPECT_EQ(effectOf(Name), Effect::Plain) << Name;
  for (const char *Name : {"cublasSgemm_v2", "cublasSgetrfBatched",
                           "cusparseSpMM", "cudaMemsetAsync"})
    EXPECT_EQ(effectOf(Name), Effect::LibraryWork) << Name;
}

TEST(Model, AnUnknownLibraryIsNotTrusted) {
  EXPECT_EQ(effectOf("vendor::gemm"), Effect::Foreign);
}
