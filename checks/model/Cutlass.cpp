// CUTLASS and CuTe. An operation's object keeps the pointers that `initialize`
// is given, until it is run.

#include "checks/model/Framework.h"

namespace samedev::model {

static constexpr Row<Effect> Calls[] = {
    {Effect::Allocate, "cutlass::DeviceAllocation::DeviceAllocation "
                       "cutlass::device_memory::allocate"},
    {Effect::QueryDevice,
     "cutlass::KernelHardwareInfo::query_device_multiprocessor_count"},
    {Effect::Launch, "cutlass::kernel_launch cutlass::launch_kernel_on_cluster "
                     "cutlass::ClusterLauncher::launch*"},
    {Effect::LibraryWork,
     "cutlass::*::device::*::run cutlass::*::device::*::operator[(][)]"},
    {Effect::Plain, "cutlass::* cute::*"},
};

static constexpr Row<Trait> Traits[] = {
    {Trait::Passive,
     "cutlass::<>::{Arguments,Params,initialize,update,can_implement} "
     "cutlass::<>::{get_workspace_size,to_underlying_arguments,params} "
     "cutlass::<>::{get_grid_shape,get_tiled_cta_shape_mnl,sufficient} "
     "cutlass::<>::{GroupProblemShape,ProblemShape,operator[]} "
     "cutlass::{TensorRef,TensorView,make_TensorRef,Array,DeviceAllocation} "
     "cutlass::device_memory::free "
     "cute::{Tensor,ViewEngine,gmem_ptr,iter_adaptor,subbyte_iterator,tuple} "
     "cute::make_{tensor,gmem_ptr,tuple,tma_atom,tma_atom_A_sm100} "
     "cute::make_tma_{copy,copy_A_sm90,copy_B_sm90,copy_C_sm90} "
     "cute::make_{tma_atom_B_sm100,im2col_tma_copy} "
     "cute::{recast,recast_ptr,raw_pointer_cast,get,conditional_return} "
     "cute::{shape,stride,size,layout,cosize,rank,local_tile,domain_offset} "
     "cute::<>::{get_tma_tensor,get_tma_descriptor,with} "
     "cute::{coalesce,flatten,group_modes,select,take}"},
};

const Framework &cutlassFramework() {
  static const Framework Known = {
      .Name = "CUTLASS",
      .Calls = Calls,
      .Traits = Traits,
      .Headers = {"cutlass/", "cute/"},
      .Install = Installation{
          .Marker = "cutlass/cutlass.h",
          .Folders = {"include", "tools/util/include"},
          .Variables = {"CUTLASS_PATH", "CUTLASS_DIR"},
          .Package = "cutlass_library/source",
          .Submodule = "cutlass",
          .HowTo =
              "pip install nvidia-cutlass, or set CUTLASS_PATH to a checkout"}};
  return Known;
}

} // namespace samedev::model
