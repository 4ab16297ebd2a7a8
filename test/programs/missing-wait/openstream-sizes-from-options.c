// The default sizes are too large to run. Only the last tile signals, and a library does the work.
#include <getopt.h>
#include <stdlib.h>

void dscal_(int *count, double *factor, double *values, int *stride);
int pin_memory(const void *address, size_t size);

int length = 1 << 26, tile = 1 << 9;
double *values;

static void spawn(int first, int scaled __attribute__((stream))) {
  double factor = 3;
  int stride = 1;
#ifndef FIXED
  if (first + tile < length) {
#pragma omp task
    dscal_(&tile, &factor, values + first, &stride);
    return;
  }
#endif
#pragma omp task output(scaled)
  dscal_(&tile, &factor, values + first, &stride);
}

int main(int argc, char **argv) {
  for (int option; (option = getopt(argc, argv, "l:t:")) != -1;) {
    switch (option) {
    case 'l': length = atoi(optarg); break;
    case 't': tile = 1 << atoi(optarg); break;
    default: return 2;
    }
  }
  if (optind != argc || length % tile != 0) return 2;
  values = calloc(length, sizeof(double));
  if (pin_memory(values, length * sizeof(double))) return 1;

  int scaled __attribute__((stream));
  for (int first = 0; first < length; first += tile) {
#pragma omp task
    spawn(first, scaled);
  }
#ifdef FIXED
  int count = length / tile;
#else
  int count = 1;
#endif
  int tokens[count];
#pragma omp task input(scaled >> tokens[count])
  {
  }
#pragma omp taskwait
  free(values); // expect: missing-wait
  return 0;
}
