// CUB's primitives, in the namespace that __GPU_CUB names.
#pragma once
#include "qualifiers.h"
#ifdef __GPU_LANGUAGE
#pragma clang force_cuda_host_device begin
namespace __GPU_CUB {

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_STRIPED,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED
};
enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_STRIPED,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED
};
enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

struct NullType {};
template <class _Key, class _Value> struct KeyValuePair {
  _Key key;
  _Value value;
  KeyValuePair() = default;
  constexpr KeyValuePair(const _Key &__k, const _Value &__v) : key(__k), value(__v) {}
};
template <class _Tp> struct DoubleBuffer {
  _Tp *d_buffers[2];
  int selector;
  DoubleBuffer();
  DoubleBuffer(_Tp *, _Tp *);
  _Tp *Current(), *Alternate();
};
#define __CUB_OPERATION(name) \
  struct name { \
    template <class _Tp> _Tp operator()(const _Tp &, const _Tp &) const; \
  }
__CUB_OPERATION(Sum);
__CUB_OPERATION(Min);
__CUB_OPERATION(Max);
__CUB_OPERATION(ArgMin);
__CUB_OPERATION(ArgMax);
unsigned LaneId(), WarpId();

#define __CUB_COLLECTIVE(name) \
  __GPU_STATE; \
\
public: \
  struct TempStorage { \
    __GPU_STATE; \
  }; \
  name(); \
  name(TempStorage &)
// A call with many overloads, which differ in the values that they take and fill in.
#define __CUB_CALL(name) template <class... _Args> void name(_Args &&...)
#define __CUB_REDUCTIONS \
  _Tp Sum(_Tp), Sum(_Tp, int); \
  template <int _Items> _Tp Sum(_Tp(&)[_Items]); \
  template <class _Op> _Tp Reduce(_Tp __value, _Op __op) { return __op(__value, __value); } \
  template <class _Op> _Tp Reduce(_Tp __value, _Op __op, int) { return __op(__value, __value); } \
  template <int _Items, class _Op> _Tp Reduce(_Tp(&__values)[_Items], _Op __op) { \
    return __op(*__values, *__values); \
  }
#define __CUB_SCAN(name) \
  template <class... _Args> void name(_Tp, _Tp &, _Args &&...); \
  template <int _Items, class... _Args> void name(_Tp(&)[_Items], _Tp(&)[_Items], _Args &&...)
#define __CUB_SCANS \
  __CUB_SCAN(InclusiveSum); \
  __CUB_SCAN(ExclusiveSum); \
  __CUB_SCAN(InclusiveScan); \
  __CUB_SCAN(ExclusiveScan)

template <class _Tp, int _DimX, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int _DimY = 1,
          int _DimZ = 1>
class BlockReduce {
  __CUB_COLLECTIVE(BlockReduce);
  __CUB_REDUCTIONS
};
template <class _Tp, int _Lanes = warpSize> class WarpReduce {
  __CUB_COLLECTIVE(WarpReduce);
  __CUB_REDUCTIONS
  template <class _Flag> _Tp HeadSegmentedSum(_Tp, _Flag);
  template <class _Flag> _Tp TailSegmentedSum(_Tp, _Flag);
};
template <class _Tp, int _DimX, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int _DimY = 1,
          int _DimZ = 1>
class BlockScan {
  __CUB_COLLECTIVE(BlockScan);
  __CUB_SCANS;
};
template <class _Tp, int _Lanes = warpSize> class WarpScan {
  __CUB_COLLECTIVE(WarpScan);
  __CUB_SCANS;
  _Tp Broadcast(_Tp, unsigned);
};
template <class _Tp, int _DimX, int _Items, BlockLoadAlgorithm = BLOCK_LOAD_DIRECT, int _DimY = 1,
          int _DimZ = 1>
class BlockLoad {
  __CUB_COLLECTIVE(BlockLoad);
  template <class _It> void Load(_It, _Tp (&)[_Items]);
  template <class _It> void Load(_It, _Tp (&)[_Items], int);
  template <class _It, class _Default> void Load(_It, _Tp (&)[_Items], int, _Default);
};
template <class _Tp, int _DimX, int _Items, BlockStoreAlgorithm = BLOCK_STORE_DIRECT, int _DimY = 1,
          int _DimZ = 1>
class BlockStore {
  __CUB_COLLECTIVE(BlockStore);
  template <class _It> void Store(_It, _Tp (&)[_Items]);
  template <class _It> void Store(_It, _Tp (&)[_Items], int);
};
template <class _Key, int _DimX, int _Items, class _Value = NullType, int _Bits = 4,
          bool _Memoize = true, BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS>
class BlockRadixSort {
  __CUB_COLLECTIVE(BlockRadixSort);
  __CUB_CALL(Sort);
  __CUB_CALL(SortDescending);
  __CUB_CALL(SortBlockedToStriped);
  __CUB_CALL(SortDescendingBlockedToStriped);
};
template <class _Key, int _DimX, int _Items, class _Value = NullType, int _DimY = 1, int _DimZ = 1>
class BlockMergeSort {
  __CUB_COLLECTIVE(BlockMergeSort);
  __CUB_CALL(Sort);
  __CUB_CALL(StableSort);
};
template <class _Tp, int _DimX, int _Items, bool _TimeSlicing = false, int _DimY = 1, int _DimZ = 1>
class BlockExchange {
  __CUB_COLLECTIVE(BlockExchange);
  __CUB_CALL(StripedToBlocked);
  __CUB_CALL(BlockedToStriped);
  __CUB_CALL(ScatterToBlocked);
  __CUB_CALL(ScatterToStriped);
};
template <class _Tp, int _DimX, int _DimY = 1, int _DimZ = 1> class BlockDiscontinuity {
  __CUB_COLLECTIVE(BlockDiscontinuity);
  __CUB_CALL(FlagHeads);
  __CUB_CALL(FlagTails);
};
template <class _Tp, int _DimX, int _Items, int _Bins, BlockHistogramAlgorithm = BLOCK_HISTO_SORT,
          int _DimY = 1, int _DimZ = 1>
class BlockHistogram {
  __CUB_COLLECTIVE(BlockHistogram);
  __CUB_CALL(InitHistogram);
  __CUB_CALL(Histogram);
  __CUB_CALL(Composite);
};

// The arguments are a thread's rank, memory, its items, and how many of the block's are valid.
#define __CUB_DIRECT(layout, ...) \
  template <__VA_ARGS__, int _Items, class _It> void LoadDirect##layout(int, _It, _Tp(&)[_Items]); \
  template <__VA_ARGS__, int _Items, class _It> \
  void LoadDirect##layout(int, _It, _Tp(&)[_Items], int); \
  template <__VA_ARGS__, class _Default, int _Items, class _It> \
  void LoadDirect##layout(int, _It, _Tp(&)[_Items], int, _Default); \
  template <__VA_ARGS__, int _Items, class _It> \
  void StoreDirect##layout(int, _It, _Tp(&)[_Items]); \
  template <__VA_ARGS__, int _Items, class _It> \
  void StoreDirect##layout(int, _It, _Tp(&)[_Items], int)
__CUB_DIRECT(Blocked, class _Tp);
__CUB_DIRECT(Striped, int _Threads, class _Tp);
__CUB_DIRECT(WarpStriped, class _Tp);

#define __CUB_DEVICE(name) \
  template <class... _Args> static __GPU(Error_t) name(void *, size_t &, _Args &&...);
#define __CUB_DEVICE_REDUCTIONS \
  __CUB_DEVICE(Reduce) \
  __CUB_DEVICE(Sum) __CUB_DEVICE(Min) __CUB_DEVICE(Max) __CUB_DEVICE(ArgMin) __CUB_DEVICE(ArgMax)
#define __CUB_DEVICE_SORTS \
  __CUB_DEVICE(SortKeys) \
  __CUB_DEVICE(SortPairs) __CUB_DEVICE(SortKeysDescending) __CUB_DEVICE(SortPairsDescending)
struct DeviceReduce {
  __CUB_DEVICE_REDUCTIONS __CUB_DEVICE(ReduceByKey)
};
struct DeviceSegmentedReduce {
  __CUB_DEVICE_REDUCTIONS
};
struct DeviceRadixSort {
  __CUB_DEVICE_SORTS
};
struct DeviceSegmentedRadixSort {
  __CUB_DEVICE_SORTS
};
struct DeviceScan {
  __CUB_DEVICE(InclusiveSum)
  __CUB_DEVICE(ExclusiveSum) __CUB_DEVICE(InclusiveScan) __CUB_DEVICE(ExclusiveScan)
};
struct DeviceSelect {
  __CUB_DEVICE(Flagged) __CUB_DEVICE(If) __CUB_DEVICE(Unique)
};
struct DeviceHistogram {
  __CUB_DEVICE(HistogramEven) __CUB_DEVICE(HistogramRange)
};

} // namespace __GPU_CUB
#pragma clang force_cuda_host_device end
#endif
