#include "Narrowing.h"

#include <algorithm>

namespace hetcheck {
namespace {

constexpr Traits FromMemory = trait::Data | trait::Lost;

/// The unknowns of some kinds in `condition` that are the same throughout a group.
std::vector<Term> commonValues(Term condition, Traits kinds) {
  std::vector<Term> values;
  visit(condition, [&](Term part) {
    const bool isUnknown = part.op() == Op::Symbol || part.op() == Op::Apply;
    if (!isUnknown || !(part.declaration().traits & kinds)) return part.has(kinds);
    if (!part.has(trait::Item)) values.push_back(part);
    return part.has(trait::Item) && (kinds & trait::Data);
  });
  return values;
}

std::vector<Term> commonLostValues(Term condition) { return commonValues(condition, trait::Lost); }

bool isCount(Term value) {
  return value.range().high > 1 && !value.has(trait::Polled | trait::Real);
}

/// Whether the launch's counters are seen to be cleared, and never set to anything else.
bool ticketsStartAtZero(const Launch &launch) {
  return std::ranges::all_of(launch.tickets, [&](const Ticket &ticket) {
    bool isCleared = false;
    for (const Access &access : launch.accesses) {
      if (access.object != objectAt(ticket.address.value()) || !writes(access.kind) ||
          isAtomic(access.kind))
        continue;
      if (!access.value || !access.value.is(0)) return false;
      isCleared = true;
    }
    return isCleared;
  });
}

/// Whether `value` changes in a loop whose counter also places an access. It may keep its distance
/// from that counter, as the head of a ring buffer does.
bool mayFollowCounter(const Conflict &conflict, Term value, Term fault) {
  const Term rest = Substitution({{value, value.terms().constant(1)}})(fault);
  const auto uses = [&](Term term, Term counter) {
    return contains(term, counter) || contains(term, conflict.pair.second(counter));
  };
  return std::ranges::any_of(conflict.first.counters, [&](Term counter) {
    return uses(value, counter) && uses(rest, counter);
  });
}

bool isLostForEach(Term test) { return test.has(trait::Item) && test.has(trait::Lost); }

/// Code is not written to be dead, so a test of the whole group that both accesses lie under passes
/// at times. That says nothing of its values, so it is left out only if they occur nowhere else.
Term withoutCommonFlags(const Conflict &conflict, Term reached) {
  const std::vector<Term> theirs = conjuncts(conflict.pair.second(conflict.second.guard));
  for (const Term test : conjuncts(conflict.first.guard)) {
    if (!test.has(trait::Lost) || test.has(trait::Item | trait::Counter) ||
        std::ranges::count(theirs, test) == 0)
      continue;
    const Term rest = keepConjuncts(reached, [&](Term part) { return part != test; });
    if (std::ranges::none_of(commonLostValues(test),
                             [&](Term flag) { return contains(rest, flag); }))
      reached = rest;
  }
  return reached;
}

} // namespace

std::optional<Question> whateverTheCounts(const Conflict &conflict, Question question) {
  if (conflict.pair.kind() != Pair::Kind::SameGroup || question.fault.has(trait::Lost) ||
      commonLostValues(question.reached).empty())
    return std::nullopt;
  const Term reached = withoutCommonFlags(conflict, question.reached);
  Terms &terms = reached.terms();
  question.reached = terms.constant(1);
  for (const Int size : {4, 32}) {
    Substitution pin;
    for (const Term count : commonLostValues(reached))
      pin.add(count, terms.constant(std::clamp(size, count.range().low, count.range().high)));
    question.reached = both(question.reached, pin(reached));
  }
  return question;
}

std::optional<Question> whoeverTakesPart(const Conflict &conflict, Question question) {
  const auto &[launch, pair, first, second, unordered, overlap, effort] = conflict;
  const auto isInDoubt = [](const Access &access) {
    return std::ranges::any_of(conjuncts(access.guard), isLostForEach);
  };
  if (pair.kind() != Pair::Kind::SameGroup || isInDoubt(first) == isInDoubt(second))
    return std::nullopt;
  const Access &rare = isInDoubt(first) ? first : second;
  // The lost values may say that only those pass whom a barrier between the two holds back.
  if (rare.offset.has(trait::Item) || first.clocks != second.clocks ||
      std::ranges::any_of(rare.clocks, [](Term clock) { return clock.has(trait::Item); }))
    return std::nullopt;
  question.reached = keepConjuncts(question.reached, std::not_fn(isLostForEach));
  return question;
}

Term commonLengthIn(Context &context, const Conflict &conflict, const Question &question) {
  if (conflict.pair.kind() != Pair::Kind::SameGroup ||
      context.object(conflict.first.object).space != Space::Shared)
    return {};
  const std::vector<Term> lengths = commonValues(question.fault, FromMemory);
  return lengths.size() == 1 && isCount(lengths[0]) &&
                 !mayFollowCounter(conflict, lengths[0], question.fault)
             ? lengths[0]
             : Term();
}

Question withLength(Question question, Term length, Int value) {
  constexpr Int OtherCount = 32;
  Substitution pin;
  for (const Term count : commonValues(both(question.reached, question.fault), FromMemory))
    if (isCount(count))
      pin.add(count, length.terms().constant(std::clamp(count == length ? value : OtherCount,
                                                        count.range().low, count.range().high)));
  for (Term *part : {&question.reached, &question.fault, &question.also}) *part = pin(*part);
  return question;
}

std::optional<Question> withPlainData(Context &context, const Conflict &conflict,
                                      Question question) {
  constexpr Traits Chosen = trait::Data | trait::Ticket;
  const Term first = conflict.first.offset;
  const Term second = conflict.pair.second(conflict.second.offset);
  if (context.object(conflict.first.object).space != Space::Shared ||
      first.has(Chosen) == second.has(Chosen) || question.fault.has(trait::Lost) ||
      (question.fault.has(trait::Ticket) && !ticketsStartAtZero(conflict.launch)))
    return std::nullopt;
  TermMap<Term> zeros;
  visit(question.fault, [&](Term part) {
    if (part.op() != Op::Apply) return part.has(Chosen);
    if (part.has(Chosen) && part.has(trait::Item) && part.range().high > 1)
      zeros.emplace(part, context.terms().constant(0));
    return false;
  });
  if (zeros.empty()) return std::nullopt;
  Substitution pin(zeros);
  for (Term *part : {&question.reached, &question.fault, &question.also}) *part = pin(*part);
  question.inAnyBlock = false;
  return question;
}

std::optional<Question> withBoundsThatFit(Context &context, const Conflict &conflict,
                                          Question question, const Evidence &evidence) {
  const MemoryObject &object = context.object(conflict.first.object);
  if (object.space != Space::Shared || !object.size || !object.size.isConstant())
    return std::nullopt;
  Terms &terms = context.terms();
  Term overruns = terms.constant(0);
  std::vector<Term> bounds;
  for (const Access *access : {&conflict.first, &conflict.second}) {
    if (access->offset.has(trait::Data | trait::Lost | trait::Ticket | trait::Parameter)) continue;
    overruns =
        either(overruns, both(access->guard, lt(object.size, access->offset + access->size)));
    for (const Term test : conjuncts(access->guard))
      if (test.has(trait::Counter) && test.has(trait::Parameter))
        std::ranges::copy_if(symbolsOf(test), std::back_inserter(bounds), [](Term symbol) {
          return symbol.has(trait::Input | trait::HostLost) && symbol.range().high > 1;
        });
  }
  Int largest = 0;
  for (const Term bound : bounds) largest = std::max(largest, evidence(bound));
  const auto limited = [&](Int limit) {
    Term all = terms.constant(1);
    for (const Term bound : bounds) all = both(all, le(bound, terms.constant(limit)));
    return all;
  };
  const auto fits = [&](Int limit) {
    return context.solver().refutes(both(both(conflict.launch.facts, overruns), limited(limit)));
  };
  constexpr Int Smallest = 4;
  if (largest <= Smallest || fits(largest) || !fits(Smallest)) return std::nullopt;
  Int limit = Smallest;
  while (2 * limit < largest && fits(2 * limit)) limit *= 2;
  // The program's own values are no matter of choice.
  if (question.run && std::ranges::any_of(question.run->defaults, [&](const auto &usual) {
        return std::ranges::count(bounds, usual.first) != 0 && usual.second > limit;
      }))
    return std::nullopt;
  question.reached = both(question.reached, limited(limit));
  return question;
}

const Access *earlySignal(const Conflict &conflict) {
  const auto &[launch, pair, store, load, unordered, overlap, effort] = conflict;
  const Term awaited = keepConjuncts(load.guard, [](Term test) { return test.has(trait::Polled); });
  if (pair.kind() != Pair::Kind::OtherGroups || writes(load.kind) || load.afterSpin ||
      store.guard.has(trait::Polled) || awaited.is(1) || awaited.has(trait::Item) ||
      std::ranges::any_of(launch.gaps, &Gap::maySynchronise))
    return nullptr;
  const Access *signal = nullptr;
  for (const Access &access : launch.accesses) {
    if (!isAtomic(access.kind) || access.offset.has(trait::Item) || access.order >= load.order)
      continue;
    // With several, it is not known which one the load has waited for.
    if (signal) return nullptr;
    signal = &access;
  }
  return signal && signal->order > store.order && signal->counters.empty() &&
                 signal->clocks == store.clocks
             ? signal
             : nullptr;
}

std::optional<Question> signalledTooEarly(const Conflict &conflict, Question question) {
  const Access *signal = earlySignal(conflict);
  if (!signal) return std::nullopt;
  question.reached =
      both(keepConjuncts(question.reached, [](Term test) { return !test.has(trait::Polled); }),
           negation(signal->guard));
  return question;
}

} // namespace hetcheck
