// Neither pool is null, so no part of one is.
__global__ void fill(float *out, int share) { out[threadIdx.x / share] = threadIdx.x; }

void run(float *given, int images, int side) {
  const long used = (long)images * side * side;
  float *pool = given;
  if (!pool) cudaMalloc(&pool, (used + 64) * sizeof(float));
  float *part = pool + used;
  fill<<<1, 64>>>(part, part ? 1 : 2);
}
