#include "engine.h"

int main() {
  const std::unique_ptr<Engine> engine = makeEngine();
  engine->start();
#ifdef FIXED
  engine->finish();
#endif
  return engine->result(); // expect: missing-wait
}
