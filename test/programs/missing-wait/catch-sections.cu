// A run takes exactly one section, and each has to wait.
#include <catch2/catch.hpp>

__global__ void halve(float *out) { out[threadIdx.x] = threadIdx.x / 2.0f; } // kernel: proved

TEST_CASE("a download arrives", "[copy]") {
  float *device, *host;
  REQUIRE(cudaMalloc(&device, 64 * sizeof(float)) == cudaSuccess);
  REQUIRE(cudaMallocHost(&host, 64 * sizeof(float)) == cudaSuccess);
  halve<<<1, 64>>>(device);
  cudaMemcpyAsync(host, device, 64 * sizeof(float), cudaMemcpyDeviceToHost);
  SECTION("waiting for the device") { cudaDeviceSynchronize(); }
  SECTION("waiting for less") {
    cudaEvent_t done;
    cudaEventCreate(&done);
    cudaEventRecord(done);
    SECTION("the stream") { cudaStreamSynchronize(0); }
    SECTION("an event") {
#ifdef FIXED
      cudaEventSynchronize(done);
#endif
    }
  }
  INFO("after " << 1 << " copy");
  CHECK(host[3] == 1.5f); // expect: missing-wait // says: the host reads 'host' while cudaMemcpyAsync may still be writing it
}
