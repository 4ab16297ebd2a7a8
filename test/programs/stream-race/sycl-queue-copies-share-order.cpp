// The second queue is a new one on the same context.
// Repaired: the second queue is a copy of the in-order queue.
#include <optional>
#include <sycl/sycl.hpp>

struct Stage {
  sycl::queue q;
};

int main() {
  sycl::queue q{sycl::property::queue::in_order()};
  int *d = sycl::malloc_device<int>(64, q);
  std::optional<Stage> stage;
#ifdef FIXED
  stage.emplace(Stage{q});
#else
  stage.emplace(Stage{sycl::queue(q.get_context(), q.get_device(), sycl::property::queue::in_order())});
#endif
  q.fill(d, 1, 64);
  stage->q.parallel_for(sycl::range<1>(64), [=](sycl::id<1> i) { d[i] += 1; }); // expect: stream-race
  stage->q.wait();
  q.wait();
  sycl::free(d, q);
}
