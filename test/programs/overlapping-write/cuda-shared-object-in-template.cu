// nvcc takes a __shared__ variable with a constructor, in a template too.
struct Slot {
  int value;
  __device__ Slot() : value(0) {}
};

template <int Count> __global__ void last(int *out) { // kernel: proved
  __shared__ Slot slots[Count];
#ifdef FIXED
  slots[threadIdx.x].value = out[threadIdx.x];
#else
  slots[threadIdx.x / 2].value = out[threadIdx.x]; // expect: overlapping-write
#endif
  __syncthreads();
  out[threadIdx.x] = slots[0].value;
}

void run(int *out) { last<64><<<1, 64>>>(out); }
