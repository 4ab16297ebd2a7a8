// The two ends meet only in a mesh with no interior.
__global__ void reflect(float *u, int points) { // kernel: inconclusive
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i == 0) u[0] = u[1]; // expect: read-write-race
#ifdef FIXED
  if (i == points - 1) u[i] = u[i - 1]; // possible: read-write-race
#else
  if (i == points - 1) u[i] = u[0];
#endif
}

void run(float *u, int points) { reflect<<<(points + 255) / 256, 256>>>(u, points); }
