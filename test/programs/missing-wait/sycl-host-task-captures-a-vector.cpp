// The task refers to a vector that ends before it runs. Repaired: it has a copy.
#include <sycl/sycl.hpp>
#include <vector>

static int total;

static void sumLater(sycl::queue &queue) {
  const std::vector<int> values(64, 1);
  queue.submit([&](sycl::handler &handler) {
#ifdef FIXED
    handler.host_task([=] {
#else
    handler.host_task([&] {
#endif
      for (const int value : values) total += value; // expect: missing-wait
    });
  });
}

int main() {
  sycl::queue queue;
  sumLater(queue);
  queue.wait();
  return total;
}
