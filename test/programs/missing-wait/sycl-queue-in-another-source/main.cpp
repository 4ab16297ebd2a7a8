#include "solver.hpp"

int main() {
  float *field = makeField(256);
  relax(field, 256);
#ifdef FIXED
  drain();
#endif
  return field[0] == 1; // expect: missing-wait
}
