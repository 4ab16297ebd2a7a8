// The commonly used part of rocBLAS.
#pragma once
#include "../hip/hip_runtime.h"
#include "../../common/gpu/blas.h"

typedef struct _rocblas_handle *rocblas_handle, *__rocblasHandle_t;
typedef int32_t rocblas_int;
typedef int64_t rocblas_stride;
typedef float2 rocblas_float_complex;
typedef double2 rocblas_double_complex;
typedef struct rocblas_half {
  uint16_t data;
} rocblas_half;
#define __ROCBLAS_ENUM(name, twin, ...) \
  typedef enum rocblas_##name##_{__VA_ARGS__} rocblas_##name, __rocblas##twin##_t
__ROCBLAS_ENUM(status, Status, rocblas_status_success, rocblas_status_invalid_handle,
               rocblas_status_not_implemented, rocblas_status_invalid_pointer,
               rocblas_status_invalid_size, rocblas_status_memory_error,
               rocblas_status_internal_error, rocblas_status_invalid_value = 11);
__ROCBLAS_ENUM(operation, Operation, rocblas_operation_none = 111, rocblas_operation_transpose,
               rocblas_operation_conjugate_transpose);
__ROCBLAS_ENUM(fill, FillMode, rocblas_fill_upper = 121, rocblas_fill_lower, rocblas_fill_full);
__ROCBLAS_ENUM(diagonal, DiagType, rocblas_diagonal_non_unit = 131, rocblas_diagonal_unit);
__ROCBLAS_ENUM(side, SideMode, rocblas_side_left = 141, rocblas_side_right, rocblas_side_both);
__ROCBLAS_ENUM(pointer_mode, PointerMode, rocblas_pointer_mode_host, rocblas_pointer_mode_device);
__ROCBLAS_ENUM(gemm_algo, GemmAlgo, rocblas_gemm_algo_standard, rocblas_gemm_algo_solution_index);
__ROCBLAS_ENUM(datatype, Datatype, rocblas_datatype_f16_r = 150, rocblas_datatype_f32_r,
               rocblas_datatype_f64_r, rocblas_datatype_f16_c, rocblas_datatype_f32_c,
               rocblas_datatype_f64_c, rocblas_datatype_i8_r = 160, rocblas_datatype_u8_r,
               rocblas_datatype_i32_r, rocblas_datatype_bf16_r = 168);

__GPU_BEGIN_C
void rocblas_initialize(void);
const char *rocblas_status_to_string(rocblas_status);
rocblas_status rocblas_create_handle(rocblas_handle *handle),
    rocblas_destroy_handle(rocblas_handle handle);
__BLAS(__rocblas, rocblas_set_stream, hipStream_t stream);
__BLAS(__rocblas, rocblas_get_stream, hipStream_t *stream);
__BLAS(__rocblas, rocblas_set_pointer_mode, rocblas_pointer_mode pointer_mode);
__BLAS(__rocblas, rocblas_get_pointer_mode, rocblas_pointer_mode *pointer_mode);
__BLAS_COPIES(__rocblas, rocblas_set, rocblas_get, _vector, _matrix, _async);
__BLAS_REAL(__rocblas, rocblas_s, rocblas_is, float, _batched, _strided_batched);
__BLAS_REAL(__rocblas, rocblas_d, rocblas_id, double, _batched, _strided_batched);
__BLAS_COMPLEX(__rocblas, rocblas_c, rocblas_sc, rocblas_ic, rocblas_cs, rocblas_float_complex,
               float, _batched, _strided_batched);
__BLAS_COMPLEX(__rocblas, rocblas_z, rocblas_dz, rocblas_iz, rocblas_zd, rocblas_double_complex,
               double, _batched, _strided_batched);
__BLAS_GEMM(__rocblas, rocblas_h, rocblas_half, _batched, _strided_batched);
__BLAS(__rocblas, rocblas_gemm_ex, __BLAS_PRODUCT(__rocblas, void), const void *a,
       rocblas_datatype a_type, int lda, const void *b, rocblas_datatype b_type, int ldb,
       const void *beta, const void *c, rocblas_datatype c_type, int ldc, void *d,
       rocblas_datatype d_type, int ldd, rocblas_datatype compute_type, rocblas_gemm_algo algo,
       int32_t solution_index, uint32_t flags);
__GPU_END_C
