// The macros that run a lambda for the element type of a tensor. Each case holds its own copy of
// the lambda, so every type's kernels are instantiated.
#pragma once
#include "tensor.h"

namespace detail {
at::ScalarType scalar_type(at::ScalarType), scalar_type(const at::DeprecatedTypeProperties &);
}

#define AT_DISPATCH_SWITCH(type, name, ...) \
  [&] { \
    const at::ScalarType _st = ::detail::scalar_type(type); \
    switch (_st) { \
      __VA_ARGS__ \
    default: ::c10::detail::torchCheckFail(); \
    } \
  }()
#define AT_PRIVATE_CASE_TYPE_USING_HINT(type, alias, ...) \
  case type: { \
    using alias = c10::impl::ScalarTypeToCPPTypeT<type>; \
    return __VA_ARGS__(); \
  }
#define AT_DISPATCH_CASE(type, ...) AT_PRIVATE_CASE_TYPE_USING_HINT(type, scalar_t, __VA_ARGS__)
#define AT_DISPATCH_INDEX_TYPES(type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, \
                     AT_PRIVATE_CASE_TYPE_USING_HINT(at::kInt, index_t, __VA_ARGS__) \
                         AT_PRIVATE_CASE_TYPE_USING_HINT(at::kLong, index_t, __VA_ARGS__))

#define AT_INTEGRAL_TYPES c10::kByte, c10::kChar, c10::kInt, c10::kLong, c10::kShort
#define AT_FLOATING_TYPES c10::kDouble, c10::kFloat
#define AT_COMPLEX_TYPES c10::kComplexDouble, c10::kComplexFloat
#define AT_BAREBONES_UNSIGNED_TYPES c10::kUInt16, c10::kUInt32, c10::kUInt64
#define AT_FLOAT8_TYPES \
  c10::kFloat8_e5m2, c10::kFloat8_e5m2fnuz, c10::kFloat8_e4m3fn, c10::kFloat8_e4m3fnuz
#define AT_INTEGRAL_TYPES_V2 AT_INTEGRAL_TYPES, AT_BAREBONES_UNSIGNED_TYPES
#define AT_ALL_TYPES AT_INTEGRAL_TYPES, AT_FLOATING_TYPES
#define AT_ALL_TYPES_AND_COMPLEX AT_ALL_TYPES, AT_COMPLEX_TYPES
#define AT_WRAP(...) __VA_ARGS__
#define AT_EXPAND(...) __VA_ARGS__
#define AT_DISPATCH_V2(type, name, body, ...) \
  AT_DISPATCH_SWITCH(type, name, __TORCH_CASES((body), __VA_ARGS__))

// One case for each of up to 25 types. `body` is in parentheses, which keep its commas.
#define __TORCH_CASES(body, ...) __TORCH_CASES_1(body, __VA_ARGS__, , , , , )
#define __TORCH_CASE(body, ...) __VA_OPT__(AT_DISPATCH_CASE(__VA_ARGS__, body))
#define __TORCH_FIVE(body, a, b, c, d, e) \
  __TORCH_CASE(body, a) \
  __TORCH_CASE(body, b) __TORCH_CASE(body, c) __TORCH_CASE(body, d) __TORCH_CASE(body, e)
#define __TORCH_CASES_1(body, a, b, c, d, e, ...) \
  __TORCH_FIVE(body, a, b, c, d, e) __TORCH_CASES_2(body, __VA_ARGS__, , , , , )
#define __TORCH_CASES_2(body, a, b, c, d, e, ...) \
  __TORCH_FIVE(body, a, b, c, d, e) __TORCH_CASES_3(body, __VA_ARGS__, , , , , )
#define __TORCH_CASES_3(body, a, b, c, d, e, ...) \
  __TORCH_FIVE(body, a, b, c, d, e) __TORCH_CASES_4(body, __VA_ARGS__, , , , , )
#define __TORCH_CASES_4(body, a, b, c, d, e, ...) \
  __TORCH_FIVE(body, a, b, c, d, e) __TORCH_CASES_5(body, __VA_ARGS__, , , , , )
#define __TORCH_CASES_5(body, a, b, c, d, e, ...) __TORCH_FIVE(body, a, b, c, d, e)

// clang-format off
#define AT_DISPATCH_CASE_FLOATING_TYPES(...) \
  __TORCH_CASES((__VA_ARGS__), AT_FLOATING_TYPES)
#define AT_DISPATCH_FLOATING_TYPES(type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND(a, ...) \
  __TORCH_CASES((__VA_ARGS__), a, AT_FLOATING_TYPES)
#define AT_DISPATCH_FLOATING_TYPES_AND(a, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_TYPES_AND(a, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND2(a, b, ...) \
  __TORCH_CASES((__VA_ARGS__), a, b, AT_FLOATING_TYPES)
#define AT_DISPATCH_FLOATING_TYPES_AND2(a, b, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_TYPES_AND2(a, b, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND3(a, b, c, ...) \
  __TORCH_CASES((__VA_ARGS__), a, b, c, AT_FLOATING_TYPES)
#define AT_DISPATCH_FLOATING_TYPES_AND3(a, b, c, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_TYPES_AND3(a, b, c, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND4(a, b, c, d, ...) \
  __TORCH_CASES((__VA_ARGS__), a, b, c, d, AT_FLOATING_TYPES)
#define AT_DISPATCH_FLOATING_TYPES_AND4(a, b, c, d, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_TYPES_AND4(a, b, c, d, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND5(a, b, c, d, e, ...) \
  __TORCH_CASES((__VA_ARGS__), a, b, c, d, e, AT_FLOATING_TYPES)
#define AT_DISPATCH_FLOATING_TYPES_AND5(a, b, c, d, e, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_TYPES_AND5(a, b, c, d, e, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF(...) \
  __TORCH_CASES((__VA_ARGS__), AT_FLOATING_TYPES, at::kHalf)
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF(type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF(__VA_ARGS__))
#define AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(...) \
  __TORCH_CASES((__VA_ARGS__), at::kHalf, at::kBFloat16)
#define AT_DISPATCH_REDUCED_FLOATING_TYPES(type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_COMPLEX_TYPES(...) \
  __TORCH_CASES((__VA_ARGS__), AT_COMPLEX_TYPES)
#define AT_DISPATCH_COMPLEX_TYPES(type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_COMPLEX_TYPES_AND(a, ...) \
  __TORCH_CASES((__VA_ARGS__), a, AT_COMPLEX_TYPES)
#define AT_DISPATCH_COMPLEX_TYPES_AND(a, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_COMPLEX_TYPES_AND(a, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(...) \
  __TORCH_CASES((__VA_ARGS__), AT_FLOATING_TYPES, AT_COMPLEX_TYPES)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND1(a, ...) \
  __TORCH_CASES((__VA_ARGS__), a, AT_FLOATING_TYPES, AT_COMPLEX_TYPES)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND1(a, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND1(a, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND2(a, b, ...) \
  __TORCH_CASES((__VA_ARGS__), a, b, AT_FLOATING_TYPES, AT_COMPLEX_TYPES)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND2(a, b, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND2(a, b, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND3(a, b, c, ...) \
  __TORCH_CASES((__VA_ARGS__), a, b, c, AT_FLOATING_TYPES, AT_COMPLEX_TYPES)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND3(a, b, c, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND3(a, b, c, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND4(a, b, c, d, ...) \
  __TORCH_CASES((__VA_ARGS__), a, b, c, d, AT_FLOATING_TYPES, AT_COMPLEX_TYPES)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND4(a, b, c, d, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND4(a, b, c, d, __VA_ARGS__))
#define AT_DISPATCH_CASE_INTEGRAL_TYPES(...) \
  __TORCH_CASES((__VA_ARGS__), AT_INTEGRAL_TYPES)
#define AT_DISPATCH_INTEGRAL_TYPES(type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_INTEGRAL_TYPES_AND(a, ...) \
  __TORCH_CASES((__VA_ARGS__), a, AT_INTEGRAL_TYPES)
#define AT_DISPATCH_INTEGRAL_TYPES_AND(a, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_INTEGRAL_TYPES_AND(a, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES(...) \
  __TORCH_CASES((__VA_ARGS__), AT_ALL_TYPES)
#define AT_DISPATCH_ALL_TYPES(type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND(a, ...) \
  __TORCH_CASES((__VA_ARGS__), a, AT_ALL_TYPES)
#define AT_DISPATCH_ALL_TYPES_AND(a, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES_AND(a, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND2(a, b, ...) \
  __TORCH_CASES((__VA_ARGS__), a, b, AT_ALL_TYPES)
#define AT_DISPATCH_ALL_TYPES_AND2(a, b, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES_AND2(a, b, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND3(a, b, c, ...) \
  __TORCH_CASES((__VA_ARGS__), a, b, c, AT_ALL_TYPES)
#define AT_DISPATCH_ALL_TYPES_AND3(a, b, c, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES_AND3(a, b, c, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_HALF(...) \
  __TORCH_CASES((__VA_ARGS__), AT_ALL_TYPES, at::kHalf)
#define AT_DISPATCH_ALL_TYPES_AND_HALF(type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES_AND_HALF(__VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(...) \
  __TORCH_CASES((__VA_ARGS__), AT_ALL_TYPES_AND_COMPLEX)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX(type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(__VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND(a, ...) \
  __TORCH_CASES((__VA_ARGS__), a, AT_ALL_TYPES_AND_COMPLEX)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND(a, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND(a, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND2(a, b, ...) \
  __TORCH_CASES((__VA_ARGS__), a, b, AT_ALL_TYPES_AND_COMPLEX)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND2(a, b, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND2(a, b, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND3(a, b, c, ...) \
  __TORCH_CASES((__VA_ARGS__), a, b, c, AT_ALL_TYPES_AND_COMPLEX)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND3(a, b, c, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND3(a, b, c, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND4(a, b, c, d, ...) \
  __TORCH_CASES((__VA_ARGS__), a, b, c, d, AT_ALL_TYPES_AND_COMPLEX)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND4(a, b, c, d, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND4(a, b, c, d, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND5(a, b, c, d, e, ...) \
  __TORCH_CASES((__VA_ARGS__), a, b, c, d, e, AT_ALL_TYPES_AND_COMPLEX)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND5(a, b, c, d, e, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND5(a, b, c, d, e, __VA_ARGS__))
// clang-format on
