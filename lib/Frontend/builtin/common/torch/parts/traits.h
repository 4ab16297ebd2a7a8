// The small templates that PyTorch's own kernels are written with.
#pragma once
#include "macros.h"

#include <tuple>

namespace at::detail {
template <class _Tp, int _Size> struct Array {
  _Tp data[_Size];
  Array() = default;
  C10_HOST_DEVICE Array(_Tp __value) {
    for (_Tp &__element : data) __element = __value;
  }
  C10_HOST_DEVICE _Tp operator[](int __index) const { return data[__index]; }
  C10_HOST_DEVICE _Tp &operator[](int __index) { return data[__index]; }
  static constexpr int size() { return _Size; }
};
} // namespace at::detail

template <class _Tp> struct function_traits : function_traits<decltype(&_Tp::operator())> {};
template <class _Tp> struct function_traits<_Tp &> : function_traits<_Tp> {};
template <class _Tp> struct function_traits<_Tp *> : function_traits<_Tp> {};
template <class _Class, class _Result, class... _Args>
struct function_traits<_Result (_Class::*)(_Args...) const> : function_traits<_Result(_Args...)> {};
template <class _Result, class... _Args> struct function_traits<_Result(_Args...)> {
  enum { arity = sizeof...(_Args) };
  using ArgsTuple = std::tuple<_Args...>;
  using result_type = _Result;
  template <size_t _Index> struct arg {
    using type = std::tuple_element_t<_Index, ArgsTuple>;
  };
};
