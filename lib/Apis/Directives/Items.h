// The list items of clauses: the bytes that they name, and private copies of them.
#pragma once

#include "Syntax.h"
#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck::directives {

struct Item {
  /// From its first byte to its last. The size is null if it is not known.
  ByteRange bytes;
  /// Of one element, for a section.
  clang::QualType type;
  /// Whether it lies within a struct that has other members.
  bool isMember = false;
  /// The address of the pointer that it is a section of; null if there is none.
  Term basePointer;
};
/// One, unless it is a section of rows that lie apart.
std::vector<Item> evaluateRows(ApiContext &api, const clang::Expr *item);
/// Of rows that lie apart it gives the first, with no size.
Item evaluateItem(ApiContext &api, const clang::Expr *item);

/// Makes variables stand for other memory for as long as it lives.
class Bindings {
public:
  explicit Bindings(ApiContext &api) : api_(api) {}
  Bindings(const Bindings &) = delete;
  Bindings &operator=(const Bindings &) = delete;
  ~Bindings();

  void bind(const clang::VarDecl &variable, Term address);
  /// Gives the variable new memory of the current thread, and returns its address.
  Term makePrivate(const clang::VarDecl &variable, Fill fill = Fill::Undefined);
  /// The same, with the value that the variable has now. `isRead` records the read of it.
  Term makeCopy(const clang::VarDecl &variable, bool isRead);
  /// Applies `private` and `firstprivate`, and makes the variables of the loops private.
  void applyClauses(const Directive &directive);

private:
  ApiContext &api_;
  std::vector<std::pair<const clang::VarDecl *, Term>> previous_;
};

/// Loses the values of the current thread's scalars and arrays among `variables`.
void loseOwnValues(ApiContext &api, const Variables &variables);

} // namespace hetcheck::directives
