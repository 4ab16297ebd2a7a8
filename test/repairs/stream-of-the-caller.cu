__global__ void fill(float *out) { out[threadIdx.x] = 1; }
void forward(float *first, float *second, cudaStream_t stream) {
  cudaMemset(first, 0, 256); //-
  cudaMemsetAsync(first, 0, 256, stream); //+
  fill << <1, 64 >> >(first); //-
  fill<<<1, 64, 0, 0>>>(second); //-
  fill << <1, 64, 0, stream >> >(first); //+
  fill<<<1, 64, 0, stream>>>(second); //+
}
