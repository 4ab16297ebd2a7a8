// The callee's test of its plan is one that callers pass.
struct Plan {
  int rows, kind;
};

__global__ void project(float *out) { out[threadIdx.x] = threadIdx.x; }
__global__ void halve(float *values) {
  values[threadIdx.x] *= 0.5f; // expect: uninitialized-read // possible: uninitialized-read
}

static bool fill(float *out, const Plan &plan) {
  if (plan.rows < 1 || plan.kind != 3) return false;
  project<<<1, 64>>>(out);
  return true;
}

void reconstruct(float *result, Plan plan) {
  float *values, *other;
  cudaMalloc(&values, 64 * sizeof(float));
  cudaMalloc(&other, 64 * sizeof(float));
#ifdef FIXED
  fill(values, plan);
#else
  fill(other, plan);
#endif
  halve<<<1, 64>>>(values);
  cudaMemcpy(result, values, 64 * sizeof(float), cudaMemcpyDeviceToHost);
}
