// The commonly used part of NCCL, whose names RCCL keeps.
#pragma once
#define NCCL_H_
#define NCCL_MAJOR 2
#define NCCL_MINOR 28
#define NCCL_PATCH 9
#define NCCL_VERSION(major, minor, patch) \
  ((major) * ((major) > 2 || (minor) > 8 ? 10000 : 1000) + (minor) * 100 + (patch))
#define NCCL_VERSION_CODE NCCL_VERSION(NCCL_MAJOR, NCCL_MINOR, NCCL_PATCH)
#define NCCL_UNIQUE_ID_BYTES 128
#define NCCL_SPLIT_NOCOLOR -1
#define NCCL_COMM_NULL NULL
#define NCCL_CONFIG_INITIALIZER {sizeof(ncclConfig_t)}

typedef struct ncclComm *ncclComm_t;
typedef struct {
  char internal[NCCL_UNIQUE_ID_BYTES];
} ncclUniqueId;
typedef struct {
  size_t size;
  unsigned magic, version;
  int blocking, cgaClusterSize, minCTAs, maxCTAs;
  const char *netName;
  int splitShare;
} ncclConfig_t;
typedef enum {
  ncclSuccess,
  ncclUnhandledCudaError,
  ncclSystemError,
  ncclInternalError,
  ncclInvalidArgument,
  ncclInvalidUsage,
  ncclRemoteError,
  ncclInProgress
} ncclResult_t;
typedef enum { ncclSum, ncclProd, ncclMax, ncclMin, ncclAvg, ncclNumOps } ncclRedOp_t;
typedef enum {
  ncclInt8,
  ncclChar = 0,
  ncclUint8,
  ncclInt32,
  ncclInt = 2,
  ncclUint32,
  ncclInt64,
  ncclUint64,
  ncclFloat16,
  ncclHalf = 6,
  ncclFloat32,
  ncclFloat = 7,
  ncclFloat64,
  ncclDouble = 8,
  ncclBfloat16,
  ncclFloat8e4m3,
  ncclFloat8e5m2,
  ncclNumTypes
} ncclDataType_t;

#define __NCCL(name, ...) ncclResult_t nccl##name(__VA_ARGS__)
#define __NCCL_COMMAND(name, ...) __NCCL(name, __VA_ARGS__, ncclComm_t comm, __GPU(Stream_t) stream)
#define __NCCL_COLLECTIVE(name, count, ...) \
  __NCCL_COMMAND(name, const void *sendbuff, void *recvbuff, size_t count, \
                 ncclDataType_t datatype, ##__VA_ARGS__)
__GPU_BEGIN_C
const char *ncclGetErrorString(ncclResult_t), *ncclGetLastError(ncclComm_t comm);
__NCCL(GetVersion, int *version);
__NCCL(GetUniqueId, ncclUniqueId *uniqueId);
__NCCL(MemAlloc, void **ptr, size_t size);
__NCCL(MemFree, void *ptr);
__NCCL(CommInitRank, ncclComm_t *comm, int nranks, ncclUniqueId commId, int rank);
__NCCL(CommInitRankConfig, ncclComm_t *comm, int nranks, ncclUniqueId commId, int rank,
       ncclConfig_t *config);
__NCCL(CommInitAll, ncclComm_t *comm, int ndev, const int *devlist);
__NCCL(CommSplit, ncclComm_t comm, int color, int key, ncclComm_t *newcomm, ncclConfig_t *config);
__NCCL(CommFinalize, ncclComm_t comm);
__NCCL(CommDestroy, ncclComm_t comm);
__NCCL(CommAbort, ncclComm_t comm);
__NCCL(CommGetAsyncError, ncclComm_t comm, ncclResult_t *asyncError);
__NCCL(CommCount, ncclComm_t comm, int *count);
__NCCL(CommCuDevice, ncclComm_t comm, int *device);
__NCCL(CommUserRank, ncclComm_t comm, int *rank);
__NCCL(CommRegister, ncclComm_t comm, void *buff, size_t size, void **handle);
__NCCL(CommDeregister, ncclComm_t comm, void *handle);
__NCCL(GroupStart, void);
__NCCL(GroupEnd, void);
__NCCL_COLLECTIVE(Reduce, count, ncclRedOp_t op, int root);
__NCCL_COLLECTIVE(AllReduce, count, ncclRedOp_t op);
__NCCL_COLLECTIVE(ReduceScatter, recvcount, ncclRedOp_t op);
__NCCL_COLLECTIVE(AllGather, sendcount);
__NCCL_COLLECTIVE(AlltoAll, count);
__NCCL_COLLECTIVE(Broadcast, count, int root);
__NCCL_COMMAND(Bcast, void *buff, size_t count, ncclDataType_t datatype, int root);
__NCCL_COMMAND(Send, const void *sendbuff, size_t count, ncclDataType_t datatype, int peer);
__NCCL_COMMAND(Recv, void *recvbuff, size_t count, ncclDataType_t datatype, int peer);
__GPU_END_C
