// PyTorch's Python API, and einops, whose results stay on their input's device.

#include "checks/model/Python.h"

namespace samedev::model::python {

static constexpr Row<Effect> Calls[] = {
    {Effect::Alike,
     "<Tensor>.{contiguous,clone,detach,requires_grad_,float,half,double} "
     "<Tensor>.{bfloat16,int,long,short,bool,byte,char,to_local,full_tensor} "
     "torch.{clone,detach} torch.autograd.Variable "
     "torch.{,utils.dlpack.}{from,to}_dlpack "
     "torch.distributed.{,_}tensor.{distribute_tensor,DTensor.from_local}"},
    {Effect::View,
     "{<Tensor>,torch}.{reshape,flatten,unflatten,squeeze,unsqueeze,permute} "
     "{<Tensor>,torch}.{transpose,t,narrow,select,split,chunk,unbind,movedim} "
     "{<Tensor>,torch}.{as_strided,broadcast_to} torch.view_as_{real,complex} "
     "<Tensor>.{view,view_as,reshape_as,expand,expand_as,unfold} "
     "einops.{,einops.}rearrange"},
    {Effect::Create,
     "torch.{empty,zeros,ones,full,arange,range,linspace,logspace,eye} "
     "torch.{rand,randn,randint,randperm,empty_strided,empty_permuted} "
     "torch.{scalar_tensor,from_numpy,tril_indices,triu_indices} "
     "torch.{hann,hamming}_window torch.fft.{fftfreq,rfftfreq} "
     "torch.{,Float,Double,Half,BFloat16,Long,Int,Short,Byte,Char,Bool}Tensor"},
    {Effect::Each,
     "torch.{broadcast_tensors,atleast_1d,atleast_2d,atleast_3d}"},
    {Effect::FromData, "torch.{tensor,as_tensor,asarray}"},
    {Effect::CreateOnGpu,
     "torch.cuda.{Float,Double,Half,BFloat16,Long,Int,Byte,Bool}Tensor"},
    {Effect::Move, "<Tensor>.{to,type,type_as}"},
    {Effect::MoveToGpu, "<Tensor>.cuda"},
    {Effect::MoveToCpu, "<Tensor>.cpu"},
    {Effect::Pin, "<Tensor>.pin_memory"},
    {Effect::Query,
     "<Tensor>.{size,stride,dim,ndimension,element_size,storage_offset} "
     "<Tensor>.{is_contiguous,is_pinned,has_names} "
     "{<Tensor>,torch}.{is_floating_point,is_complex,is_signed}"},
    {Effect::Numel, "{<Tensor>,torch}.numel <Tensor>.nelement"},
    {Effect::ReadScalar,
     "<Tensor>.{item,tolist,numpy} {<Tensor>,torch}.{equal,allclose}"},
    {Effect::IndexOf, "{<Tensor>,torch}.get_device"},
    {Effect::DataPointer, "<Tensor>.{data_ptr,const_data_ptr}"},
    {Effect::IsTensor, "torch.is_tensor"},
    {Effect::ToTuple, "torch.Size"},
    {Effect::Assert, "torch.{_check,_assert,_check_value}"},
    // These are listed so that whatever has them counts as a tensor.
    {Effect::TensorOp,
     "<Tensor>.new{,_empty,_zeros,_ones,_full,_tensor,_empty_strided} "
     "<Tensor>.{sum,mean,cumsum,amax,abs,exp,sigmoid,softmax,repeat,clamp} "
     "<Tensor>.{zero_,fill_,copy_,mul_,add_,masked_fill,repeat_interleave} "
     "<Tensor>.{argsort,gather,index_select,untyped_storage,storage}"},

    {Effect::Parameter, "torch.nn.{,parameter.}{Parameter,Buffer}"},
    {Effect::RegisterBuffer,
     "<object>.{register_buffer,register_parameter,add_module}"},
    {Effect::Parameters, "<object>.{parameters,buffers}"},
    {Effect::Same, "<object>.{to,cuda,eval,train,float,half,bfloat16}"},
    {Effect::CallLayer, "<object>.{forward,_conv_forward,__call__}"},
    {Effect::ToList, "torch.nn.{Module,Parameter}List"},
    {Effect::ToDict, "torch.nn.{Module,Parameter}Dict"},
    {Effect::Sequential, "torch.nn.Sequential"},
    {Effect::WeightedLayer, "torch.nn.{Linear,Bilinear,Embedding,EmbeddingBag} "
                            "torch.nn.Conv{,Transpose}{1,2,3}d"},

    {Effect::MakeDevice, "torch.device"},
    {Effect::Name, "torch.accelerator.current_accelerator"},
    {Effect::Guard, "torch.cuda.{device,_DeviceGuard} "
                    "torch.accelerator.device_index"},
    {Effect::GuardOf, "torch.cuda.device_of"},
    {Effect::SetDevice,
     "torch.cuda.{set_device,_exchange_device,_maybe_exchange_device} "
     "torch.accelerator.set_device_{index,idx} "
     "torch._C._cuda_{setDevice,exchangeDevice,maybeExchangeDevice}"},
    {Effect::CurrentDevice,
     "torch.cuda.current_device torch._C._cuda_getDevice "
     "torch.accelerator.current_device_{index,idx}"},
    {Effect::CountDevices, "torch.{cuda,accelerator}.device_count"},
    {Effect::QueryDevice, "torch.cuda.get_device_{properties,capability}"},
    {Effect::CurrentStream, "torch.{cuda,accelerator}.current_stream"},
    {Effect::RawStream, "torch._C._cuda_getCurrentRawStream"},
    {Effect::DefaultStream, "torch.cuda.default_stream"},
    {Effect::NewStream, "torch.{cuda.,}Stream"},
    {Effect::AsStream, "torch.cuda.ExternalStream"},
    {Effect::StreamGuard, "torch.cuda.{stream,StreamContext}"},
    {Effect::SetStream, "torch.{cuda,accelerator}.set_stream"},
    {Effect::NewEvent, "torch.{cuda.,}Event"},
    {Effect::RecordEvent, "<Event>.record <Stream>.record_event"},
    {Effect::WaitForEvent, "<Event>.{wait,synchronize} <Stream>.wait_event"},
    {Effect::WaitForStream, "<Stream>.wait_stream"},
    {Effect::Synchronize,
     "torch.{cuda,accelerator}.synchronize <Stream>.synchronize"},
    {Effect::Name, "torch.get_device_module"},
    {Effect::True, "torch.{cuda,accelerator}.is_available"},
    {Effect::False,
     "torch.{xpu,npu,mps,mtia,mlu,musa,hpu,backends.mps}.is_available "
     "transformers.{,utils.}is_torch_{npu,xpu,mlu,hpu,mps}_available"},

    {Effect::Apply, "<object>.apply"},
    {Effect::SaveTensors, "<object>.save_for_backward"},
    {Effect::CustomOp, "torch.library.{custom_op,triton_op}"},
    {Effect::RegisterKernel,
     "torch.library.{register_kernel,impl} <op>.register_kernel"},
    {Effect::Implement, "<Library>.impl"},
    {Effect::RegisterAutograd, "{torch.library,<op>}.register_autograd"},
    {Effect::OpLibrary, "torch.library.Library"},
    {Effect::LoadExtension, "torch.utils.cpp_extension.load{,_inline}"},
    {Effect::Invoke, "torch.utils.checkpoint.checkpoint"},
    {Effect::Decorator,
     "torch.{compile,no_grad,enable_grad,inference_mode} "
     "torch.{compiler,_dynamo}.{disable,allow_in_graph} "
     "torch.jit.{script,ignore,unused} torch.{,cuda.}amp.custom_{fwd,bwd} "
     "torch.autograd.function.once_differentiable torch.fx.wrap "
     "torch.{,_}library.{wrap_triton,capture_triton} <op>.register_fake"},
    {Effect::Plain,
     "torch.{finfo,iinfo,result_type,promote_types,manual_seed,Generator} "
     "torch.ops.load_library <Tensor>.{record_stream,backward,register_hook}"},

    {Effect::Namespace, "transformers.modeling_outputs.*"},
    {Effect::Layer, "transformers.activations.ACT2FN.__getitem__"},
    // Libraries of kernels, whose results are where their inputs are.
    {Effect::TensorOp,
     "{flash_attn,flash_attn_interface,causal_conv1d,mamba_ssm,xformers}.*"},
    {Effect::OtherBackend,
     "torch.{xpu,npu,mps,mtia,mlu,musa,hpu}.* torch_npu.* <other>.*"},
    {Effect::TensorOp, "torch.ops.{aten,prims}.*"},
    {Effect::CallOp, "torch.ops.*"},
    {Effect::Layer, "torch.nn.[A-Z]*"},
    {Effect::Plain,
     "torch.{is_,are_,get_,set_,_check,cuda.,backends.,library.,testing.}* "
     "torch.{compiler,_dynamo,jit,profiler,amp,cpu}.* "
     "torch.{distributed,autograd,fx,_C}.* "
     "{<object>,<Library>,<op>}.*"},
    {Effect::TensorOp, "torch.* <Tensor>.* einops.* torchvision.ops.*"},
};

static constexpr Row<Effect> Attributes[] = {
    {Effect::DeviceOf, "{<Tensor>,<Stream>}.device"},
    {Effect::IsCuda, "<Tensor>.is_cuda"},
    {Effect::IsCpu, "<Tensor>.is_cpu"},
    {Effect::False, "<Tensor>.is_{xpu,npu,mps,mtia,xla,meta} "
                    "torch._C._has_{xpu,mps}"},
    {Effect::Query, "<Tensor>.{shape,dtype,ndim,requires_grad,layout,nbytes} "
                    "<Tensor>.{itemsize,is_leaf,is_sparse,is_nested}"},
    {Effect::View, "<Tensor>.{T,mT,H,mH,real,imag,grad,values,indices}"},
    {Effect::Alike, "<Tensor>.data"},
    {Effect::DeviceType, "<device>.type"},
    {Effect::DeviceIndex, "<device>.index <Stream>.device_index"},
    {Effect::Same, "<Stream>.{cuda_stream,native_handle}"},
    {Effect::Cuda, "torch.accelerator.current_accelerator.type"},
    {Effect::None, "torch.version.xpu"},
};

static constexpr Row<Trait> Traits[] = {
    {Trait::Installed, "torch"},
    {Trait::KeepsDevice,
     "transformers diffusers accelerate kernels cutlass nvtx einops jaxtyping "
     "beartype "
     "typeguard pydantic attr attrs deprecated click typer pytest tqdm"},
    {Trait::TensorClass, "torch.Tensor builtins.object"},
    {Trait::TensorBase, "torch.{Tensor,nn.{,parameter.}Parameter}"},
    {Trait::Weight, "weight bias"},
    {Trait::NoTensorMember, "type data size to float int bool split"},
    // The C++ table says the same of elementwise ops and matrix products.
    {Trait::RejectsTwoGpus,
     "cat concat stack einsum conv{1,2,3}d embedding layer_norm group_norm "
     "rms_norm gather scatter{,_,_add_} index_add_ masked_fill{,_} addcmul "
     "scaled_dot_product_attention cross_entropy lerp outer"},
};

const Table &torchTable() {
  static constexpr Table Known = {Calls, Attributes, Traits};
  return Known;
}

} // namespace samedev::model::python
