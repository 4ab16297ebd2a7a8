// Two slots of a table get buffers of different sizes. Nothing in sight says that the slots differ.
int slotOf(const char *name);

void infer(const float *pixels, float *scores) {
  void *buffers[2];
  const int input = slotOf("pixels"), output = slotOf("scores");
  cudaMalloc(&buffers[input], 4096);
  cudaMalloc(&buffers[output], 40);
  cudaMemcpy(buffers[input], pixels, 4096, cudaMemcpyHostToDevice); // possible: out-of-bounds
  cudaMemcpy(scores, buffers[output], 40, cudaMemcpyDeviceToHost);
}
