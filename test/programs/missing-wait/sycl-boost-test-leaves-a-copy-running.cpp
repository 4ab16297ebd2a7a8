// A test ends while a copy to its local array is under way. Repaired: it waits.
#define BOOST_TEST_MODULE copies
#include <boost/test/unit_test.hpp>
#include <sycl/sycl.hpp>

struct Device {
  sycl::queue queue;
  int *values = sycl::malloc_device<int>(4, queue);
};

BOOST_FIXTURE_TEST_SUITE(copies, Device)

BOOST_AUTO_TEST_CASE(download) {
  BOOST_REQUIRE(values != nullptr);
  queue.fill(values, 1, 4).wait();
  int host[4];
  const sycl::event copied = queue.memcpy(host, values, sizeof host); // expect: missing-wait
  BOOST_CHECK_THROW(copied.get_profiling_info<sycl::info::event_profiling::command_end>(), sycl::exception);
#ifdef FIXED
  queue.wait();
  BOOST_CHECK_EQUAL(host[0], 1);
#endif
}

BOOST_AUTO_TEST_SUITE_END()
