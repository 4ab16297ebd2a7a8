// Only the work-item that takes the ticket calls the broadcast.
#include <sycl/sycl.hpp>

struct Claim {
  unsigned *next, *owners;

  void operator()(sycl::nd_item<1> it) const {
    sycl::atomic_ref<unsigned, sycl::memory_order::relaxed, sycl::memory_scope::device> queue(*next);
    unsigned first = 0;
    if (it.get_group().leader()) {
      first = queue.fetch_add(128);
#ifdef FIXED
    }
    {
#endif
      first = sycl::group_broadcast(it.get_group(), first); // expect: divergent-barrier
      owners[first + it.get_local_linear_id()] = it.get_group_linear_id();
    }
  }
};

void claim(sycl::queue &q, unsigned *next, unsigned *owners) {
  q.parallel_for(sycl::nd_range<1>(1024, 128), Claim{next, owners});
}
