// Follows a value back to the expressions that it is computed from.
#pragma once

#include "Spot.h"

namespace hetcheck::repair {

/// An expression, in a function that the calls of `site` lead to.
struct Value {
  const clang::Expr *expression = nullptr;
  Spot spot;
  /// Null if the callers are not known.
  const Site *site = nullptr;

  explicit operator bool() const { return expression != nullptr; }
  Value with(const clang::Expr *other) const { return {other, spot, site}; }
  Passage passage() const { return expression ? spot.source->passageOf(*expression) : Passage(); }
};

class Definitions {
public:
  explicit Definitions(Code &code) : code_(code) {}

  /// The value and all that goes into it: its parts, what its variables are given, the arguments
  /// for its parameters, and what its functions return. The nearest come first.
  std::vector<Value> sliceOf(const Value &value);
  /// Whether a work-item's id goes into it.
  bool comesFromId(const Value &value);
  /// What a parameter is given; empty if `value` names none, or if its caller is not known.
  Value argumentFor(const Value &value);
  /// The initialiser of a variable that is named just once, or else the value itself.
  static Value ownDefinitionOf(const Value &value);
  /// The assignments to a variable or to its parts, in the order of the text.
  static std::vector<const clang::BinaryOperator *> assignmentsTo(const Value &variable);
  /// The integers of a range, a `dim3`, an array or their like; empty if it is not made of such.
  static std::vector<Value> termsOf(const Value &value);
  /// The extent that a size is computed from: `rows` in `(rows + 15) / 16`.
  static Value extentIn(const Value &size);

private:
  Code &code_;
};

/// Null unless the expression is just the name of one.
const clang::VarDecl *variableOf(const clang::Expr &expression);

} // namespace hetcheck::repair
