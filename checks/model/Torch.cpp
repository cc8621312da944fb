// PyTorch's tensors, devices, checks and guards, in ATen and c10.

#include "checks/model/Model.h"

namespace samedev::model {

using facts::TypeKind;

static constexpr Row<TypeKind> Types[] = {
    {TypeKind::Tensor,
     "at::Tensor at::TensorBase at::TensorArg at::TensorGeometryArg"},
    {TypeKind::DeviceType, "c10::DeviceType torch::headeronly::DeviceType"},
    {TypeKind::Device, "c10::Device"},
    {TypeKind::Options, "c10::TensorOptions at::DeprecatedTypeProperties"},
    {TypeKind::Stream, "c10::Stream c10::cuda::CUDAStream"},
    {TypeKind::CudaGuard,
     "c10::cuda::CUDAGuard c10::cuda::OptionalCUDAGuard "
     "c10::cuda::CUDAStreamGuard c10::cuda::OptionalCUDAStreamGuard"},
    {TypeKind::Guard, "c10::DeviceGuard c10::OptionalDeviceGuard "
                      "c10::StreamGuard c10::OptionalStreamGuard"},
    {TypeKind::Optional, "at::OptionalTensorRef"},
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
     "<Options>::toScalarType <Stream>::stream "
     "<Stream>::unwrap <Stream>::nativeHandle c10::SymInt::expect_int "
     "c10::SymInt::guard_int"},
    {Effect::Convert,
     "c10::dtype c10::layout c10::requires_grad c10::memory_format "
     "c10::device c10::MaybeOwned::owned at::borrow_from_optional_tensor "
     "at::DeprecatedTypeProperties::options"},
    {Effect::AddressOf,
     "<Tensor>::unsafeGetTensorImpl <Tensor>::getIntrusivePtr"},
    {Effect::Value, "<Optional>::getTensorRef"},
    {Effect::Unbox,
     "THPVariable_Unpack c10::IValue::to "
     "c10::IValue::toTensor "
     "c10::IValue::toOptional c10::IValue::toTensorVector "
     "c10::IValue::toTensorList pybind11::cast pybind11::handle::cast "
     "pybind11::object::cast pybind11::detail::accessor::cast"},

    {Effect::Contiguous, "<Tensor>::contiguous <Tensor>::expect_contiguous"},
    {Effect::Clone, "<Tensor>::clone at::clone"},
    {Effect::Query, "<Tensor>::storage_offset <Tensor>::suggest_memory_format"},
    {Effect::IsDense,
     "<Tensor>::is_contiguous <Tensor>::is_non_overlapping_and_dense"},
    {Effect::Stride, "<Tensor>::stride <Tensor>::sym_stride"},
    {Effect::Strides, "<Tensor>::strides <Tensor>::sym_strides"},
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
     "<Tensor>::t <Tensor>::transpose <Tensor>::permute <Tensor>::expand "
     "<Tensor>::expand_as <Tensor>::as_strided <Tensor>::diagonal "
     "<Tensor>::movedim <Tensor>::swapaxes <Tensor>::unfold <Tensor>::mT "
     "at::t at::transpose at::permute at::as_strided at::diagonal at::real "
     "at::imag"},
    {Effect::DenseView,
     "<Tensor>::view <Tensor>::view_as <Tensor>::reshape <Tensor>::reshape_as "
     "<Tensor>::flatten <Tensor>::squeeze <Tensor>::unsqueeze <Tensor>::detach "
     "<Tensor>::operator[] <Tensor>::alias <Tensor>::toType"},
    {Effect::Subview, "<Tensor>::select <Tensor>::slice <Tensor>::narrow "
                      "at::select at::slice at::narrow"},
    {Effect::Create,
     "<Tensor>::new_empty <Tensor>::new_zeros <Tensor>::new_ones "
     "<Tensor>::new_full <Tensor>::repeat <Tensor>::index_select "
     "<Tensor>::cumsum <Tensor>::mm at::index_select at::cumsum at::mm "
     "<Tensor>::sum <Tensor>::mean <Tensor>::matmul <Tensor>::bmm "
     "<Tensor>::gather at::sum at::mean at::matmul at::bmm at::gather "
     "at::stack at::bincount"},
    {Effect::Reshape,
     "<Tensor>::resize_ <Tensor>::resize__symint <Tensor>::resize_as_ "
     "<Tensor>::resize_as_sparse_ <Tensor>::sparse_resize_ "
     "<Tensor>::sparse_resize_and_clear_ <Tensor>::squeeze_ "
     "<Tensor>::unsqueeze_ at::native::resize_output "
     "at::native::resize_output_symint at::native::resize_ "
     "c10::TensorImpl::set_sizes_contiguous "
     "c10::TensorImpl::generic_set_sizes_contiguous c10::TensorImpl::Resize "
     "c10::TensorImpl::Reshape c10::TensorImpl::Extend"},
    {Effect::Transpose,
     "<Tensor>::transpose_ <Tensor>::t_ <Tensor>::swapaxes_ "
     "<Tensor>::swapdims_ <Tensor>::as_strided_ <Tensor>::as_strided__symint "
     "at::native::setStrided at::native::resize_impl_* "
     "c10::TensorImpl::set_sizes_and_strides c10::TensorImpl::set_size "
     "c10::TensorImpl::set_stride"},
    {Effect::Move, "<Tensor>::to <Tensor>::type_as"},
    {Effect::Like, "at::*_like torch::*_like"},
    {Effect::Assign, "<Tensor>::set_ <Tensor>::set_data"},
    {Effect::Reset, "<Tensor>::reset <Guard>::reset"},
    {Effect::MoveToCpu, "<Tensor>::cpu"},
    {Effect::MoveToGpu, "<Tensor>::cuda"},
    {Effect::Pin, "<Tensor>::pin_memory at::_pin_memory"},
    {Effect::CopyInto, "<Tensor>::copy_"},
    {Effect::FromBlob, "at::from_blob torch::from_blob "
                       "at::tensor torch::tensor"},
    {Effect::DataPointer,
     "<Tensor>::data_ptr <Tensor>::const_data_ptr <Tensor>::mutable_data_ptr "
     "<Tensor>::data <Tensor>::storage c10::TensorImpl::storage "
     "c10::TensorImpl::data c10::TensorImpl::mutable_data"},
    {Effect::Accessor,
     "<Tensor>::accessor <Tensor>::packed_accessor <Tensor>::packed_accessor32 "
     "<Tensor>::packed_accessor64 <Tensor>::generic_packed_accessor "
     "at::toDLPack at::toDLPackVersioned at::cuda::detail::getTensorInfo"},
    {Effect::ReadScalar, "<Tensor>::item"},
    {Effect::IsDefined, "<Tensor>::defined"},
    {Effect::Numel, "<Tensor>::numel <Tensor>::sym_numel at::numel"},
    {Effect::Bytes, "<Tensor>::nbytes"},
    {Effect::Rank, "<Tensor>::dim <Tensor>::ndimension"},
    {Effect::Extents, "<Tensor>::sizes <Tensor>::sym_sizes"},
    {Effect::Dtype, "<Tensor>::dtype <Tensor>::scalar_type"},
    {Effect::Extent, "<Tensor>::size <Tensor>::sym_size"},
    {Effect::IsPinned, "<Tensor>::is_pinned"},
    {Effect::DeviceOf,
     "<Tensor>::device <Stream>::device at::device_of "
     "<Options>::device_opt <Guard>::current_device c10::Storage::device"},
    {Effect::OptionsOf, "<Tensor>::options"},
    {Effect::LegacyTypeOf, "<Tensor>::type"},

    {Effect::DeviceType, "<Device>::type <Options>::device_type"},
    {Effect::DeviceIndex,
     "<Device>::index <Tensor>::get_device <Tensor>::get_device_index "
     "<Stream>::device_index <Options>::device_index at::get_device"},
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
    {Effect::WithFormat, "<Options>::memory_format"},
    {Effect::OnCpu, "at::CPU <Options>::cpu"},
    {Effect::OnGpu, "at::CUDA <Options>::cuda"},
    {Effect::MergeOptions, "<Options>::merge_in"},
    {Effect::SetIndex, "<Device>::set_index"},

    {Effect::FailIfFatal, "c10::MessageLogger::MessageLogger"},
    {Effect::FailIfError, "c10::cuda::c10_cuda_check_implementation"},
    {Effect::RequireSameGpu, "at::checkSameGPU at::checkAllSameGPU"},
    {Effect::RequireSameType, "at::checkSameType at::checkAllSameType"},
    {Effect::RequireDeviceType, "at::checkDeviceType"},
    {Effect::RequireDense, "at::checkContiguous at::checkAllContiguous"},
    {Effect::AreOnCurrentDevice, "at::cuda::check_device"},

    {Effect::SetGuard, "<Guard>::set_device <Guard>::reset_device "
                       "<Guard>::set_index <Guard>::reset_stream"},
    {Effect::GetDevice,
     "c10::cuda::current_device c10::cuda::GetDevice "
     "at::accelerator::getDeviceIndex c10::impl::VirtualGuardImpl::getDevice "
     "c10::impl::DeviceGuardImplInterface::getDevice"},
    {Effect::SetDevice,
     "c10::cuda::set_device c10::cuda::SetDevice c10::cuda::MaybeSetDevice "
     "c10::cuda::ExchangeDevice c10::cuda::MaybeExchangeDevice "
     "at::accelerator::setDeviceIndex c10::impl::VirtualGuardImpl::setDevice "
     "c10::impl::VirtualGuardImpl::exchangeDevice "
     "c10::impl::DeviceGuardImplInterface::setDevice "
     "c10::impl::DeviceGuardImplInterface::exchangeDevice"},
    {Effect::CountDevices,
     "c10::cuda::device_count at::cuda::getNumGPUs torch::cuda::device_count"},
    {Effect::QueryDevice,
     "at::cuda::getCurrentDeviceProperties at::cuda::getDeviceProperties"},
    {Effect::GetDefaultStream, "c10::cuda::getDefaultCUDAStream"},
    {Effect::StreamNumber, "<Stream>::id"},
    {Effect::GetStream,
     "c10::cuda::getCurrentCUDAStream "
     "c10::cuda::getStreamFromPool c10::cuda::getStreamFromExternal "
     "at::accelerator::getCurrentStream "
     "at::cuda::getCurrentCUDABlasHandle at::cuda::getCurrentCUDABlasLtHandle "
     "at::cuda::getCurrentCUDASparseHandle "
     "at::cuda::getCurrentCUDASolverDnHandle at::native::getCudnnHandle"},
    {Effect::AskOrigin, "c10::DataPtr::get_deleter c10::DataPtr::cast_context"},
    {Effect::Allocate,
     "c10::Allocator::allocate c10::cuda::CUDACachingAllocator::raw_alloc "
     "c10::cuda::CUDACachingAllocator::raw_alloc_with_stream "
     "c10::cuda::CUDACachingAllocator::CUDAAllocator::raw_alloc"},

    {Effect::LibraryWork,
     "at::cuda::blas::* at::cuda::cub::* "
     "at::cuda::sparse::* at::cuda::solver::* "
     "at::native::*gpu_kernel* at::native::gpu_reduce_kernel "
     "at::native::launch_*kernel at::cuda::CUDA_tensor_apply*"},
    {Effect::TensorOp, "at::* torch::* c10::* c10d::* caffe2::*"},
};

static constexpr Row<Trait> Traits[] = {
    // These run on `TensorIterator`, or have PyTorch's generated device check.
    {Trait::RejectsTwoGpus,
     "at::operator+ at::operator- at::operator* at::operator/ at::add at::sub "
     "at::mul at::div at::mm at::bmm at::addmm at::index_select "
     "at::Tensor::add at::Tensor::sub at::Tensor::mul at::Tensor::div "
     "at::Tensor::add_ at::Tensor::sub_ at::Tensor::mul_ at::Tensor::div_ "
     "at::Tensor::mm at::Tensor::bmm at::Tensor::addmm at::Tensor::addmm_ "
     "at::Tensor::index_select"},
    {Trait::MemoryFormat, "c10::MemoryFormat torch::headeronly::MemoryFormat"},
    {Trait::HoldsInField, "at::OptionalTensorRef"},
    {Trait::WrapsOptional, "c10::OptionalArrayRef"},
    {Trait::NewThread, "at::parallel_for"},
    {Trait::ArgumentCheck, "at::check* c10::detail::deprecated_AT_*"},
    {Trait::DeviceQuery,
     "at::TensorBase::device at::TensorBase::get_device "
     "at::TensorBase::is_cuda "
     "at::TensorBase::defined at::TensorBase::options c10::Device::* "
     "c10::TensorOptions::device"},
    {Trait::CurrentStream,
     "c10::cuda::getCurrentCUDAStream at::accelerator::getCurrentStream "
     "at::cuda::getCurrentCUDA*Handle at::native::getCudnnHandle"},
    {Trait::Indexable, "std::vector std::array std::span std::deque "
                       "c10::ArrayRef c10::SmallVector*"},
    {Trait::Deprecated, "at::DeprecatedTypeProperties"},
};

Table torchTable() { return {Types, Calls, Traits}; }

} // namespace samedev::model
