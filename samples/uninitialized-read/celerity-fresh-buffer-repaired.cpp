// The buffer starts from zeros on the host.
#include <celerity.h>

#include <vector>

int main() {
  constexpr size_t cells = 256;
  celerity::queue queue;
  const std::vector<float> zeros(cells);
  celerity::buffer<float, 1> heat(zeros.data(), cells);

  queue.submit([&](celerity::handler &cgh) {
    celerity::accessor cell{heat, cgh, celerity::access::one_to_one{}, celerity::read_write};
    cgh.parallel_for(heat.get_range(), [=](celerity::item<1> item) { cell[item] += 0.5f; });
  });
}
