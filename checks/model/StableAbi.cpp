// PyTorch's stable ABI: its C++ wrappers, and the C shim beneath them. Methods
// that are spelled as ATen's are in that table, by the kind of their object.

#include "checks/model/Framework.h"

namespace samedev::model {

using facts::TypeKind;

static constexpr Row<TypeKind> Types[] = {
    {TypeKind::Tensor, "torch::stable::Tensor"},
    {TypeKind::Device, "torch::stable::Device"},
    {TypeKind::Stream, "torch::stable::accelerator::Stream"},
    {TypeKind::CudaGuard, "torch::stable::accelerator::DeviceGuard"},
    {TypeKind::Registrar, "torch::stable::detail::StableLibrary StableLibrary"},
};

static constexpr Row<Effect> Calls[] = {
    {Effect::InitLibrary,
     "torch::stable::detail::StableTorchLibraryInit::StableTorchLibraryInit "
     "StableTorchLibraryInit::StableTorchLibraryInit"},
    {Effect::Unbox, "torch::stable::detail::to to"},

    {Effect::Plain, "torch::stable::detail::from from"},

    {Effect::Contiguous, "torch::stable::contiguous"},
    {Effect::Clone, "torch::stable::clone"},
    {Effect::View, "torch::stable::transpose torch::stable::permute"},
    {Effect::DenseView,
     "torch::stable::view torch::stable::reshape torch::stable::flatten "
     "torch::stable::squeeze torch::stable::unsqueeze"},
    {Effect::Subview, "torch::stable::narrow torch::stable::select"},
    {Effect::Create, "torch::stable::new_*"},
    {Effect::Move, "torch::stable::to"},
    {Effect::CopyInto, "torch::stable::copy_"},
    {Effect::FromBlob, "torch::stable::from_blob"},
    {Effect::IsPinned, "torch::stable::is_pinned"},
    // A handle to a tensor is taken for a pointer into it.
    {Effect::DataPointer, "torch::stable::Tensor::get"},
    {Effect::DeviceIndex, "aoti_torch_get_device_index"},
    {Effect::DeviceType, "aoti_torch_get_device_type"},
    {Effect::CpuTypeNumber, "aoti_torch_device_type_cpu"},
    {Effect::GpuTypeNumber, "aoti_torch_device_type_cuda"},

    {Effect::CreateGuard, "aoti_torch_create_{device,cuda,cuda_stream}_guard"},
    {Effect::SetGuardHandle,
     "aoti_torch_device_guard_set_index aoti_torch_cuda_guard_set_index"},
    {Effect::DeleteGuard, "aoti_torch_delete_{device,cuda,cuda_stream}_guard"},
    {Effect::GetDevice, "torch::stable::accelerator::getCurrentDeviceIndex "
                        "aoti_torch_get_current_device_index"},
    {Effect::GetStream,
     "torch::stable::accelerator::getCurrentStream "
     "aoti_torch_get_current_cuda_stream aoti_torch_get_current_stream "
     "torch_get_current_cuda_blas_handle"},
    {Effect::GetSideStream, "torch_get_cuda_stream_from_pool"},
    {Effect::SetCurrentStream, "torch_set_current_cuda_stream"},
    {Effect::Synchronize, "torch_cuda_stream_synchronize"},
    {Effect::TensorOp, "aoti_torch_* torch_get_* torch_c10_* torch_exception_* "
                       "torch_stream_native_handle"},
};

static constexpr Row<Trait> Traits[] = {
    {Trait::KeyParameter, "k"},
    {Trait::StreamParameter, "stream"},
    {Trait::TensorHandle, "AtenTensorOpaque"},
    {Trait::Passive, "aoti_torch_{stream_id,delete_stream}"},
    {Trait::NamesFunction, "torch::stable::detail::boxer boxer"},
};

const Framework &stableAbiFramework() {
  static const Framework Known = {.Name = "PyTorch's stable ABI",
                                  .Types = Types,
                                  .Calls = Calls,
                                  .Traits = Traits};
  return Known;
}

} // namespace samedev::model
