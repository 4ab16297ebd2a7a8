#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#if defined(WITH_SDK) == defined(__GPU_CALL)
#error the wrong declarations are in use
#endif

namespace cg = cooperative_groups;
static_assert(sizeof(float4) == 16 && alignof(float4) == 16 && sizeof(int3) == 12);
static_assert(sizeof(__half2) == 4 && sizeof(dim3) == 12);

__constant__ float weights[4];

template <class T> __global__ void total(const T *in, T *out, int n) {
  const cg::thread_block block = cg::this_thread_block();
  const auto tile = cg::tiled_partition<32>(block);
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  T sum = i < n ? __ldg(in + i) * sqrtf(weights[i % 4]) : 0;
  sum += __shfl_xor_sync(0xffffffff, sum, 1);
  sum = cg::reduce(tile, max(sum, T(0)), cg::plus<T>());
  block.sync();
  if (tile.thread_rank() == 0) atomicAdd(out, sum);
}

__global__ void sample(cudaTextureObject_t image, __half *out) {
  out[threadIdx.x] = __float2half(tex2D<float>(image, threadIdx.x, 0));
}

void run(const float *host, int rows, int columns) {
  float *in, *out;
  size_t pitch;
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMallocPitch(&in, &pitch, columns * sizeof(float), rows);
  cudaMallocManaged(&out, sizeof(float));
  cudaMemcpyToSymbol(weights, host, sizeof weights);
  cudaMemcpy2DAsync(in, pitch, host, columns * sizeof(float), columns * sizeof(float), rows,
                    cudaMemcpyHostToDevice, stream);
  total<<<(columns + 63) / 64, dim3(64), 0, stream>>>(in, out, columns);
  cuStreamSynchronize(stream);
}

void record(cudaStream_t stream, cudaGraph_t graph, cudaGraphExec_t runnable, float *host) {
  cudaGraphNode_t node;
  cudaGraphAddMemcpyNodeToSymbol(&node, graph, nullptr, 0, weights, host, 16, 0, cudaMemcpyDefault);
  cudaGraphExecMemcpyNodeSetParamsFromSymbol(runnable, node, host, weights, 16, 0,
                                             cudaMemcpyDefault);
  cudaStreamBeginCaptureToGraph(stream, graph, &node, nullptr, 1, cudaStreamCaptureModeGlobal);
  cudaStreamCaptureStatus status;
  const cudaGraphNode_t *last;
  size_t count;
  cudaStreamGetCaptureInfo(stream, &status);
#if !defined(WITH_SDK) || CUDART_VERSION >= 13000
  const cudaGraphEdgeData *edges;
  cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph, &last, &edges, &count);
  cudaStreamUpdateCaptureDependencies(stream, &node, nullptr, 1, cudaStreamSetCaptureDependencies);
#endif
#if !defined(WITH_SDK) || CUDART_VERSION < 13000
  cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph, &last, &count);
  cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph, nullptr, nullptr);
  cudaStreamUpdateCaptureDependencies(stream, &node, 1, cudaStreamSetCaptureDependencies);
#endif
  int grid, block;
  cudaOccupancyMaxPotentialBlockSizeVariableSMem(&grid, &block, sample,
                                                 [](int n) { return 4 * n; });
  const cudaLaunchConfig_t config{dim3(grid), dim3(block), 0, stream};
  cudaLaunchKernelEx(&config, total<float>, host, host, 4);
}
