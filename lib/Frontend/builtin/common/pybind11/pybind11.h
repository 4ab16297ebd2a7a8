// Enough of pybind11 to read a module's definition, whose functions are called with free arguments.
#pragma once
#include <Python.h>

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

namespace pybind11 {
using size_t = std::size_t;
using ssize_t = std::ptrdiff_t;

class object {
  void *m_ptr;

public:
  object();
  template <class _Tp> object(const _Tp &);
  template <class _Tp> _Tp cast() const;
  template <class _Key> object operator[](const _Key &) const;
  template <class... _Args> object operator()(_Args &&...) const;
  template <class _Tp> void append(_Tp &&) const;
  template <class _Key> bool contains(const _Key &) const;
  object attr(const char *) const, doc() const;
  const object *begin() const, *end() const;
  size_t size() const;
  bool is_none() const;
  explicit operator bool() const;
};
using handle = object;
#define __PYBIND11_OBJECT(name) \
  struct name : object { \
    using object::object; \
  }
__PYBIND11_OBJECT(none);
__PYBIND11_OBJECT(list);
__PYBIND11_OBJECT(tuple);
__PYBIND11_OBJECT(dict);
__PYBIND11_OBJECT(set);
__PYBIND11_OBJECT(str);
__PYBIND11_OBJECT(bytes);
__PYBIND11_OBJECT(int_);
__PYBIND11_OBJECT(float_);
__PYBIND11_OBJECT(bool_);
__PYBIND11_OBJECT(function);
__PYBIND11_OBJECT(capsule);
struct buffer_info {
  void *ptr;
  ssize_t itemsize, size, ndim;
  std::string format;
  std::vector<ssize_t> shape, strides;
};
struct buffer : object {
  buffer_info request(bool = false) const;
};
template <class _Tp> _Tp cast(const object &);
template <class _Tp> object cast(_Tp &&);
template <class _Tp> bool isinstance(const object &);
template <class... _Args> tuple make_tuple(_Args &&...);
template <class... _Args> void print(_Args &&...);
size_t len(const object &);
struct value_error : std::runtime_error {
  using runtime_error::runtime_error;
};

struct arg {
  explicit arg(const char * = nullptr);
  template <class _Tp> arg operator=(_Tp &&) const;
  arg noconvert(bool = true) const, none(bool = true) const;
};
inline namespace literals {
arg operator""_a(const char *, size_t);
}
struct kw_only {};
struct module_local {};
template <class...> struct call_guard {};
struct gil_scoped_release {};
struct gil_scoped_acquire {};
enum class return_value_policy {
  automatic,
  take_ownership,
  copy,
  move,
  reference,
  reference_internal
};
template <class... _Parameters> object init();
template <class _Factory> object init(_Factory &&);

struct module_ : object {
  template <class _Function, class... _Extra>
  module_ &def(const char *, _Function &&, const _Extra &...);
  module_ def_submodule(const char *, const char * = nullptr);
  static module_ import(const char *);
};
using module = module_;

#define __PYBIND11_DEFINES(type, name) template <class... _Args> type &name(_Args &&...)
template <class, class...> class class_ : public object {
public:
  template <class... _Extra> class_(const object &, const char *, const _Extra &...);
  __PYBIND11_DEFINES(class_, def);
  __PYBIND11_DEFINES(class_, def_static);
  __PYBIND11_DEFINES(class_, def_readwrite);
  __PYBIND11_DEFINES(class_, def_readonly);
  __PYBIND11_DEFINES(class_, def_property);
  __PYBIND11_DEFINES(class_, def_property_readonly);
};
template <class> struct enum_ : object {
  template <class... _Extra> enum_(const object &, const char *, const _Extra &...);
  __PYBIND11_DEFINES(enum_, value);
  __PYBIND11_DEFINES(enum_, export_values);
};
} // namespace pybind11

#define PYBIND11_MODULE(name, variable, ...) \
  static void pybind11_init_##name(::pybind11::module_ &variable)
