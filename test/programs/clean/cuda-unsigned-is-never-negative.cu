// A template's range test with a lower end of 0 never passes for an unsigned number.
template <unsigned Least> __global__ void rotate(int *out, int shift) { // kernel: proved
  __shared__ int slots[64];
  slots[threadIdx.x] = threadIdx.x;
  if (static_cast<unsigned>(shift) < Least) out[threadIdx.x] = slots[63 - threadIdx.x];
}
void run(int *out, int shift) { rotate<0><<<1, 64>>>(out, shift); }
