// The part of TVM-FFI that kernel libraries use: tensors, checks and the caller's stream.
#pragma once
#include <dlpack/dlpack.h>

#include <optional>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

extern "C" {
void *TVMFFIEnvGetStream(int32_t, int32_t);
int TVMFFIEnvTensorAlloc(DLTensor *, void **);
}
bool operator==(const DLDataType &, const DLDataType &), operator!=(const DLDataType &,
                                                                    const DLDataType &);

namespace tvm::ffi {
template <class _Tp> using Optional = std::optional<_Tp>;
template <class _Tp> using Array = std::vector<_Tp>;
using Shape = std::vector<int64_t>;
using String = std::string;

class ShapeView {
  const int64_t *__data;
  size_t __size;

public:
  ShapeView(const int64_t *__first, size_t __count) : __data(__first), __size(__count) {}
  ShapeView(const Shape &__all) : __data(__all.data()), __size(__all.size()) {}
  ShapeView(const std::initializer_list<int64_t> &__all)
      : __data(__all.begin()), __size(__all.size()) {}
  const int64_t *data() const { return __data; }
  const int64_t *begin() const { return __data; }
  const int64_t *end() const { return __data + __size; }
  size_t size() const { return __size; }
  int64_t operator[](size_t __index) const { return __data[__index]; }
  int64_t back() const { return __data[__size - 1]; }
  int64_t Product() const;
};

#define __TVM_TENSOR \
  void *__handle; \
\
public: \
  void *data_ptr() const; \
  DLDevice device() const; \
  DLDataType dtype() const; \
  int32_t ndim() const, dim() const; \
  int64_t numel() const, size(int64_t) const, stride(int64_t) const; \
  uint64_t byte_offset() const; \
  ShapeView shape() const, sizes() const, strides() const; \
  bool IsContiguous() const, is_contiguous() const
class Tensor {
  __TVM_TENSOR;
  Tensor();
  bool defined() const;
  static Tensor FromEnvAlloc(int (*)(DLTensor *, void **), ShapeView, DLDataType, DLDevice);
};
class TensorView {
  __TVM_TENSOR;
  TensorView(const Tensor &);
  TensorView(const DLTensor *);
};

struct CUDADeviceGuard {
  explicit CUDADeviceGuard(int);
};
struct __Failure {
  [[noreturn]] __Failure();
  template <class _Tp> __Failure &operator<<(const _Tp &);
};
} // namespace tvm::ffi

#define TVM_FFI_THROW(kind) ::tvm::ffi::__Failure()
#define TVM_FFI_LOG_AND_THROW TVM_FFI_THROW
#define TVM_FFI_ICHECK(...) \
  if (!(__VA_ARGS__)) ::tvm::ffi::__Failure() << ""
#define TVM_FFI_CHECK(condition, kind) TVM_FFI_ICHECK(condition)
#define TVM_FFI_ICHECK_EQ(left, right) TVM_FFI_ICHECK((left) == (right))
#define TVM_FFI_ICHECK_NE(left, right) TVM_FFI_ICHECK((left) != (right))
#define TVM_FFI_ICHECK_LT(left, right) TVM_FFI_ICHECK((left) < (right))
#define TVM_FFI_ICHECK_LE(left, right) TVM_FFI_ICHECK((left) <= (right))
#define TVM_FFI_ICHECK_GT(left, right) TVM_FFI_ICHECK((left) > (right))
#define TVM_FFI_ICHECK_GE(left, right) TVM_FFI_ICHECK((left) >= (right))
// An exported function keeps no caller, so its arguments are inputs.
#define TVM_FFI_DLL_EXPORT_TYPED_FUNC(...)
