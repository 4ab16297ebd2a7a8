// A task learns its stream from another stream, and waits for the task that it creates.
#include <stdio.h>

static int results[3];

int main(void) {
  int values[3] __attribute__((stream));
  void *handles __attribute__((stream));
  for (int i = 0; i < 3; i++) {
    void *handle;
#pragma omp task input(handles >> handle)
    {
      int value;
#pragma omp task input(handle >> value)
      results[i] = value;
#pragma omp taskwait
    }
  }
  for (int i = 0; i < 3; i++) {
    int value;
#pragma omp task output(handles)
    handles = values[2 - i];
#pragma omp task output(value >> values[i])
    value = i;
  }
#pragma omp taskwait
  printf("%d %d %d\n", results[0], results[1], results[2]);
}
