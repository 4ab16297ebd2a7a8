#include "physics.h"

#pragma omp declare target
double decay(double value) { return 0.9 * value; }
#pragma omp end declare target
