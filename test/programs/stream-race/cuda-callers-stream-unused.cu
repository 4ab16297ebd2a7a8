// The caller fills `boxes` on its stream, and reads them there afterwards.
__global__ void clip(float *boxes) { boxes[threadIdx.x] = fminf(boxes[threadIdx.x], 1); }

void clipBoxes(float *boxes, cudaStream_t stream) {
#ifdef FIXED
  clip<<<1, 64, 0, stream>>>(boxes);
#else
  clip<<<1, 64>>>(boxes); // expect: stream-race // says: on the default stream
#endif
}

// Waits on both sides do as well.
void clipBetweenWaits(float *boxes, cudaStream_t stream) {
  cudaStreamSynchronize(stream);
  clip<<<1, 64>>>(boxes);
  cudaDeviceSynchronize();
}
