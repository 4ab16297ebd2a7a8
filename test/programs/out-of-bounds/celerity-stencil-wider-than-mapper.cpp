// The stencil reaches two rows away, and the mapper one.
#include <celerity.h>

void smooth(celerity::queue &queue, const float *data) {
  celerity::buffer<float, 2> in{data, celerity::range<2>{48, 32}};
  celerity::buffer<float, 2> out{celerity::range<2>{48, 32}};
  queue.submit([&](celerity::handler &group) {
#ifdef FIXED
    const celerity::access::neighborhood<2> around{celerity::range<2>{2, 0}};
#else
    const celerity::access::neighborhood<2> around{celerity::range<2>{1, 0}};
#endif
    celerity::accessor from{in, group, around, celerity::read_only};
    celerity::accessor to{out, group, celerity::access::one_to_one{}, celerity::write_only,
                          celerity::no_init};
    group.parallel_for(out.get_range(), [=](celerity::item<2> item) {
      const size_t above = item[0] >= 2 ? item[0] - 2 : 0;
      to[item] = from[item] + from[above][item[1]]; // expect: out-of-bounds
    });
  });
}
