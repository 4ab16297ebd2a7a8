// The memory that a call of a numerical library uses, as the names of its parameters tell.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

class Operands {
public:
  explicit Operands(Call &call) : call_(call), api_(call.api) {}

  /// Empty if the parameter has none.
  llvm::StringRef nameOf(std::size_t index) const;
  /// What the library does on the device with the pointer at `index`. Where the extent is not
  /// known, that is its first element for certain and the rest perhaps.
  std::vector<TaskAccess> accessesOf(std::size_t index);
  bool isWritten(std::size_t index) const;
  /// Whether it leads to a batch of operands.
  bool isTable(std::size_t index) const;

private:
  /// The argument for the parameter with that name; null if there is none.
  Term named(llvm::StringRef name);
  /// Nothing unless it is known whether the operand is transposed.
  std::optional<bool> isTransposed(llvm::StringRef parameter);
  std::optional<ByteRange> vectorAt(std::size_t index, Int element);
  std::optional<ByteRange> matrixAt(std::size_t index, Int element);
  std::optional<ByteRange> messageAt(std::size_t index);

  Call &call_;
  ApiContext &api_;
};

/// Column-major, with `leading` elements from one column to the next.
ByteRange matrixBytes(Term address, Term rows, Term columns, Term leading, Term element);

} // namespace hetcheck
