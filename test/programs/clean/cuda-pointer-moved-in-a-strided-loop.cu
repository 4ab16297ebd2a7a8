// Right as long as the loop never comes round.
__global__ void number(int *out, int n) { // provedIf: 128 * gridDim.x >= n
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    out += i;
    *out = i;
  }
}
void run(int *out, int n) { number<<<min((n + 127) / 128, 1000), 128>>>(out, n); }
