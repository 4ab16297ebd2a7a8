// HIP's short vectors, which unlike CUDA's have arithmetic.
#pragma once
#include "../../common/gpu/qualifiers.h"

#ifdef __cplusplus
template <class _Tp, unsigned _Rank> struct HIP_vector_type;
#define __GPU_VECTOR(name, type, count, alignment, ...) \
  template <> struct __align__(alignment) HIP_vector_type<type, count> { \
    typedef type value_type; \
    type __VA_ARGS__; \
  }; \
  typedef HIP_vector_type<type, count> name;

#define __HIP_VECTOR HIP_vector_type<_Tp, _Rank>
#define __HIP_SCALAR typename __HIP_VECTOR::value_type
#define __HIP_GENERIC template <class _Tp, unsigned _Rank> __GPU_BOTH
#define __HIP_OPERATOR(op) \
  __HIP_GENERIC __HIP_VECTOR operator op(const __HIP_VECTOR &, const __HIP_VECTOR &); \
  __HIP_GENERIC __HIP_VECTOR operator op(const __HIP_VECTOR &, __HIP_SCALAR); \
  __HIP_GENERIC __HIP_VECTOR operator op(__HIP_SCALAR, const __HIP_VECTOR &); \
  __HIP_GENERIC __HIP_VECTOR &operator op## = (__HIP_VECTOR &, const __HIP_VECTOR &); \
  __HIP_GENERIC __HIP_VECTOR &operator op## = (__HIP_VECTOR &, __HIP_SCALAR)
__HIP_OPERATOR(+);
__HIP_OPERATOR(-);
__HIP_OPERATOR(*);
__HIP_OPERATOR(/);
__HIP_OPERATOR(%);
__HIP_OPERATOR(&);
__HIP_OPERATOR(|);
__HIP_OPERATOR(^);
__HIP_OPERATOR(<<);
__HIP_OPERATOR(>>);
__HIP_GENERIC __HIP_VECTOR operator-(const __HIP_VECTOR &);
__HIP_GENERIC __HIP_VECTOR operator~(const __HIP_VECTOR &);
__HIP_GENERIC bool operator==(const __HIP_VECTOR &, const __HIP_VECTOR &);
__HIP_GENERIC bool operator!=(const __HIP_VECTOR &, const __HIP_VECTOR &);
#endif

#include "../../common/gpu/vectors.h"
