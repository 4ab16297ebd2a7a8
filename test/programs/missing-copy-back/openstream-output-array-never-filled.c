// The ramps are computed and consumed, but the array that is printed stays empty.
#include <stdio.h>
#include <string.h>

enum { VOICES = 3, SAMPLES = 12 };
static float mix[VOICES][SAMPLES];

int main(void) {
  float voices[VOICES] __attribute__((stream));
  for (int voice = 0; voice < VOICES; voice++) {
    float ramp[SAMPLES];
#pragma omp task output(voices[voice] << ramp[SAMPLES])
    for (int i = 0; i < SAMPLES; i++) ramp[i] = 0.1f * i * voice;
#pragma omp task input(voices[voice] >> ramp[SAMPLES])
    {
#ifdef FIXED
      memcpy(mix[voice], ramp, sizeof ramp);
#endif
    }
  }
#pragma omp taskwait
  printf("%f\n", mix[1][2]); // expect: missing-copy-back
}
