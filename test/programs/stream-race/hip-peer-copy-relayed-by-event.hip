// The event is recorded on the second device's idle stream.
// Repaired: the second device waits for the event after the peer copy.
#include <hip/hip_runtime.h>
#include <vector>

__global__ void fill(int *p, int n, int v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) p[i] = v;
}

__global__ void add(int *to, const int *from, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) to[i] += from[i];
}

static int *zeros(int n) {
  int *p;
  hipMalloc(&p, n * sizeof(int));
  hipMemset(p, 0, n * sizeof(int));
  hipDeviceSynchronize();
  return p;
}

static hipStream_t newStream() {
  hipStream_t s;
  hipStreamCreateWithFlags(&s, hipStreamNonBlocking);
  return s;
}

static hipEvent_t newEvent() {
  hipEvent_t e;
  hipEventCreateWithFlags(&e, hipEventDisableTiming);
  return e;
}

int main() {
  int n = 0;
  hipGetDeviceCount(&n);
  if (n < 2) return 0;
  struct Gpu {
    int *in, *sum;
    hipStream_t s;
    hipEvent_t e;
  };
  std::vector<Gpu> gpus;
  for (int g = 0; g < 2; ++g) {
    hipSetDevice(g);
    gpus.push_back({zeros(64), zeros(64), newStream(), newEvent()});
  }
  for (int g = 0; g < 2; ++g) {
    hipSetDevice(g);
    auto &[in, sum, s, e] = gpus[g];
    if (g == 0) {
      fill<<<1, 64, 0, s>>>(in, 64, 5);
      hipMemcpyPeerAsync(gpus[1].in, 1, in, 0, 256, s);
    }
    hipEventRecord(e, s);
  }
  Gpu &last = gpus.back();
#ifdef FIXED
  hipStreamWaitEvent(last.s, gpus.front().e, 0);
#else
  hipStreamWaitEvent(last.s, gpus.back().e, 0);
#endif
  add<<<1, 64, 0, last.s>>>(last.sum, last.in, 64); // expect: stream-race
  for (Gpu &g : gpus) hipStreamSynchronize(g.s);
}
