// Every thread stages a part of the tile, and each warp loads all of it.
#include <mma.h>
using namespace nvcuda;

__global__ void square(const half *in, float *out) { // kernel: proved
  __shared__ half tile[16][16];
  for (int i = threadIdx.x; i < 256; i += 64) tile[i / 16][i % 16] = in[i]; // expect: read-write-race
#ifdef FIXED
  __syncthreads();
#endif
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  wmma::fill_fragment(sum, 0.0f);
  wmma::load_matrix_sync(left, &tile[0][0], 16);
  wmma::load_matrix_sync(right, &tile[0][0], 16);
  wmma::mma_sync(sum, left, right, sum);
  wmma::store_matrix_sync(out + threadIdx.x / 32 * 16, sum, 32, wmma::mem_row_major);
}

void run(const half *in, float *out) { square<<<1, 64>>>(in, out); }
