// SYCL copies of parts of a {6, 10} buffer. Built by DPC++ and linked with the shim.
#include "hetcheck/Runtime/Shim.hpp"

#include <sycl/sycl.hpp>

#include <cstdio>

using namespace hetcheck::shim;

int main(int argc, char **argv) try {
  const std::string_view mode = argc > 1 ? argv[1] : "";
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  const auto shape = Declaration::bySize(shapeOf<int>(SyclOrder{6, 10}));
  sycl::queue queue(sycl::cpu_selector_v, [](const sycl::exception_list &) {});
  sycl::buffer<int, 2> grid(mode == "transposed" ? sycl::range(10, 6) : sycl::range(6, 10));
  queue.submit([&](sycl::handler &group) {
    const sycl::accessor cells(grid, group, sycl::write_only, sycl::no_init);
    group.parallel_for(grid.get_range(),
                       [=](sycl::item<2> cell) { cells[cell] = cell.get_linear_id(); });
  });

  const Recording recording;
  const sycl::range<2> range(2, 3);
  std::vector<int> tile(mode == "overrun" ? 4 : 6);
  queue.submit([&](sycl::handler &group) {
    group.copy(sycl::accessor(grid, group, range, sycl::id(1, 2), sycl::read_only), tile.data());
  });
  queue.wait();
  std::printf("tile: %d %d, recorded %lu\n", tile.front(), tile.back(), recording.count());
  if (!mode.empty()) return 0;

  sycl::buffer<int, 3> volume(sycl::range(3, 4, 7));
  queue.submit([&](sycl::handler &group) {
    group.copy(tile.data(), sycl::accessor(volume, group, sycl::range(1, 2, 3), sycl::id(2, 1, 4),
                                           sycl::write_only));
  });
  sycl::buffer<int, 2> other(sycl::range(4, 5));
  queue.submit([&](sycl::handler &group) {
    group.copy(sycl::accessor(grid, group, range, sycl::id(4, 7), sycl::read_only),
               sycl::accessor(other, group, range, sycl::id(2, 2), sycl::write_only));
  });
  queue.wait();
} catch (const sycl::exception &error) {
  std::printf("exception: %s\n", error.what());
}
