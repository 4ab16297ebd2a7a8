// Each work-item sums a column, and the mapper declares rows.
#include <celerity.h>

void rowSums(celerity::queue &queue, const float *data, size_t n) {
  celerity::buffer<float, 2> in{data, celerity::range<2>{n, n}};
  celerity::buffer<float, 2> out{celerity::range<2>{n, n}};
  queue.submit([&](celerity::handler &group) {
#ifdef FIXED
    celerity::accessor from{in, group, celerity::access::slice<2>{0}, celerity::read_only};
#else
    celerity::accessor from{in, group, celerity::access::slice<2>{1}, celerity::read_only}; // expect: reversed-axes
#endif
    celerity::accessor to{out, group, celerity::access::one_to_one{}, celerity::write_only,
                          celerity::no_init};
    group.parallel_for(out.get_range(), [=](celerity::item<2> item) {
      float sum = 0;
      for (size_t k = 0; k < n; ++k) sum += from[k][item[1]];
      to[item] = sum;
    });
  });
}
