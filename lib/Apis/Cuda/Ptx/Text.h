// Reads the text of an inline PTX statement.
#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

namespace hetcheck::ptx {

using Operands = llvm::SmallVector<llvm::StringRef, 4>;

struct Instruction {
  llvm::SmallVector<llvm::StringRef, 1> labels;
  /// What follows `@`, with its `!`; empty if there is none.
  llvm::StringRef predicate;
  llvm::StringRef opcode;
  /// The parts of the opcode, between its dots. Labels at the end have one empty word.
  llvm::SmallVector<llvm::StringRef, 6> words;
  /// As written. A list in braces or brackets counts as one.
  Operands operands;

  llvm::StringRef name() const { return words.front(); }
  bool has(llvm::StringRef word) const;
  /// Whether a word starts so, as `shared::cta` does with `shared`.
  bool hasPrefix(llvm::StringRef start) const;
  /// Empty if there are not so many.
  llvm::StringRef operand(std::size_t index) const;
  /// How many bytes a load or store moves; 0 if its type is not known.
  unsigned bytes() const;
};

std::string withoutComments(llvm::StringRef text);
/// The results point into `text`. Declarations are left out.
llvm::SmallVector<Instruction, 2> parse(llvm::StringRef text);
/// The members of `{a, b}`, `[a, {b}]` or `a|b`, and any other operand itself.
Operands partsOf(llvm::StringRef operand);

} // namespace hetcheck::ptx
