// The task stores through a pointer to main's variable.
#include <stdio.h>

int main(void) {
  int answers __attribute__((stream));
  int answer = 0;
  int *slot = &answer;
#pragma omp task output(answers)
  answers = 6 * 7;
#pragma omp task input(answers)
  *slot = answers;
#pragma omp taskwait
  printf("%d\n", answer);
}
