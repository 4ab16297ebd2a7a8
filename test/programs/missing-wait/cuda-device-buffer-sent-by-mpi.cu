// MPI reads device memory without waiting for the kernel that fills it.
#include <stdio.h>
#include <mpi.h>

__global__ void fill(float *out, int n, float value) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = value + i;
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  float *halo;
  cudaMalloc(&halo, 256 * sizeof(float));
  if (rank == 1) {
    fill<<<1, 256>>>(halo, 256, 0);
#ifdef FIXED
    cudaDeviceSynchronize();
#endif
    MPI_Send(halo, 256, MPI_FLOAT, 0, 0, MPI_COMM_WORLD); // expect: missing-wait
  } else {
    MPI_Recv(halo, 256, MPI_FLOAT, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  MPI_Finalize();
}
