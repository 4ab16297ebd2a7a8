// The download runs on the copy stream while cuDNN's softmax may still be writing on the handle's
// stream.
// Repaired: the copy stream waits for an event recorded after the softmax.
#include <cstdio>
#include <cuda_runtime.h>
#include <cudnn.h>

int main() {
  constexpr size_t bytes = 4 * 10 * sizeof(float);
  float *logits, *probs, *host;
  cudaMalloc(&logits, bytes);
  cudaMalloc(&probs, bytes);
  cudaMallocHost(&host, bytes);
  cudaStream_t math, copy;
  cudaStreamCreate(&math);
  cudaStreamCreate(&copy);
  cudaEvent_t done;
  cudaEventCreate(&done);
  cudnnHandle_t dnn;
  cudnnCreate(&dnn);
  cudnnSetStream(dnn, math);
  cudnnTensorDescriptor_t desc;
  cudnnCreateTensorDescriptor(&desc);
  cudnnSetTensor4dDescriptor(desc, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 4, 10, 1, 1);
  const float one = 1, zero = 0;
  cudaMemsetAsync(logits, 0, bytes, math);
#ifdef FIXED
  cudnnSoftmaxForward(dnn, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_MODE_INSTANCE, &one, desc, logits, &zero, desc, probs);
#endif
  cudaEventRecord(done, math);
#ifndef FIXED
  cudnnSoftmaxForward(dnn, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_MODE_INSTANCE, &one, desc, logits, &zero, desc, probs);
#endif
  cudaStreamWaitEvent(copy, done);
  cudaMemcpyAsync(host, probs, bytes, cudaMemcpyDeviceToHost, copy); // expect: stream-race
  cudaDeviceSynchronize();
  std::printf("%f\n", host[0]);
  cudnnDestroyTensorDescriptor(desc);
  cudnnDestroy(dnn);
}
