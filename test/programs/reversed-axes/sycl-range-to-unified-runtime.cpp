// A runtime fills Unified Runtime's structs from a range and an id.
#include <sycl/sycl.hpp>

struct Offset {
  size_t x, y, z;
};
struct Region {
  size_t width, height, depth;
};
enum class UrApiKind { urQueueFinish, urEnqueueMemBufferCopyRect };
struct Adapter {
  template <UrApiKind Kind, typename... Arguments> void call(Arguments &&...) const;
};

template <typename Terms, typename Index> static Terms convert(const Index &index, size_t bytes) {
#ifdef FIXED
  return {index[2] * bytes, index[1], index[0]};
#else
  return {index[0] * bytes, index[1], index[2]};
#endif
}

void copyBox(const Adapter &adapter, void *queue, void *from, void *to, sycl::range<3> shape,
             sycl::id<3> corner, sycl::range<3> box, size_t bytes) {
  const Region whole = convert<Region>(shape, bytes);
  const Offset origin = convert<Offset>(corner, bytes);
  adapter.call<UrApiKind::urEnqueueMemBufferCopyRect>( // expect: reversed-axes
      queue, from, to, origin, origin, convert<Region>(box, bytes), whole.width,
      whole.width * whole.height, whole.width, whole.width * whole.height, 0, nullptr, nullptr);
}
