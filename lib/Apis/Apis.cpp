#include "hetcheck/Apis/Apis.h"

#include "Cuda/Runtime.h"
#include "Mpi/Mpi.h"
#include "OpenStream/OpenStream.h"

namespace hetcheck {

// Of two models of one name the later is asked first, so the general ones come first.
void addApis(Evaluator &evaluator) {
  addMpi(evaluator);
  addCudaHost(evaluator);
  addOpenStream(evaluator);
}

} // namespace hetcheck
