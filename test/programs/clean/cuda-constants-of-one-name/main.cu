void blurRow(float *out);
void sharpenRow(float *out);

int main() {
  float *row;
  cudaMalloc(&row, 64 * sizeof(float));
  blurRow(row);
  sharpenRow(row);
  cudaDeviceSynchronize();
}
