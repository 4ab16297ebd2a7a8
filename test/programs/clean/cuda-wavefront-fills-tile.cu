// Each anti-diagonal reads what the one before stored, and late threads skip many rounds first.
__global__ void wavefront(int *out) { // kernel: proved
  __shared__ int cells[17][17];
  const int me = threadIdx.x;
  cells[0][me + 1] = cells[me + 1][0] = 1;
  __syncthreads();
  for (int round = 0; round < 16; ++round) {
    const int y = round - me + 1;
    if (me <= round) cells[y][me + 1] = cells[y - 1][me + 1] + cells[y][me];
    __syncthreads();
  }
  out[me] = cells[16 - me][me + 1];
}
void run(int *out) { wavefront<<<1, 16>>>(out); }
