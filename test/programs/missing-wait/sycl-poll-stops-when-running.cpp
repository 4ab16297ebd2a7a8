// The polling loop ends as soon as the command leaves the submitted state, while it may be running.
// Repaired: the polling loop ends only when the command is complete.
#include <iostream>
#include <sycl/sycl.hpp>
#include <thread>
using Status = sycl::info::event_command_status;
static Status statusOf(const sycl::event &e) {
  return e.get_info<sycl::info::event::command_execution_status>();
}

int main() {
  sycl::queue q;
  float *whole = sycl::malloc_host<float>(90, q);
  sycl::event e = q.parallel_for(sycl::range<1>(90), [=](sycl::id<1> i) {
    auto slot = sycl::address_space_cast<sycl::access::address_space::global_space, sycl::access::decorated::no>(whole + i[0]);
    sycl::modf(1.7f * i[0], slot);
  });
#ifdef FIXED
  while (statusOf(e) != Status::complete) std::this_thread::yield();
#else
  while (statusOf(e) == Status::submitted) std::this_thread::yield();
#endif
  std::cout << whole[89] << '\n'; // expect: missing-wait
  q.wait();
  sycl::free(whole, q);
}
