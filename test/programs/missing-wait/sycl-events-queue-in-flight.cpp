// The window lets two copies stay in flight over two slots.
// Repaired: the oldest event is waited for before its slot is reused.
#include <queue>
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int *h = sycl::malloc_host<int>(128, q), *d = sycl::malloc_device<int>(384, q);
  std::queue<sycl::event> flight;
  for (int batch = 0; batch < 6; ++batch) {
#ifdef FIXED
    while (flight.size() >= 2) {
#else
    while (flight.size() > 2) {
#endif
      flight.front().wait();
      flight.pop();
    }
    int *slot = h + batch % 2 * 64;
    for (int i = 0; i < 64; ++i) {
      slot[i] = batch; // expect: missing-wait
    }
    flight.push(q.copy(slot, d + batch * 64, 64));
  }
  q.wait();
  sycl::free(h, q);
  sycl::free(d, q);
}
