// Only the last copy of a buffer writes back.
#include <array>
#include <cstdio>
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  std::array<int, 32> squares{};
#ifdef FIXED
  {
#endif
    sycl::buffer<int> kept{squares};
    {
      sycl::buffer<int> used = kept;
      q.submit([&](sycl::handler &h) {
        sycl::accessor out{used, h, sycl::write_only};
        h.parallel_for(32, [=](sycl::id<1> i) { out[i] = int(i[0] * i[0]); });
      });
    }
#ifdef FIXED
  }
#endif
  std::printf("%d\n", squares[5]); // expect: missing-copy-back
}
