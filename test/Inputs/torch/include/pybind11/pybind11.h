// Registers functions and classes with Python.
#pragma once

namespace pybind11 {
class handle {};
class object : public handle {
 public:
  ~object();
};

struct arg {
  explicit arg(const char* name);
  template <class T>
  arg operator=(T&& value) const;
};

class gil_scoped_release {
 public:
  gil_scoped_release();
  ~gil_scoped_release();
};

template <class... Ts>
struct call_guard {};

class module_ : public object {
 public:
  template <class Func, class... Extra>
  module_& def(const char* name_, Func&& f, const Extra&... extra) { return *this; }
  module_ def_submodule(const char* name, const char* doc = nullptr);
};
using module = module_;

namespace detail {
namespace initimpl {
template <class... Args>
struct constructor {};
} // namespace initimpl

template <class... Args>
struct overload_cast_impl {
  template <class Return>
  constexpr auto operator()(Return (*pf)(Args...)) const noexcept -> decltype(pf) { return pf; }
  template <class Return, class Class>
  constexpr auto operator()(Return (Class::*pmf)(Args...)) const noexcept -> decltype(pmf) { return pmf; }
};
} // namespace detail

template <class... Args>
static constexpr detail::overload_cast_impl<Args...> overload_cast{};

template <class... Args>
detail::initimpl::constructor<Args...> init();

template <class type_, class... options>
class class_ : public object {
 public:
  template <class... Extra>
  class_(handle scope, const char* name, const Extra&... extra) {}
  template <class Func, class... Extra>
  class_& def(const char* name_, Func&& f, const Extra&... extra) { return *this; }
  template <class Func, class... Extra>
  class_& def_static(const char* name_, Func&& f, const Extra&... extra) { return *this; }
  template <class... Args, class... Extra>
  class_& def(const detail::initimpl::constructor<Args...>& init, const Extra&... extra) { return *this; }
};
} // namespace pybind11

#define PYBIND11_CONCAT(a, b) a##b
#define PYBIND11_MODULE(name, m)                                                              \
  static void PYBIND11_CONCAT(pybind11_init_, name)(::pybind11::module_&);                    \
  extern "C" void PYBIND11_CONCAT(PyInit_, name)() {                                          \
    ::pybind11::module_ created;                                                              \
    PYBIND11_CONCAT(pybind11_init_, name)(created);                                           \
  }                                                                                           \
  void PYBIND11_CONCAT(pybind11_init_, name)(::pybind11::module_ & m)
