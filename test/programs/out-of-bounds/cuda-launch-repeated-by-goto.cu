// The host's loop is made of a label and a jump, and its last launch is too large.
__global__ void fill(int *out) { out[threadIdx.x] = 1; } // expect: out-of-bounds
#ifdef FIXED
#define MOST 64
#else
#define MOST 128
#endif
int main() {
  int *out, threads = 16;
  if (cudaMalloc(&out, 64 * sizeof(int)) != cudaSuccess) goto end;
again:
  fill<<<1, threads>>>(out);
  if ((threads *= 2) <= MOST) goto again;
  cudaFree(out);
end:
  return 0;
}
