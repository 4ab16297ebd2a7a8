__constant__ float weights[64];

static __global__ void apply(float *out) { out[threadIdx.x] = weights[threadIdx.x]; }
void sharpenRow(float *out) { apply<<<1, 64>>>(out); }
