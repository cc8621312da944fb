// The libraries with which Python launches kernels: Triton, CuTe DSL, TileLang,
// cuTile, CuPy, Numba and ctypes.

#include "checks/model/Python.h"

namespace samedev::model::python {

static constexpr Row<Effect> Calls[] = {
    {Effect::TritonKernel, "triton.{,runtime.,runtime.jit.}{jit,JITFunction} "
                           "triton.experimental.gluon.jit"},
    {Effect::Decorator, "{triton,tilelang}.{autotune,heuristics} "
                        "tilelang.autotuner.autotune"},
    {Effect::Same, "triton.runtime.{,autotuner.}{Autotuner,Heuristics}"},
    {Effect::Launch, "<Kernel>.run"},
    {Effect::WarmUp, "<Kernel>.warmup"},
    {Effect::Same, "triton.reinterpret"},
    {Effect::Alike,
     "triton.tools.tensor_descriptor.TensorDescriptor{,.from_tensor}"},
    {Effect::Reduce, "triton.{cdiv,next_power_of_2}"},
    {Effect::CurrentDevice, "triton.runtime.driver.active.get_current_device"},
    {Effect::RawStream, "triton.runtime.driver.active.get_current_stream"},
    {Effect::SetDevice, "triton.runtime.driver.active.set_current_device"},
    {Effect::QueryDevice,
     "triton.runtime.driver.active.utils.get_device_properties"},
    {Effect::Name, "triton.runtime.driver.active.get_current_target"},

    {Effect::CuteFunction, "cutlass.cute.{jit,kernel}"},
    {Effect::CuteCompile, "cutlass.cute.compile"},
    {Effect::CuteCurrentStream, "cutlass.cute.runtime.make_fake_stream"},
    {Effect::Alike, "cutlass.cute.runtime.from_dlpack"},
    {Effect::Second, "cutlass.cute.runtime.make_ptr"},
    {Effect::Same, "<Tensor>.mark_{layout,compact_shape}_dynamic"},
    {Effect::AsStream, "cuda.{bindings.driver,cuda}.CUstream "
                       "cuda.bindings.runtime.cudaStream_t"},
    {Effect::CurrentStream, "cutlass.torch.current_stream"},
    {Effect::DefaultStream, "cutlass.{torch,cuda}.default_stream"},
    {Effect::ToNumber, "cutlass.{Int32,Int64,Uint32,Uint64,Float32}"},

    {Effect::TileLangFactory, "tilelang.{jit,lazy_jit}"},
    {Effect::TileLangKernel, "tilelang.{compile,JITKernel}"},

    {Effect::CupyKernel, "cupy.{RawKernel,RawModule,ElementwiseKernel,"
                         "ReductionKernel} cupy.cuda.compile_with_cache"},
    {Effect::CupyFunction, "cupyx.jit.rawkernel"},
    {Effect::Same, "<Kernel>.get_function"},
    {Effect::Memoize, "cupy.{,_util.,util.}memoize"},
    {Effect::Guard, "cupy.cuda.{,device.}Device"},
    {Effect::SetDevice, "cupy.cuda.runtime.setDevice <Guard>.use"},
    {Effect::CurrentDevice, "cupy.cuda.{runtime.getDevice,get_device_id}"},
    {Effect::CupyStream, "cupy.cuda.{ExternalStream,Stream.from_external}"},
    {Effect::Alike, "cupy.{asarray,from_dlpack,fromDlpack,ascontiguousarray}"},
    {Effect::CreateOnGpu, "cupy.{empty,zeros,ones,full,arange}{,_like}"},
    {Effect::ToNumber, "{cupy,numpy}.{int32,int64,uint64,intp,uintp,float32}"},

    {Effect::NumbaKernel, "numba.cuda.jit"},
    {Effect::Configure, "<Kernel>.forall"},
    {Effect::Guard, "numba.cuda.gpus.__getitem__"},
    {Effect::SetDevice, "numba.cuda.select_device"},
    {Effect::AsStream, "numba.cuda.external_stream"},
    {Effect::DefaultStream, "numba.cuda.{,legacy_}default_stream"},
    {Effect::Alike, "numba.cuda.as_cuda_array"},
    {Effect::CreateOnGpu,
     "numba.cuda.{to_device,device_array,device_array_like}"},

    {Effect::UnknownLaunch, "cuda.{bindings.driver,cuda}.cuLaunchKernel{,Ex}"},
    {Effect::TileKernel, "cuda.tile.kernel"},
    {Effect::TileLaunch, "cuda.tile.launch"},

    {Effect::LoadLibrary, "ctypes.{CDLL,PyDLL,cdll.LoadLibrary}"},
    {Effect::ToNumber,
     "ctypes.{cast,c_void_p,c_size_t,c_float,c_double,c_bool} "
     "ctypes.c_{,u}{int,int32,int64,long,longlong}"},
};

static constexpr Row<Effect> Attributes[] = {
    {Effect::Cuda, "triton.runtime.driver.active.get_current_target.backend"},
    {Effect::Same, "<Kernel>.fn <Stream>.{ptr,handle,value}"},
    {Effect::DataPointer, "<Tensor>.ptr"},
};

static constexpr Row<Trait> Traits[] = {
    {Trait::Installed, "triton ctypes"},
    {Trait::DefinesKernel,
     "{,*.}{triton,gluon,cute,tilelang}.jit {,*.}cute.kernel numba.cuda.jit "
     "tilelang.{lazy_jit,language.prim_func,language.macro} cuda.tile.kernel "
     "cupyx.jit.rawkernel"},
    {Trait::IndexesMemory, "numba.cuda.jit cupyx.jit.rawkernel"},
    {Trait::MayBeHostCode, "{,*.}cute.jit"},
    {Trait::MakesKernel, "triton.jit cutlass.cute.compile "
                         "tilelang.{jit,compile,JITKernel} numba.cuda.jit "
                         "cupy.{Elementwise,Reduction}Kernel cuda.tile.launch "
                         "cuda.{bindings.driver,cuda}.cuLaunchKernel{,Ex} "
                         "cupy.{RawKernel,RawModule,cuda.compile_with_cache} "
                         "ctypes.{CDLL,PyDLL,cdll.LoadLibrary}"},
    {Trait::Launcher, "triton cute tilelang cupy numba ctypes cuda"},
    {Trait::Marker,
     "jit lazy_jit compile RawKernel RawModule rawkernel JITKernel launch "
     "ElementwiseKernel ReductionKernel cuLaunchKernel cuLaunchKernelEx "
     "compile_with_cache CDLL PyDLL LoadLibrary"},
    {Trait::KeepsPointer, "multiple_of max_contiguous max_constancy cast to "
                          "advance where broadcast_to"},
    {Trait::AccessesMemory,
     "load store make_block_ptr {,_experimental_}make_tensor_descriptor "
     "atomic_* gather scatter"},
};

const Table &launcherTable() {
  static constexpr Table Known = {Calls, Attributes, Traits};
  return Known;
}

} // namespace samedev::model::python
