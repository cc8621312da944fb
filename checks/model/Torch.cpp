// PyTorch's tensors, devices, checks and guards, in ATen and the stable ABI.

#include "checks/model/Model.h"

namespace samedev::model {

using facts::TypeKind;

static constexpr Row<TypeKind> Types[] = {
    {TypeKind::Tensor,
     "at::Tensor at::TensorBase at::TensorArg torch::stable::Tensor"},
    {TypeKind::DeviceType, "c10::DeviceType torch::headeronly::DeviceType"},
    {TypeKind::Device, "c10::Device torch::stable::Device"},
    {TypeKind::Options, "c10::TensorOptions at::DeprecatedTypeProperties"},
    {TypeKind::Stream, "c10::Stream c10::cuda::CUDAStream "
                       "torch::stable::accelerator::Stream"},
    {TypeKind::CudaGuard,
     "c10::cuda::CUDAGuard c10::cuda::OptionalCUDAGuard "
     "c10::cuda::CUDAStreamGuard c10::cuda::OptionalCUDAStreamGuard "
     "torch::stable::accelerator::DeviceGuard"},
    {TypeKind::Guard, "c10::DeviceGuard c10::OptionalDeviceGuard "
                      "c10::StreamGuard c10::OptionalStreamGuard"},
    {TypeKind::Integer, "c10::SymInt c10::SymBool"},
    // Keys are told apart by name, since their numbers vary between releases.
    {TypeKind::String, "c10::DispatchKey"},
};

static constexpr Row<Effect> Calls[] = {
    {Effect::Identity,
     "at::TensorArg::TensorArg at::TensorArg::operator* "
     "at::TensorArg::operator-> c10::MaybeOwned::operator* "
     "c10::MaybeOwned::operator-> c10::MaybeOwned::borrowed "
     "c10::ExclusivelyOwned::operator* c10::ExclusivelyOwned::operator-> "
     "c10::IValue::IValue "
     "<Options>::dtype <Options>::layout <Options>::requires_grad "
     "<Options>::memory_format <Options>::toScalarType <Stream>::stream "
     "<Stream>::unwrap <Stream>::nativeHandle c10::SymInt::expect_int "
     "c10::SymInt::guard_int"},
    {Effect::Convert,
     "c10::dtype c10::layout c10::requires_grad c10::memory_format "
     "c10::device c10::MaybeOwned::owned at::borrow_from_optional_tensor "
     "at::DeprecatedTypeProperties::options"},
    {Effect::AddressOf, "<Tensor>::unsafeGetTensorImpl"},
    {Effect::Unbox,
     "THPVariable_Unpack torch::stable::detail::to to c10::IValue::to "
     "c10::IValue::toTensor "
     "c10::IValue::toOptional c10::IValue::toTensorVector "
     "c10::IValue::toTensorList pybind11::cast pybind11::handle::cast "
     "pybind11::object::cast pybind11::detail::accessor::cast"},

    {Effect::Contiguous,
     "<Tensor>::contiguous <Tensor>::expect_contiguous <Tensor>::clone "
     "torch::stable::contiguous"},
    {Effect::Query,
     "<Tensor>::is_contiguous <Tensor>::stride <Tensor>::strides "
     "<Tensor>::sym_stride <Tensor>::sym_strides <Tensor>::storage_offset "
     "<Tensor>::is_non_overlapping_and_dense <Tensor>::suggest_memory_format"},
    {Effect::ReadTensors, "at::equal <Tensor>::equal at::allclose "
                          "<Tensor>::allclose at::_foreach_*_"},
    {Effect::EachInput, "at::broadcast_tensors at::expand_outplace "
                        "at::expand_inplace at::meshgrid "
                        "at::atleast_* at::_foreach_*"},
    {Effect::Wrap, "at::TensorIteratorConfig::add_*"},
    {Effect::RequireWrappedTogether, "at::TensorIteratorConfig::build"},
    {Effect::RequireCommonDevice, "c10::impl::check_and_update_common_device"},
    {Effect::MayCompare, "c10::enforce_detail::* c10::Device::str"},
    {Effect::View,
     "<Tensor>::view "
     "<Tensor>::view_as <Tensor>::reshape <Tensor>::reshape_as "
     "<Tensor>::flatten <Tensor>::squeeze <Tensor>::unsqueeze <Tensor>::t "
     "<Tensor>::transpose <Tensor>::permute <Tensor>::select <Tensor>::slice "
     "<Tensor>::narrow <Tensor>::expand <Tensor>::expand_as <Tensor>::detach "
     "<Tensor>::operator[] <Tensor>::alias <Tensor>::toType "
     "torch::stable::view torch::stable::reshape"},
    {Effect::Reshape,
     "<Tensor>::resize_ <Tensor>::resize_as_ <Tensor>::squeeze_ "
     "<Tensor>::unsqueeze_ <Tensor>::transpose_ <Tensor>::t_ "
     "<Tensor>::as_strided_ <Tensor>::requires_grad_ "
     "at::native::resize_output "
     "at::native::resize_"},
    {Effect::Move, "<Tensor>::to <Tensor>::type_as torch::stable::to"},
    {Effect::Like, "at::*_like torch::*_like"},
    {Effect::Assign, "<Tensor>::set_ <Tensor>::set_data"},
    {Effect::Reset, "<Tensor>::reset <Guard>::reset"},
    {Effect::MoveToCpu, "<Tensor>::cpu"},
    {Effect::MoveToGpu, "<Tensor>::cuda"},
    {Effect::Pin, "<Tensor>::pin_memory at::_pin_memory"},
    {Effect::CopyInto, "<Tensor>::copy_ torch::stable::copy_"},
    {Effect::FromBlob,
     "at::from_blob torch::from_blob torch::stable::from_blob "
     "at::tensor torch::tensor"},
    {Effect::DataPointer,
     "<Tensor>::data_ptr <Tensor>::const_data_ptr <Tensor>::mutable_data_ptr "
     "<Tensor>::data <Tensor>::accessor <Tensor>::packed_accessor "
     "<Tensor>::packed_accessor32 <Tensor>::packed_accessor64 "
     "<Tensor>::generic_packed_accessor <Tensor>::storage "
     "c10::TensorImpl::storage c10::TensorImpl::data "
     "c10::TensorImpl::mutable_data "
     "<Tensor>::get at::toDLPack at::toDLPackVersioned "
     "at::cuda::detail::getTensorInfo"},
    {Effect::ReadScalar, "<Tensor>::item"},
    {Effect::IsDefined, "<Tensor>::defined"},
    {Effect::Numel, "<Tensor>::numel <Tensor>::sym_numel at::numel"},
    {Effect::Bytes, "<Tensor>::nbytes"},
    {Effect::Rank, "<Tensor>::dim <Tensor>::ndimension"},
    {Effect::Extents, "<Tensor>::sizes <Tensor>::sym_sizes"},
    {Effect::Dtype, "<Tensor>::dtype <Tensor>::scalar_type"},
    {Effect::Extent, "<Tensor>::size <Tensor>::sym_size"},
    {Effect::IsPinned, "<Tensor>::is_pinned torch::stable::is_pinned"},
    {Effect::DeviceOf, "<Tensor>::device <Stream>::device at::device_of "
                       "<Options>::device_opt <Guard>::current_device"},
    {Effect::OptionsOf, "<Tensor>::options"},
    {Effect::LegacyTypeOf, "<Tensor>::type"},

    {Effect::DeviceType, "<Device>::type <Options>::device_type"},
    {Effect::DeviceIndex,
     "<Device>::index <Tensor>::get_device <Tensor>::get_device_index "
     "<Stream>::device_index <Options>::device_index at::get_device "
     "aoti_torch_get_device_index"},
    {Effect::HasIndex, "<Device>::has_index"},
    {Effect::IsCuda, "<Tensor>::is_cuda <Device>::is_cuda <Options>::is_cuda"},
    {Effect::IsCpu, "<Tensor>::is_cpu <Device>::is_cpu"},
    {Effect::IsMeta, "<Tensor>::is_meta <Device>::is_meta"},
    {Effect::IsOtherBackend,
     "<Tensor>::is_mps <Tensor>::is_xpu <Tensor>::is_mtia <Tensor>::is_hip "
     "<Tensor>::is_xla <Tensor>::is_privateuseone <Device>::is_mps "
     "<Device>::is_xpu <Device>::is_mtia <Device>::is_hip <Device>::is_xla "
     "<Device>::is_privateuseone"},
    {Effect::WithDevice, "<Options>::device"},
    {Effect::WithPinned, "<Options>::pinned_memory"},

    {Effect::FailIfFatal, "c10::MessageLogger::MessageLogger"},
    {Effect::RequireSameGpu, "at::checkSameGPU at::checkAllSameGPU"},
    {Effect::RequireSameType, "at::checkSameType at::checkAllSameType"},
    {Effect::RequireDeviceType, "at::checkDeviceType"},
    {Effect::AreOnCurrentDevice, "at::cuda::check_device"},

    {Effect::SetGuard, "<Guard>::set_device <Guard>::reset_device "
                       "<Guard>::set_index <Guard>::reset_stream"},
    {Effect::GetDevice, "c10::cuda::current_device c10::cuda::GetDevice "
                        "at::accelerator::getDeviceIndex "
                        "torch::stable::accelerator::getCurrentDeviceIndex"},
    {Effect::SetDevice,
     "c10::cuda::set_device c10::cuda::SetDevice c10::cuda::MaybeSetDevice "
     "c10::cuda::ExchangeDevice c10::cuda::MaybeExchangeDevice "
     "at::accelerator::setDeviceIndex"},
    {Effect::GetStream,
     "c10::cuda::getCurrentCUDAStream c10::cuda::getDefaultCUDAStream "
     "c10::cuda::getStreamFromPool c10::cuda::getStreamFromExternal "
     "torch::stable::accelerator::getCurrentStream "
     "at::cuda::getCurrentCUDABlasHandle at::cuda::getCurrentCUDABlasLtHandle "
     "at::cuda::getCurrentCUDASparseHandle "
     "at::cuda::getCurrentCUDASolverDnHandle at::native::getCudnnHandle"},
    {Effect::Allocate,
     "c10::Allocator::allocate c10::cuda::CUDACachingAllocator::raw_alloc"},

    {Effect::LibraryWork,
     "at::cuda::blas::* at::cuda::cub::* "
     "at::cuda::sparse::* at::cuda::solver::* "
     "at::native::*gpu_kernel* at::native::gpu_reduce_kernel "
     "at::native::launch_*kernel at::cuda::CUDA_tensor_apply*"},
    {Effect::TensorOp, "at::* torch::* c10::* caffe2::* aoti_torch_*"},
};

Table torchTable() { return {Types, Calls, {}}; }

} // namespace samedev::model
