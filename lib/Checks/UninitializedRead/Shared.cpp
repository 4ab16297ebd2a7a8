// uninitialized-read, for shared memory: every work-item of a group is replayed, and a load is
// faulty if no store that may come before it covers its bytes.
#include "Common/Wording.h"
#include "EachCheck.h"
#include "hetcheck/Analysis/ValueUse.h"

#include <fmt/format.h>

namespace hetcheck {
namespace {

constexpr Int MaxBytes = Int(256) * 1024;
/// A loop with no bound in sight has ended once this many iterations in a row skip the access.
constexpr unsigned MaxSkips = 64;
constexpr Int MaxBoundedLoop = 1024;
constexpr Int MaxReadIterations = 40;
constexpr Int Never = Unbounded;
constexpr Int Several = -1;

/// The earliest stores to one byte.
struct FirstStore {
  Int interval = Never;
  /// The one work-item that makes them, and where in its text; or Several.
  Int item = Several;
  const Access *access = nullptr;
};

/// The parts of `guard` that stay false, as `counter` grows, once they are false.
Term boundOf(Term guard, Term counter) {
  return keepConjuncts(guard, [&](Term part) {
    if (!contains(part, counter) || part.op() != Op::NonNegative) return false;
    const auto linear = linearIn(part.operand(0), counter);
    return linear && linear->slope.range().high <= 0;
  });
}

class SharedObjectCheck {
public:
  SharedObjectCheck(CheckContext &context, const Launch &launch, Replay &replay, ObjectId object)
      : context_(context), launch_(launch), replay_(replay), object_(object) {}

  /// True if a fault was reported.
  bool run() {
    for (const Access &access : launch_.accesses)
      if (access.object == object_ && writes(access.kind) && !addStores(access)) return false;
    std::set<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> seen;
    for (const Access &access : launch_.accesses) {
      if (access.object != object_ || access.kind == AccessKind::Write ||
          access.kind == AccessKind::Update ||
          (access.kind == AccessKind::Atomic && !access.accumulates) || access.byLibrary ||
          !seen.emplace(access.offset.id(), access.guard.id(), access.clocks[SharedClock].id())
               .second ||
          isCovered(access))
        continue;
      for (item_ = 0; item_ < replay_.groupSize() && !replay_.isExhausted(); ++item_) {
        replay_.setItem(item_);
        if (!forIterations(access, 0, true, [&] { return !isFaulty(access); }) && isReported_)
          return true;
      }
    }
    return false;
  }

private:
  /// Calls `body` in each iteration that may make the access, until it returns false. The counters
  /// that the offset does not need are 0 for a load, and unknown for a store.
  bool forIterations(const Access &access, std::size_t depth, bool isLoad,
                     const std::function<bool()> &body) {
    if (depth == access.counters.size()) return replay_(access.guard) == 0 || body();
    const Term counter = access.counters[depth];
    bool goesOn = true;
    const auto [entry, isNew] = bounds_.try_emplace({&access, depth});
    if (isNew && contains(access.offset, counter)) entry->second = boundOf(access.guard, counter);
    if (const Term bound = entry->second) {
      unsigned skips = 0;
      const Int last = std::min(counter.range().high, isLoad ? MaxReadIterations : Unbounded);
      for (Int iteration = 0; iteration <= last && skips < MaxSkips && goesOn; ++iteration) {
        replay_.values().set(counter, iteration);
        if (replay_(bound) == 0) break;
        const bool isSkipped = replay_(access.guard) == 0;
        skips = isSkipped && bound.is(1) && last > MaxBoundedLoop ? skips + 1 : 0;
        goesOn =
            !replay_.isExhausted() && (isSkipped || forIterations(access, depth + 1, isLoad, body));
      }
    } else {
      if (isLoad) replay_.values().set(counter, 0);
      goesOn = forIterations(access, depth + 1, isLoad, body);
    }
    replay_.values().unset(counter);
    return goesOn;
  }

  /// False if it cannot be told which bytes are stored.
  bool addStores(const Access &access) {
    // An addition reads what it changes, so it is no first store; another atomic may be one.
    if (access.kind == AccessKind::Update ||
        (access.kind == AccessKind::Atomic &&
         (access.accumulates || access.offset.has(trait::Data))))
      return true;
    for (item_ = 0; item_ < replay_.groupSize(); ++item_) {
      replay_.setItem(item_);
      const bool isKnown = forIterations(access, 0, false, [&] {
        const std::optional<Int> offset = replay_(access.offset);
        const std::optional<Int> size = replay_(access.size);
        if (!offset || !size || *offset + *size > MaxBytes) return false;
        const Int interval = intervalOf(access).value_or(-1);
        if (*offset + *size > Int(stores_.size()))
          stores_.resize(static_cast<std::size_t>(*offset + *size));
        for (Int byte = std::max<Int>(*offset, 0); byte < *offset + *size; ++byte) {
          FirstStore &first = stores_[static_cast<std::size_t>(byte)];
          if (interval < first.interval)
            first = {interval, item_, &access};
          else if (interval == first.interval && first.item != item_)
            first.item = Several;
        }
        return true;
      });
      if (!isKnown) return false;
    }
    return true;
  }

  std::optional<Int> intervalOf(const Access &access) const {
    return replay_(access.clocks[SharedClock]);
  }

  /// Whether all that the load can reach is stored in an earlier interval.
  bool isCovered(const Access &access) const {
    const Interval range = access.offset.range();
    const Term size = context_.object(object_).size;
    const Int end = std::min(range.high + access.size.range().high,
                             size ? replay_(size).value_or(Unbounded) : Unbounded);
    if (end > Int(stores_.size()) || range.low >= end) return false;
    return std::all_of(stores_.begin() + static_cast<std::ptrdiff_t>(std::max<Int>(range.low, 0)),
                       stores_.begin() + static_cast<std::ptrdiff_t>(end),
                       [&](const FirstStore &first) {
                         return first.interval < access.clocks[SharedClock].range().low;
                       });
  }

  bool isStored(Int byte, const Access &load) const {
    if (byte >= Int(stores_.size())) return false;
    const FirstStore &first = stores_[static_cast<std::size_t>(byte)];
    const Int interval = intervalOf(load).value_or(Never - 1);
    if (first.interval != interval) return first.interval < interval;
    const bool isFirstIteration =
        std::ranges::all_of(load.counters, [&](Term counter) { return replay_(counter) == 0; });
    return first.item != item_ || first.access->order < load.order || !isFirstIteration;
  }

  /// Work-items past the edge of the data often compute with what is not set, and store nothing.
  bool isDiscarded(const Access &load) const {
    if (load.value && replay_.drops(load.value)) return true;
    for (const Access &later : launch_.accesses) {
      if (later.order < load.order || !writes(later.kind) ||
          context_.object(later.object).space == Space::Shared)
        continue;
      for (const Term test : conjuncts(later.guard)) {
        const bool electsOne = test.op() == Op::IsZero && !test.has(trait::Group | trait::Data);
        if (!electsOne && test.has(trait::Item | trait::Data) && replay_(test).value_or(0) == 0)
          return true;
      }
    }
    return false;
  }

  bool isFaulty(const Access &load) {
    const std::optional<Int> offset = replay_(load.offset);
    const std::optional<Int> size = replay_(load.size);
    const MemoryObject &object = context_.object(object_);
    if (!offset || !size || *offset < 0 || replay_(load.guard) != 1 || replay_(launch_.facts) == 0)
      return false;
    if (object.size && *offset >= replay_(object.size).value_or(Unbounded)) return false;
    // A struct's padding and unused fields are copied along with the rest.
    for (Int byte = *offset; byte < *offset + *size; ++byte)
      if (isStored(byte, load)) return false;
    if (isDiscarded(load) || !mayBeUsed(context_, launch_, replay_, load, item_)) return false;
    Finding finding = findingOf(
        "uninitialized-read", load.site->place,
        fmt::format("{} reads {}, which nothing has written",
                    describeItem(launch_, replay_.values(), launch_.localId, launch_.groupId, true),
                    describeElement(object, replay_.values(), *offset, *size)));
    addCallChain(finding, load.site);
    addLaunchNote(finding, context_.program(), launch_, replay_.values());
    if (object.site)
      finding.notes.push_back({object.site->place,
                               "it starts undefined: store to every element that is read, a "
                               "neutral value where there is no data"});
    context_.ledger().report(&launch_, std::move(finding));
    return isReported_ = true;
  }

  CheckContext &context_;
  const Launch &launch_;
  Replay &replay_;
  ObjectId object_;
  std::vector<FirstStore> stores_;
  /// The bound on an access's counter at a depth; null if its offset does not depend on that.
  std::map<std::pair<const Access *, std::size_t>, Term> bounds_;
  Int item_ = 0;
  bool isReported_ = false;
};

} // namespace

void checkUninitializedRead(CheckContext &context, const Launch &launch) {
  std::set<ObjectId> objects;
  for (const Access &access : launch.accesses)
    if (const MemoryObject &object = context.object(access.object);
        object.space == Space::Shared && !object.initialised)
      objects.insert(access.object);
  // Other groups of a cluster may store there.
  for (const Access &access : launch.accesses)
    if (access.peer) objects.erase(access.object);
  if (objects.empty() || !launch.gaps.empty()) return;
  Replay replay(context, launch);
  if (replay.guessesBlock()) return;
  for (const ObjectId object : objects)
    for (const std::array<Int, 3> &group : replay.groups()) {
      replay.setGroup(group);
      if (SharedObjectCheck(context, launch, replay, object).run()) break;
    }
}

} // namespace hetcheck
