// The counter is updated atomically.
#include <thrust/device_vector.h>
#include <thrust/for_each.h>

struct Add {
  int *total;
  __device__ void operator()(int value) const { atomicAdd(total, value); }
};

int main() {
  thrust::device_vector<int> values(1000, 1), total(1);
  thrust::for_each(values.begin(), values.end(), Add{thrust::raw_pointer_cast(total.data())});
  return total[0] != 1000;
}
