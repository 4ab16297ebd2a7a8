// Runs a launch's model for concrete work-items. What the model leaves open stays unknown.
#pragma once

#include "hetcheck/Analysis/Context.h"

namespace hetcheck {

class Replay {
public:
  /// Other choices for the inputs that have no default.
  struct Sample {
    /// If not 0, the value of those that the block is computed from.
    Int blockInput = 0;
    /// Those that the grid is computed from with no division are small.
    bool hasFewGroups = false;
  };

  /// Takes the program's usual inputs. A free size that the grid is computed from is made ragged,
  /// and a free block size plausible.
  Replay(Context &context, const Launch &launch) : Replay(context, launch, Sample()) {}
  Replay(Context &context, const Launch &launch, Sample sample);

  /// 0 if the launch cannot be replayed.
  Int groupSize() const { return groupSize_; }
  /// Whether that size is a guess.
  bool guessesBlock() const { return guessesBlock_; }
  /// Whether that guess is of one input of the host's, and of nothing else.
  bool hasOneBlockInput() const {
    return blockInputs_.size() == 1 && !blockInputs_.front().has(trait::Size);
  }
  /// Whether the program shows that it takes a block of this size, though that ends inside a warp.
  bool expectsPartialWarp() const;
  /// The first and the last group, where ragged edges show.
  const std::vector<std::array<Int, 3>> &groups() const { return groups_; }
  void setGroup(const std::array<Int, 3> &group);
  void setItem(Int linear);
  Valuation &values() { return values_; }
  std::optional<Int> operator()(Term term) const { return values_(term); }
  bool isExhausted() const;
  /// A copy that may take many times as long, for a last look at a fault.
  Replay withMoreWork() const;

  /// Whether `value` occurs in `term`, in arms of choices that the current work-item takes, or in
  /// the one test that decides such a choice.
  ///   if (tile[k] > best) best = tile[k];
  bool flowsInto(Term value, Term term) const;
  /// Whether the current work-item drops `value` by one of the launch's choices.
  bool drops(Term value) const;

private:
  const Launch &launch_;
  Valuation values_;
  std::array<Int, 3> block_{};
  std::uint64_t workLimit_;
  Int groupSize_ = 0;
  bool guessesBlock_ = false;
  std::vector<Term> blockInputs_;
  std::vector<std::array<Int, 3>> groups_;
};

} // namespace hetcheck
