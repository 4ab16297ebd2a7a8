// The routines that cuBLAS, hipBLAS and rocBLAS share. `lib` starts the names of a library's types
// and `p` those of its routines for one type of element. The evaluator knows a parameter by its
// name, which is the one that cuBLAS gives it.
#pragma once

#define __BLAS(lib, name, ...) lib##Status_t name(lib##Handle_t handle, __VA_ARGS__)
#define __BLAS_X(type) type *x, int incx
#define __BLAS_Y(type) type *y, int incy
#define __BLAS_A(type) type *A, int lda
#define __BLAS_B(type) type *B, int ldb
#define __BLAS_C(type) type *C, int ldc
#define __BLAS_PAIR(lib) lib##Operation_t transa, lib##Operation_t transb, int m, int n
#define __BLAS_PRODUCT(lib, type) __BLAS_PAIR(lib), int k, const type *alpha

#define __BLAS_GEMM(lib, p, type, batched, strided) \
  __BLAS(lib, p##gemm, __BLAS_PRODUCT(lib, type), __BLAS_A(const type), __BLAS_B(const type), \
         const type *beta, __BLAS_C(type)); \
  __BLAS(lib, p##gemm##batched, __BLAS_PRODUCT(lib, type), const type *const *Aarray, int lda, \
         const type *const *Barray, int ldb, const type *beta, type *const *Carray, int ldc, \
         int batchCount); \
  __BLAS(lib, p##gemm##strided, __BLAS_PRODUCT(lib, type), __BLAS_A(const type), \
         long long strideA, __BLAS_B(const type), long long strideB, const type *beta, \
         __BLAS_C(type), long long strideC, int batchCount)
#define __BLAS_ROUTINES(lib, p, type) \
  __BLAS(lib, p##axpy, int n, const type *alpha, __BLAS_X(const type), __BLAS_Y(type)); \
  __BLAS(lib, p##copy, int n, __BLAS_X(const type), __BLAS_Y(type)); \
  __BLAS(lib, p##swap, int n, __BLAS_X(type), __BLAS_Y(type)); \
  __BLAS(lib, p##scal, int n, const type *alpha, __BLAS_X(type)); \
  __BLAS(lib, p##gemv, lib##Operation_t trans, int m, int n, const type *alpha, \
         __BLAS_A(const type), __BLAS_X(const type), const type *beta, __BLAS_Y(type)); \
  __BLAS(lib, p##symv, lib##FillMode_t uplo, int n, const type *alpha, __BLAS_A(const type), \
         __BLAS_X(const type), const type *beta, __BLAS_Y(type)); \
  __BLAS(lib, p##trsv, lib##FillMode_t uplo, lib##Operation_t trans, lib##DiagType_t diag, int n, \
         __BLAS_A(const type), __BLAS_X(type)); \
  __BLAS(lib, p##geam, __BLAS_PAIR(lib), const type *alpha, __BLAS_A(const type), \
         const type *beta, __BLAS_B(const type), __BLAS_C(type)); \
  __BLAS(lib, p##symm, lib##SideMode_t side, lib##FillMode_t uplo, int m, int n, \
         const type *alpha, __BLAS_A(const type), __BLAS_B(const type), const type *beta, \
         __BLAS_C(type)); \
  __BLAS(lib, p##syrk, lib##FillMode_t uplo, lib##Operation_t trans, int n, int k, \
         const type *alpha, __BLAS_A(const type), const type *beta, __BLAS_C(type)); \
  __BLAS(lib, p##trsm, lib##SideMode_t side, lib##FillMode_t uplo, lib##Operation_t trans, \
         lib##DiagType_t diag, int m, int n, const type *alpha, __BLAS_A(const type), \
         __BLAS_B(type))
#define __BLAS_OF_TWO(lib, p, form, type) \
  __BLAS(lib, p##dot##form, int n, __BLAS_X(const type), __BLAS_Y(const type), type *result); \
  __BLAS(lib, p##ger##form, int m, int n, const type *alpha, __BLAS_X(const type), \
         __BLAS_Y(const type), __BLAS_A(type))
#define __BLAS_OF_ONE(lib, norm, index, type, real) \
  __BLAS(lib, norm##nrm2, int n, __BLAS_X(const type), real *result); \
  __BLAS(lib, norm##asum, int n, __BLAS_X(const type), real *result); \
  __BLAS(lib, index##amax, int n, __BLAS_X(const type), int *result); \
  __BLAS(lib, index##amin, int n, __BLAS_X(const type), int *result)
#define __BLAS_REAL(lib, p, index, type, ...) \
  __BLAS_GEMM(lib, p, type, __VA_ARGS__); \
  __BLAS_ROUTINES(lib, p, type); \
  __BLAS_OF_TWO(lib, p, , type); \
  __BLAS_OF_ONE(lib, p, index, type, type)
#define __BLAS_COMPLEX(lib, p, norm, index, scale, type, real, ...) \
  __BLAS_GEMM(lib, p, type, __VA_ARGS__); \
  __BLAS_ROUTINES(lib, p, type); \
  __BLAS_OF_TWO(lib, p, u, type); \
  __BLAS_OF_TWO(lib, p, c, type); \
  __BLAS_OF_ONE(lib, norm, index, type, real); \
  __BLAS(lib, scale##scal, int n, const real *alpha, __BLAS_X(type))

#define __BLAS_VECTORS(from, to) int n, int elemSize, const void *from, int incx, void *to, int incy
#define __BLAS_MATRICES int rows, int cols, int elemSize, __BLAS_A(const void), __BLAS_B(void)
#define __BLAS_COPIES(lib, set, get, vector, matrix, async) \
  lib##Status_t set##vector(__BLAS_VECTORS(x, devicePtr)); \
  lib##Status_t get##vector(__BLAS_VECTORS(x, y)); \
  lib##Status_t set##vector##async(__BLAS_VECTORS(hostPtr, devicePtr), __GPU(Stream_t) stream); \
  lib##Status_t get##vector##async(__BLAS_VECTORS(devicePtr, hostPtr), __GPU(Stream_t) stream); \
  lib##Status_t set##matrix(__BLAS_MATRICES), get##matrix(__BLAS_MATRICES); \
  lib##Status_t set##matrix##async(__BLAS_MATRICES, __GPU(Stream_t) stream); \
  lib##Status_t get##matrix##async(__BLAS_MATRICES, __GPU(Stream_t) stream)

// What cuBLAS and hipBLAS spell alike. The type of a computation is one of two enumerations.
#define __BLAS_EX(lib, form, kind, in, out, array, a, b, ...) \
  __BLAS(lib, lib##Gemm##form, __BLAS_PRODUCT(lib, void), in A##array, kind Atype, int a, \
         in B##array, kind Btype, int b, const void *beta, out C##array, kind Ctype, __VA_ARGS__, \
         int computeType, lib##GemmAlgo_t algo)
#define __BLAS_STRIDED(matrix, ld) ld, long long stride##matrix
#define __BLAS_LIBRARY(lib, kind, complex, doubleComplex) \
  lib##Status_t lib##Create(lib##Handle_t *handle), lib##Destroy(lib##Handle_t handle); \
  __BLAS(lib, lib##SetStream, __GPU(Stream_t) streamId); \
  __BLAS(lib, lib##GetStream, __GPU(Stream_t) * streamId); \
  __BLAS(lib, lib##SetPointerMode, lib##PointerMode_t mode); \
  __BLAS(lib, lib##GetPointerMode, lib##PointerMode_t *mode); \
  __BLAS(lib, lib##SetMathMode, lib##Math_t mode); \
  __BLAS(lib, lib##GetMathMode, lib##Math_t *mode); \
  __BLAS(lib, lib##SetWorkspace, void *workspace, size_t workspaceSizeInBytes); \
  __BLAS_COPIES(lib, lib##Set, lib##Get, Vector, Matrix, Async); \
  __BLAS_REAL(lib, lib##S, lib##Is, float, Batched, StridedBatched); \
  __BLAS_REAL(lib, lib##D, lib##Id, double, Batched, StridedBatched); \
  __BLAS_COMPLEX(lib, lib##C, lib##Sc, lib##Ic, lib##Cs, complex, float, Batched, StridedBatched); \
  __BLAS_COMPLEX(lib, lib##Z, lib##Dz, lib##Iz, lib##Zd, doubleComplex, double, Batched, \
                 StridedBatched); \
  __BLAS_EX(lib, Ex, kind, const void *, void *, , lda, ldb, int ldc); \
  __BLAS_EX(lib, BatchedEx, kind, const void *const *, void *const *, array, lda, ldb, int ldc, \
            int batchCount); \
  __BLAS_EX(lib, StridedBatchedEx, kind, const void *, void *, , __BLAS_STRIDED(A, lda), \
            __BLAS_STRIDED(B, ldb), int ldc, long long strideC, int batchCount)
