// Every type of a typed test is instantiated, and an ASSERT on a parameter is a fact.
#include <gtest/gtest.h>

template <typename T> __global__ void clear(char *bytes) { // kernel: proved
#ifdef FIXED
  *reinterpret_cast<T *>(bytes + threadIdx.x * sizeof(T)) = threadIdx.x;
#else
  *reinterpret_cast<T *>(bytes + threadIdx.x * 4) = threadIdx.x; // expect: overlapping-write
#endif
}

template <typename T> class Clear : public ::testing::Test {};
using Integers = ::testing::Types<int, long>;
TYPED_TEST_SUITE(Clear, Integers);
TYPED_TEST(Clear, Runs) {
  char *bytes;
  cudaMalloc(&bytes, 1024);
  clear<TypeParam><<<1, 32>>>(bytes);
}

__global__ void rows(int *out, int pitch) { // kernel: proved
  out[blockIdx.x * pitch + threadIdx.x] = threadIdx.x;
}

class Rows : public ::testing::TestWithParam<int> {};
TEST_P(Rows, Run) {
  ASSERT_GE(GetParam(), 32);
  int *out;
  cudaMalloc(&out, 2 * GetParam() * sizeof(int));
  rows<<<2, 32>>>(out, GetParam());
}
INSTANTIATE_TEST_SUITE_P(Pitches, Rows, ::testing::Values(32, 64));
