// The stencil reads the ends of a line whose interior alone was filled.
#include <celerity.h>

int main() {
  constexpr size_t n = 100;
  const celerity::range<1> interior{n - 2};
  const celerity::id<1> inset{1};
  celerity::queue q;
  celerity::buffer<float, 1> line{n}, smooth{n};
  q.submit([&](celerity::handler &cgh) {
    celerity::accessor out{line, cgh, celerity::access::one_to_one(), celerity::write_only, celerity::no_init};
#ifdef FIXED
    cgh.parallel_for(line.get_range(), [=](celerity::item<1> it) { out[it] = 1; });
#else
    cgh.parallel_for(interior, inset, [=](celerity::item<1> it) { out[it] = 1; }); // kernel: not-analysed
#endif
  });
  q.submit([&](celerity::handler &cgh) {
    celerity::accessor in{line, cgh, celerity::access::neighborhood<1>({1}), celerity::read_only}; // expect: uninitialized-read
    celerity::accessor out{smooth, cgh, celerity::access::one_to_one(), celerity::write_only, celerity::no_init};
    cgh.parallel_for(interior, inset, [=](celerity::item<1> it) { out[it] = in[it[0] - 1] + in[it[0] + 1]; });
  });
}
