// Read before every CUDA source that is parsed with an installed toolkit: what nvcc provides and
// Clang does not.
#pragma clang system_header

#include <assert.h>
#include <math.h>
#include <time.h>

#include "wide_intrinsics.h"

#ifndef __CUDACC_VER_MAJOR__
#define __CUDACC_VER_MAJOR__ (CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDA_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#endif

// The toolkit declares cluster groups only for compilers that it knows to have their intrinsics.
#define _CG_CLUSTER_INTRINSICS_AVAILABLE
// Clang's own attribute is an error for architectures that have no clusters.
#undef __cluster_dims__
#define __cluster_dims__(...) __attribute__((annotate("cluster" __VA_OPT__(, ) __VA_ARGS__)))

// nvcc's min and max work on the host too. As templates, these give way to a program's own.
#define HETCHECK_MIN_MAX(Result, Left, Right)                                                      \
  template <int = 0> __host__ Result min(Left, Right);                                             \
  template <int = 0> __host__ Result max(Left, Right);
#define HETCHECK_INTEGER_MIN_MAX(Type)                                                             \
  HETCHECK_MIN_MAX(Type, Type, Type)                                                               \
  HETCHECK_MIN_MAX(unsigned Type, unsigned Type, unsigned Type)                                    \
  HETCHECK_MIN_MAX(unsigned Type, Type, unsigned Type)                                             \
  HETCHECK_MIN_MAX(unsigned Type, unsigned Type, Type)
HETCHECK_INTEGER_MIN_MAX(int)
HETCHECK_INTEGER_MIN_MAX(long)
HETCHECK_INTEGER_MIN_MAX(long long)
HETCHECK_MIN_MAX(float, float, float)
HETCHECK_MIN_MAX(double, double, double)
HETCHECK_MIN_MAX(double, float, double)
HETCHECK_MIN_MAX(double, double, float)
#undef HETCHECK_INTEGER_MIN_MAX
#undef HETCHECK_MIN_MAX

// Clang has only some of the loads and stores with a cache hint. Its own are preferred to these.
template <class T> struct __hetcheck_same {
  typedef T type;
};
#define HETCHECK_HINTED(load, store)                                                               \
  template <class T> __device__ T load(const T *);                                                 \
  template <class T> __device__ void store(T *, typename __hetcheck_same<T>::type);
HETCHECK_HINTED(__ldca, __stwb)
HETCHECK_HINTED(__ldcg, __stcg)
HETCHECK_HINTED(__ldcs, __stcs)
HETCHECK_HINTED(__ldlu, __stwt)
#undef HETCHECK_HINTED
