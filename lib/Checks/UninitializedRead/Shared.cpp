// uninitialized-read, for shared memory: every work-item of a group is replayed, and a load is
// faulty if no store that may come before it covers its bytes.
#include "Common/Wording.h"
#include "EachCheck.h"
#include "hetcheck/Analysis/ValueUse.h"

#include <fmt/format.h>

#include <bit>

namespace hetcheck {
namespace {

constexpr Int MaxBytes = Int(256) * 1024;
/// A loop with no bound in sight has ended once this many iterations in a row skip the access.
constexpr unsigned MaxSkips = 64;
constexpr Int MaxBoundedLoop = 1024;
/// Of a loop around a load, these first iterations are tried, and then the powers of two.
constexpr Int DenseIterations = 40;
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

/// An addition reads what it changes, so it is no first store; another atomic may be one.
bool maySet(const Access &access) {
  return writes(access.kind) && access.kind != AccessKind::Update && !access.accumulates;
}

class SharedObjectCheck {
public:
  SharedObjectCheck(CheckContext &context, const Launch &launch, Replay &replay, ObjectId object)
      : context_(context), launch_(launch), replay_(replay), object_(object) {}

  /// The first fault; at `only`, if that is given.
  std::optional<Finding> run(const Place *only) {
    for (const Access &access : launch_.accesses)
      if (access.object == object_ && maySet(access) && !addStores(access)) return std::nullopt;
    std::set<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> seen;
    for (const Access &access : launch_.accesses) {
      if (access.object != object_ || access.kind == AccessKind::Write ||
          access.kind == AccessKind::Update ||
          (access.kind == AccessKind::Atomic && !access.accumulates) || access.byLibrary ||
          (only && access.site->place != *only) ||
          !seen.emplace(access.offset.id(), access.guard.id(), access.clocks[SharedClock].id())
               .second ||
          isCovered(access))
        continue;
      for (item_ = 0; item_ < replay_.groupSize() && !replay_.isExhausted(); ++item_) {
        replay_.setItem(item_);
        if (!forIterations(access, 0, true, [&] { return !isFaulty(access); }) && found_)
          return std::move(found_);
      }
    }
    return std::nullopt;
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
      const Int last = std::min(counter.range().high, isLoad ? MaxBoundedLoop : Unbounded);
      const auto after = [&](Int iteration) {
        return isLoad && iteration >= DenseIterations ? std::bit_ceil(unsigned(iteration) + 1)
                                                      : iteration + 1;
      };
      for (Int iteration = 0; iteration <= last && skips < MaxSkips && goesOn;
           iteration = after(iteration)) {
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
    if (access.kind == AccessKind::Atomic && access.offset.has(trait::Data)) return true;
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
    found_ = std::move(finding);
    return true;
  }

  CheckContext &context_;
  const Launch &launch_;
  Replay &replay_;
  ObjectId object_;
  std::vector<FirstStore> stores_;
  /// The bound on an access's counter at a depth; null if its offset does not depend on that.
  std::map<std::pair<const Access *, std::size_t>, Term> bounds_;
  Int item_ = 0;
  std::optional<Finding> found_;
};

/// With `only`, it confirms a fault at that place, whose use has been followed already.
std::optional<Finding> findIn(CheckContext &context, const Launch &launch, Replay &replay,
                              ObjectId object, const Place *only = nullptr) {
  for (const std::array<Int, 3> &group : replay.groups()) {
    replay.setGroup(group);
    std::optional<Finding> finding = SharedObjectCheck(context, launch, replay, object).run(only);
    if (!finding) continue;
    if (only) return finding;
    Replay thorough = replay.withMoreWork();
    if (mayUseUnset(context, launch, thorough, object)) return finding;
  }
  return std::nullopt;
}

/// The choices of inputs that a fault has to show for: with a block from an input, every power of
/// two that gives whole warps.
///   sum<<<(n + block - 1) / block, block, block * sizeof(float)>>>(in, out, n);
///   if (i < n) tile[threadIdx.x] = in[i];          // the last block leaves some unset
std::vector<Replay::Sample> samplesFor(CheckContext &context, const Launch &launch,
                                       const Replay &usual) {
  constexpr Int MinBlock = 32;
  if (!usual.hasOneBlockInput()) return {{}, {.hasFewGroups = true}};
  std::vector<Replay::Sample> samples;
  for (const Int input : {256, 4096, 1024, 512, 128, 64, 32, 16, 8, 4, 2, 1})
    if (Replay(context, launch, {input}).groupSize() >= MinBlock)
      samples.insert(samples.end(), {{input, false}, {input, true}});
  return samples;
}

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
  const Replay usual(context, launch);
  // Where nothing tells the block's size, only memory that nothing sets is wrong for all.
  if (usual.guessesBlock() && !usual.hasOneBlockInput())
    for (const Access &access : launch.accesses)
      if (maySet(access)) objects.erase(access.object);
  const std::vector<Replay::Sample> samples = samplesFor(context, launch, usual);
  if (objects.empty() || samples.empty()) return;
  Replay first(context, launch, samples.front());
  for (const ObjectId object : objects) {
    std::optional<Finding> finding = findIn(context, launch, first, object);
    const auto showsFor = [&](Replay::Sample sample) {
      Replay replay(context, launch, sample);
      return replay.groupSize() == 0 || findIn(context, launch, replay, object, &finding->place);
    };
    if (finding && std::all_of(samples.begin() + 1, samples.end(), showsFor))
      context.ledger().report(&launch, std::move(*finding));
  }
}

} // namespace hetcheck
