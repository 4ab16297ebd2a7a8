// out-of-bounds: an access or a linear copy leaves its allocation, array or accessor.
#include "Common/Mappers.h"
#include "Common/Overrun.h"
#include "Common/Wording.h"
#include "EachCheck.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck {
namespace {

using axes::Reach;

/// Solver work for one launch and for one file; about a third of a second, and three seconds.
constexpr std::uint64_t MaxLaunchWork = 300'000;
constexpr std::uint64_t MaxWork = 3'000'000;

bool hasKnownSize(const MemoryObject &object) {
  return object.size && object.space != Space::Unknown;
}

/// An index that is read from memory can be anything, which says nothing about the program.
bool isArbitrary(const Reach &reach) {
  constexpr Int Wide = Int(1) << 24;
  return reach.first.has(trait::Data | trait::Lost | trait::Ticket | trait::Real) &&
         reach.first.range().high - reach.first.range().low > Wide;
}

std::string count(Int number, std::string_view noun) {
  return fmt::format("{} {}{}", toString(number), noun, number == 1 ? "" : "s");
}

std::string sizeOf(const MemoryObject &object, Int bytes, Int unit) {
  if (object.elementSize != 0) unit = object.elementSize;
  return unit > 1 && bytes % unit == 0
             ? fmt::format("{} ({})", count(bytes / unit, "element"), count(bytes, "byte"))
             : count(bytes, "byte");
}

class BoundsCheck {
public:
  explicit BoundsCheck(CheckContext &context)
      : context_(context), start_(context.solver().work()) {}

  void checkLaunch(const Launch &launch, const HostRun &run) {
    launchStart_ = context_.solver().work();
    faulty_.clear();
    firstRounds_.clear();
    for (const Indexing &indexing : launch.indexings) checkSubscripts(launch, run, indexing);
    for (const Access &access : launch.accesses) checkAccess(launch, run, access);
  }

  void checkCopy(const HostRun &run, const HostEvent &event, const Command &command,
                 const ByteRange &bytes, const char *verb) {
    if (!bytes.size || !bytes.repeats.empty()) return;
    launchStart_ = context_.solver().work();
    for (const Target &target : targetsOf(bytes.address)) {
      if (target.object >= context_.program().objects.size()) continue;
      const MemoryObject &object = context_.object(target.object);
      if (!hasKnownSize(object)) continue;
      const Reach reach{target.offset, bytes.size, object.size};
      const Ruling ruling = examine(reach, event.site,
                                    {{},
                                     context_.terms().constant(1),
                                     both(event.guard, target.condition),
                                     &run,
                                     nullptr,
                                     target.condition,
                                     earlierRoundOf(event.site, event.guard)});
      if (!ruling.isFound()) continue;
      const Int first = ruling(reach.first);
      // A copy that is too long for all sizes has none in its witness.
      const auto bytesIn = [&](Term size) {
        return ruling.witness(size) ? count(ruling(size), "byte") : toString(size) + " bytes";
      };
      Finding finding = findingOf(
          "out-of-bounds", event.site->place,
          fmt::format("{} {} {} {} {}, which has {}", command.name, verb, bytesIn(reach.length),
                      first == 0 ? "of" : "from byte " + toString(first) + " of", object.name,
                      bytesIn(object.size)));
      addCallChain(finding, event.site);
      addOrigin(finding, object);
      if (first > 0) prescribe(finding, remedy::Section{event.site});
      report(nullptr, ruling, std::move(finding));
    }
  }

private:
  /// The guard of the first step at the same place, if that is an earlier one.
  Term earlierRoundOf(const Site *site, Term guard) {
    const Term first = firstRounds_.try_emplace(site, guard).first->second;
    return first == guard ? Term() : first;
  }
  Term earlierRoundOf(const Step &step) { return earlierRoundOf(step.site, step.guard); }

  Ruling examine(const Reach &reach, const Site *site, axes::Overrun overrun) {
    if (reach.first.range().low >= 0 &&
        reach.first.range().high + reach.length.range().high <= reach.limit.range().low)
      return {};
    const std::uint64_t work = context_.solver().work();
    if (!site || isArbitrary(reach) || lines_.contains({site->place.path, site->place.line}))
      return {};
    if (work - launchStart_ > MaxLaunchWork || work - start_ > MaxWork) {
      context_.ledger().noteGap("the search for out-of-bounds accesses reached its limit of work");
      return {};
    }
    // Launches and copies that are repeated ask the same questions.
    const Term reached =
        overrun.launch ? both(overrun.launch->facts, overrun.guard) : overrun.guard;
    const auto [inside, isNew] = inside_.try_emplace(
        {reach.first.id(), reach.length.id(), reach.limit.id(), reached.id()}, false);
    if (isNew) inside->second = axes::staysInside(context_, reach, reached);
    if (inside->second) return {};
    overrun.fault = axes::leaves(reach);
    overrun.reach = reach;
    // No allocation of a size that has wrapped around succeeds.
    if (!reach.limit.isConstant() && !reach.limit.has(trait::Varying))
      overrun.hostGuard = both(overrun.hostGuard, le(context_.terms().constant(0), reach.limit));
    const Term host = relatedPart(overrun.hostGuard, both(overrun.fault, reached));
    if (!asked_.insert({overrun.fault.id(), reached.id(), host.id(), site->place.line}).second)
      return {};
    return axes::examine(context_, overrun);
  }

  void checkAccess(const Launch &launch, const HostRun &run, const Access &access) {
    const MemoryObject &object = context_.object(access.object);
    if (!hasKnownSize(object) || access.byLibrary || faulty_.contains(access.object)) return;
    const Ruling ruling = examine({access.offset, access.size, object.size}, access.site,
                                  {{},
                                   access.guard,
                                   launch.hostGuard,
                                   &run,
                                   &launch,
                                   access.isTarget,
                                   earlierRoundOf(access)});
    if (!ruling.isFound()) return;
    const Int offset = ruling(access.offset);
    const Int size = ruling(access.size);
    const bool isWhole = object.elementSize == 0 || size <= object.elementSize;
    Finding finding =
        findingOf("out-of-bounds", access.site->place,
                  fmt::format("{} {} {}{}, but {} has {}", itemOf(launch, ruling),
                              writes(access.kind) ? "writes" : "reads",
                              isWhole ? "" : count(size, "byte") + " at ",
                              object.size.is(size) || (offset < 0 && object.shape.size() > 1)
                                  ? fmt::format("byte {} of {}", toString(offset), object.name)
                                  : describeElement(object, ruling.witness, offset, size),
                              object.name.find(' ') == std::string::npos ? object.name : "it",
                              sizeOf(object, ruling(object.size), size)));
    addCallChain(finding, access.site);
    addOrigin(finding, object);
    // One missing guard takes one index past the ends of several arrays.
    if (const Kernel &kernel = context_.program().kernels[launch.kernel]; size > 0)
      finding.cause = fmt::format("{}:{} {} of {}", kernel.name, kernel.place.line,
                                  toString(offset / size), toString(ruling(object.size) / size));
    if (report(&launch, ruling, std::move(finding))) faulty_.insert(access.object);
  }

  void checkSubscripts(const Launch &launch, const HostRun &run, const Indexing &indexing) {
    if (faulty_.contains(indexing.object) || indexing.object == 0) return;
    const MemoryObject &object = context_.object(indexing.object);
    if (indexing.accessor) {
      for (std::size_t axis = 0; axis < indexing.indices.size(); ++axis)
        checkIndex(launch, run, indexing, indexing.indices[axis], indexing.extents[axis]);
      return;
    }
    // The accesses cover whole arrays in memory that work-items share, but not their own arrays,
    // nor the fields of a struct.
    const bool isOwn = object.space == Space::Private || object.space == Space::Shared;
    const bool isField = object.shape.empty() && object.elementSize == 0 && object.size;
    if (!isOwn ||
        !(isField || (object.space == Space::Private && object.shape == indexing.extents)))
      return;
    // Running on from one row into the next is common, and stays inside the array.
    Term index = context_.terms().constant(0);
    Term extent = context_.terms().constant(1);
    for (std::size_t axis = 0; axis < indexing.indices.size(); ++axis) {
      index = index * indexing.extents[axis] + indexing.indices[axis];
      extent = extent * indexing.extents[axis];
    }
    checkIndex(launch, run, indexing, index, extent);
  }

  void checkIndex(const Launch &launch, const HostRun &run, const Indexing &indexing, Term index,
                  Term extent) {
    const Ruling ruling = examine(
        {index, context_.terms().constant(1), extent}, indexing.site,
        {{}, indexing.guard, launch.hostGuard, &run, &launch, {}, earlierRoundOf(indexing)});
    if (!ruling.isFound() || (indexing.accessor && !axes::isAccessed(launch, indexing))) return;
    const MemoryObject &object = context_.object(indexing.object);
    std::string used;
    std::string held;
    for (std::size_t axis = 0; axis < indexing.indices.size(); ++axis) {
      used += "[" + toString(ruling(indexing.indices[axis])) + "]";
      held += (axis == 0 ? "" : " x ") + toString(ruling(indexing.extents[axis]));
    }
    const char *part = indexing.accessor      ? "an accessor of "
                       : object.shape.empty() ? "an array in "
                                              : "";
    Finding finding = findingOf("out-of-bounds", indexing.site->place,
                                fmt::format("{} uses element {} of {}{}, which has {} elements",
                                            itemOf(launch, ruling), used, part, object.name, held));
    addCallChain(finding, indexing.site);
    if (indexing.accessor) {
      const bool isRanged = indexing.extents != object.shape;
      finding.notes.push_back({indexing.accessor->place,
                               isRanged ? "the accessor is made here; its subscripts count from "
                                          "its offset"
                                        : "the accessor is made here"});
    } else {
      addOrigin(finding, object);
    }
    if (report(&launch, ruling, std::move(finding))) faulty_.insert(indexing.object);
  }

  static std::string itemOf(const Launch &launch, const Ruling &ruling) {
    const bool hasOneGroup =
        std::ranges::all_of(launch.gridSize, [](Term size) { return size.is(1); });
    return describeItem(launch, ruling.witness, launch.localId, launch.groupId, !hasOneGroup);
  }

  static void addOrigin(Finding &finding, const MemoryObject &object) {
    if (object.site && object.site->place.line != 0 && object.site->place != finding.place &&
        (object.space != Space::Shared || !object.shape.empty()))
      finding.notes.push_back({object.site->place, "it gets its size here"});
  }

  /// True if the finding is certain.
  bool report(const Launch *launch, const Ruling &ruling, Finding finding) {
    if (launch) addLaunchNote(finding, context_.program(), *launch, ruling.witness);
    if (ruling.isCertain()) lines_.insert({finding.place.path, finding.place.line});
    if (launch && !ruling.isCertain()) finding.entry = context_.runOf(*launch).place;
    // A kernel's proof is about races and barriers, so a mere doubt here leaves it standing.
    context_.ledger().report(ruling.isCertain() ? launch : nullptr, std::move(finding), ruling);
    return ruling.isCertain();
  }

  using Key = std::array<std::uint32_t, 4>;
  CheckContext &context_;
  std::uint64_t start_, launchStart_ = 0;
  std::map<Key, bool> inside_;
  std::set<Key> asked_;
  /// One finding stands for the rest of its line, and for its object in the rest of the launch.
  std::set<std::pair<std::string, unsigned>> lines_;
  std::set<ObjectId> faulty_;
  std::map<const Site *, Term> firstRounds_;
};

} // namespace

void checkOutOfBounds(CheckContext &context) {
  if (!context.isEnabled("out-of-bounds")) return;
  BoundsCheck check(context);
  for (const HostRun &run : context.program().runs) {
    for (const HostEvent &event : run.events) {
      const auto *command = std::get_if<Command>(&event.what);
      if (command && command->source)
        check.checkCopy(run, event, *command, *command->source, "reads");
      if (command && command->destination)
        check.checkCopy(run, event, *command, *command->destination, "writes");
      // The operands of a library's routine, as opposed to the accesses of a task's own code.
      for (const TaskAccess &access :
           command ? std::span(command->accesses) : std::span<const TaskAccess>())
        if (!access.site && access.guard && access.use.kind <= HostUse::Kind::Write)
          check.checkCopy(run, {event.site, both(event.guard, access.guard)}, *command,
                          access.use.bytes,
                          access.use.kind == HostUse::Kind::Read ? "reads" : "writes");
    }
    for (std::size_t index = run.firstLaunch; index < run.endLaunch; ++index)
      if (const Launch &launch = context.program().launches[index]; !context.isExplained(launch))
        check.checkLaunch(launch, run);
  }
  axes::checkMappers(context, axes::MapperFault::TooSmall);
}

} // namespace hetcheck
