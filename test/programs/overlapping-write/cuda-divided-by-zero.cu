// A device gives any quotient for a divisor of 0, so the store may well be made.
__global__ void sortOut(int *far, unsigned width) { // unproved: the quotient is arbitrary
  if ((threadIdx.x + 1) / width > 64) *far = threadIdx.x;
}

int main() {
  int *far;
  cudaMalloc(&far, sizeof(int));
#ifdef FIXED
  sortOut<<<1, 64>>>(far, 1);
#else
  sortOut<<<1, 64>>>(far, 0);
#endif
}
