__device__ int slotOf(int thread);
__global__ void scatter(int *out);
