// The sizes of a tensor, or its strides: a list of terms, or unknowns that are made when asked for.
#pragma once

#include "Uses.h"

namespace hetcheck::torch {

/// Where the unknowns that describe one tensor come from.
struct Source {
  std::string name;
  Traits traits = 0;
  /// What tells this tensor from the others that the same code handles, such as a loop's counter.
  std::vector<Term> dependencies;

  Term unknown(ApiContext &api, const std::string &what, Interval range) const;
};

class Shape {
public:
  Shape(ApiContext &api, std::vector<Term> sizes) : api_(api), known_(std::move(sizes)) {}
  /// `member` is how the program asks for one entry. `count` is their product, if that is known.
  Shape(ApiContext &api, Source source, std::string member = "size", Term count = {});

  void expect(const Uses &uses) { uses_.add(uses); }
  const Uses &uses() const { return uses_; }
  /// Null if the entries are known.
  const Source *source() const { return known_ ? nullptr : &source_; }

  /// A constant if the path so far fixes it.
  Term rank();
  /// Nothing unless the rank is a constant.
  std::optional<std::vector<Term>> all();
  /// A negative dimension counts from the back.
  Term at(Term dimension);
  Term at(int dimension);
  Term count();
  /// The stride of a dimension if the tensor is contiguous.
  Term denseStride(Term dimension);
  /// Like `dimension`, but counted from the back if it was computed from the rank.
  std::optional<int> numberOf(Term dimension);

private:
  Term entry(int dimension);
  /// The factors of the count when the rank is open: sizes from the front, one unknown for the
  /// dimensions in between, and sizes from the back.
  const std::vector<Term> &factors();

  ApiContext &api_;
  std::optional<std::vector<Term>> known_;
  Source source_;
  std::string member_;
  Uses uses_;
  Term rank_, count_;
  std::map<int, Term> entries_;
  TermMap<Term> computed_;
  std::vector<Term> factors_;
  int leading_ = 0;
};

using ShapeRef = std::shared_ptr<Shape>;

Term productOf(ApiContext &api, llvm::ArrayRef<Term> factors);

} // namespace hetcheck::torch
