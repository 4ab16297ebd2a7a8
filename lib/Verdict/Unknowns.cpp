#include "Unknowns.h"

#include <algorithm>

namespace hetcheck {
namespace {

constexpr Traits Free = trait::Parameter | trait::Data | trait::Lost;

bool isComparison(Term term) { return term.op() == Op::IsZero || term.op() == Op::NonNegative; }

bool readsTable(Term loop) {
  bool isFound = false;
  visit(loop, [&](Term part) { return !(isFound |= part.op() == Op::Apply && part.node().open); });
  return isFound;
}

class SizeFinder {
public:
  explicit SizeFinder(const Fault &fault) : ids_(fault.ids), takesFlags_(!fault.isObligation) {}

  /// `term` is computed with.
  void addNumber(Term term) {
    visit(term, [&](Term part) {
      if (!isCommon(part)) return part.has(Free) && !isUnknown(part, trait::Lost);
      if (part.range().high > 1 || part.has(trait::Lost | trait::HostLost) ||
          (takesFlags_ && !isUnknown(part, trait::Presence)))
        add(part);
      return false;
    });
  }

  /// `tests` decide whether steps are taken.
  void addTests(std::span<const Term> tests) {
    visit(tests, [&](Term part) {
      if (isComparison(part) && limitsIds(part)) return addNumber(part), false;
      if (isCommon(part) && part.has(trait::Lost)) add(part);
      return part.has(Free) && !isCommon(part);
    });
  }

  std::vector<Term> take() {
    std::ranges::sort(sizes_, {}, &Term::id);
    return std::move(sizes_);
  }

private:
  /// Floating point on inputs counts as an input, unless its value follows from theirs.
  bool isCommon(Term term) const {
    if (term.node().open || term.has(ids_ | trait::Ticket)) return false;
    if (term.op() == Op::Apply && term.declaration().rule) return false;
    // What a host loop works out from a table is no better known than a lost value.
    if (term.op() == Op::Iterate || term.op() == Op::Trips)
      return !term.has(trait::Varying) && readsTable(term);
    return isUnknown(term, Free) || (term.op() == Op::Apply && term.has(Free) &&
                                     term.range().high > 1 && !isUnknown(term, trait::RealSum));
  }

  /// Whether it compares an id or a counter, as opposed to indexing memory with one.
  static bool limitsIds(Term comparison) {
    bool isFound = false;
    visit(comparison, [&](Term part) {
      isFound |= part.op() == Op::Symbol && part.has(trait::Varying);
      return !isFound && part.op() != Op::Apply && part.has(trait::Varying);
    });
    return isFound;
  }

  void add(Term size) {
    if (std::ranges::count(sizes_, size) == 0) sizes_.push_back(size);
  }

  Traits ids_;
  /// An allocation may be left empty under a flag that goes with the one for its use.
  bool takesFlags_;
  std::vector<Term> sizes_;
};

/// Whether a test on ids rests on floating point, which is not evaluated.
bool comparesComputedReal(Term test) {
  if (!test.has(trait::Varying) || test.has(trait::Data)) return false;
  bool isFound = false;
  visit(test, [&](Term part) {
    if (part.op() != Op::Apply && part.op() != Op::Symbol) return part.has(trait::Real);
    isFound |= part.has(trait::Real) && (part.has(trait::Varying) || !part.has(trait::Parameter));
    return false;
  });
  return isFound;
}

/// Data can differ from anything.
///   if (keys[i] != lastKey) *changed = i;
bool asksDataToDiffer(Term test) {
  if (test.op() != Op::Not || test.operand(0).op() != Op::IsZero) return false;
  return std::ranges::any_of(summandsOf(test.operand(0).operand(0)), [](const Summand &summand) {
    const Term element = summand.monomial;
    return element.op() == Op::Apply && element.has(trait::Data) && element.has(trait::Item) &&
           !element.has(trait::Lost | trait::Polled) && element.range().high > 1;
  });
}

/// Whether it uses a table that the host filled in a way that was lost.
///   const int chunk = plan.chunkOfBlock[blockIdx.x];
///   out[chunk * size + threadIdx.x] = value;
bool readsLostTable(Term test) {
  bool isFound = false;
  visit(test, [&](Term part) {
    if (!part.has(trait::HostLost) || !part.has(trait::Varying)) return false;
    isFound |= isUnknown(part, trait::HostLost);
    return !isFound;
  });
  return isFound;
}

bool restsOnLostValue(Term test) {
  return (test.has(trait::Lost) && !asksDataToDiffer(test)) || readsLostTable(test) ||
         comparesComputedReal(test) || (test.op() == Op::IsZero && test.has(trait::Ticket));
}

} // namespace

bool isOfParameters(Term term) {
  return term.has(trait::Parameter) && !term.has(~trait::Parameter) && !term.node().open;
}

std::vector<Term> sizesPlacing(const Fault &fault, Term bad) {
  SizeFinder finder(fault);
  finder.addNumber(bad);
  std::vector<Term> sizes = finder.take();
  std::erase_if(sizes, [&](Term size) { return bool(isListedCase(size, bad)); });
  return sizes;
}

std::vector<Term> sizesOf(const Fault &fault, Term query) {
  SizeFinder finder(fault);
  for (const Term size : sizesPlacing(fault, fault.bad)) finder.addNumber(size);
  std::vector<Term> tests{query};
  // The count of barriers in a loop has its bound, but not its counter.
  if (fault.launch)
    for (const Barrier &barrier : fault.launch->barriers)
      if (!barrier.counters.empty()) tests.push_back(barrier.guard);
  finder.addTests(tests);
  std::vector<Term> sizes = finder.take();
  std::erase_if(sizes,
                [&](Term size) { return !contains(query, size) || isListedCase(size, fault.bad); });
  return sizes;
}

Cases casesOf(Term input, Term term) {
  Cases cases;
  visit(term, [&](Term part) {
    if (part.op() == Op::IsZero && part.operand(0) - part.operand(0).value() == input) {
      cases.values.insert(-part.operand(0).value());
      return false;
    }
    cases.isComputedWith |= part == input;
    return part.has(input.traits());
  });
  return cases;
}

Term isListedCase(Term input, Term bad) {
  const auto [cases, isComputedWith] = casesOf(input, bad);

  if (isComputedWith || cases.size() < 2 || !input.has(trait::Parameter)) return {};
  Term listed = input.terms().constant(0);
  for (const Int value : cases) listed = either(listed, eq(input, input.terms().constant(value)));
  return listed;
}

bool variesWithData(const Fault &fault, Term term) {
  bool isFound = false;
  visit(term, [&](Term part) {
    const bool isChosen = part.has(trait::Data | trait::Ticket);
    isFound |= isChosen && part.op() == Op::Apply && part.has(fault.ids);
    return !isFound && isChosen;
  });
  return isFound;
}

Term forAnyLostValue(Term condition) {
  const bool isAnd = condition.op() == Op::And;
  if (!isAnd && condition.op() != Op::Or)
    return restsOnLostValue(condition) ? condition.terms().constant(0) : condition;
  Term result = condition.terms().constant(isAnd ? 1 : 0);
  for (const Term part : condition.operands())
    result = isAnd ? both(result, forAnyLostValue(part)) : either(result, forAnyLostValue(part));
  return result;
}

} // namespace hetcheck
