// PyTorch's tensors, devices, checks and guards, in ATen and c10.

#include "checks/model/Framework.h"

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
     "c10::IValue::IValue c10::cuda::CUDAEvent::event "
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
    {Effect::NewIterator, "at::TensorIteratorConfig::TensorIteratorConfig"},
    {Effect::AddOutput,
     "at::TensorIteratorConfig::add_{,owned_,borrowed_}output"},
    {Effect::AddInput,
     "at::TensorIteratorConfig::add_{,owned_,borrowed_}{,const_}input"},
    {Effect::CheckOperandDevices,
     "at::TensorIteratorConfig::check_all_same_device"},
    {Effect::AllowCpuScalars, "at::TensorIteratorConfig::allow_cpu_scalars"},
    {Effect::Identity,
     "at::TensorIteratorConfig::{set_check_mem_overlap,check_all_same_dtype} "
     "at::TensorIteratorConfig::enforce_safe_casting_to_output "
     "at::TensorIteratorConfig::{enforce_linear_iteration,is_reduction} "
     "at::TensorIteratorConfig::promote_inputs_to_common_dtype "
     "at::TensorIteratorConfig::promote_integer_inputs_to_float "
     "at::TensorIteratorConfig::{cast_common_dtype_to_outputs,resize_outputs} "
     "at::TensorIteratorConfig::declare_static_{dtype,shape}"},
    {Effect::BuildIterator, "at::TensorIterator{Config,Base}::build"},
    {Effect::MakeIterator,
     "at::TensorIterator::{nullary,unary,binary,comparison,reduce}_op "
     "at::TensorIterator::{unary,binary}_float_op "
     "at::TensorIterator::borrowing_{nullary,binary}_op "
     "at::TensorIteratorBase::build_{,borrowing_}{unary,binary}{,_float}_op "
     "at::TensorIteratorBase::build_{,borrowing_}comparison_op "
     "at::TensorIteratorBase::build_ternary_op"},
    {Effect::OperandAt, "at::TensorIteratorBase::{device,device_type,data_ptr} "
                        "at::TensorIteratorBase::{tensor,output}{,_base}"},
    {Effect::InputAt, "at::TensorIteratorBase::input{,_base}"},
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
     "<Tensor>::operator[] <Tensor>::alias"},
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
    {Effect::Move, "<Tensor>::to <Tensor>::type_as <Tensor>::toType"},
    {Effect::Like, "at::*_like torch::*_like"},
    {Effect::Assign, "<Tensor>::set_"},
    {Effect::SetData, "<Tensor>::set_data"},
    {Effect::Reset, "<Tensor>::reset <Guard>::reset"},
    {Effect::MoveToCpu, "<Tensor>::cpu"},
    {Effect::MoveToGpu, "<Tensor>::cuda"},
    {Effect::Pin, "<Tensor>::pin_memory at::_pin_memory"},
    {Effect::CopyInto, "<Tensor>::copy_"},
    {Effect::FromBlob, "at::from_blob torch::from_blob"},
    {Effect::FromValues, "at::tensor torch::tensor"},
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
    {Effect::RequireDeviceType, "at::checkDeviceType at::checkBackend"},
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
     "at::accelerator::{exchangeDevice,maybeExchangeDevice} "
     "at::accelerator::setDeviceIndex c10::impl::VirtualGuardImpl::setDevice "
     "c10::impl::VirtualGuardImpl::exchangeDevice "
     "c10::impl::DeviceGuardImplInterface::setDevice "
     "c10::impl::DeviceGuardImplInterface::exchangeDevice"},
    {Effect::ApplyTorchDevice, "c10::cuda::SetTargetDevice"},
    {Effect::ChangeContext,
     "c10::MultiStreamGuard::MultiStreamGuard "
     "c10::cuda::CUDAMultiStreamGuard::CUDAMultiStreamGuard"},
    {Effect::CountDevices,
     "c10::cuda::device_count at::cuda::getNumGPUs torch::cuda::device_count"},
    {Effect::QueryDevice,
     "at::cuda::getCurrentDeviceProperties at::cuda::getDeviceProperties"},
    {Effect::GetDefaultStream, "c10::cuda::getDefaultCUDAStream"},
    {Effect::StreamNumber, "<Stream>::id"},
    {Effect::GetStream,
     "c10::cuda::getCurrentCUDAStream "
     "at::accelerator::getCurrentStream "
     "at::cuda::getCurrentCUDABlasHandle at::cuda::getCurrentCUDABlasLtHandle "
     "at::cuda::getCurrentCUDASparseHandle "
     "at::cuda::getCurrentCUDASolverDnHandle at::native::getCudnnHandle"},
    {Effect::GetSideStream, "c10::cuda::getStreamFromPool"},
    {Effect::WrapStream, "c10::cuda::getStreamFromExternal"},
    {Effect::SetCurrentStream,
     "c10::cuda::setCurrentCUDAStream at::accelerator::setCurrentStream"},
    {Effect::CreateEvent,
     "{c10,at}::cuda::CUDAEvent::CUDAEvent c10::Event::Event"},
    {Effect::RecordEvent,
     "{c10::cuda::CUDA,at::cuda::CUDA,c10::}Event::{record,recordOnce}"},
    {Effect::WaitForEvent,
     "{c10::cuda::CUDA,at::cuda::CUDA,c10::}Event::{block,synchronize,query} "
     "<Stream>::wait"},
    {Effect::Synchronize,
     "<Stream>::{synchronize,query} c10::cuda::{device,stream}_synchronize "
     "torch::cuda::synchronize at::accelerator::synchronizeDevice"},
    {Effect::Transfer, "c10::cuda::memcpy_and_sync"},

    {Effect::AskOrigin, "c10::DataPtr::get_deleter c10::DataPtr::cast_context"},
    {Effect::Allocate,
     "c10::cuda::CUDACachingAllocator::raw_alloc{,_with_stream} "
     "c10::cuda::CUDACachingAllocator::CUDAAllocator::raw_alloc "
     "c10::cuda::CUDACachingAllocator::CUDAAllocator::raw_alloc_with_stream"},
    {Effect::AllocateHost, "c10::alloc_cpu"},
    {Effect::AllocateShared, "at::cuda::HostAlloc"},
    {Effect::UseAllocator, "c10::Allocator::{allocate,raw_allocate}"},
    {Effect::HostAllocator,
     "c10::Get{CPU,DefaultCPU,CPUCaching}Allocator at::getCPUAllocator"},
    {Effect::PinnedAllocator,
     "at::cuda::get{PinnedMemory,CachingHost}Allocator at::getHostAllocator "
     "at::Context::getPinnedMemoryAllocator"},
    {Effect::GpuAllocator,
     "c10::cuda::CUDACachingAllocator::get at::cuda::getCUDADeviceAllocator"},
    {Effect::AllocatorOfType, "c10::GetAllocator c10::getDeviceAllocator"},

    {Effect::LibraryWork,
     "at::cuda::blas::* at::cuda::cub::* "
     "at::cuda::sparse::* at::cuda::solver::* "
     "at::native::*gpu_kernel* at::native::gpu_reduce_kernel "
     "at::native::launch_*kernel at::cuda::CUDA_tensor_apply*"},
    // These yield tensors, unlike other comparisons.
    {Effect::TensorOp, "at::operator== at::operator!="},
    {Effect::TensorOp, "at::* torch::* c10::* c10d::* caffe2::*"},
};

static constexpr Row<Trait> Traits[] = {
    {Trait::FixableTensor, "at::Tensor"},
    {Trait::MakesDense, "<>::{resize_,resize_as_}"},
    {Trait::CopyParameter, "copy"},
    {Trait::DtypeParameter, "dtype"},
    {Trait::NonBlockingParameter, "non_blocking"},
    {Trait::OutputParameter, "out*"},
    {Trait::PinParameter, "pin_memory"},
    {Trait::SeverityParameter, "severity"},
    {Trait::SizesParameter, "size"},
    {Trait::StepParameter, "step"},
    {Trait::StridesParameter, "stride"},
    // These run on `TensorIterator`, or have PyTorch's generated device check.
    {Trait::RejectsTwoGpus,
     "at::{,Tensor::}{mm,bmm,matmul,mv,dot,addmm,addmv,addbmm,baddbmm} "
     "at::{mm,bmm,matmul,addmm,add,sub,mul,div}_out "
     "at::{,Tensor::}index_select at::linear "
     "at::Tensor::{add,sub,mul,div,addmm,addmv,addbmm,baddbmm}_ "
     "at::Tensor::operator{+=,-=,*=,/=,&=,|=,^=}"},
    {Trait::Elementwise,
     "at::operator{+,-,*,/,%,&,|,^,<,<=,>,>=,==,!=} "
     "at::{,Tensor::}{add,sub,mul,div,subtract,multiply,divide,pow,where} "
     "at::{,Tensor::}{true_divide,floor_divide,fmod,remainder,atan2,hypot} "
     "at::{,Tensor::}{maximum,minimum,fmax,fmin,copysign,eq,ne,lt,le,gt,ge} "
     "at::{,Tensor::}{logical,bitwise}_{and,or,xor} at::rsub "
     "at::{,Tensor::}{max,min,xlogy,logaddexp,nextafter}"},
    {Trait::LastResultOnHost,
     "at::_shape_as_tensor at::_pack_padded_sequence at::_pad_packed_sequence "
     "at::Tensor::_nested_tensor_{size,strides,storage_offsets}"},
    {Trait::TakesCpuScalars, "at::TensorIterator*::*{binary,comparison}*_op"},
    {Trait::TensorIterator, "at::TensorIterator{,Base}"},
    {Trait::Copies, "at::Tensor::{type_as,toType,reshape,reshape_as,flatten}"},
    {Trait::FollowsTorch, "at::* c10::* torch::* aoti_torch_* torch_*"},
    {Trait::Synchronizes, "c10::cuda::memcpy_and_sync"},
    {Trait::HostAlgorithm,
     "at::vec::* at::native::cpublas::* at::native::cpu_*kernel* "
     "at::Tensor{,Base}::accessor"},
    {Trait::Passive,
     "{at,torch::headeronly::detail}::TensorAccessor{,Base} "
     "{at,torch::headeronly::detail}::GenericPackedTensorAccessor{,Base} "
     "c10::{Storage,StorageImpl,DataPtr,Scalar,IValue,TensorImpl} "
     "c10::{ArrayRef,HeaderOnlyArrayRef,OptionalArrayRef,intrusive_ptr} "
     "c10::{SmallVectorImpl,SmallVectorTemplateCommon,Stream,load} "
     "c10::cuda::CUDAStream c10::<>::operator{<<,+,-,*,/} "
     "c10::detail::torchCheckMsgImpl c10::enforce_detail::enforceThatImpl "
     "c10::{free_cpu,Allocator::raw_deallocate} "
     "c10::cuda::CUDACachingAllocator::{,CUDAAllocator::}raw_delete "
     "c10::cuda::CUDACachingAllocator::{,CUDAAllocator::}recordStream "
     "at::Tensor::record_stream at::cuda::CachingHostAllocator_recordEvent "
     "at::HostAllocator::record_event "
     "at::{TensorIteratorBase,SplitUntil32Bit,SplitUntil32Bit::iterator} "
     "at::{PhiloxCudaState,cuda::detail::TensorInfo,fromDLPack} "
     "at::native::memory::can_vectorize_up_to at::parallel_{for,reduce} "
     "at::detail::Array torch::stable::parallel_for"},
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

static constexpr ParameterRow Parameters[] = {
    {Space::Host, "at::cuda::blas::*", "alpha* beta*"},
    {Space::Either, "at::cuda::blas::*", "result info"},
    {Space::Gpu, "at::cuda::blas::* at::cuda::solver::*",
     "a b c x y A B C devInfo"},
};

const Framework &torchFramework() {
  static const Framework Known = {
      .Name = "PyTorch",
      .Types = Types,
      .Calls = Calls,
      .Traits = Traits,
      .Parameters = Parameters,
      .Headers = {"ATen/", "THC/", "c10/", "torch/"}};
  return Known;
}

} // namespace samedev::model
