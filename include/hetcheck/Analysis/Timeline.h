// One run's events, replayed under one scenario: what the ordering checks look at.
#pragma once

#include "hetcheck/Analysis/Footprint.h"
#include "hetcheck/Analysis/Graph.h"

namespace hetcheck::ordering {

/// An event that happens, or may. Its position in the timeline is its time.
struct Operation {
  const HostEvent *event = nullptr;
  Frame *frame = nullptr;
  /// The part of its guard that the scenario does not decide.
  Term assumed;
  /// Ordered by object.
  std::vector<Touch> touches;
  /// Of a command.
  Graph::Node node = 0;
  /// Of a wait or a command: the commands that the events which it waits for name.
  std::vector<Graph::Node> awaited;
  /// Of a reading of times: the latest command that each event is known to name.
  std::vector<Graph::Node> timed;
  /// Stands for the many iterations in the middle of a long loop. It orders, writes and reads as
  /// much as they might, and no finding rests on it.
  bool isSummary = false;

  template <typename What> const What *as() const { return std::get_if<What>(&event->what); }
};

struct Timeline {
  const HostRun &run;
  const Scenario &scenario;
  /// Whether the streams that the entry point is given are not ordered with the default stream.
  bool areCallersNonBlocking = false;
  std::vector<Operation> operations;
  Graph graph;
  /// The time of each node.
  std::vector<Time> times;
  /// From when on unfollowed code may read or write each of these objects.
  std::map<ObjectId, Time> escaped;
  /// When any object that exists may be read or written unseen, and the first of those times.
  std::set<Time> blindAt;
  Time blindFrom = Never;
  /// The same for the objects that are loose, by the host or a copy through a lost pointer.
  Time aliasedFrom = Never;
  /// What the first such pointer leads to, and from when on there is a second.
  ObjectId firstLost = 0;
  Time aliasedTwiceFrom = Never;
  /// The kernels and routines that may touch any memory that a device can reach.
  std::set<Time> blindKernels;
  /// False if a limit ended the run or its replay.
  bool isComplete = true;
  /// The limit that ended the replay, in words.
  std::vector<std::string> gaps;
  /// What is assumed of lost values just by the program's getting to its end.
  Term finishes;
  /// The streams that the entry point is given.
  std::set<Int> callersQueues;
  std::deque<Frame> frames;
};

void replay(Context &context, Timeline &timeline);

Place placeOf(const Site *site);

/// Whether both operations surely happen in one execution; nothing if they cannot.
std::optional<Doubt> bothHappen(const Timeline &timeline, const Operation &first,
                                const Operation &second);

} // namespace hetcheck::ordering
