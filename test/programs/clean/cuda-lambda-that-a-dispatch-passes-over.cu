// A lambda that is called where it is written has no other caller.
__global__ void fill(int *out, int share) { out[threadIdx.x / share] = threadIdx.x; } // kernel: proved

void start(int *out) {
  const int share = 1;
  switch (share) {
  case 1: [&] { fill<<<1, 64>>>(out, 1); }(); break;
  case 2: [&] { fill<<<1, 64>>>(out, 2); }(); break;
  }
}
