// Two work-items of one launch: the model's own, and the same under a renaming.
#pragma once

#include "hetcheck/Analysis/Context.h"

namespace hetcheck {

class Pair {
public:
  enum class Kind : std::uint8_t { SameGroup, OtherGroups };
  /// With `inStep` both are in the same iteration of every loop.
  Pair(Context &context, const Launch &launch, Kind kind, bool inStep = false)
      : Pair(context, launch, kind, inStep, false) {}

  /// One work-item in two roles, which only its asynchronous accesses can make race.
  static Pair ofOneItem(Context &context, const Launch &launch) {
    return {context, launch, Kind::SameGroup, false, true};
  }

  Kind kind() const { return kind_; }
  bool isOneItem() const { return isOneItem_; }
  /// What a term is for the second work-item.
  Term second(Term term) { return rename_(term); }
  Axes second(const Axes &terms) { return {second(terms[0]), second(terms[1]), second(terms[2])}; }
  /// Both exist, and they are not the same. 0 if the launch has no such pair.
  Term exists() const { return exists_; }
  /// Both lie in the same run of `width` work-items of their group.
  Term shareTile(unsigned width);
  /// Both groups lie in one cluster, whose size must be known.
  Term shareCluster();
  /// What is known of the tickets that `condition` mentions.
  Term ticketFacts(Term condition);

private:
  Pair(Context &context, const Launch &launch, Kind kind, bool inStep, bool isOneItem);

  Context &context_;
  const Launch &launch_;
  Kind kind_;
  bool isOneItem_;
  Substitution rename_;
  Term exists_;
};

} // namespace hetcheck
