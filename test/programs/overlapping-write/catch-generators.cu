// One of the generated pitches is too small for one of the types.
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

template <typename T> __global__ void fill(char *bytes, int pitch) { // kernel: proved
  T *row = reinterpret_cast<T *>(bytes + blockIdx.x * pitch);
  row[threadIdx.x] = blockIdx.x; // expect: overlapping-write // says: thread 0 of block 1 and thread 16 of block 0 both write bytes[128]
}

TEMPLATE_TEST_CASE("two rows are filled", "[fill]", float, double) {
  const int pitch = GENERATE(256, 128, 512);
#ifdef FIXED
  REQUIRE(pitch >= 32 * int(sizeof(TestType)));
#endif
  char *bytes;
  cudaMalloc(&bytes, 1024);
  fill<TestType><<<2, 32>>>(bytes, pitch);
}
