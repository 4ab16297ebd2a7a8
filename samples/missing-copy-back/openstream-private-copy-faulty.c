// A task gets its own copy of a local variable, so main prints 0.
#include <stdio.h>

int main(void) {
  int answers __attribute__((stream));
  int answer = 0;
#pragma omp task output(answers)
  answers = 6 * 7;
#pragma omp task input(answers)
  answer = answers;
#pragma omp taskwait
  printf("%d\n", answer);
}
