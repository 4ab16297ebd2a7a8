// Each source has its own `weights` and its own `apply`.
__constant__ float weights[4];

static __global__ void apply(float *out) { out[threadIdx.x] = weights[threadIdx.x]; }
void blurRow(float *out) { apply<<<1, 4>>>(out); }
