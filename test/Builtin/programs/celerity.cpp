#include <celerity.h>

int main() {
  celerity::queue queue;
  celerity::buffer<float, 2> now{{16, 16}}, next{{16, 16}};
  celerity::buffer<float, 0> sum;
  queue.submit([&](celerity::handler &group) {
    celerity::accessor out{now, group, celerity::access::one_to_one{}, celerity::write_only,
                           celerity::no_init};
    celerity::experimental::hint(group, celerity::experimental::hints::split_2d{});
    group.parallel_for(now.get_range(), [=](celerity::item<2> item) { out[item] = item[0]; });
  });
  queue.submit([&](celerity::handler &group) {
    const auto same = [](celerity::chunk<2> chunk) { return celerity::subrange<2>{chunk}; };
    celerity::accessor in{now, group, celerity::access::neighborhood({1, 1}), celerity::read_only};
    celerity::accessor out{next, group, same, celerity::write_only, celerity::no_init};
    auto total = celerity::reduction(sum, group, sycl::plus<float>{},
                                     celerity::property::reduction::initialize_to_identity{});
    group.parallel_for(now.get_range(), total,
                       [=](auto item, auto &part) { part += out[item] = in[item]; });
  });
  return *queue.fence(sum).get() == 0;
}
