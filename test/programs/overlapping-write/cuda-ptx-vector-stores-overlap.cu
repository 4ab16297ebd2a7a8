// Each store takes two words.
#ifdef FIXED
constexpr int Words = 2;
#else
constexpr int Words = 1;
#endif

__global__ void pairs(const unsigned *in, unsigned *out) { // kernel: proved
  unsigned value;
  asm("ld.global.nc.u32 %0, [%1+4];" : "=r"(value) : "l"(in + threadIdx.x));
  asm("st.global.v2.u32 [%0], {%1, %1};" ::"l"(out + Words * threadIdx.x), "r"(value)); // expect: overlapping-write
}

void run(const unsigned *in, unsigned *out) { pairs<<<1, 32>>>(in, out); }
