// The entries of a table that was lost were made to fit each other.
struct Plan {
  int chunkOfBlock[320];
};
void makePlan(Plan &plan);

__global__ void fill(float *out, Plan plan) { // kernel: inconclusive
  out[plan.chunkOfBlock[blockIdx.x] * 64 + threadIdx.x] += 1; // possible: overlapping-write|read-write-race
}

void start(float *out) {
  Plan plan;
  makePlan(plan);
  fill<<<320, 64>>>(out, plan);
}
