// The fixture's stream and buffers reach the body, whose assertion reads too early.
#include <gtest/gtest.h>

__global__ void number(int *out) { out[threadIdx.x] = threadIdx.x; } // kernel: proved

class Download : public ::testing::Test {
protected:
  void SetUp() override { ASSERT_EQ(cudaStreamCreate(&stream), cudaSuccess) << "no stream"; }
  cudaStream_t stream;
};

TEST_F(Download, GivesTheLastNumber) {
  int *device, *host;
  ASSERT_EQ(cudaMalloc(&device, 64 * sizeof(int)), cudaSuccess);
  ASSERT_TRUE(cudaMallocHost(&host, 64 * sizeof(int)) == cudaSuccess);
  number<<<1, 64, 0, stream>>>(device);
  cudaMemcpyAsync(host, device, 64 * sizeof(int), cudaMemcpyDeviceToHost, stream);
#ifdef FIXED
  EXPECT_EQ(cudaStreamSynchronize(stream), cudaSuccess);
#endif
  EXPECT_EQ(host[63], 63); // expect: missing-wait
}
