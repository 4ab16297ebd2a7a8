#include "solver.hpp"
#include <sycl/sycl.hpp>

static sycl::queue &queue() {
  static sycl::queue own{sycl::property::queue::in_order()};
  return own;
}

float *makeField(int cells) { return sycl::malloc_shared<float>(cells, queue()); }
void relax(float *field, int cells) {
  queue().parallel_for(sycl::range<1>(cells), [=](sycl::id<1> i) { field[i] = 1; });
}
void drain() { queue().wait(); }
