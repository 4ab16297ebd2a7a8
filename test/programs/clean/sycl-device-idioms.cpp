// Reductions, vectors, pointers, ranged accessors and group algorithms, all used rightly.
#include <sycl/sycl.hpp>
#include <vector>

int main() {
  constexpr size_t n = 256;
  sycl::queue q{sycl::property::queue::in_order{}};
  std::vector<float> host(n, 1.0f);
  sycl::buffer<float> values{host};
  float *total = sycl::malloc_device<float>(1, q);
  sycl::float4 *points = sycl::malloc_shared<sycl::float4>(n, q);
  int *ranks = sycl::malloc_device<int>(n, q);

  q.submit([&](sycl::handler &h) {
    sycl::accessor in{values, h, sycl::read_only};
    auto sum = sycl::reduction(total, sycl::plus<float>(),
                               sycl::property::reduction::initialize_to_identity());
    h.parallel_for(sycl::range<1>(n), sum, [=](sycl::id<1> i, auto &part) { part += in[i]; });
  });
  q.parallel_for(sycl::range<1>(n), [=](sycl::item<1> it) {
    points[it] = sycl::float4(*total);
    points[it].y() = sycl::sqrt(points[it].x());
    points[it] *= 2.0f;
  });
  q.submit([&](sycl::handler &h) {
    sycl::accessor lower{values, h, sycl::range<1>(n / 2), sycl::read_only};
    sycl::accessor upper{values, h, sycl::range<1>(n / 2), sycl::id<1>(n / 2)};
    h.parallel_for(sycl::range<1>(n / 2), [=](sycl::id<1> i) { upper[i] += lower[n / 2 - 1 - i]; });
  });
  q.submit([&](sycl::handler &h) {
    sycl::accessor all{values, h};
    h.parallel_for(sycl::range<1>(n / 4), [=](sycl::id<1> i) {
      const auto pointer = all.get_multi_ptr<sycl::access::decorated::no>();
      sycl::float4 four;
      four.load(i, pointer);
      four = four * four;
      four.store(i, pointer);
    });
  });
  q.submit([&](sycl::handler &h) {
    sycl::accessor in{values, h, sycl::read_only};
    sycl::local_accessor<int, 3> cube{{4, 4, 4}, h};
    h.parallel_for(sycl::nd_range<3>{{4, 4, 16}, {4, 4, 4}}, [=](sycl::nd_item<3> it) {
      const sycl::id<3> l = it.get_local_id();
      const int positive = in[it.get_global_linear_id()] > 0;
      cube[l] = sycl::exclusive_scan_over_group(it.get_group(), positive, sycl::plus<int>());
      if (sycl::any_of_group(it.get_group(), positive != 0)) sycl::group_barrier(it.get_group());
      sycl::group_barrier(it.get_group());
      ranks[it.get_global_linear_id()] = cube[l[2]][l[1]][l[0]];
    });
  });
  q.wait();
  sycl::free(total, q);
  sycl::free(points, q);
  sycl::free(ranks, q);
}
