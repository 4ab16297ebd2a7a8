// Visual Studio's formatter puts spaces into the chevrons, and nvcc takes sizes in braces.
#include <iostream>
#include <vector>

template <class T> struct Box;
template <class T> std::ostream &operator<<(std::ostream &, const Box<T> &);
// clang-format off
template <class T> struct Box {
  friend std::ostream &operator<< <T>(std::ostream &, const Box &);
  std::vector<std::vector<std::vector<T> > > cells;
};

extern "C"__global__ void fill(int *out) { // kernel: proved
  out[threadIdx.y * 8 + threadIdx.x] = 1; // expect: out-of-bounds // says: thread (0, 1) writes values[8], but values has 8 elements (32 bytes)
}

__global__ void store(unsigned *out) { // kernel: proved
  asm volatile("st.global.u32 [%1], %0;" :: "r"(threadIdx.x) "l"(out + threadIdx.x) : "memory");
}

int main() {
  int *values;
  unsigned *words;
#ifdef FIXED
  cudaMalloc(&values, 32 * sizeof(int));
#else
  cudaMalloc(&values, 8 * sizeof(int));
#endif
  cudaMalloc(&words, 32 * sizeof(unsigned));
  fill << <1, {8, 4, 1} >> > (values);
  store < < < {1}, 64 >> 1 > > > (words);
}
// clang-format on
