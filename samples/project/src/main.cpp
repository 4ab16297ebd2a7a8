// The read, the copy and the kernel are in three sources, and this one names no CUDA.
//   hetcheck samples/project                  finds the missing wait
//   hetcheck samples/project -- -DREPAIRED    is quiet
#include "histogram.h"

#include <cstdio>

int main() {
  const unsigned char text[] = "abracadabra";
  Histogram histogram;
  histogram.add(text, sizeof text);
  histogram.fetch();
#ifdef REPAIRED
  histogram.wait();
#endif
  std::printf("%u\n", histogram['a']);
}
