// Lists of events, barriers and host tasks order the commands of an out-of-order queue.
#include <cstdio>
#include <sycl/sycl.hpp>
#include <vector>

int main(int argc, char **) {
  constexpr size_t n = 1024, parts = 4, part = n / parts;
  sycl::queue q;
  std::vector<int> host(n, 1);
  int *data = sycl::malloc_device<int>(n, q);

  std::vector<sycl::event> uploads;
  for (size_t p = 0; p < parts; ++p)
    uploads.push_back(q.copy(host.data() + p * part, data + p * part, part));
  sycl::event last = q.parallel_for(sycl::range<1>(n), uploads, [=](sycl::id<1> i) { data[i] *= 2; });
  for (int step = 0; step < argc * 100; ++step)
    last = q.submit([&](sycl::handler &h) {
      h.depends_on(last);
      h.parallel_for(sycl::range<1>(n), [=](sycl::id<1> i) { data[i] += step; });
    });
  q.ext_oneapi_submit_barrier();
  const sycl::event copied = q.memcpy(host.data(), data, n * sizeof(int));
  int first = 0;
  const sycl::event read = q.submit([&](sycl::handler &h) {
    h.depends_on({copied, last});
    h.host_task([&] { first = host[0]; });
  });
  sycl::event::wait({read});
  std::printf("%d %d\n", first, host[1]);
  sycl::free(data, q);
}
