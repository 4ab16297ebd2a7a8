#include <celerity.h>

int main() {
  celerity::distr_queue queue;
  celerity::buffer<int, 2> cells{celerity::range<2>{8, 8}};
  celerity::experimental::host_object<int> seen;
  queue.submit([=](celerity::handler &group) {
    auto out = cells.get_access<cl::sycl::access::mode::discard_write>(
        group, celerity::access::one_to_one{});
    group.parallel_for<class Clear>(cells.get_range(),
                                    [=](celerity::item<2> item) { out[item] = 0; });
  });
  queue.submit(celerity::allow_by_ref, [&](celerity::handler &group) {
    celerity::accessor in{cells, group, celerity::access::neighborhood<2>(1, 1),
                          celerity::read_only_host_task};
    celerity::experimental::side_effect last{seen, group};
    group.host_task(cells.get_range(),
                    [=](celerity::partition<2> part) { *last = in[part.get_subrange().offset]; });
  });
  queue.slow_full_sync();
  return celerity::experimental::fence(queue, seen).get();
}
