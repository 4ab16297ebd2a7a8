// Each element is stored while the thread before it reads it.
#include <thrust/device_vector.h>
#include <thrust/for_each.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/tuple.h>

struct Shift {
  template <class Tuple> __host__ __device__ void operator()(Tuple pair) const {
    thrust::get<0>(pair) = thrust::get<1>(pair); // expect: read-write-race
  }
};

int main() {
  thrust::device_vector<float> values(100, 1), shifted(100);
#ifdef FIXED
  const auto first = thrust::make_zip_iterator(thrust::make_tuple(shifted.begin(), values.begin() + 1));
#else
  const auto first = thrust::make_zip_iterator(thrust::make_tuple(values.begin(), values.begin() + 1));
#endif
  thrust::for_each(first, first + 99, Shift());
}
