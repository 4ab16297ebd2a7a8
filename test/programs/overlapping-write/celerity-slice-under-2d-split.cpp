// Whole rows are written, which is safe only while the columns are not split.
#include <celerity.h>

void normalise(celerity::queue &q, celerity::buffer<float, 2> &rows) {
  q.submit([&](celerity::handler &cgh) {
    celerity::accessor row{rows, cgh, celerity::access::slice<2>(1), celerity::read_write}; // expect: overlapping-write
    cgh.parallel_for(rows.get_range(), [=](celerity::item<2> it) { row[it] *= 0.5f; });
#ifndef FIXED
    celerity::experimental::hint(cgh, celerity::experimental::hints::split_2d());
#endif
  });
}
