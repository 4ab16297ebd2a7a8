// A float cannot hold every integer above 2^24, so the stride comes to 0.
#ifdef FIXED
typedef double Real;
#else
typedef float Real;
#endif

__global__ void afterSum(int *out, int stride) {
  out[threadIdx.x * stride] = threadIdx.x; // expect: overlapping-write
}
__global__ void afterConversion(int *out, int stride) {
  out[threadIdx.x * stride] = threadIdx.x; // expect: overlapping-write
}

int main() {
  int *out;
  cudaMalloc(&out, 32 * sizeof(int));
  const int count = 1 << 24;
  const Real start = count;
  const Real next = start + 1;
  afterSum<<<1, 32>>>(out, int(next - start));
  afterConversion<<<1, 32>>>(out, int(Real(count + 1)) - count);
}
