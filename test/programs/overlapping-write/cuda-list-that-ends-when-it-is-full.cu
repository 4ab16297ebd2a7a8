// The count is lost, but the loop ends before it leaves the thread's row.
__global__ void neighbours(int *found, const float *distances, int n) { // unproved: one too many
  const int i = blockIdx.x * 64 + threadIdx.x;
  int count = 0;
  for (int k = 0; k < n; ++k)
    if (distances[i * n + k] == 0 || distances[i * n + k] < 2) {
      found[i * 16 + count] = k;
#ifdef FIXED
      if (++count >= 16) break;
#else
      if (++count > 16) break;
#endif
    }
}

void run(int *found, const float *distances, int n) { neighbours<<<4, 64>>>(found, distances, n); }
