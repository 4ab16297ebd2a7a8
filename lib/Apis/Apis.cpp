#include "hetcheck/Apis/Apis.h"
#include "UnifiedRuntime/UnifiedRuntime.h"

#include "Celerity/Celerity.h"
#include "Cuda/Cuda.h"
#include "Cuda/Runtime.h"
#include "Kokkos/Kokkos.h"
#include "Mpi/Mpi.h"
#include "OpenAcc/OpenAcc.h"
#include "OpenCl/OpenCl.h"
#include "OpenClC/OpenClC.h"
#include "OpenCv/OpenCv.h"
#include "OpenMp/OpenMp.h"
#include "OpenStream/OpenStream.h"
#include "Rect/Rect.h"
#include "Standard/Standard.h"
#include "Tests/Tests.h"
#include "Thrust/Thrust.h"
#include "Torch/Torch.h"

namespace hetcheck {

// Of two models of one name the later is asked first, so the general ones come first.
void addApis(ApiContext &api) {
  addStandard(api);
  addCatch(api);
  addGoogleTest(api);
  addMpi(api);
  addOpenCv(api);
  addCudaHost(api);
  addCudaDevice(api);
  thrust::addThrust(api);
  // Joining a thread that was followed is no wait, so these come after the calls that may be one.
  addThreads(api);
  torch::addTorch(api);
  kokkos::addKokkos(api);
  addOpenClC(api);
  addOpenCl(api);
  addUnifiedRuntime(api);
  addOpenMp(api);
  addOpenAcc(api);
  addOpenStream(api);
  celerity::addCelerity(api, sycl::addSycl(api));
  rect::addRects(api);
}

} // namespace hetcheck
