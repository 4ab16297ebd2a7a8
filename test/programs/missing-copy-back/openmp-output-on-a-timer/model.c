#include "model.h"
#include "physics.h"

void start(double *height, int cells) {
#pragma omp target enter data map(to : height[ : cells])
}
void step(double *height, int cells) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < cells; ++i) height[i] = decay(height[i]);
}
void fetch(double *height, int cells) {
#pragma omp target update from(height[ : cells])
}
void stop(double *height, int cells) {
#pragma omp target exit data map(from : height[ : cells])
}
