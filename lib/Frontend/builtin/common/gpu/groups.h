// Cooperative groups, with their reductions, scans and copies.
#pragma once
#include "qualifiers.h"
#ifdef __GPU_LANGUAGE
#pragma clang force_cuda_host_device begin
namespace cooperative_groups {

class thread_group {
  __GPU_STATE;

public:
  void sync() const;
  unsigned long long size() const, num_threads() const, thread_rank() const;
  bool is_valid() const;
};

class thread_block : public thread_group {
public:
  static void sync();
  static unsigned size(), num_threads(), thread_rank();
  static dim3 group_index(), thread_index(), group_dim(), dim_threads();
  struct arrival_token {};
  arrival_token barrier_arrive() const;
  void barrier_wait(arrival_token &&) const;
};

class grid_group : public thread_group {
public:
  void sync() const;
  static unsigned long long size(), num_threads(), thread_rank(), num_blocks(), block_rank();
  static dim3 group_dim(), dim_blocks(), dim_threads(), block_index(), thread_index();
};

class cluster_group : public thread_group {
public:
  static void sync();
  static unsigned size(), num_threads(), thread_rank(), num_blocks(), block_rank();
  static dim3 dim_blocks(), dim_threads(), block_index(), thread_index();
  template <class _Tp> static _Tp *map_shared_rank(_Tp *, int);
  struct arrival_token {};
  static arrival_token barrier_arrive();
  static void barrier_wait(), barrier_wait(arrival_token &&);
};

#define __GPU_LANE_GROUP \
  void sync() const; \
  unsigned thread_rank() const, meta_group_rank() const, meta_group_size() const; \
  template <class _Tp> _Tp shfl(_Tp, int) const; \
  template <class _Tp> _Tp shfl_up(_Tp, unsigned) const; \
  template <class _Tp> _Tp shfl_down(_Tp, unsigned) const; \
  template <class _Tp> _Tp shfl_xor(_Tp, unsigned) const; \
  int any(int) const, all(int) const; \
  __GPU_MASK ballot(int) const; \
  template <class _Tp> __GPU_MASK match_any(_Tp) const; \
  template <class _Tp> __GPU_MASK match_all(_Tp, int &) const

class coalesced_group : public thread_group {
public:
  __GPU_LANE_GROUP;
  unsigned size() const, num_threads() const;
};

template <unsigned _Size, class _Parent = void> class thread_block_tile : public thread_group {
public:
  template <class _Other> thread_block_tile(const thread_block_tile<_Size, _Other> &);
  __GPU_LANE_GROUP;
  static constexpr unsigned size() { return _Size; }
  static constexpr unsigned num_threads() { return _Size; }
};

template <unsigned = 1024> struct block_tile_memory {
  __GPU_STATE;
};

thread_block this_thread_block();
template <unsigned _Size> thread_block this_thread_block(block_tile_memory<_Size> &);
grid_group this_grid();
cluster_group this_cluster();
coalesced_group coalesced_threads();
thread_block_tile<1> this_thread();
thread_group tiled_partition(const thread_group &, unsigned);
coalesced_group tiled_partition(const coalesced_group &, unsigned);
template <unsigned _Size, class _Parent>
thread_block_tile<_Size, _Parent> tiled_partition(const _Parent &);
template <class _Group> coalesced_group binary_partition(const _Group &, bool);
template <class _Group, class _Label> coalesced_group labeled_partition(const _Group &, _Label);
template <class _Group> void sync(const _Group &);
template <class _Group, class _Function, class... _Args>
void invoke_one(const _Group &, _Function &&, _Args &&...);
template <class _Group> void synchronize(const _Group &);
template <class _Group> unsigned thread_rank(const _Group &);
template <class _Group> unsigned group_size(const _Group &);

#define __GPU_GROUP_OPERATION(name) \
  template <class _Tp> struct name { \
    _Tp operator()(_Tp, _Tp) const; \
  }
__GPU_GROUP_OPERATION(plus);
__GPU_GROUP_OPERATION(less);
__GPU_GROUP_OPERATION(greater);
__GPU_GROUP_OPERATION(bit_and);
__GPU_GROUP_OPERATION(bit_or);
__GPU_GROUP_OPERATION(bit_xor);
#define __GPU_GROUP_FOLD(name) \
  template <class _Group, class _Tp> _Tp name(const _Group &, _Tp); \
  template <class _Group, class _Tp, class _Op> _Tp name(const _Group &, _Tp __value, _Op __op) { \
    return __op(__value, __value); \
  }
__GPU_GROUP_FOLD(reduce)
__GPU_GROUP_FOLD(inclusive_scan)
__GPU_GROUP_FOLD(exclusive_scan)
template <class _Group, class _Fn, class... _Args>
void invoke_one(const _Group &, _Fn &&__f, _Args &&...__args) {
  __f(__args...);
}

template <class _Group, class _Tp, class _Size>
void memcpy_async(const _Group &, _Tp *dst, const _Tp *src, const _Size &bytes);
template <class _Group, class _Tp, class _DstSize, class _SrcSize>
void memcpy_async(const _Group &, _Tp *dst, const _DstSize &, const _Tp *src, const _SrcSize &);
template <class _Group> void wait(const _Group &);
template <unsigned _Stage, class _Group> void wait_prior(const _Group &);

} // namespace cooperative_groups
#pragma clang force_cuda_host_device end
#endif
