// Correct: each time is read after something that waits, or by code that is ready for a failure.
#include <cstdio>

__global__ void fill(int *out) { out[threadIdx.x] = threadIdx.x; }

static cudaEvent_t start, stop;

static void launchTimed(int *values) {
  cudaEventRecord(start);
  fill<<<1, 64>>>(values);
  cudaEventRecord(stop);
}

// Whoever calls this has waited.
float timeBetween(cudaEvent_t first, cudaEvent_t second, int *values) {
  fill<<<1, 64>>>(values);
  float time;
  cudaEventElapsedTime(&time, first, second);
  return time;
}

static bool isPending(cudaError_t status) { return status == cudaErrorNotReady; }
#define SUCCEEDS(call) ((call) == cudaSuccess)

static volatile bool isDone;
static void noteEnd(void *) { isDone = true; }

void fetchInAnotherFile(int *host, const int *device, int count);

int main() {
  int *values, host[64];
  float time;
  cudaMalloc(&values, sizeof host);
  cudaEventCreate(&start);
  cudaEventCreate(&stop);

  launchTimed(values);
  cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost);
  cudaEventElapsedTime(&time, start, stop);

  launchTimed(values);
  while (cudaEventQuery(stop) == cudaErrorNotReady) {
  }
  cudaEventElapsedTime(&time, start, stop);

  launchTimed(values);
  while (cudaEventElapsedTime(&time, start, stop) == cudaErrorNotReady) {
  }

  launchTimed(values);
  while (isPending(cudaEventElapsedTime(&time, start, stop))) {
  }

  launchTimed(values);
  if (SUCCEEDS(cudaEventElapsedTime(&time, start, stop))) printf("%f ms\n", time);

  launchTimed(values);
  fetchInAnotherFile(host, values, 64);
  cudaEventElapsedTime(&time, start, stop);

  launchTimed(values);
  cudaLaunchHostFunc(0, noteEnd, nullptr);
  while (!isDone) {
  }
  cudaEventElapsedTime(&time, start, stop); // possible: missing-wait // says: if what may wait for it does not

  launchTimed(values);
  const cudaError_t status = cudaEventElapsedTime(&time, start, stop);
  if (status == cudaSuccess) printf("%f ms\n", time);
}
