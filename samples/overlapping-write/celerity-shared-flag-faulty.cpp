// The check is split between nodes, and every chunk writes the one flag.
#include <celerity.h>

#include <vector>

int main() {
  const std::vector<float> weights(1024, 1.0f);
  celerity::queue queue;
  celerity::buffer<float, 1> data(weights.data(), weights.size());
  celerity::buffer<bool, 0> valid = true;

  queue.submit([&](celerity::handler &cgh) {
    celerity::accessor in{data, cgh, celerity::access::one_to_one{}, celerity::read_only_host_task};
    celerity::accessor verdict{valid, cgh, celerity::write_only_host_task};
    cgh.host_task(data.get_range(), [=](celerity::partition<1> part) {
      const celerity::subrange<1> mine = part.get_subrange();
      for (size_t i = 0; i < mine.range[0]; ++i)
        if (in[mine.offset[0] + i] < 0) *verdict = false;
    });
  });
  return *queue.fence(valid).get() ? 0 : 1;
}
