// Another place of AMD's profiler ranges and marks.
#include "../roctx.h"
