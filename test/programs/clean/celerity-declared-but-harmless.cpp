// Regions that are wider than what is used, and tasks that are never cut.
#include <celerity.h>
#include <utility>

size_t startOfBand(size_t row);

int main(int argc, char **) {
  const size_t n = 64 * size_t(argc);
  celerity::queue q;
  celerity::buffer<int, 1> a{n}, b{n}, bands{n};
  const celerity::access::one_to_one own;
  const celerity::access::all all;

  // Without no_init the old contents are asked for, but never loaded.
  q.submit([&](celerity::handler &cgh) {
    celerity::accessor out{a, cgh, own, celerity::write_only}; // possible: uninitialized-read // says: if the value is used
    cgh.parallel_for(celerity::range<1>{n / 2}, [=](celerity::item<1> it) { out[it] = 1; });
  });
  q.submit([&](celerity::handler &cgh) {
    celerity::accessor in{a, cgh, all, celerity::read_only};
    celerity::accessor out{b, cgh, own, celerity::read_write}; // possible: uninitialized-read // says: if the value is used
    cgh.parallel_for(b.get_range(), [=](celerity::item<1> it) {
      out[it] = 0;
      out[it] += in[it[0] / 2];
    });
  });
  for (int step = 0; step < 100; ++step) {
    std::swap(a, b);
    q.submit([&](celerity::handler &cgh) {
      celerity::accessor in{a, cgh, own, celerity::read_only};
      celerity::accessor out{b, cgh, all, celerity::write_only, celerity::no_init};
      cgh.parallel_for(celerity::nd_range<1>{n, n}, [=](celerity::nd_item<1> it) {
        out[it.get_global_id()] = in[it.get_global_id()];
      });
    });
  }
  q.submit([&](celerity::handler &cgh) {
    const auto band = [](celerity::chunk<1> c) {
      return celerity::subrange<1>{startOfBand(c.offset[0]), c.range[0]};
    };
    celerity::accessor out{bands, cgh, band, celerity::write_only_host_task, celerity::no_init};
    cgh.host_task(bands.get_range(), [=](celerity::partition<1>) { (void)out; });
  });
}
