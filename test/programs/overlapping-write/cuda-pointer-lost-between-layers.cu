// The host loses the pointer, but the kernel's accesses through it can still be compared.
unsigned long long lookUp(unsigned long long arena);
__global__ void activate(float *values) {
#ifdef FIXED
  values[blockIdx.x * 64 + threadIdx.x] *= 2;
#else
  values[blockIdx.x * 32 + threadIdx.x] *= 2; // expect: overlapping-write
#endif
}

void run(unsigned long long arena) {
  activate<<<4, 64>>>((float *)lookUp(arena));
}
