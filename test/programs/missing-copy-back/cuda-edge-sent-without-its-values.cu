// The ranks exchange the last row, and the buffer that is sent is never fetched.
#include <mpi.h>

#include <cstdio>
#include <vector>

__global__ void relax(float *field, const float *halo, float *sum) {
  field[threadIdx.x] += halo[threadIdx.x % 16];
  atomicAdd(sum, field[threadIdx.x]);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int rank, ranks;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  float *field, *halo, *sum, total;
  cudaMalloc(&field, 256 * sizeof(float));
  cudaMalloc(&halo, 16 * sizeof(float));
  cudaMalloc(&sum, sizeof(float));
  cudaMemset(field, 1, 256 * sizeof(float));
  cudaMemset(sum, 0, sizeof(float));
  std::vector<float> sent(16), received(16), token(32), reply(32);
  for (int step = 0; step < 3; ++step) {
#ifdef FIXED
    cudaMemcpy(sent.data(), field + 240, 16 * sizeof(float), cudaMemcpyDeviceToHost);
#endif
    MPI_Sendrecv(sent.data(), 16, MPI_FLOAT, (rank + 1) % ranks, 0, received.data(), 16, MPI_FLOAT, // expect: missing-copy-back // says: sends 'sent', which only ever holds zeros
                 MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    // Zeros are enough for a message that nobody reads.
    MPI_Sendrecv(token.data(), 32, MPI_FLOAT, (rank + 1) % ranks, 1, reply.data(), 32, MPI_FLOAT,
                 MPI_ANY_SOURCE, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    cudaMemcpy(halo, received.data(), 16 * sizeof(float), cudaMemcpyHostToDevice);
    relax<<<1, 256>>>(field, halo, sum);
  }
  cudaMemcpy(&total, sum, sizeof(float), cudaMemcpyDeviceToHost);
  std::printf("%f\n", total);
  MPI_Finalize();
}
