// The distance between two pointers whose origins are not seen is not known.
#include <map>
#include <sycl/sycl.hpp>

struct Block {
  sycl::buffer<char> buffer;
  char *start;
};
std::map<char *, Block> blocks;

void clear(sycl::queue &queue, char *pointer, size_t size) {
  Block block = blocks.upper_bound(pointer)->second;
  const size_t offset = pointer - block.start;
  queue.submit([&](sycl::handler &handler) {
    sycl::accessor part(block.buffer, handler, sycl::range<1>(size), sycl::id<1>(offset));
    handler.fill(part, char(0));
  });
}
