// A flat loop smooths the rows together with their padding, which is harmless while the padding
// reaches no column that is stored.
constexpr int Rows = 48, Columns = 64, Pitch = Columns + 2;

__global__ void smooth(const float *in, float *out) {
  __shared__ float rows[Rows * Pitch], sums[Rows * Pitch];
  const int t = threadIdx.x;
  for (int row = 0; row < Rows; ++row) rows[row * Pitch + t] = in[row * Columns + t];
  __syncthreads();
  for (int i = t; i < Rows * Pitch - 1; i += Columns)
    sums[i] = rows[i] + rows[i + 1]; // expect: uninitialized-read
  __syncthreads();
#ifdef FIXED
  if (t == Columns - 1) return;
#endif
  for (int row = 0; row < Rows; ++row) out[row * Columns + t] = sums[row * Pitch + t];
}
void run(const float *in, float *out) { smooth<<<1, Columns>>>(in, out); }
