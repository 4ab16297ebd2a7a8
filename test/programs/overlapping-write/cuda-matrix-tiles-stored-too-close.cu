// A tile of 8 x 32 that is stored by columns takes 8 elements of each of 32 lines.
#include <mma.h>
using namespace nvcuda;

#ifdef FIXED
constexpr int Step = 8;
#else
constexpr int Step = 4;
#endif

__global__ void clear(float *out, float value) { // kernel: proved
  wmma::fragment<wmma::accumulator, 8, 32, 16, float> tile;
  wmma::fill_fragment(tile, value + threadIdx.y);
  wmma::store_matrix_sync(out + threadIdx.y * Step, tile, 16, wmma::mem_col_major); // expect: overlapping-write
}

void run(float *out) { clear<<<1, dim3(32, 2)>>>(out, 1); }
