// Reads the text of an inline PTX statement.
#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <optional>

namespace hetcheck::ptx {

/// What an instruction does, as far as races go.
enum class Effect : std::uint8_t {
  Registers,     ///< computes from its operands, or does nothing that matters
  WarpRegisters, ///< the same, together with the other lanes
  Shuffle,       ///< gives another lane's operand
  Load,
  Store,
  MatrixLoad,
  MatrixStore,
  Fence,
  Barrier,
  StartCopy,
  CommitCopies,
  AwaitCopies,
};

struct Instruction {
  Effect effect = Effect::Registers;
  /// The parts of the opcode, between its dots.
  llvm::SmallVector<llvm::StringRef, 6> words;
  /// As written. A list in braces counts as one.
  llvm::SmallVector<llvm::StringRef, 4> operands;

  bool has(llvm::StringRef word) const;
  /// How many bytes a load or store moves; 0 if its type is not known.
  unsigned bytes() const;
};

/// The results point into `text`. Nothing if any instruction is not understood, which includes
/// jumps and predicated instructions that do more than compute.
std::optional<llvm::SmallVector<Instruction, 2>> parse(llvm::StringRef text);

} // namespace hetcheck::ptx
