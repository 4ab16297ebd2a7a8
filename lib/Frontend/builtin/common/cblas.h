// The commonly used real routines of the C interface to BLAS.
#pragma once
#include <stddef.h>

typedef enum CBLAS_LAYOUT { CblasRowMajor = 101, CblasColMajor } CBLAS_LAYOUT;
#define CBLAS_ORDER CBLAS_LAYOUT
typedef enum CBLAS_TRANSPOSE { CblasNoTrans = 111, CblasTrans, CblasConjTrans } CBLAS_TRANSPOSE;
typedef enum CBLAS_UPLO { CblasUpper = 121, CblasLower } CBLAS_UPLO;
typedef enum CBLAS_DIAG { CblasNonUnit = 131, CblasUnit } CBLAS_DIAG;
typedef enum CBLAS_SIDE { CblasLeft = 141, CblasRight } CBLAS_SIDE;

// An operand is a pointer and its stride or leading dimension.
#define __BLAS_IN(type) const type *, int
#define __BLAS_OUT(type) type *, int
#define __BLAS_ROUTINES(p, type) \
  type cblas_##p##dot(int n, __BLAS_IN(type), __BLAS_IN(type)); \
  type cblas_##p##nrm2(int n, __BLAS_IN(type)), cblas_##p##asum(int n, __BLAS_IN(type)); \
  size_t cblas_i##p##amax(int n, __BLAS_IN(type)); \
  void cblas_##p##swap(int n, __BLAS_OUT(type), __BLAS_OUT(type)); \
  void cblas_##p##copy(int n, __BLAS_IN(type), __BLAS_OUT(type)); \
  void cblas_##p##axpy(int n, type, __BLAS_IN(type), __BLAS_OUT(type)); \
  void cblas_##p##scal(int n, type, __BLAS_OUT(type)); \
  void cblas_##p##gemv(CBLAS_LAYOUT, CBLAS_TRANSPOSE, int m, int n, type, __BLAS_IN(type), \
                       __BLAS_IN(type), type, __BLAS_OUT(type)); \
  void cblas_##p##ger(CBLAS_LAYOUT, int m, int n, type, __BLAS_IN(type), __BLAS_IN(type), \
                      __BLAS_OUT(type)); \
  void cblas_##p##trsv(CBLAS_LAYOUT, CBLAS_UPLO, CBLAS_TRANSPOSE, CBLAS_DIAG, int n, \
                       __BLAS_IN(type), __BLAS_OUT(type)); \
  void cblas_##p##gemm(CBLAS_LAYOUT, CBLAS_TRANSPOSE, CBLAS_TRANSPOSE, int m, int n, int k, type, \
                       __BLAS_IN(type), __BLAS_IN(type), type, __BLAS_OUT(type)); \
  void cblas_##p##symm(CBLAS_LAYOUT, CBLAS_SIDE, CBLAS_UPLO, int m, int n, type, __BLAS_IN(type), \
                       __BLAS_IN(type), type, __BLAS_OUT(type)); \
  void cblas_##p##syrk(CBLAS_LAYOUT, CBLAS_UPLO, CBLAS_TRANSPOSE, int n, int k, type, \
                       __BLAS_IN(type), type, __BLAS_OUT(type)); \
  void cblas_##p##syr2k(CBLAS_LAYOUT, CBLAS_UPLO, CBLAS_TRANSPOSE, int n, int k, type, \
                        __BLAS_IN(type), __BLAS_IN(type), type, __BLAS_OUT(type)); \
  void cblas_##p##trmm(CBLAS_LAYOUT, CBLAS_SIDE, CBLAS_UPLO, CBLAS_TRANSPOSE, CBLAS_DIAG, int m, \
                       int n, type, __BLAS_IN(type), __BLAS_OUT(type)); \
  void cblas_##p##trsm(CBLAS_LAYOUT, CBLAS_SIDE, CBLAS_UPLO, CBLAS_TRANSPOSE, CBLAS_DIAG, int m, \
                       int n, type, __BLAS_IN(type), __BLAS_OUT(type))

#ifdef __cplusplus
extern "C" {
#endif
__BLAS_ROUTINES(s, float);
__BLAS_ROUTINES(d, double);
#ifdef __cplusplus
}
#endif
