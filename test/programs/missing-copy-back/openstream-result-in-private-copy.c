// Locals are firstprivate, so the task fills its own copy of the array.
#include <stdio.h>

int main(void) {
#ifdef FIXED
  static
#endif
      int cubes[4] = {0};
  int cube __attribute__((stream));
  for (int i = 0; i < 4; i++) {
#pragma omp task output(cube)
    cube = i * i * i;
#pragma omp task input(cube)
    cubes[i] = cube;
  }
#pragma omp taskwait
  for (int i = 0; i < 4; i++) printf("%d\n", cubes[i]); // expect: missing-copy-back
}
