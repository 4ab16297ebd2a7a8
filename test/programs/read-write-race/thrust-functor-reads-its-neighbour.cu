// A functor is a kernel with one thread for each element.
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>

struct Difference {
  const float *from;
  float *to;
  __device__ void operator()(int i) const { to[i] = from[i] - from[i - 1]; } // expect: read-write-race
};

int main() {
  thrust::device_vector<float> old(4096, 1.0f), next(4096);
  float *from = thrust::raw_pointer_cast(old.data());
#ifdef FIXED
  float *to = thrust::raw_pointer_cast(next.data());
#else
  float *to = from;
#endif
  thrust::for_each(thrust::make_counting_iterator(1), thrust::make_counting_iterator(4096), Difference{from, to});
  std::printf("%f\n", float(next[7]) + old[7]);
}
