// The loop's test is a residual, which is all that is compared, so the host keeps its own start.
#include <cstdio>
#include <cuda_runtime.h>

constexpr int Cells = 64;

__global__ void damp(float *field, float *residual) {
  field[threadIdx.x] /= 2;
  atomicAdd(residual, field[threadIdx.x]);
}

int main() {
  float field[Cells], residual, *dField, *dResidual;
  for (int cell = 0; cell < Cells; ++cell) field[cell] = cell;
  cudaMalloc(&dField, sizeof field);
  cudaMalloc(&dResidual, sizeof residual);
  cudaMemcpy(dField, field, sizeof field, cudaMemcpyHostToDevice);
  do {
    cudaMemset(dResidual, 0, sizeof residual);
    damp<<<1, Cells>>>(dField, dResidual);
    cudaMemcpy(&residual, dResidual, sizeof residual, cudaMemcpyDeviceToHost);
  } while (residual > 1);
  float start = 0;
  for (int cell = 0; cell < Cells; ++cell) start += field[cell];
  printf("%f\n", residual / start);
}
