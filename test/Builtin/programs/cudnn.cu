#include <cudnn.h>

#if defined(WITH_SDK) == defined(__GPU_CALL)
#error the wrong declarations are in use
#endif

cudnnStatus_t rectify(cudnnHandle_t handle, const float *in, float *out) {
  const float one = 1, zero = 0;
  cudnnTensorDescriptor_t shape;
  cudnnCreateTensorDescriptor(&shape);
  cudnnSetTensor4dDescriptor(shape, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 1, 3, 8, 8);
  cudnnActivationDescriptor_t relu;
  cudnnCreateActivationDescriptor(&relu);
  cudnnSetActivationDescriptor(relu, CUDNN_ACTIVATION_RELU, CUDNN_PROPAGATE_NAN, 0);
  return cudnnActivationForward(handle, relu, &one, shape, in, &zero, shape, out);
}
