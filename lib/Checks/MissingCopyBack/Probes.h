// What a program shows that it expects of the host's memory and the device's: that they differ, as
// a test of a compiler does, or that they are one.
#pragma once

#include "hetcheck/Analysis/History.h"

namespace hetcheck::ordering {

class Probes {
public:
  Probes(const Study &study, const History &history);

  /// Why it may be no fault that the operation at `time` misses what only one side of `host` holds.
  Doubt doubtAbout(ObjectId host, Time time) const;

private:
  void examine(const Mirror &mirror, Time time);

  const Study &study_;
  const History &history_;
  bool needsOneMemory_;
  /// The host's objects that are probes.
  std::set<ObjectId> objects_;
  /// The events of each statement that they decide on.
  std::vector<std::span<const HostEvent>> tests_;
};

} // namespace hetcheck::ordering
