// Waiting for the queue copies nothing back: the buffer still owns the vector.
#include <sycl/sycl.hpp>

#include <cstdio>
#include <vector>

static void cube(sycl::queue &queue, sycl::buffer<int> &numbers) {
  queue.submit([&](sycl::handler &h) {
    sycl::accessor x{numbers, h};
    h.parallel_for(numbers.get_range(), [=](sycl::id<1> i) { x[i] *= x[i] * x[i]; });
  });
}

int main() {
  std::vector<int> host(100, 3);
  sycl::queue queue;
  sycl::buffer<int> numbers{host};
  cube(queue, numbers);
  queue.wait();
  std::printf("%d\n", host[0]);
}
