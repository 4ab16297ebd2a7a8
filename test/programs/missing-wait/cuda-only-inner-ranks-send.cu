// Only a rank with a neighbour on its left, in a square of ranks, has an edge to send.
#include <mpi.h>

#include <cmath>

__global__ void pack(float *edge) { edge[threadIdx.x] = threadIdx.x; }

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int rank, ranks;
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const int side = std::sqrt(double(ranks));
  float *edge;
  cudaMallocHost(&edge, 64 * sizeof(float));
  if (rank % side != 0) {
    pack<<<1, 64>>>(edge);
#ifdef FIXED
    cudaDeviceSynchronize();
#endif
    MPI_Send(edge, 64, MPI_FLOAT, rank - 1, 0, MPI_COMM_WORLD); // expect: missing-wait
  }
  MPI_Finalize();
}
