// read-write-race: one work-item reads what another writes, and nothing orders them.
#include "Common/Races.h"
#include "EachCheck.h"

#include <fmt/format.h>

namespace hetcheck {
namespace {

/// The store reaches a member that the reader uses, if the reader loads a whole struct.
Term reachesUsedMember(const Conflict &conflict) {
  const Access &write = conflict.first;
  const Access &read = conflict.second;
  if (read.usedParts.empty() || write.size == read.size) return read.size.terms().constant(1);
  const Term start = conflict.pair.second(read.offset);
  Term reaches = read.size.terms().constant(0);
  for (const Interval part : read.usedParts)
    reaches = either(reaches, both(le(write.offset, start + part.high),
                                   lt(start + part.low, write.offset + write.size)));
  return reaches;
}

/// Whether it may make no difference which value the load gets.
///   if (value > *best) atomicMax(best, value);             // a stale value costs only time
///   ready = true;   if (ready) use();                      // it has stored that value itself
///   if (!found && matches(i)) found = true;                // a late flag costs only time
Doubt harmlessnessOf(const Conflict &conflict) {
  const Access &write = conflict.first;
  const Access &read = conflict.second;
  const std::vector<Access> &accesses = conflict.launch.accesses;
  const auto touchesSame = [&](const Access &other) {
    return other.object == read.object && other.offset == read.offset;
  };
  if (isAtomic(write.kind) && std::ranges::any_of(accesses, [&](const Access &other) {
        return touchesSame(other) && other.order > read.order && isAtomic(other.kind) &&
               other.clocks == read.clocks &&
               (other.guard != read.guard || other.kind == AccessKind::CompareSwap);
      }))
    return Doubt::StaleValue;
  if (write.kind != AccessKind::Write || !write.value || write.byLibrary) return Doubt::None;
  const bool isCommon =
      !write.value.has(trait::Item) &&
      std::ranges::none_of(write.counters, [&](Term own) { return contains(write.value, own); }) &&
      (conflict.pair.kind() == Pair::Kind::SameGroup || !write.value.has(trait::Group));
  if (!isCommon) return Doubt::None;
  const bool readerStoredIt = std::ranges::any_of(accesses, [&](const Access &own) {
    return touchesSame(own) && own.order < read.order && own.kind == AccessKind::Write &&
           own.value == write.value && assuming(own.guard, read.guard).is(1);
  });
  if (readerStoredIt) return Doubt::Unchanged;
  const bool isFlag = write.value.isConstant() && read.order < write.order &&
                      !write.offset.has(trait::Item) &&
                      assuming(write.guard, read.guard).has(trait::Data | trait::Lost) &&
                      write.counters == read.counters && write.clocks == read.clocks;
  return isFlag ? Doubt::Flag : Doubt::None;
}

} // namespace

void checkReadWriteRace(CheckContext &context, const Launch &launch, Effort &effort,
                        const std::set<Place> &reported) {
  // One missing barrier shows as many pairs, so each line of code is named once. A race within a
  // warp does not stand for one between warps.
  std::set<std::tuple<std::string, unsigned, unsigned>> named;
  std::set<std::tuple<std::string, unsigned, unsigned>> namedInWarp;
  const auto lineOf = [](const Access &access) {
    const auto [place, inKernel] = useOf(access.site);
    return std::tuple(place.path, place.line, inKernel.line);
  };
  const auto isWanted = [&](const Access &write, const Access &read) {
    if (writes(read.kind) ||
        (reported.contains(write.site->place) && lineOf(write) == lineOf(read)))
      return false;
    return !named.contains(lineOf(write)) && !named.contains(lineOf(read));
  };
  const auto refine = [&](const Conflict &conflict, Fault &fault) {
    if (namedInWarp.contains(lineOf(conflict.first)) ||
        namedInWarp.contains(lineOf(conflict.second)))
      fault.reached = both(fault.reached, negation(conflict.pair.shareTile(launch.warpSize)));
    fault.needs.push_back({reachesUsedMember(conflict), Doubt::Unused});
    if (fault.doubt == Doubt::None) fault.doubt = harmlessnessOf(conflict);
  };
  const auto describe = [&](const Conflict &conflict, const Ruling &ruling) {
    const std::string writer = firstItemOf(conflict, ruling);
    const std::string reader = secondItemOf(conflict, ruling);
    const std::string element = elementOf(context, conflict, ruling);
    const Place &write = conflict.first.site->place;
    const Place &read = conflict.second.site->place;
    Finding finding{"read-write-race"};
    if (firstIsEarlier(conflict, ruling)) {
      finding.place = read;
      finding.message =
          fmt::format("{} reads {} while {} may still be writing it", reader, element, writer);
      finding.notes.push_back({write, "written here", true});
    } else {
      finding.place = write;
      finding.message =
          fmt::format("{} overwrites {} while {} may still be reading it", writer, element, reader);
      finding.notes.push_back({read, "read here", true});
    }
    if (ruling.isCertain())
      (staysInWarp(context, conflict) ? namedInWarp : named)
          .insert({lineOf(conflict.first), lineOf(conflict.second)});
    return finding;
  };
  searchRaces(context, launch, effort, {Obligation::Loads, isWanted, refine, describe});
}

} // namespace hetcheck
