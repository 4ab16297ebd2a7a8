// All that happens to each object in a timeline.
#pragma once

#include "hetcheck/Analysis/Hazards.h"

namespace hetcheck::ordering {

class History {
public:
  struct Entry {
    Time time = 0;
    const Touch *touch = nullptr;

    bool isRead() const { return touch->kind == Touch::Kind::Read; }
  };

  explicit History(const Study &study);

  /// In order of time, within [from, to).
  std::span<const Entry> of(ObjectId object, Time from = 0, Time to = Never) const;
  const Operation &at(Time time) const { return study_.timeline.operations[time]; }
  /// A write by a kernel or task, as opposed to a copy or fill.
  bool isResult(const Entry &entry) const;
  /// Whether a kernel's store only gives the next kernel a constant to start from, as a fill would.
  bool isPreparation(const Entry &entry) const;
  /// The object at the other end, if `entry` is one end of a copy; otherwise 0.
  ObjectId partnerOf(const Entry &entry) const;
  /// For an entry that has a partner.
  const Touch &otherEndOf(const Entry &entry) const;
  /// For an entry that stands for a loop's many rounds, the same in the first of them, on which a
  /// finding can rest. Otherwise `entry` itself.
  Entry firstRoundOf(const Entry &entry) const;
  /// Removes what the entries that `counts` selects may touch, `shift` bytes further on. Returns
  /// how many it looked at.
  std::size_t remove(Spans &bytes, std::span<const Entry> entries, Int shift,
                     const std::function<bool(const Entry &)> &counts) const;
  /// Whether all uses of the object up to `time` are in the timeline, leaving aside those by
  /// kernels before `from`.
  bool isKnown(ObjectId object, Time time, Time from = 0) const;
  /// For an object that is made at `made`, which earlier code cannot have reached.
  bool isKnownSince(ObjectId object, Time made, Time time) const;
  /// Also true of what a lost pointer leads to, while no other is stored or copied through.
  bool isKnownOrOnlyLost(ObjectId object, Time time) const;
  /// As isKnown(), to its end, after which nothing can read it.
  bool endsWithin(ObjectId object, Time from = 0) const;
  /// Whether anything may go on to read what the command at `time` writes, other than `except`.
  bool hasUsedOutput(Time time, ObjectId except = 0) const;
  /// The same for one store.
  bool isUsed(const Entry &output) const;
  /// By time: whether what a kernel writes may reach anything but kernels, directly or through
  /// later ones. True for all that is no kernel.
  std::vector<bool> outputsThatLeaveKernels() const;

private:
  bool isKnownUntil(Time blind, Time aliased, ObjectId object, Time time, Time from) const;

  const Study &study_;
  std::map<ObjectId, std::vector<Entry>> entries_;
};

} // namespace hetcheck::ordering
