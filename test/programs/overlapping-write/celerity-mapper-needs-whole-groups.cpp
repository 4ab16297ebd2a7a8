// One element for each 16 items is a chunk's own only if chunks are cut at multiples of 16.
#include <celerity.h>

struct PerBlock {
  size_t width;
  celerity::subrange<1> operator()(const celerity::chunk<1> &c) const {
    const size_t first = c.offset[0] / width;
    return {first, (c.offset[0] + c.range[0] + width - 1) / width - first};
  }
};

int main() {
  celerity::queue q;
  celerity::buffer<int, 1> firsts{5};
  q.submit([&](celerity::handler &cgh) {
    celerity::accessor out{firsts, cgh, PerBlock{16}, celerity::write_only, celerity::no_init}; // expect: overlapping-write
#ifdef FIXED
    cgh.parallel_for(celerity::nd_range<1>{80, 16}, [=](celerity::nd_item<1> it) {
      const size_t i = it.get_global_id(0);
#else
    cgh.parallel_for(celerity::range<1>{80}, [=](celerity::item<1> it) { // kernel: not-analysed
      const size_t i = it[0];
#endif
      if (i % 16 == 0) out[i / 16] = int(i);
    });
  });
}
