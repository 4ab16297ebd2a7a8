#include <nccl.h>

#if defined(WITH_SDK) == defined(__GPU_CALL)
#error the wrong declarations are in use
#endif

ncclResult_t exchange(ncclUniqueId id, int rank, float *data, cudaStream_t stream) {
  ncclComm_t ranks;
  ncclConfig_t config = NCCL_CONFIG_INITIALIZER;
  config.blocking = 1;
  ncclCommInitRankConfig(&ranks, 2, id, rank, &config);
  ncclGroupStart();
  ncclSend(data, 8, ncclFloat, 1 - rank, ranks, stream);
  ncclRecv(data + 8, 8, ncclFloat, 1 - rank, ranks, stream);
  ncclGroupEnd();
  return ncclAllReduce(data, data, 16, ncclFloat, ncclSum, ranks, stream);
}
