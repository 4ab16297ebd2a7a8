// What describes a tensor: its element type, its device, its options and lists of sizes.
#pragma once
#include "numbers.h"

#include <array>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

// Each with its name, its number and its C++ type.
#define __TORCH_SCALAR_TYPES(each) \
  each(Byte, 0, uint8_t) each(Char, 1, int8_t) each(Short, 2, int16_t) each(Int, 3, int) \
      each(Long, 4, int64_t) each(Half, 5, c10::Half) each(Float, 6, float) \
          each(Double, 7, double) each(ComplexHalf, 8, c10::complex<c10::Half>) \
              each(ComplexFloat, 9, c10::complex<float>) \
                  each(ComplexDouble, 10, c10::complex<double>) each(Bool, 11, bool) \
                      __TORCH_LATER_SCALAR_TYPES(each)
#define __TORCH_LATER_SCALAR_TYPES(each) \
  each(QInt8, 12, c10::qint8) each(QUInt8, 13, c10::quint8) each(QInt32, 14, c10::qint32) \
      each(BFloat16, 15, c10::BFloat16) each(Float8_e5m2, 23, c10::Float8_e5m2) \
          each(Float8_e4m3fn, 24, c10::Float8_e4m3fn) \
              each(Float8_e5m2fnuz, 25, c10::Float8_e5m2fnuz) \
                  each(Float8_e4m3fnuz, 26, c10::Float8_e4m3fnuz) each(UInt16, 27, uint16_t) \
                      each(UInt32, 28, uint32_t) each(UInt64, 29, uint64_t)

namespace c10 {
using std::make_optional;
using std::nullopt;
using std::nullopt_t;
using std::optional;
using std::string_view;
template <class _Tp, unsigned = 0> using SmallVector = std::vector<_Tp>;
using DimVector = std::vector<int64_t>;
using SymInt = int64_t;
template <class... _Args> std::string str(const _Args &...);
struct Error : std::exception {
  const char *what_without_backtrace() const;
};

#define __TORCH_QUANTISED(name, integer) \
  struct name { \
    using underlying = integer; \
    integer val_; \
  };
__TORCH_QUANTISED(qint8, int8_t)
__TORCH_QUANTISED(quint8, uint8_t)
__TORCH_QUANTISED(qint32, int32_t)

#define __TORCH_ENUMERATOR(name, number, cpp) name = number,
enum class ScalarType : int8_t {
  __TORCH_SCALAR_TYPES(__TORCH_ENUMERATOR) Undefined = 46,
  NumOptions
};
template <class> struct CppTypeToScalarType;
namespace impl {
template <ScalarType> struct ScalarTypeToCPPType;
template <ScalarType _Type> using ScalarTypeToCPPTypeT = typename ScalarTypeToCPPType<_Type>::type;
} // namespace impl
#define __TORCH_SCALAR_TYPE(name, number, cpp) \
  constexpr ScalarType k##name = ScalarType::name; \
  template <> struct CppTypeToScalarType<cpp> : std::integral_constant<ScalarType, k##name> {}; \
  template <> struct impl::ScalarTypeToCPPType<k##name> { \
    using type = cpp; \
    static type t; \
  };
__TORCH_SCALAR_TYPES(__TORCH_SCALAR_TYPE)
const char *toString(ScalarType);
size_t elementSize(ScalarType);
bool isFloatingType(ScalarType), isReducedFloatingType(ScalarType), isComplexType(ScalarType),
    isIntegralType(ScalarType, bool __includeBool);
ScalarType promoteTypes(ScalarType, ScalarType), toRealValueType(ScalarType);
std::ostream &operator<<(std::ostream &, ScalarType);

enum class DeviceType : int8_t {
  CPU,
  CUDA,
  HIP = 6,
  XLA = 9,
  XPU = 12,
  MPS,
  Meta,
  PrivateUse1 = 20,
  COMPILE_TIME_MAX_DEVICE_TYPES
};
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA, kHIP = DeviceType::HIP,
                     kXLA = DeviceType::XLA, kXPU = DeviceType::XPU, kMPS = DeviceType::MPS,
                     kMeta = DeviceType::Meta, kPrivateUse1 = DeviceType::PrivateUse1;
std::string DeviceTypeName(DeviceType, bool __lowerCase = false);
enum class Layout : int8_t { Strided, Sparse };
constexpr Layout kStrided = Layout::Strided, kSparse = Layout::Sparse;
enum class MemoryFormat : int8_t { Contiguous, Preserve, ChannelsLast, ChannelsLast3d };
#define LEGACY_CONTIGUOUS_MEMORY_FORMAT c10::MemoryFormat::Contiguous

using DeviceIndex = int8_t;
#define __TORCH_DEVICE_TESTS \
  bool is_cpu() const, is_cuda() const, is_hip() const, is_xpu() const, is_mps() const, \
      is_meta() const, is_privateuseone() const
struct Device {
  using Type = DeviceType;
  Device(DeviceType, DeviceIndex = -1);
  Device(const std::string &);
  DeviceType type() const;
  DeviceIndex index() const;
  __TORCH_DEVICE_TESTS;
  bool has_index() const, operator==(const Device &) const, operator!=(const Device &) const;
  std::string str() const;

private:
  DeviceType type_;
  DeviceIndex index_;
};
std::ostream &operator<<(std::ostream &, const Device &);
} // namespace c10

namespace caffe2 {
class TypeMeta {
  uint16_t index_;

public:
  template <class> static TypeMeta Make();
  template <class> bool Match() const;
  static TypeMeta fromScalarType(ScalarType);
  ScalarType toScalarType() const;
  size_t itemsize() const;
  std::string_view name() const;
};
bool operator==(const TypeMeta &, const TypeMeta &), operator!=(const TypeMeta &, const TypeMeta &);
std::ostream &operator<<(std::ostream &, TypeMeta);
} // namespace caffe2

namespace c10 {
bool operator==(ScalarType, caffe2::TypeMeta), operator==(caffe2::TypeMeta, ScalarType),
                                               operator!=(ScalarType, caffe2::TypeMeta),
                                               operator!=(caffe2::TypeMeta, ScalarType);
ScalarType typeMetaToScalarType(caffe2::TypeMeta);
caffe2::TypeMeta scalarTypeToTypeMeta(ScalarType);

struct TensorOptions {
  TensorOptions();
  TensorOptions(ScalarType);
  TensorOptions(caffe2::TypeMeta);
  TensorOptions(Device);
  TensorOptions(DeviceType, DeviceIndex = -1);
  TensorOptions(Layout);
  TensorOptions(MemoryFormat);
  TensorOptions dtype(optional<ScalarType>) const, dtype(caffe2::TypeMeta) const,
      device(optional<Device>) const, device(DeviceType, DeviceIndex = -1) const,
      device_index(DeviceIndex) const, layout(optional<Layout>) const,
      requires_grad(optional<bool>) const, pinned_memory(optional<bool>) const,
      memory_format(optional<MemoryFormat>) const;
  template <class> TensorOptions dtype() const;
  caffe2::TypeMeta dtype() const;
  Device device() const;
  Layout layout() const;
  bool requires_grad() const, pinned_memory() const;

private:
  uint16_t __state[4];
};
TensorOptions dtype(ScalarType), dtype(caffe2::TypeMeta), device(Device), layout(Layout),
    requires_grad(bool = true), memory_format(MemoryFormat);
template <class> TensorOptions dtype();

template <class _Tp> class ArrayRef {
  const _Tp *Data;
  size_t Length;

public:
  using value_type = _Tp;
  using iterator = const _Tp *;
  using const_iterator = const _Tp *;
  constexpr ArrayRef() : Data(nullptr), Length(0) {}
  constexpr ArrayRef(const _Tp &__one) : Data(&__one), Length(1) {}
  constexpr ArrayRef(const _Tp *__data, size_t __length) : Data(__data), Length(__length) {}
  constexpr ArrayRef(const _Tp *__first, const _Tp *__last)
      : Data(__first), Length(__last - __first) {}
  constexpr ArrayRef(const std::initializer_list<_Tp> &__list)
      : Data(__list.begin()), Length(__list.size()) {}
  ArrayRef(const std::vector<_Tp> &__all) : Data(__all.data()), Length(__all.size()) {}
  template <size_t _Size>
  constexpr ArrayRef(const std::array<_Tp, _Size> &__all) : Data(__all.data()), Length(_Size) {}
  template <size_t _Size>
  constexpr ArrayRef(const _Tp (&__all)[_Size]) : Data(__all), Length(_Size) {}
  constexpr const _Tp *data() const { return Data; }
  constexpr const _Tp *begin() const { return Data; }
  constexpr const _Tp *end() const { return Data + Length; }
  constexpr const _Tp *cbegin() const { return Data; }
  constexpr const _Tp *cend() const { return Data + Length; }
  constexpr size_t size() const { return Length; }
  constexpr bool empty() const { return Length == 0; }
  constexpr const _Tp &operator[](size_t __index) const { return Data[__index]; }
  constexpr const _Tp &at(size_t __index) const { return Data[__index]; }
  constexpr const _Tp &front() const { return Data[0]; }
  constexpr const _Tp &back() const { return Data[Length - 1]; }
  constexpr ArrayRef slice(size_t __first, size_t __count) const {
    return {Data + __first, __count};
  }
  constexpr ArrayRef slice(size_t __first) const { return {Data + __first, Length - __first}; }
  std::vector<_Tp> vec() const { return std::vector<_Tp>(Data, Data + Length); }
  bool equals(ArrayRef) const;
};
#define __TORCH_COMPARE_LISTS(op) \
  template <class _Tp> bool operator op(ArrayRef<_Tp>, ArrayRef<_Tp>); \
  template <class _Tp> bool operator op(const std::vector<_Tp> &, ArrayRef<_Tp>); \
  template <class _Tp> bool operator op(ArrayRef<_Tp>, const std::vector<_Tp> &);
__TORCH_COMPARE_LISTS(==)
__TORCH_COMPARE_LISTS(!=)
template <class _Tp> std::ostream &operator<<(std::ostream &, ArrayRef<_Tp>);
using IntArrayRef = ArrayRef<int64_t>;
using IntList = IntArrayRef;
using SymIntArrayRef = IntArrayRef;
using OptionalIntArrayRef = optional<IntArrayRef>;
template <class _List> int64_t multiply_integers(const _List &__list) {
  int64_t __product = 1;
  for (int64_t __factor : __list) __product *= __factor;
  return __product;
}
int64_t maybe_wrap_dim(int64_t, int64_t __rank, bool = true);

class Scalar {
  uint64_t __state[4];

public:
  Scalar();
  template <class _Tp, class = std::enable_if_t<std::is_convertible_v<_Tp, double>>> Scalar(_Tp);
  template <class _Tp> Scalar(complex<_Tp>);
  template <class _Tp> _Tp to() const;
  double toDouble() const;
  float toFloat() const;
  Half toHalf() const;
  int64_t toLong() const;
  int toInt() const;
  bool toBool() const, isFloatingPoint() const, isIntegral(bool) const, isComplex() const,
      isBoolean() const;
  ScalarType type() const;
  Scalar operator-() const;
};

template <class _Tp> struct integer_range {
  struct iterator {
    _Tp __value;
    constexpr _Tp operator*() const { return __value; }
    constexpr void operator++() { ++__value; }
    constexpr bool operator!=(const iterator &__end) const { return __value < __end.__value; }
  } __first, __last;
  constexpr iterator begin() const { return __first; }
  constexpr iterator end() const { return __last; }
};
template <class _Tp> constexpr integer_range<_Tp> irange(_Tp __end) { return {{0}, {__end}}; }
template <class _Up, class _Tp> constexpr integer_range<_Tp> irange(_Up __begin, _Tp __end) {
  return {{static_cast<_Tp>(__begin)}, {__end}};
}

// The guards of devices and of modes change nothing that is checked.
#define __TORCH_GUARD(name) \
  struct name { \
    template <class... _Args> explicit name(const _Args &...); \
    name(std::initializer_list<DeviceIndex>); \
    template <class _Tp> void set_device(const _Tp &); \
    template <class _Tp> void reset_device(const _Tp &); \
    void set_index(DeviceIndex); \
  }
__TORCH_GUARD(DeviceGuard);
__TORCH_GUARD(OptionalDeviceGuard);
__TORCH_GUARD(InferenceMode);
__TORCH_GUARD(AutoGradMode);
__TORCH_GUARD(NoGradGuard);
} // namespace c10

namespace at {
template <class _Tp, DeviceType _Device>
using acc_type_device = acc_type<_Tp, _Device != DeviceType::CPU>;
ScalarType toOpMathType(ScalarType), toAccumulateType(ScalarType, bool),
    toAccumulateType(ScalarType, DeviceType);
} // namespace at

namespace torch {
using Dtype = ScalarType;
constexpr Dtype kUInt8 = kByte, kInt8 = kChar, kInt16 = kShort, kInt32 = kInt, kInt64 = kLong,
                kFloat16 = kHalf, kFloat32 = kFloat, kFloat64 = kDouble, kU8 = kByte, kI8 = kChar,
                kI16 = kShort, kI32 = kInt, kI64 = kLong, kF16 = kHalf, kF32 = kFloat,
                kF64 = kDouble;
} // namespace torch
