#ifdef RACY
#define LANES 2
#else
#define LANES 1
#endif

__global__ void number(int *out) { out[threadIdx.x / LANES] = threadIdx.x; }

void launch(int *out) { number<<<1, 64>>>(out); }
