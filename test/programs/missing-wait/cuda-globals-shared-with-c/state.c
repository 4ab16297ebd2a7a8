#include "state.h"

float *samples;
int sampleCount = 512;
