// A reduction includes the buffer's old value unless it is told not to.
#include <celerity.h>

int main() {
  celerity::queue q;
  celerity::buffer<int, 0> total;
#ifdef FIXED
  const celerity::property_list start{celerity::property::reduction::initialize_to_identity()};
#else
  const celerity::property_list start{};
#endif
  q.submit([&](celerity::handler &cgh) {
    auto sum = celerity::reduction(total, cgh, sycl::plus<int>(), start); // expect: uninitialized-read
    cgh.parallel_for(celerity::range<1>{64}, sum, [=](celerity::item<1> it, auto &part) { part += int(it[0]); });
  });
}
