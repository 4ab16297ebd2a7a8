// Orderings besides tokens and taskwait.
#include <pthread.h>
#include <stdio.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int scale, locked, atomic, critical, deep;

int main(void) {
  int scaled __attribute__((stream));
  int last = 0;
  // A producer does not start before its consumer exists.
#pragma omp task output(scaled)
  scaled = scale;
  scale = 4;
#pragma omp task input(scaled) lastprivate(last)
  last = scaled;
  printf("%d\n", last);

  for (int i = 0; i < 2; i++) {
#pragma omp task
    {
      pthread_mutex_lock(&lock);
      locked++;
      pthread_mutex_unlock(&lock);
      __sync_fetch_and_add(&atomic, 1);
#pragma omp critical
      critical++;
    }
  }
#pragma omp taskgroup
  {
#pragma omp task
    {
#pragma omp task
      deep = 1;
    }
  }
  printf("%d\n", deep);
}
