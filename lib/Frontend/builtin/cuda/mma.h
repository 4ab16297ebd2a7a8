// Warp-wide matrix operations.
#pragma once
#include "cuda_bf16.h"
#ifdef __GPU_LANGUAGE
namespace nvcuda::wmma {
struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
namespace precision {
struct tf32;
}
enum layout_t { mem_row_major, mem_col_major };

template <class _Tp> struct __element {
  typedef _Tp type;
};
template <> struct __element<precision::tf32> {
  typedef float type;
};
// How many elements a lane holds is unspecified.
template <class _Use, int _M, int _N, int _K, class _Tp, class _Layout = void> struct fragment {
  typedef typename __element<_Tp>::type element_type, storage_element_type;
  enum { num_elements = 8, num_storage_elements = 8 };
  element_type x[num_elements];
};
template <class _Fragment, class _Tp> __device__ void fill_fragment(_Fragment &, const _Tp &);
template <class _Fragment, class _Tp>
__device__ void load_matrix_sync(_Fragment &, const _Tp *, unsigned ldm);
template <class _Fragment, class _Tp>
__device__ void load_matrix_sync(_Fragment &, const _Tp *, unsigned ldm, layout_t);
template <class _Fragment, class _Tp>
__device__ void store_matrix_sync(_Tp *, const _Fragment &, unsigned ldm, layout_t);
template <class _Dp, class _Ap, class _Bp, class _Cp>
__device__ void mma_sync(_Dp &, const _Ap &, const _Bp &, const _Cp &, bool = false);
__device__ float __float_to_tf32(float);
} // namespace nvcuda::wmma
#endif
