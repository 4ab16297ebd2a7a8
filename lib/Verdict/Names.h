// Writes terms as the program would, and finds what its names stand for.
#pragma once

#include "hetcheck/Model/Launch.h"

namespace hetcheck {

class Names {
public:
  /// `launch` may be null.
  explicit Names(const Launch *launch);

  /// Nothing if the term holds a value that the program has no name for.
  std::optional<std::string> textOf(Term term) const;
  /// Null if the launch has no such argument or size, and uses no such input of the host.
  Term valueOf(std::string_view name) const;
  /// The array that `element` is read from, if the kernel leaves it as it was given; else empty.
  std::string arrayOf(Term element) const;

private:
  void solveForArguments();
  std::optional<std::string> written(Term term) const;
  std::string nameOf(Term term) const;
  std::optional<std::string> operandText(Term term) const;
  std::optional<std::string> sumText(Term sum) const;
  std::optional<std::string> comparisonText(Term difference, std::string_view relation) const;
  std::optional<std::string> joined(std::span<const Term> operands, std::string_view glue) const;

  const Launch *launch_;
  std::vector<NamedValue> values_;
  /// Says values of the host in stand-ins for the arguments that are computed from them.
  TermMap<Term> inArguments_;
  std::vector<NamedValue> standIns_;
};

} // namespace hetcheck
