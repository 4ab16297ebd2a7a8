// Functors are given the elements of a zip as a tuple of references, of values, or one by one.
#include <thrust/device_vector.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/transform.h>
#include <thrust/tuple.h>
#include <thrust/zip_function.h>

#ifdef FIXED
constexpr int Share = 1;
#else
constexpr int Share = 2;
#endif

struct Spread {
  float *copy;
  template <class Tuple> __host__ __device__ void operator()(Tuple parts) const {
    thrust::get<2>(parts) += thrust::get<1>(parts);
    copy[thrust::get<0>(parts) / Share] = thrust::get<2>(parts); // expect: overlapping-write
  }
};

struct Exchange {
  float *copy;
  __host__ __device__ thrust::tuple<float, float> operator()(const thrust::tuple<int, float> &pair) const {
    copy[thrust::get<0>(pair) / Share] = thrust::get<1>(pair); // expect: overlapping-write
    return thrust::make_tuple(thrust::get<1>(pair), 1.f);
  }
};

struct Keep {
  float *copy;
  __host__ __device__ void operator()(int index, const float &value) const {
    copy[index / Share] = value; // expect: overlapping-write
  }
};

int main() {
  const int n = 100;
  thrust::device_vector<float> x(n, 1), y(n, 2), z(n), kept(n);
  float *copy = thrust::raw_pointer_cast(kept.data());
  const thrust::counting_iterator<int> index(0);
  thrust::for_each(thrust::make_zip_iterator(thrust::make_tuple(index, x.begin(), y.begin())),
                   thrust::make_zip_iterator(thrust::make_tuple(index + n, x.end(), y.end())), Spread{copy});
  const auto numbered = thrust::make_zip_iterator(index, x.begin());
  thrust::transform(numbered, numbered + n, thrust::make_zip_iterator(y.begin(), z.begin()), Exchange{copy});
  thrust::for_each_n(numbered, n, thrust::make_zip_function(Keep{copy}));
}
