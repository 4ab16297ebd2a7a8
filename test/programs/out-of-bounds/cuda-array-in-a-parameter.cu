struct Shape {
  int sizes[2];
};

__global__ void fill(int *out, Shape shape) {
#ifdef FIXED
  out[threadIdx.x] = shape.sizes[1];
#else
  out[threadIdx.x] = shape.sizes[2]; // expect: out-of-bounds // says: an array in shape
#endif
}

void run(int *out) { fill<<<1, 32>>>(out, {{4, 8}}); }
