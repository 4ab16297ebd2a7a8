#include "hetcheck/Apis/Apis.h"

#include "Celerity/Celerity.h"
#include "Cuda/Cuda.h"
#include "Cuda/Runtime.h"
#include "Mpi/Mpi.h"
#include "OpenCl/OpenCl.h"
#include "OpenClC/OpenClC.h"
#include "OpenMp/OpenMp.h"
#include "OpenStream/OpenStream.h"
#include "Rect/Rect.h"
#include "Standard/Standard.h"
#include "Tests/Tests.h"
#include "Torch/Torch.h"

namespace hetcheck {

// Of two models of one name the later is asked first, so the general ones come first.
void addApis(Evaluator &evaluator) {
  addStandard(evaluator);
  addCatch(evaluator);
  addGoogleTest(evaluator);
  addMpi(evaluator);
  addCudaHost(evaluator);
  addCudaDevice(evaluator);
  torch::addTorch(evaluator);
  addOpenClC(evaluator);
  addOpenCl(evaluator);
  addOpenMp(evaluator);
  addOpenStream(evaluator);
  celerity::addCelerity(evaluator, sycl::addSycl(evaluator));
  rect::addRects(evaluator);
}

} // namespace hetcheck
