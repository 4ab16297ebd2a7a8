// However often it is asked for, a rank is one number, and below the count of ranks.
#include <mpi.h>

#include <cstdio>

__global__ void fill(float *values) { values[threadIdx.x] = 1; }

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int rank, again, ranks;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  float *values;
  cudaMallocHost(&values, 64 * sizeof(float));
  fill<<<1, 64>>>(values);
  if (rank < ranks && rank != 0) cudaDeviceSynchronize();
  MPI_Comm_rank(MPI_COMM_WORLD, &again);
  if (again != 0) std::printf("%f\n", values[0]);
  cudaDeviceSynchronize();
  MPI_Finalize();
}
