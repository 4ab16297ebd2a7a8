// The scatter keeps the kernel from a proof, and only the last of twelve sizes leaves a slot unset.
__global__ void scatter(float *out, const float *in, const int *places) { // provedIf: distinct(places)
  __shared__ float tile[512];
  tile[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  out[places[threadIdx.x]] = tile[40]; // expect: uninitialized-read // possible: overlapping-write
}

void launch(float *out, const float *in, const int *places) {
#ifdef FIXED
  const int smallest = 64;
#else
  const int smallest = 32;
#endif
  for (int threads = 384; threads >= smallest; threads -= 32)
    scatter<<<1, threads>>>(out, in, places);
}
