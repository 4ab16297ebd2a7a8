// What a check knows of the way to mend a fault, in no vendor's terms. lib/Repair turns it into
// edits, and only a second analysis tells whether those are right.
#pragma once

#include "hetcheck/Geometry/Mend.h"
#include "hetcheck/Model/Rects.h"

namespace hetcheck {
namespace remedy {

/// Put a barrier between two accesses.
struct Barrier {
  enum class Reach : std::uint8_t { Warp, Group, Cluster };
  const Launch *launch = nullptr;
  /// With no later access, the barrier belongs at the kernel's end.
  const Access *earlier = nullptr, *later = nullptr;
  Reach reach = Reach::Group;
};

/// Put a fence for the whole device before a signal.
struct Fence {
  const Site *signal = nullptr;
};

/// Make an update atomic, or widen the scope of one that is.
struct Atomic {
  const Launch *launch = nullptr;
  const Access *update = nullptr;
};

/// Let the iterations of a region's loop run one after the other.
struct Sequence {
  const Site *earlier = nullptr;
};

/// Move a barrier to where the whole group reaches it.
struct Hoist {
  const Launch *launch = nullptr;
  const Site *barrier = nullptr;
};

/// Finish a command before the host's use, or before a later command.
struct Wait {
  const HostEvent *command = nullptr;
  /// Null for the work of the caller, on the stream that it passes.
  const HostEvent *later = nullptr;
};

/// Copy what `producer` has changed to where `use` reads it.
struct Copy {
  const HostEvent *producer = nullptr;
  const Site *use = nullptr;
  bool isToDevice = false;
  ObjectId host = 0, device = 0;
  /// What ties the two objects together, if anything does. It may copy in the wanted direction.
  const HostEvent *link = nullptr;
  bool linkGoesSameWay = false;
};

/// Map the whole of an array where a directive names one element past its end.
struct Section {
  const Site *directive = nullptr;
};

/// Let each chunk of a task declare its own part of a buffer, and not all of it.
struct OwnPart {
  const Site *accessor = nullptr;
};

/// Exchange two sizes of a launch, or else the two ids that go into `index`.
struct ExchangeSizes {
  const Launch *launch = nullptr;
  const Site *index = nullptr;
};

/// In the index of an access, multiply by the extent that one guard tests, and not by another's.
struct ReplaceExtent {
  const Site *index = nullptr;
  const Site *wrongGuard = nullptr, *rightGuard = nullptr;
};

/// In the index of an access, exchange two of a kernel's arguments.
struct ExchangeStrides {
  const Site *index = nullptr;
  std::string one, other;
};

/// Make a division and a remainder use one divisor.
struct MatchDivisors {
  const Site *division = nullptr, *remainder = nullptr;
};

/// Correct the terms of a rect copy.
struct Rect {
  const RectCopy *copy = nullptr;
  geometry::Mend mend{};
  std::uint64_t elementSize = 1;
};

} // namespace remedy

struct Remedy {
  std::variant<remedy::Barrier, remedy::Fence, remedy::Atomic, remedy::Sequence, remedy::Hoist,
               remedy::Wait, remedy::Copy, remedy::Section, remedy::OwnPart, remedy::ExchangeSizes,
               remedy::ReplaceExtent, remedy::ExchangeStrides, remedy::MatchDivisors, remedy::Rect>
      what;
};

template <class What> void prescribe(Finding &finding, What what) {
  finding.remedy = std::make_shared<const Remedy>(Remedy{std::move(what)});
}

} // namespace hetcheck
