// Views of a tensor's elements by index. Their code is evaluated like the program's own.
#pragma once
#include "types.h"

namespace at {
template <class _Tp> struct DefaultPtrTraits {
  typedef _Tp *PtrType;
};
template <class _Tp> struct RestrictPtrTraits {
  typedef _Tp *__restrict__ PtrType;
};

#define __TORCH_ACCESSOR_MEMBERS \
  typedef typename _Traits<_Tp>::PtrType PtrType; \
  C10_HOST_DEVICE _Index size(_Index __axis) const { return sizes_[__axis]; } \
  C10_HOST_DEVICE _Index stride(_Index __axis) const { return strides_[__axis]; } \
  C10_HOST_DEVICE _Tp *data() const { return data_; } \
  C10_HOST_DEVICE decltype(auto) operator[](_Index __index) const { \
    if constexpr (_Rank == 1) \
      return data_[strides_[0] * __index]; \
    else \
      return TensorAccessor<_Tp, _Rank - 1, _Traits, _Index>(data_ + strides_[0] * __index, \
                                                             sizes_ + 1, strides_ + 1); \
  }

template <class _Tp, size_t _Rank, template <class> class _Traits = DefaultPtrTraits,
          class _Index = int64_t>
class TensorAccessor {
  _Tp *data_;
  const _Index *sizes_, *strides_;

public:
  C10_HOST_DEVICE TensorAccessor(_Tp *__data, const _Index *__sizes, const _Index *__strides)
      : data_(__data), sizes_(__sizes), strides_(__strides) {}
  IntArrayRef sizes() const { return {sizes_, _Rank}; }
  IntArrayRef strides() const { return {strides_, _Rank}; }
  __TORCH_ACCESSOR_MEMBERS
};

template <class _Tp, size_t _Rank, template <class> class _Traits = DefaultPtrTraits,
          class _Index = int64_t>
class GenericPackedTensorAccessor {
  _Tp *data_;
  _Index sizes_[_Rank], strides_[_Rank];

public:
  template <class _Given>
  GenericPackedTensorAccessor(_Tp *__data, const _Given *__sizes, const _Given *__strides)
      : data_(__data) {
    for (size_t __axis = 0; __axis < _Rank; ++__axis) {
      sizes_[__axis] = __sizes[__axis];
      strides_[__axis] = __strides[__axis];
    }
  }
  __TORCH_ACCESSOR_MEMBERS
};

template <class _Tp, size_t _Rank, template <class> class _Traits = DefaultPtrTraits>
using PackedTensorAccessor32 = GenericPackedTensorAccessor<_Tp, _Rank, _Traits, int32_t>;
template <class _Tp, size_t _Rank, template <class> class _Traits = DefaultPtrTraits>
using PackedTensorAccessor64 = GenericPackedTensorAccessor<_Tp, _Rank, _Traits, int64_t>;
template <class _Tp, size_t _Rank, template <class> class _Traits = DefaultPtrTraits,
          class _Index = int64_t>
using PackedTensorAccessor = GenericPackedTensorAccessor<_Tp, _Rank, _Traits, _Index>;
} // namespace at
