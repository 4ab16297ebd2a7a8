// One execution of one inline PTX statement: its registers, and the instructions that it knows.
#pragma once

#include "Text.h"
#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck::ptx {

struct Register {
  Term value;
  /// Null if `value` is not the contents, but only equal wherever they are.
  std::optional<ScalarType> type;

  bool isInteger() const { return type && !type->isReal(); }
};

class Statement {
public:
  Statement(ApiContext &api, const clang::GCCAsmStmt &statement);
  void run(llvm::ArrayRef<Instruction> instructions);

  ApiContext &api() { return api_; }
  /// Of `%1`, `p`, `!p`, `16`, `%laneid` and `[%1+16]`.
  Register read(llvm::StringRef operand);
  /// Lost if the operand is not known to be an integer.
  Term integer(llvm::StringRef operand);
  /// Takes an address in shared memory or a pointer.
  Term pointer(llvm::StringRef operand) { return api_.pointerAt(integer(operand)); }
  /// Under the predicate of the current instruction.
  void write(llvm::StringRef operand, Register contents);
  /// The type of the C variable behind an output; nothing for other operands.
  std::optional<ScalarType> typeOfOutput(llvm::StringRef operand);
  /// One term that is equal wherever the operands from `first` on are.
  Term digest(const Instruction &instruction, std::size_t first);
  /// Gives the first operand's registers values that come from the other operands, and differ by
  /// work-item as those with `traits` do, if there are any.
  void scramble(const Instruction &instruction, Traits traits = 0);
  /// Whether a jump leads back to the current instruction, or before it.
  bool isInLoop() const { return isInLoop_; }

private:
  Register special(llvm::StringRef name);
  void perform(const Instruction &instruction);

  ApiContext &api_;
  const clang::GCCAsmStmt &statement_;
  /// Their addresses.
  std::vector<Term> outputs_;
  /// The statement's operands are "%0", "%1" and so on.
  llvm::StringMap<Register> registers_;
  Term predicate_;
  bool isInLoop_ = false;
};

// Each of these is false if the instruction is none of its own.

bool compute(Statement &statement, const Instruction &instruction);
bool exchange(Statement &statement, const Instruction &instruction);
bool accessMemory(Statement &statement, const Instruction &instruction);
bool synchronise(Statement &statement, const Instruction &instruction);
bool multiplyInShared(Statement &statement, const Instruction &instruction);

/// Of a word such as `u32`; nothing unless it names an integer.
std::optional<ScalarType> integerType(llvm::StringRef word);
Scope scopeOf(const Instruction &instruction);

} // namespace hetcheck::ptx
