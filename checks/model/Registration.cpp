// The ways to offer a function to callers outside C++: pybind11, PyTorch's
// dispatcher in its several generations, and autograd.

#include "checks/model/Framework.h"

namespace samedev::model {

using facts::TypeKind;

static constexpr Row<TypeKind> Types[] = {
    {TypeKind::Registrar,
     "pybind11::module_ pybind11::module pybind11::class_ torch::Library "
     "torch::class_"},
    {TypeKind::Callable,
     "torch::CppFunction pybind11::cpp_function torch::jit::Operation"},
};

static constexpr Row<Effect> Calls[] = {
    {Effect::InitLibrary, "torch::detail::TorchLibraryInit::TorchLibraryInit "
                          "torch::Library::Library"},
    {Effect::Submodule, "<Registrar>::def_submodule <Registrar>::class_"},
    {Effect::DefineClass, "pybind11::class_::class_ torch::class_::class_"},
    {Effect::Register,
     "<Registrar>::def <Registrar>::def_static <Registrar>::impl "
     "<Registrar>::add_object pybind11::detail::accessor::operator= "
     "c10::RegisterOperators::op c10::RegisterOperators::RegisterOperators "
     "pybind11::setattr torch::jit::Operator::Operator"},
    {Effect::RegisterProperty,
     "<Registrar>::def_property <Registrar>::def_property_readonly "
     "<Registrar>::def_pickle"},
    {Effect::WithKernel,
     "<Registrar>::attr pybind11::pickle torch::wrap_pybind_function{,_no_gil} "
     "torch::dispatch "
     "c10::RegisterOperators::Options::schema "
     "c10::RegisterOperators::Options::kernel "
     "c10::RegisterOperators::Options::catchAllKernel"},
    {Effect::Constructor, "pybind11::init torch::init"},
    {Effect::Convert,

     "pybind11::detail::overload_cast_impl::operator() "
     "torch::CppFunction::makeFallthrough "
     "torch::autograd::*NotImplemented*Fallback "
     "torch::CppFunction::makeFromUnboxedFunction "
     "torch::CppFunction::makeFromBoxedFunction"},
    {Effect::Identity,
     "torch::schema torch::detail::SelectiveStr::SelectiveStr "
     "torch::CppFunction::debug"},
    {Effect::CallPython, "pybind11::detail::object_api::operator() "
                         "PyObject_Call* PyObject_Vectorcall*"},
    {Effect::UnboxEach,
     "PyArg_ParseTuple* _PyArg_ParseTuple* PyArg_UnpackTuple"},
    {Effect::AutogradApply, "torch::autograd::Function::apply"},
    {Effect::Ignore, "torch::autograd::AutogradContext::mark_* "
                     "torch::autograd::AutogradContext::set_materialize_grads"},
    {Effect::SaveTensors,
     "torch::autograd::AutogradContext::save_for_backward"},
    {Effect::SavedTensors,
     "torch::autograd::AutogradContext::get_saved_variables"},
    {Effect::Plain, "pybind11::*"},
};

static constexpr Row<Trait> Traits[] = {
    {Trait::CpuKey, "*CPU"},
    {Trait::MetaKey, "*Meta"},
    {Trait::GpuKey, "*CUDA"},
    {Trait::TakesConstructor, "<>::def"},
    {Trait::Passive,
     "pybind11::{make_tuple,int_,capsule,array,array_t,buffer_info,list} "
     "PyLong_From{VoidPtr,Long,LongLong,UnsignedLongLong,Size_t} "
     "PyCapsule_New Py_BuildValue"},
    {Trait::NamesOperator, "pybind11::detail::op_"},
    {Trait::NamesSelf, "pybind11::detail::self_t"},
    {Trait::MethodEntry, "PyMethodDef"},
    {Trait::DispatchKey, "c10::DispatchKey"},
    {Trait::AutogradContext, "torch::autograd::AutogradContext"},
    {Trait::NamesFunction, "c10::CompileTimeFunctionPointer "
                           "torch::CppFunction::makeFromBoxedFunction "
                           "c10::RegisterOperators::Options::kernel "
                           "c10::RegisterOperators::Options::catchAllKernel"},
};

const Framework &registrationFramework() {
  static const Framework Known = {.Name = "pybind11 and the dispatcher",
                                  .Types = Types,
                                  .Calls = Calls,
                                  .Traits = Traits,
                                  .Openers = {"PYBIND11_MODULE", "PyInit_",
                                              "RegisterOperators",
                                              "TORCH_LIBRARY"}};
  return Known;
}

} // namespace samedev::model
