// emplace leaves the existing capacity of 100 in the table, and the kernel writes 400 elements.
// Repaired: insert_or_assign raises the capacity to 400 before the allocation.
#include <sycl/sycl.hpp>
#include <unordered_map>
enum class Pool { Vertices, Edges };

int main() {
  std::unordered_map<Pool, std::size_t> capacity{{Pool::Vertices, 100}, {Pool::Edges, 100}};
  constexpr std::size_t edges = 400;
#ifdef FIXED
  capacity.insert_or_assign(Pool::Edges, edges);
#else
  capacity.emplace(Pool::Edges, edges);
#endif

  sycl::queue q;
  int *target = sycl::malloc_device<int>(capacity.at(Pool::Edges), q);
  q.parallel_for(sycl::range<1>{edges}, [=](sycl::id<1> e) {
    target[e] = static_cast<int>(e[0] / 4); // expect: out-of-bounds
  });
  q.wait();
  sycl::free(target, q);
}
