// The length of a row is a precondition on `states`: only a larger one runs into the next row.
__global__ void forward(float *scores, int steps, int states) { // provedIf: states <= 48
  __shared__ float rows[2][48];
  const int state = threadIdx.x;
  rows[0][state] = scores[state];
  __syncthreads();
  for (int step = 0; step < steps; ++step) {
    float sum = 0;
    for (int from = 0; from < states; ++from) sum += rows[step % 2][from]; // expect: read-write-race // possible: out-of-bounds
#ifdef FIXED
    rows[(step + 1) % 2][state] = sum; // possible: read-write-race // says: unless states <= 48
#else
    rows[step % 2][state] = sum;
#endif
    __syncthreads();
  }
  scores[state] = rows[steps % 2][state];
}

void run(float *scores, int steps, int states) { forward<<<1, 48>>>(scores, steps, states); }
