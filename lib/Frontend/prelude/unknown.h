// What stand-ins are made of. The evaluator gives all that is declared here unknown results.
#pragma clang system_header

#if defined(__CUDA__) || defined(__HIP__)
#define __HETCHECK_ANYWHERE __attribute__((host, device))
#define __HETCHECK_KERNEL __attribute__((global))
#define __HETCHECK_VARIABLE __attribute__((device))
#else
#define __HETCHECK_ANYWHERE
#define __HETCHECK_KERNEL
#define __HETCHECK_VARIABLE
#endif
#define __HETCHECK_JOIN(left, right) left##right
#define __HETCHECK_FUNCTION(number) void __HETCHECK_JOIN(body, number##_of_macro)()

#ifndef __cplusplus
#ifdef __OPENCL_C_VERSION__
#pragma OPENCL EXTENSION __cl_clang_variadic_functions : enable
#endif
int __hetcheck_macro(void);
#else

// The second form takes arguments in braces, from which nothing can be deduced.
#define __HETCHECK_CALL(before, name, after)                                                       \
  template <class... _Args> before __HETCHECK_ANYWHERE ::__unknown name(_Args &&...) after;        \
  template <int = 0>                                                                               \
  before __HETCHECK_ANYWHERE ::__unknown name(::__braced, ::__braced = {}, ::__braced = {},        \
                                              ::__braced = {}, ::__braced = {}) after;
#define __HETCHECK_GIVEN(before, name, after, ...)                                                 \
  template <__VA_ARGS__, class... _Args>                                                           \
  before __HETCHECK_ANYWHERE ::__unknown name(_Args &&...) after;
#define __HETCHECK_TEMPLATE_CALL(before, name, after)                                              \
  __HETCHECK_GIVEN(before, name, after, class...)                                                  \
  __HETCHECK_GIVEN(before, name, after, auto, auto...)                                             \
  __HETCHECK_GIVEN(before, name, after, auto, class, class...)                                     \
  __HETCHECK_GIVEN(before, name, after, class, auto, auto...)                                      \
  __HETCHECK_GIVEN(before, name, after, class, class, auto, auto...)
#define __HETCHECK_CONSTRUCTORS(name)                                                              \
  name() = default;                                                                                \
  template <class _First, class... _Rest>                                                          \
  __HETCHECK_ANYWHERE name(const _First &, const _Rest &...);

struct __unknown;
struct __braced {
  __HETCHECK_CONSTRUCTORS(__braced)
};
template <bool> struct __unknown_if {};
template <> struct __unknown_if<true> {
  typedef int type;
};
#define __HETCHECK_IF(...) typename ::__unknown_if<(__VA_ARGS__)>::type = 0
// Clang asks this for each of its hundreds of built-in operators, and remembers only a class's
// answer.
template <class _To>
struct __unknown_to : __unknown_if<!__is_arithmetic(_To) && !__is_same(_To, __braced) &&
                                   !__is_base_of(__unknown, _To)> {};

// A value of unknown type: it converts to anything, and has every operator and member.
struct __unknown {
  __HETCHECK_CONSTRUCTORS(__unknown)
  // One conversion serves all arithmetic, so that overloads can be told apart.
  __HETCHECK_ANYWHERE operator int() const;
  template <class _To, class = typename __unknown_to<_To>::type>
  __HETCHECK_ANYWHERE operator _To() const;
  template <class... _Args> __HETCHECK_ANYWHERE __unknown operator()(_Args &&...) const;
  template <class _Index> __HETCHECK_ANYWHERE __unknown &operator[](const _Index &) const;
  __HETCHECK_ANYWHERE __unknown &operator*() const, *operator-> () const;
  __HETCHECK_ANYWHERE __unknown &operator++(), &operator--(), &operator++(int), &operator--(int);
#define __HETCHECK_BINARY(result, op)                                                              \
  template <class _Right> __HETCHECK_ANYWHERE result operator op(const _Right &) const;
#define __HETCHECK_ARITHMETIC(op)                                                                  \
  __HETCHECK_BINARY(__unknown, op)                                                                 \
  template <class _Right> __HETCHECK_ANYWHERE __unknown &operator op## = (const _Right &);
  __HETCHECK_ARITHMETIC(+)
  __HETCHECK_ARITHMETIC(-)
  __HETCHECK_ARITHMETIC(*)
  __HETCHECK_ARITHMETIC(/)
  __HETCHECK_ARITHMETIC(%)
  __HETCHECK_ARITHMETIC(&)
  __HETCHECK_ARITHMETIC(|)
  __HETCHECK_ARITHMETIC(^)
  __HETCHECK_ARITHMETIC(<<)
  __HETCHECK_ARITHMETIC(>>)
  __HETCHECK_BINARY(bool, ==)
  __HETCHECK_BINARY(bool, !=)
  __HETCHECK_BINARY(bool, <)
  __HETCHECK_BINARY(bool, >)
  __HETCHECK_BINARY(bool, <=)
  __HETCHECK_BINARY(bool, >=)
#include "members.h"
  unsigned long long __state;
};

// A stream's own operators for a number and for a pointer would fit equally well.
#define __HETCHECK_STREAM(op)                                                                      \
  template <class _Stream, class _Right, class = typename _Stream::traits_type,                    \
            __HETCHECK_IF(__is_base_of(__unknown, _Right))>                                        \
  _Stream &operator op(_Stream &, const _Right &);
__HETCHECK_STREAM(<<)
__HETCHECK_STREAM(>>)

__HETCHECK_ANYWHERE __unknown __hetcheck_macro();
#endif
