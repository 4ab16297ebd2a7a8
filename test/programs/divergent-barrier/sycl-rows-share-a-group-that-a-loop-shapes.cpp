// Short rows share a work-group, so the last one may have rows that do not exist.
#include <sycl/sycl.hpp>

int largestGroup();

void shiftRows(sycl::queue &queue, const long *lengths, int rows, float *cells, float *copy) {
  long longest = 0;
  for (int row = 0; row < rows; ++row) longest = std::max(longest, lengths[row]);
  const int limit = largestGroup();
  int across = limit;
  while (across / 2 >= longest + 1) across /= 2;
  const int down = std::min(limit / across, rows);
  const size_t groups = (rows + down - 1) / down;
  const sycl::nd_range<2> range({groups * down, size_t(across)}, {size_t(down), size_t(across)});
  queue.parallel_for(range, [=](sycl::nd_item<2> item) { // kernel: proved|inconclusive
    const int row = item.get_local_id(0) + item.get_group(0) * item.get_local_range(0);
    const size_t cell = item.get_global_linear_id();
#ifndef FIXED
    if (row >= rows) return;
#endif
    const float value = row < rows ? cells[cell] : 0;
    sycl::group_barrier(item.get_group()); // expect: divergent-barrier
    if (row < rows) copy[cell] = value;
  });
}
