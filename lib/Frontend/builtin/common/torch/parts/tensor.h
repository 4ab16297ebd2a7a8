// Tensors, and the functions that make them and compute with them.
#pragma once
#include "accessors.h"
#include "operations.h"

#include <functional>
#include <tuple>

namespace at {
class Tensor;
using TensorBase = Tensor;
using TensorList = ArrayRef<Tensor>;
using ITensorListRef = TensorList;

namespace indexing {
constexpr nullopt_t None = nullopt;
constexpr struct EllipsisIndexType {
} Ellipsis;
struct Slice {
  Slice(optional<int64_t> = None, optional<int64_t> = None, optional<int64_t> = None);
};
struct TensorIndex {
  template <class _Tp> TensorIndex(const _Tp &);
};
} // namespace indexing

/// Any argument of an operation that has no model.
struct __Operand {
  __Operand() = default;
  __Operand(std::initializer_list<indexing::TensorIndex>);
  template <class _Tp> __Operand(const _Tp &);
};
#define __TORCH_OPERANDS \
  __Operand = {}, __Operand = {}, __Operand = {}, __Operand = {}, __Operand = {}, __Operand = {}

struct DeprecatedTypeProperties {
  ScalarType scalarType() const;
  DeviceType device_type() const;
  bool is_cuda() const, is_sparse() const, operator==(const DeprecatedTypeProperties &) const,
                                           operator!=(const DeprecatedTypeProperties &) const;
  TensorOptions options(int16_t = -1) const;
  operator TensorOptions() const;
  std::string toString() const;

private:
  uint16_t __state[4];
};

class Tensor {
  struct __Impl *impl_;

public:
  Tensor();
  Tensor(const Tensor &);
  Tensor &operator=(const Tensor &) &;
  // Assigning to a temporary view stores to its elements.
  Tensor &operator=(const Tensor &) &&;
  Tensor &operator=(const Scalar &) &&;

  int64_t dim() const, ndimension() const, numel() const, size(int64_t) const,
      stride(int64_t) const, sym_size(int64_t) const, sym_numel() const, storage_offset() const,
      element_size() const, itemsize() const;
  size_t nbytes() const;
  IntArrayRef sizes() const, strides() const, sym_sizes() const;
  ScalarType scalar_type() const;
  caffe2::TypeMeta dtype() const;
  DeprecatedTypeProperties &type() const;
  TensorOptions options() const;
  Device device() const;
  DeviceIndex get_device() const;
  Layout layout() const;
  MemoryFormat suggest_memory_format(bool = false) const;
  __TORCH_DEVICE_TESTS;
  bool defined() const, is_contiguous(MemoryFormat = MemoryFormat::Contiguous) const,
      is_non_overlapping_and_dense() const, is_floating_point() const, is_complex() const,
      is_sparse() const, is_quantized() const, is_pinned() const, requires_grad() const,
      is_same(const Tensor &) const, is_same_size(const Tensor &) const,
      is_alias_of(const Tensor &) const, equal(const Tensor &) const, has_storage() const;
  std::string toString() const;
  void reset();

  void *data_ptr() const, *mutable_data_ptr() const;
  const void *const_data_ptr() const;
  template <class _Tp> _Tp *data_ptr() const;
  template <class _Tp> _Tp *mutable_data_ptr() const;
  template <class _Tp> const _Tp *const_data_ptr() const;
  template <class _Tp> _Tp *data() const;
  template <class _Tp> _Tp item() const;
  Scalar item() const;
  template <class _Tp, size_t _Rank> TensorAccessor<_Tp, _Rank> accessor() const;
#define __TORCH_PACKED(name, ...) \
  template <class _Tp, size_t _Rank, template <class> class _Traits = DefaultPtrTraits, \
            class _Index = __VA_ARGS__> \
  GenericPackedTensorAccessor<_Tp, _Rank, _Traits, _Index> name() const;
  __TORCH_PACKED(packed_accessor32, int32_t)
  __TORCH_PACKED(packed_accessor64, int64_t)
  __TORCH_PACKED(packed_accessor, int64_t)
  __TORCH_PACKED(generic_packed_accessor, int64_t)

  Tensor contiguous(MemoryFormat = MemoryFormat::Contiguous) const, detach() const, data() const,
      clone(optional<MemoryFormat> = nullopt) const, cpu() const, cuda() const, pin_memory() const,
      toType(ScalarType) const, type_as(const Tensor &) const,
      to(TensorOptions = {}, bool = false, bool = false, optional<MemoryFormat> = nullopt) const,
      to(ScalarType, bool = false, bool = false, optional<MemoryFormat> = nullopt) const,
      to(Device, ScalarType, bool = false, bool = false, optional<MemoryFormat> = nullopt) const,
      to(const Tensor &, bool = false, bool = false) const;
  Tensor view(IntArrayRef) const, view(ScalarType) const, reshape(IntArrayRef) const,
      view_as(const Tensor &) const, reshape_as(const Tensor &) const,
      flatten(int64_t = 0, int64_t = -1) const, squeeze() const, squeeze(int64_t) const,
      unsqueeze(int64_t) const, transpose(int64_t, int64_t) const, t() const,
      permute(IntArrayRef) const,
      select(int64_t, int64_t) const, operator[](int64_t) const, operator[](const Tensor &) const,
      narrow(int64_t, int64_t, int64_t) const,
      slice(int64_t = 0, optional<int64_t> = nullopt, optional<int64_t> = nullopt,
            int64_t = 1) const,
      expand(IntArrayRef, bool = false) const, expand_as(const Tensor &) const,
      repeat(IntArrayRef) const, as_strided(IntArrayRef, IntArrayRef, __Operand = {}) const;
  Tensor new_empty(IntArrayRef, TensorOptions = {}) const,
      new_zeros(IntArrayRef, TensorOptions = {}) const,
      new_ones(IntArrayRef, TensorOptions = {}) const,
      new_full(IntArrayRef, const Scalar &, TensorOptions = {}) const;
  const Tensor &resize_(IntArrayRef, optional<MemoryFormat> = nullopt) const,
      &resize_as_(const Tensor &, optional<MemoryFormat> = nullopt) const,
      &set_requires_grad(bool) const, &requires_grad_(bool = true) const, &grad() const;
  Tensor &squeeze_() const, &squeeze_(int64_t) const, &unsqueeze_(int64_t) const,
      &transpose_(int64_t, int64_t) const, &t_() const;

  Tensor max() const, min() const, max(const Tensor &) const,
      min(const Tensor &) const, operator-() const, operator~() const;
  std::tuple<Tensor, Tensor> max(int64_t, bool = false) const, min(int64_t, bool = false) const;
  Tensor &operator+=(__Operand), &operator-=(__Operand), &operator*=(__Operand),
      &operator/=(__Operand), &operator&=(__Operand), &operator|=(__Operand);
#define __TORCH_MEMBER(name) Tensor name(__TORCH_OPERANDS) const;
#define __TORCH_FILLING_MEMBER(name) Tensor &name(__TORCH_OPERANDS) const;
#define __TORCH_UPDATING_MEMBER(name) __TORCH_MEMBER(name) __TORCH_FILLING_MEMBER(name##_)
#define __TORCH_PAIR_MEMBER(name) std::tuple<Tensor, Tensor> name(__TORCH_OPERANDS) const;
#define __TORCH_LIST_MEMBER(name) std::vector<Tensor> name(__TORCH_OPERANDS) const;
  __TORCH_UPDATING_OPERATIONS(__TORCH_UPDATING_MEMBER)
  __TORCH_OTHER_OPERATIONS(__TORCH_MEMBER)
  __TORCH_FILLING_OPERATIONS(__TORCH_FILLING_MEMBER)
  __TORCH_PAIR_OPERATIONS(__TORCH_PAIR_MEMBER)
  __TORCH_LIST_OPERATIONS(__TORCH_LIST_MEMBER)
};

#define __TORCH_FUNCTION(name) \
  Tensor name(const Tensor &, __TORCH_OPERANDS), &name##_out(const Tensor &, __TORCH_OPERANDS);
#define __TORCH_PAIR_FUNCTION(name) \
  std::tuple<Tensor, Tensor> name(const Tensor &, __TORCH_OPERANDS);
#define __TORCH_LIST_FUNCTION(name) std::vector<Tensor> name(const Tensor &, __TORCH_OPERANDS);
__TORCH_UPDATING_OPERATIONS(__TORCH_FUNCTION)
__TORCH_OTHER_OPERATIONS(__TORCH_FUNCTION)
__TORCH_FREE_OPERATIONS(__TORCH_FUNCTION)
__TORCH_PAIR_OPERATIONS(__TORCH_PAIR_FUNCTION)
__TORCH_LIST_OPERATIONS(__TORCH_LIST_FUNCTION)
__TORCH_PAIR_FUNCTION(_unique)
std::tuple<Tensor, Tensor, Tensor> unique_dim(const Tensor &, __TORCH_OPERANDS),
    _unique2(const Tensor &, __TORCH_OPERANDS),
    unique_consecutive(const Tensor &, __TORCH_OPERANDS);
Tensor max(const Tensor &), min(const Tensor &), max(const Tensor &, const Tensor &),
    min(const Tensor &, const Tensor &), cat(TensorList, int64_t = 0),
    stack(TensorList, int64_t = 0), reshape(const Tensor &, IntArrayRef),
    transpose(const Tensor &, int64_t, int64_t), permute(const Tensor &, IntArrayRef),
    squeeze(const Tensor &), squeeze(const Tensor &, int64_t), unsqueeze(const Tensor &, int64_t),
    flatten(const Tensor &, int64_t = 0, int64_t = -1), clone(const Tensor &),
    select(const Tensor &, int64_t, int64_t), narrow(const Tensor &, int64_t, int64_t, int64_t),
    slice(const Tensor &, int64_t = 0, optional<int64_t> = nullopt, optional<int64_t> = nullopt,
          int64_t = 1);
std::tuple<Tensor, Tensor> max(const Tensor &, int64_t, bool = false),
    min(const Tensor &, int64_t, bool = false);
int64_t numel(const Tensor &);
bool equal(const Tensor &, const Tensor &), allclose(const Tensor &, __TORCH_OPERANDS);
optional<Device> device_of(const Tensor &), device_of(const optional<Tensor> &);
std::ostream &operator<<(std::ostream &, const Tensor &);

#define __TORCH_TENSOR_OPERATOR(op) \
  Tensor operator op(const Tensor &, const Tensor &); \
  Tensor operator op(const Tensor &, const Scalar &); \
  Tensor operator op(const Scalar &, const Tensor &);
// clang-format off
__TORCH_TENSOR_OPERATOR(+) __TORCH_TENSOR_OPERATOR(-) __TORCH_TENSOR_OPERATOR(*)
__TORCH_TENSOR_OPERATOR(/) __TORCH_TENSOR_OPERATOR(%) __TORCH_TENSOR_OPERATOR(&)
__TORCH_TENSOR_OPERATOR(|) __TORCH_TENSOR_OPERATOR(<) __TORCH_TENSOR_OPERATOR(<=)
__TORCH_TENSOR_OPERATOR(>) __TORCH_TENSOR_OPERATOR(>=) __TORCH_TENSOR_OPERATOR(==)
__TORCH_TENSOR_OPERATOR(!=)

#define __TORCH_FACTORY(name, ...) \
  Tensor name(IntArrayRef __VA_ARGS__, TensorOptions = {}, optional<MemoryFormat> = nullopt), \
      name##_like(const Tensor &__VA_ARGS__, TensorOptions = {}, optional<MemoryFormat> = nullopt);
__TORCH_FACTORY(empty) __TORCH_FACTORY(zeros) __TORCH_FACTORY(ones) __TORCH_FACTORY(rand)
__TORCH_FACTORY(randn) __TORCH_FACTORY(full, , const Scalar &)
Tensor empty_strided(IntArrayRef, IntArrayRef, TensorOptions = {});
// clang-format on
Tensor arange(const Scalar &, __TORCH_OPERANDS), linspace(const Scalar &, __TORCH_OPERANDS),
    scalar_tensor(const Scalar &, TensorOptions = {}), eye(int64_t, __TORCH_OPERANDS),
    randint(int64_t, __TORCH_OPERANDS), randperm(int64_t, __TORCH_OPERANDS),
    tensor(__Operand, TensorOptions = {}), from_blob(void *, IntArrayRef, TensorOptions = {}),
    from_blob(void *, IntArrayRef, IntArrayRef, TensorOptions = {});
template <class _Deleter, class = std::enable_if_t<std::is_invocable_v<_Deleter, void *>>>
Tensor from_blob(void *, IntArrayRef, _Deleter, TensorOptions = {});

struct TensorArg {
  const Tensor &tensor;
  TensorArg(const Tensor &__tensor, const char *, int) : tensor(__tensor) {}
  const Tensor *operator->() const { return &tensor; }
  const Tensor &operator*() const { return tensor; }
};
using CheckedFrom = const char *;
void checkAllSameGPU(CheckedFrom, ArrayRef<TensorArg>),
    checkAllSameType(CheckedFrom, ArrayRef<TensorArg>),
    checkAllContiguous(CheckedFrom, ArrayRef<TensorArg>),
    checkSameGPU(CheckedFrom, const TensorArg &, const TensorArg &),
    checkSameType(CheckedFrom, const TensorArg &, const TensorArg &),
    checkContiguous(CheckedFrom, const TensorArg &),
    checkDim(CheckedFrom, const TensorArg &, int64_t),
    checkSize(CheckedFrom, const TensorArg &, int64_t, int64_t),
    checkScalarType(CheckedFrom, const TensorArg &, ScalarType);

struct Context {
  bool deterministicAlgorithms() const, allowTF32CuBLAS() const, allowTF32CuDNN() const;
  void alertNotDeterministic(std::string_view) const, lazyInitCUDA();
};
Context &globalContext();
namespace Reduction {
enum Reduction { None, Mean, Sum, END };
}
namespace native {
bool canUse32BitIndexMath(const Tensor &, int64_t = std::numeric_limits<int32_t>::max());
bool resize_output(const Tensor &, IntArrayRef);
} // namespace native
int get_num_threads();
template <class _Body>
void parallel_for(int64_t __begin, int64_t __end, int64_t, const _Body &__body) {
  __body(__begin, __end);
}
} // namespace at

namespace c10 {
template <class _Tp> class MaybeOwned {
  _Tp __held;

public:
  static MaybeOwned borrowed(const _Tp &__value) { return owned(__value); }
  static MaybeOwned owned(const _Tp &__value) {
    MaybeOwned __result;
    __result.__held = __value;
    return __result;
  }
  const _Tp &operator*() const { return __held; }
  const _Tp *operator->() const { return &__held; }
};
} // namespace c10
namespace at {
inline MaybeOwned<Tensor> borrow_from_optional_tensor(const optional<Tensor> &__given) {
  return MaybeOwned<Tensor>::owned(__given ? *__given : Tensor());
}
} // namespace at
