#pragma omp declare target
double decay(double value);
#pragma omp end declare target
