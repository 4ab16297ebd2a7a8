// The calls that cuFFT and hipFFT share. The includer defines __FFT(Name) to put the library's
// prefix before a name, and the types that differ.
#pragma once

typedef float __FFT(Real);
typedef double __FFT(DoubleReal);
#define __FFT_CALL(name, ...) __FFT(Result) __FFT(name)(__VA_ARGS__)
#define __FFT_SHAPE(form, ...) \
  __FFT_CALL(Plan##form, __FFT(Handle) * plan, __VA_ARGS__); \
  __FFT_CALL(MakePlan##form, __FFT(Handle) plan, __VA_ARGS__, size_t *workSize); \
  __FFT_CALL(Estimate##form, __VA_ARGS__, size_t *workSize)
#define __FFT_MANY(size) \
  int rank, size *n, size *inembed, size istride, size idist, size *onembed, size ostride, \
      size odist, __FFT(Type) type, size batch
#define __FFT_EXEC(form, from, to, ...) \
  __FFT_CALL(Exec##form, __FFT(Handle) plan, __FFT(from) * idata, __FFT(to) * odata, ##__VA_ARGS__)

__GPU_BEGIN_C
__FFT_CALL(GetVersion, int *version);
__FFT_CALL(Create, __FFT(Handle) *);
__FFT_CALL(Destroy, __FFT(Handle) plan);
__FFT_CALL(SetStream, __FFT(Handle) plan, __GPU(Stream_t) stream);
__FFT_CALL(GetSize, __FFT(Handle), size_t *workSize);
__FFT_CALL(SetAutoAllocation, __FFT(Handle) plan, int autoAllocate);
__FFT_CALL(SetWorkArea, __FFT(Handle) plan, void *workArea);
__FFT_SHAPE(1d, int nx, __FFT(Type) type, int batch);
__FFT_SHAPE(2d, int nx, int ny, __FFT(Type) type);
__FFT_SHAPE(3d, int nx, int ny, int nz, __FFT(Type) type);
__FFT_SHAPE(Many, __FFT_MANY(int));
__FFT_CALL(MakePlanMany64, __FFT(Handle) plan, __FFT_MANY(long long), size_t *workSize);
__FFT_EXEC(C2C, Complex, Complex, int direction);
__FFT_EXEC(R2C, Real, Complex);
__FFT_EXEC(C2R, Complex, Real);
__FFT_EXEC(Z2Z, DoubleComplex, DoubleComplex, int direction);
__FFT_EXEC(D2Z, DoubleReal, DoubleComplex);
__FFT_EXEC(Z2D, DoubleComplex, DoubleReal);
__GPU_END_C
