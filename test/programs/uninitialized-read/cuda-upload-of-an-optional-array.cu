// A caller may always pass the weights. Nothing can make it fill the offsets.
__global__ void scale(float *out, const float *weights, const float *offsets) {
  out[threadIdx.x] = weights[threadIdx.x]; // possible: uninitialized-read
  out[threadIdx.x] += offsets[threadIdx.x]; // expect: uninitialized-read // possible: uninitialized-read
}

struct Layer {
  float *weights, *offsets;
};

static float *copyOf(const float *values) {
  float *copy;
  cudaMalloc(&copy, 256);
  if (values) cudaMemcpy(copy, values, 256, cudaMemcpyHostToDevice);
  return copy;
}

void forward(float *out, Layer layer) {
#ifdef FIXED
  scale<<<1, 64>>>(out, copyOf(layer.weights), copyOf(layer.offsets));
#else
  scale<<<1, 64>>>(out, copyOf(layer.weights), copyOf(nullptr));
#endif
}
