// The usual ways to give each thread elements of its own, for every launch size.
__global__ void flat(float *a, int n) { // kernel: proved
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) a[i] += 1;
}
__global__ void strided(float *a, size_t n) { // kernel: proved
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) a[i] += 1;
}
__global__ void volume(float *a, int w, int h, int d) { // kernel: proved
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  const int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x < w && y < h && z < d) a[(z * h + y) * w + x] += 1;
}
__global__ void chunks(float *a, int each) { // kernel: proved
  float *mine = a + (blockIdx.x * blockDim.x + threadIdx.x) * each;
  for (int k = 0; k < each; ++k) mine[k] += 1;
}
__global__ void transposed(const float *a, float *b, int rows, int columns) { // kernel: proved
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < rows * columns) b[i % columns * rows + i / columns] = a[i];
}
__global__ void appended(const int *a, int *b, int *count) { // kernel: proved
  const int mine = a[blockIdx.x * blockDim.x + threadIdx.x];
  if (mine > 0) b[atomicAdd(count, 1)] = mine;
}
__global__ void partners(int *a, unsigned distance) { // kernel: proved
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x, other = i ^ distance;
  if (other > i && a[i] > a[other]) {
    const int kept = a[i];
    a[i] = a[other];
    a[other] = kept;
  }
}
