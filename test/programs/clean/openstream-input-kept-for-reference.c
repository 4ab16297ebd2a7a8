// The input goes through streams into another array, and is read again to check the result.
#include <string.h>

enum { LEN = 8 };
static int source[LEN], target[LEN];
int stage[2] __attribute__((stream));

int main(void) {
  for (int i = 0; i < LEN; i++) source[i] = i + 1;
  int block[LEN];
#pragma omp task output(stage[0] << block[LEN])
  memcpy(block, source, sizeof source);
#pragma omp task inout_reuse(stage[0] >> block[LEN] >> stage[1])
  for (int i = 0; i < LEN; i++) block[i] *= 2;
#pragma omp task input(stage[1] >> block[LEN])
  memcpy(target, block, sizeof target);
#pragma omp taskwait
  for (int i = 0; i < LEN; i++)
    if (target[i] != 2 * source[i]) return 1;
  return 0;
}
