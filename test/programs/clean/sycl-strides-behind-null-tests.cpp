// The strides come from a descriptor that is tested for null, and the offset from code elsewhere.
#include <sycl/sycl.hpp>

struct Tensor {
  float *data;
  size_t rows, stride;
};
size_t firstOf(int layer);

void clear(sycl::queue &q, const Tensor *t, int layer) {
  const size_t stride = t ? t->stride : 0;
  float *data = t->data;
  q.parallel_for(sycl::range<1>(t->rows), [=](sycl::id<1> i) { data[i[0] * stride] = float(i[0]); }); // possible: overlapping-write // provedIf: stride >= 1
  q.wait();
  data += firstOf(layer);
  q.parallel_for(sycl::range<1>(64), [=](sycl::id<1> i) { data[i] = 0; }); // kernel: proved
}
