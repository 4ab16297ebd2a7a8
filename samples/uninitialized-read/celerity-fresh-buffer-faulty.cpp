// The task adds to a buffer that nothing has filled.
#include <celerity.h>

#include <vector>

int main() {
  constexpr size_t cells = 256;
  celerity::queue queue;
  celerity::buffer<float, 1> heat(cells);

  queue.submit([&](celerity::handler &cgh) {
    celerity::accessor cell{heat, cgh, celerity::access::one_to_one{}, celerity::read_write};
    cgh.parallel_for(heat.get_range(), [=](celerity::item<1> item) { cell[item] += 0.5f; });
  });
}
