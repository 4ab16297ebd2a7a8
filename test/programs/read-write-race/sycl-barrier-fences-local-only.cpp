// The work-items hand data over in global memory, which the barrier does not fence.
#include <sycl/sycl.hpp>

#ifdef FIXED
constexpr auto Fenced = sycl::access::fence_space::global_and_local;
#else
constexpr auto Fenced = sycl::access::fence_space::local_space;
#endif

void mirror(sycl::queue &q, sycl::buffer<int, 2> &scratch, sycl::buffer<int, 2> &result) {
  q.submit([&](auto &h) {
    sycl::accessor s{scratch, h};
    auto out = result.get_access<sycl::access::mode::discard_write>(h);
    h.parallel_for(sycl::nd_range<2>{{4, 32}, {1, 32}}, [=](sycl::nd_item<2> it) {
      const size_t row = it.get_group(0), x = it.get_local_id(1);
      s[row][x] = int(x); // expect: read-write-race
      it.barrier(Fenced);
      out[row][x] = s[row][31 - x]; // expect: read-write-race
    });
  });
}

int main() {
  sycl::queue q;
  sycl::buffer<int, 2> scratch{sycl::range<2>{4, 32}}, result{sycl::range<2>{4, 32}};
  mirror(q, scratch, result);
}
