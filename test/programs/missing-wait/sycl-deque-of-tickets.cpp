// The loop waits for the oldest ticket but reads the result of the newest.
// Repaired: the loop waits for the oldest ticket and reads that ticket's result.
#include <deque>
#include <iostream>
#include <sycl/sycl.hpp>
struct Ticket {
  sycl::event done;
  int *result;
};

int main() {
  sycl::queue q;
  int *results = sycl::malloc_host<int>(3 * 32, q);
  std::deque<Ticket> inFlight;
  for (int batch = 0; batch < 3; ++batch) {
    int *slot = results + 32 * batch;
    auto e = q.parallel_for(sycl::range<1>(32), [=](sycl::id<1> i) { slot[i] = batch + int(i[0]); });
    inFlight.push_back({e, slot});
  }
  while (!inFlight.empty()) {
    inFlight.front().done.wait();
#ifdef FIXED
    std::cout << inFlight.front().result[31] << "\n";
#else
    std::cout << inFlight.back().result[31] << "\n"; // expect: missing-wait
#endif
    inFlight.pop_front();
  }
  sycl::free(results, q);
}
