// Accesses to one object whose offsets and sizes differ by constants. Most pairs of bundles are
// apart as wholes, which keeps unrolled code from costing the square of its length.
#pragma once

#include "hetcheck/Model/Launch.h"

#include <map>

namespace hetcheck {

/// Points to its members, which must be elements of one launch's accesses.
class Bundle {
public:
  explicit Bundle(const Access &first);
  void add(const Access &access);

  const std::vector<const Access *> &members() const { return members_; }
  /// Covers all the members.
  const Access &hull() const { return hull_; }
  /// The part of their offsets that the members share.
  Term varyingOffset() const { return hull_.offset - hull_.offset.value(); }
  /// Whether the offsets are cheap to reason about, and can give a certain finding.
  bool isPlain() const { return isPlain_; }
  /// The members that may meet `access`, in the launch's order. `distance` holds how far this
  /// bundle's varying offset can lie past that of `access`.
  std::vector<const Access *> near(const Access &access, Interval distance) const;

private:
  std::vector<const Access *> members_;
  /// By the constant parts of their offsets.
  std::multimap<Int, const Access *> byConstant_;
  Access hull_;
  Int widest_ = 1;
  bool isPlain_;
};

} // namespace hetcheck
