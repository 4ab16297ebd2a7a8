// Tasks that name one item as `inoutset` may run together; with `mutexinoutset` they take turns.
#ifdef FIXED
#define ORDER mutexinoutset
#else
#define ORDER inoutset
#endif

int main(void) {
  static float level[256];
#pragma omp target enter data map(to : level)
  for (int pass = 0; pass < 2; ++pass) {
#pragma omp target teams distribute parallel for nowait depend(ORDER : level) // expect: stream-race
    for (int i = 0; i < 256; ++i) level[i] += 0.5f;
  }
#pragma omp taskwait
#pragma omp target exit data map(from : level)
  return level[0] != 1;
}
