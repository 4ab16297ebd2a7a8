// What one concrete run of an OpenStream program did.
#pragma once

#include "hetcheck/Machine/Machine.h"

namespace hetcheck::openstream {

using TaskId = std::size_t;
using SegmentId = std::size_t;
using ViewId = std::size_t;
/// The control program: the entry point and the functions that it calls.
inline constexpr TaskId Control = 0;

/// What a task does between two of its directives.
struct Segment {
  TaskId task = Control;
  /// Earlier segments only.
  std::vector<SegmentId> after;
  /// The wait that it starts with, if any.
  const Site *waitSite = nullptr;
  std::string waitName;
  /// False after a call that only may wait.
  bool waitIsPromised = true;
  std::vector<TaskAccess> accesses;
};

/// The connection of one window to one stream.
struct View {
  enum class Kind : std::uint8_t { Input, Peek, Tick, Output };
  Kind kind = Kind::Input;
  TaskId task = Control;
  std::size_t stream = 0;
  const Site *site = nullptr;
  /// The segment that ends by making it.
  SegmentId madeAfter = 0;
  /// Null for a tick.
  Term window;
  std::int64_t elements = 0, elementBytes = 1;
  bool isReal = false;
  /// The input or tick that an output or a peek belongs to, and an output's place there in bytes.
  std::optional<ViewId> consumer;
  std::int64_t offset = 0;
  /// Of an input or tick.
  std::vector<ViewId> producers, peeks;
  std::int64_t matchedBytes = 0, matchedElements = 0;
  std::size_t delivered = 0;
  /// An output that is known not to be a plain copy of what its task read.
  bool isComputed = false;

  std::int64_t bytes() const { return elements * elementBytes; }
  bool isFull() const {
    return kind == Kind::Tick ? matchedElements >= elements : matchedBytes >= bytes();
  }
};

struct Stream {
  std::string name;
  std::int64_t produced = 0, consumed = 0;
  std::optional<ViewId> lastInput;
  /// Those that are not yet matched in full, oldest first.
  std::deque<ViewId> producers, consumers;
  std::vector<ViewId> peeks;
};

/// A task's own copy of its creator's variable.
struct Copy {
  ObjectId original = 0, own = 0;
};

struct Task {
  const Site *site = nullptr;
  TaskId parent = Control;
  std::vector<ViewId> views;
  /// Empty until it runs.
  std::vector<SegmentId> segments;
  /// The copies that its text assigns and never reads.
  std::vector<Copy> deadCopies;
  bool isDone = false;
  /// Nothing consumes one of its outputs, so the runtime never starts it.
  bool isSurplus = false;
};

struct Trace {
  /// In the order in which they ran.
  std::deque<Segment> segments;
  std::deque<Task> tasks;
  std::deque<View> views;
  std::deque<Stream> streams;
};

/// The object that an access touches; 0 if that is not known.
ObjectId objectOf(const TaskAccess &access);
/// Joins the accesses of one statement to neighbouring bytes, keeping the order of statements.
std::vector<TaskAccess> coalesce(const std::vector<TaskAccess> &accesses);

/// Values that were computed for `host`, and that never get there.
struct Dropped {
  /// The segment in which they are last seen.
  SegmentId segment = 0;
  const Site *site = nullptr;
  /// The name of the stream or variable.
  std::string holder;
  std::vector<ByteRange> host;
  /// In a task's copy of a variable, and not in a stream.
  bool isInCopy = false;
};
std::vector<Dropped> findDropped(const Trace &trace, Machine &machine);

/// " at file.c:12", for the text of a gap.
std::string at(const Place &place);
/// What to tell a user whose wait does not reach `task`.
void explain(const Trace &trace, TaskId task, Command &command);

/// The run's events, in the vocabulary that the checks know.
std::vector<HostEvent> lower(Trace trace, Machine &machine);

} // namespace hetcheck::openstream
