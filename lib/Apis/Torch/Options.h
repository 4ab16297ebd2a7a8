// Element types, devices and the options that hold both.
//
// A Device is two bytes, its type and its index, and a TypeMeta holds the number of a ScalarType,
// as in PyTorch. TensorOptions and DeprecatedTypeProperties hold the fields of Options.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck::torch {

/// Values of DeviceType and of ScalarType.
inline constexpr Int Cpu = 0, Cuda = 1, LastDevice = 20;
inline constexpr Int Float = 6, LastScalarType = 45;
inline constexpr ScalarType ByteType{ScalarType::Kind::Integer, 1, true};

/// A null field is not set.
struct Options {
  Term device, index, dtype, isPinned;
  /// A memory format that is not the contiguous one.
  Term isPermuted;

  /// Sets what the argument says, if it is one of the types that can.
  void take(ApiContext &api, const Argument &argument);
  /// Stores a TensorOptions, DeprecatedTypeProperties, Device or TypeMeta.
  void store(ApiContext &api, Term address, clang::QualType type) const;
};

/// The answer to a query that tensors share with their options, such as `is_cuda` or `dtype`.
Outcome queryOptions(Call &call, const Options &options);
/// In bytes.
Term itemSize(ApiContext &api, Term dtype);
/// What a std::optional holds, and whether it does. Any other argument is its own value.
std::pair<Argument, Term> unwrap(ApiContext &api, const Argument &argument);

} // namespace hetcheck::torch
