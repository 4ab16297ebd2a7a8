// Each access is in bounds for the inputs that its function is meant for.
#include <typeinfo>

int sizeFromFile();

__global__ void cache(const float *weights, float *out, int count) {
  __shared__ float held[64];
  for (int k = threadIdx.x; k < count; k += blockDim.x) held[k] = weights[k]; // possible: out-of-bounds
  __syncthreads();
  out[blockIdx.x * blockDim.x + threadIdx.x] = held[0];
}
void withFewWeights(const float *weights, float *out, int count) {
  cache<<<4, 32>>>(weights, out, count);
}

__global__ void fill(int *out, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) out[i] = 1; // possible: out-of-bounds
}
void withCapacity(int capacity, int count) {
  int *out;
  cudaMalloc(&out, capacity * sizeof(int));
  fill<<<(count + 63) / 64, 64>>>(out, count);
}

__global__ void fillAll(int *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
void withWholeBlocks(int count) {
  if (count % 64 != 0) return;
  int *out;
  cudaMalloc(&out, count * sizeof(int));
  fillAll<<<(count + 63) / 64, 64>>>(out);
}
void withSizeFromElsewhere() {
  const int count = sizeFromFile();
  int *out;
  cudaMalloc(&out, count * sizeof(int));
  fillAll<<<(count + 63) / 64, 64>>>(out);
}

__global__ void interior(const char *isInner, const int *next, const int *in, int *out) {
  const int i = threadIdx.x;
  if (isInner[i]) out[i] = in[i - 1] + in[i + 1] + in[next[i]]; // possible: out-of-bounds // says: if the data allows it
}
void withMask(const char *isInner, const int *next, int *out) {
  int *in;
  cudaMalloc(&in, 128 * sizeof(int));
  cudaMemset(in, 0, 128 * sizeof(int));
  interior<<<1, 128>>>(isInner, next, in, out);
}

__global__ void flatTile(float *out) {
  __shared__ float tile[8][8];
  tile[0][threadIdx.x] = 1.0f;
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x % 8][threadIdx.x / 8];
}
void withFlatSubscript(float *out) { flatTile<<<1, 64>>>(out); }

template <typename Real> void uploadTable(const void *table) {
  Real *device;
  cudaMalloc(&device, 32 * sizeof(Real));
  if (typeid(Real) == typeid(double)) cudaMemcpy(device, table, 256, cudaMemcpyHostToDevice);
  if (typeid(Real) != typeid(double)) cudaMemcpy(device, table, 128, cudaMemcpyHostToDevice);
}
template void uploadTable<float>(const void *);
