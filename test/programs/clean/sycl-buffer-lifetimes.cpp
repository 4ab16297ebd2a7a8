// Each buffer has ended, or was never to be written back, when its host data is read.
#include <cstdio>
#include <memory>
#include <sycl/sycl.hpp>
#include <vector>

using Buffer = sycl::buffer<int>;

static void increment(sycl::queue &q, Buffer data) {
  q.submit([&](sycl::handler &h) {
    sycl::accessor a{data, h};
    h.parallel_for(data.get_range(), [=](sycl::id<1> i) { a[i] += 1; });
  });
}

static Buffer wrap(std::vector<int> &host) {
  Buffer made{host.data(), host.size()};
  return made;
}

int main() {
  sycl::queue q;
  std::vector<int> a(64), b(64), c(64), d(64), e(64), f(64), g(64), result(64);
  {
    Buffer returned = wrap(a);
    increment(q, returned);
  }
  {
    std::vector<Buffer> list;
    list.push_back(wrap(b));
    list.emplace_back(c.data(), sycl::range<1>(64));
    increment(q, list[0]);
    increment(q, list[1]);
  }
  {
    const auto shared = std::make_shared<Buffer>(d.data(), sycl::range<1>(64));
    const auto other = shared;
    increment(q, *other);
  }
  {
    Buffer redirected = wrap(e);
    redirected.set_final_data(result.data());
    increment(q, redirected);
  }
  {
    Buffer whole = wrap(f);
    Buffer half{whole, sycl::id<1>(32), sycl::range<1>(32)};
    increment(q, half);
  }
  Buffer copied{g.begin(), g.end()};
  increment(q, copied);
  result[1] = copied.get_host_access(sycl::read_only)[0];
  std::printf("%d %d %d %d %d %d %d %d\n", a[0], b[0], c[0], d[0], e[0], f[40], g[0], result[0]);
}
