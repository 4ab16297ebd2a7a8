// What a program asks of each tensor variable, gathered before anything runs.
//
// The rank of a caller's tensor is seldom stated, and `numel()` must be a multiple of sizes that
// are only asked for later. So variables that may hold one tensor are put in one class, and a class
// is given a factor for each dimension that is asked of any of its members.
#pragma once

#include "Standard/Standard.h"

namespace hetcheck::torch {

/// Dimensions beyond this are not followed.
inline constexpr int MaxRank = 8;

struct Uses {
  /// How many dimensions are asked for from the first on, and from the last back.
  int leading = 0, trailing = 0;
  bool strides = false;
  /// The first dimension whose stride is compared with 1.
  int unitStride = MaxRank;
  bool channelsLast = false;

  void add(const Uses &other);
  /// Whether the program is prepared for dimensions that do not lie in memory in their order.
  bool admitsPermutation() const { return channelsLast || unitStride + 1 < leading; }
};

class UseSurvey {
public:
  explicit UseSurvey(ApiContext &api) : api_(api) {}

  void walk(const clang::Stmt *statement);
  /// Of the variable that a tensor, or a list of its sizes, is taken from.
  Uses of(const clang::Expr *expression);

private:
  const clang::ValueDecl *variableOf(const clang::Expr *expression);
  const clang::ValueDecl *leader(const clang::ValueDecl *variable);
  void join(const clang::ValueDecl *first, const clang::ValueDecl *second);
  void note(const clang::Expr *subject, const Uses &uses);
  void visitCall(const clang::CallExpr &call);
  void visitComparison(const clang::BinaryOperator &comparison);
  std::optional<int> dimensionOf(const clang::Expr *index);
  bool mayHoldShape(clang::QualType type);

  ApiContext &api_;
  llvm::DenseMap<const clang::ValueDecl *, const clang::ValueDecl *> parents_;
  llvm::DenseMap<const clang::ValueDecl *, Uses> uses_;
};

bool isTensor(ApiContext &api, clang::QualType type);
/// Whether a class is a pointer and a length, as an ArrayRef is.
bool isList(ApiContext &api, clang::QualType type);
/// The elements of such a list or of a standard container.
std::optional<Elements> itemsOf(ApiContext &api, const Argument &list);

} // namespace hetcheck::torch
