// The sizes and strides of TVM-FFI's tensors are known as PyTorch's are.
#include <tvm/ffi/container/tensor.h>

__global__ void fill(int *out, int width, int64_t row) { // kernel: proved
  for (int x = threadIdx.x; x < width; x += blockDim.x)
#ifdef FIXED
    out[blockIdx.x * row + x] = blockIdx.x;
#else
    out[x] = blockIdx.x; // expect: overlapping-write
#endif
}

void run(tvm::ffi::TensorView out) {
  TVM_FFI_ICHECK_EQ(out.ndim(), 2) << "expected a matrix";
  TVM_FFI_ICHECK_EQ(out.stride(-1), 1);
  fill<<<out.size(0), 64>>>(static_cast<int *>(out.data_ptr()), out.shape()[1], out.stride(0));
}
