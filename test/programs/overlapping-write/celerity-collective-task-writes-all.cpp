// Each node runs a collective task, so each must write a band of its own.
#include <celerity.h>

int main() {
  celerity::queue q;
  celerity::buffer<int, 2> field{{64, 16}};
#ifdef FIXED
  const celerity::experimental::access::even_split<2> mine;
#else
  const celerity::access::fixed<2> mine({{0, 0}, {32, 16}});
#endif
  q.submit([&](celerity::handler &cgh) {
    celerity::accessor out{field, cgh, mine, celerity::write_only_host_task, celerity::no_init}; // expect: overlapping-write
    cgh.host_task(celerity::experimental::collective,
                  [=](celerity::experimental::collective_partition) { (void)out; });
  });
}
