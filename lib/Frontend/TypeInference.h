// What an unknown type must be like, from what the program does with its variables.
#pragma once

#include "TokenLog.h"
#include "hetcheck/Frontend/Completion.h"

namespace hetcheck {

struct TypeEvidence {
  /// Something is called on it, taken from it or subscripted in it.
  bool isRecord = false;
  /// It is an index, or an operand that only integers can be.
  bool isIndex = false;
  bool isArithmetic = false;
  /// There are arrays of it, or pointers to it.
  bool isElement = false;
  std::map<std::string, StandIn::Use> fields;

  /// `Integer`, `Real` or `Record`. With no evidence it is `otherwise`.
  StandIn::Role role(StandIn::Role otherwise) const;
};

/// From the uses of `name` in `range`, and from those of the aliases that are made of it.
TypeEvidence evidenceOn(const TokenLog &log, llvm::StringRef name, TokenLog::Range range);

/// How the member whose name is at `index` is used.
StandIn::Use useOfMember(const TokenLog &log, std::size_t index);

} // namespace hetcheck
