// read-write-race: one work-item reads what another writes, and nothing orders them.
#include "Conflicts.h"
#include "KernelChecks.h"

#include <fmt/format.h>

namespace hetcheck {
namespace {

constexpr std::size_t MaxCompared = 4;

/// Whether two neighbours take part because a table that the kernel only reads gives them one
/// label, such as a colour, a level or a kind of boundary. Such labels are made to keep neighbours
/// apart.
bool sharesLabel(const Context &context, const Conflict &conflict) {
  const auto &[launch, pair, write, read, unordered, overlap, effort] = conflict;
  if (write.offset == read.offset || !write.offset.has(trait::Varying) ||
      context.object(write.object).space == Space::Shared)
    return false;
  const std::vector<Term> readerTests = conjuncts(read.guard);
  return std::ranges::any_of(conjuncts(write.guard), [&](Term test) {
    if (test.op() != Op::IsZero || std::ranges::count(readerTests, test) == 0) return false;
    const Term label = test.operand(0) - test.operand(0).value();
    const auto load = std::ranges::find(launch.accesses, label, &Access::value);
    return label.has(trait::Data) && label.has(trait::Varying) && label.range().high > 1 &&
           load != launch.accesses.end() &&
           std::ranges::none_of(launch.accesses, [&](const Access &other) {
             return other.object == load->object && writes(other.kind);
           });
  });
}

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

/// Names the accepted idiom that the conflict is part of, as what makes it a fault; or is empty.
std::string idiomOf(const Conflict &conflict) {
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
    return "the atomic that follows does not make up for a stale value";
  if (write.kind != AccessKind::Write || !write.value || write.byLibrary) return {};
  const bool isCommon =
      !write.value.has(trait::Item | trait::Counter) &&
      (conflict.pair.kind() == Pair::Kind::SameGroup || !write.value.has(trait::Group));
  if (!isCommon) return {};
  const bool readerStoredIt = std::ranges::any_of(accesses, [&](const Access &own) {
    return touchesSame(own) && own.order < read.order && own.kind == AccessKind::Write &&
           own.value == write.value && assuming(own.guard, read.guard).is(1);
  });
  if (readerStoredIt) return "storing the value that is there already is taken for a race";
  const bool isFlag = write.value.isConstant() && read.order < write.order &&
                      !write.offset.has(trait::Item) &&
                      assuming(write.guard, read.guard).has(trait::Data | trait::Lost) &&
                      write.counters == read.counters && write.clocks == read.clocks;
  return isFlag ? "it matters when the flag is seen" : "";
}

/// No test that guards the store compares an element with itself. Such a test often has a fixed
/// outcome, as in the pivot's row and column of Floyd-Warshall.
Term comparesDistinctElements(const Access &store) {
  Term distinct = store.guard.terms().constant(1);
  for (const Term test : conjuncts(store.guard)) {
    std::vector<Term> loads;
    visit(test, [&](Term part) {
      if (part.op() != Op::Apply || !(part.declaration().traits & trait::Data))
        return part.has(trait::Data);
      for (const Term other : loads)
        if (&other.declaration() == &part.declaration() && other.operand(0) != part.operand(0))
          distinct = both(distinct, ne(other.operand(0), part.operand(0)));
      if (loads.size() < MaxCompared) loads.push_back(part);
      return false;
    });
  }
  return distinct;
}

} // namespace

void checkReadWriteRace(Context &context, const Launch &launch, Effort &effort,
                        const std::set<Place> &reported) {
  // One missing barrier shows as many pairs, so each line of code is named once.
  std::set<std::tuple<std::string, unsigned, unsigned>> named;
  const auto lineOf = [](const Access &access) {
    const auto [place, inKernel] = usageOf(access.site);
    return std::tuple(place.path, place.line, inKernel.line);
  };
  const auto isWanted = [&](const Access &write, const Access &read) {
    if (writes(read.kind) ||
        (reported.contains(write.site->place) && lineOf(write) == lineOf(read)))
      return false;
    return !named.contains(lineOf(write)) && !named.contains(lineOf(read));
  };
  findConflicts(context, launch, effort, isWanted, [&](const Conflict &conflict) {
    const Term isUsed = reachesUsedMember(conflict);
    Evidence evidence = conflict.examine(
        context, both(isUsed, comparesDistinctElements(conflict.first)),
        isUsed.is(1) ? "a test of an element against itself lets the store happen"
                     : "the load of a member that is not used is taken for a race",
        conflict.first.offset == conflict.second.offset ? Question::Bounds::AlsoTiny
                                                        : Question::Bounds::Any);
    if (!evidence.isFound()) return;
    if (evidence.assumption.empty()) evidence.assumption = idiomOf(conflict);
    if (evidence.assumption.empty() && sharesLabel(context, conflict))
      evidence.assumption = DataAssumption;
    const std::string writer = conflict.firstItem(evidence);
    const std::string reader = conflict.secondItem(evidence);
    const std::string element = conflict.element(context, evidence);
    const Place &write = conflict.first.site->place;
    const Place &read = conflict.second.site->place;
    Finding finding{"read-write-race"};
    if (conflict.firstIsEarlier(evidence)) {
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
    conflict.addContext(finding, context, evidence);
    if (finding.confidence == Confidence::Certain)
      named.insert({lineOf(conflict.first), lineOf(conflict.second)});
    context.report(launch, std::move(finding));
  });
}

} // namespace hetcheck
