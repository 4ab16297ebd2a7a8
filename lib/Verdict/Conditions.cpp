#include "Conditions.h"

#include "Strides.h"
#include "Unknowns.h"
#include "hetcheck/Verdict/Judge.h"

#include <algorithm>

namespace hetcheck {
namespace {

/// Solver work for leaving out the excuses that a proof can do without.
constexpr std::uint64_t MaxPruningWork = 300'000;

Term allHold(Terms &terms, std::span<const Excuse> excuses) {
  Term all = terms.constant(1);
  for (const Excuse &excuse : excuses) all = both(all, excuse.holds);
  return all;
}

class Proof {
public:
  /// A size that the host computes at length is taken for any number, which a proof may always do.
  Proof(Context &context, const Fault &fault) : context_(context), fault_(fault) {
    constexpr std::uint32_t MaxPlainSize = 24;
    visit(both(fault.reached, fault.bad), [&](Term part) {
      const bool isAtom = part.op() != Op::Sum && part.op() != Op::Product && part.range().high > 1;
      if (!isAtom || part.size() <= MaxPlainSize || part.has(~(trait::Parameter | trait::Real)) ||
          part.node().open)
        return part.has(trait::Parameter);
      const Term symbol =
          context.terms().symbol("size", part.range(), part.traits() & trait::Parameter);
      abstract_.add(part, symbol);
      concrete_.add(symbol, part);
      return false;
    });
  }

  /// What strides need on top of `excuses`; nothing if that does not remove the fault.
  std::optional<std::vector<Term>> under(std::span<const Excuse> excuses,
                                         bool mayAssumeMore = true) {
    Substitution pin;
    Substitution unpin;
    Term signs = context_.terms().constant(1);
    for (const Excuse &excuse : excuses) {
      for (const auto &[from, to] : excuse.pins) pin.add(from, to);
      for (const auto &[from, to] : excuse.inverse) unpin.add(from, to);
      if (excuse.pins.empty() && !excuse.isLocal) signs = both(signs, excuse.holds);
    }
    const Term held = allHold(context_.terms(), excuses);
    const auto simplified = [&](Term term) { return pin(abstract_(assuming(term, signs))); };
    const Term reached = both(simplified(fault_.reached), pin(abstract_(held)));
    if (!fault_.overlap)
      return context_.solver().refutes(both(reached, simplified(fault_.bad)))
                 ? std::optional(std::vector<Term>())
                 : std::nullopt;
    const Overlap overlap{simplified(fault_.overlap->distance),
                          simplified(fault_.overlap->firstSize),
                          simplified(fault_.overlap->secondSize)};
    if (!mayAssumeMore) return separate(context_, fault_.launch, reached, overlap, nullptr);
    std::optional<std::vector<Term>> needed =
        separate(context_, fault_.launch, reached, overlap, [&](Term condition) {
          condition = concrete_(unpin(condition));
          // Cases that the program itself lists are all meant.
          return std::ranges::all_of(
                     conjuncts(condition),
                     [&](Term part) { return !sizesPlacing(fault_, part).empty(); }) &&
                 staysAlive(context_, fault_, both(both(held, condition), areSeveral(condition))) &&
                 !(fault_.assumed && context_.solver().refutes(both(fault_.assumed, condition)));
        });
    if (needed)
      std::ranges::transform(*needed, needed->begin(),
                             [&](Term each) { return concrete_(unpin(each)); });
    return needed;
  }

private:
  /// A condition that holds only where a size is 1 or less is none that a program means.
  Term areSeveral(Term condition) const {
    Term all = context_.terms().constant(1);
    for (const Term size : sizesPlacing(fault_, condition))
      all = both(all, either(lt(context_.terms().constant(1), size),
                             context_.terms().constant(size.range().high <= 1)));
    return all;
  }

  Context &context_;
  const Fault &fault_;
  Substitution abstract_, concrete_;
};

} // namespace

std::vector<Excuse> compatible(Context &context, const Fault &fault, std::vector<Excuse> excuses) {
  if (excuses.empty() || staysAlive(context, fault, allHold(context.terms(), excuses)))
    return excuses;
  Term held = context.terms().constant(1);
  std::erase_if(excuses, [&](const Excuse &excuse) {
    if (!staysAlive(context, fault, both(held, excuse.holds))) return true;
    held = both(held, excuse.holds);
    return false;
  });
  return excuses;
}

bool isRuledOutBy(Context &context, const Fault &fault, std::span<const Condition> assumed) {
  if (!both(fault.reached, fault.bad).has(trait::Data) ||
      std::ranges::none_of(assumed, &Condition::isLocal))
    return false;
  std::vector<Excuse> excuses = excusesFor(context, fault, Names(fault.launch));
  std::erase_if(excuses, [&](const Excuse &excuse) {
    return std::ranges::count(assumed, excuse.text, &Condition::text) == 0;
  });
  if (std::ranges::none_of(excuses, &Excuse::isLocal)) return false;
  Fault narrower = fault;
  narrower.reached = both(fault.reached, fault.assumed);
  return Proof(context, narrower).under(excuses, false) &&
         staysAlive(context, fault, both(fault.assumed, allHold(context.terms(), excuses)));
}

std::optional<std::vector<Condition>> conditionsFor(Context &context, const Fault &fault,
                                                    const Names &names,
                                                    std::vector<Excuse> excuses) {
  Proof proof(context, fault);
  std::optional<std::vector<Term>> needed = proof.under({});
  if (needed)
    excuses.clear();
  else if (!excuses.empty())
    needed = proof.under(excuses);
  if (!needed) return std::nullopt;

  // What cannot be stated goes first, and then what programs least often mean.
  std::vector<Excuse> unstatable = excuses;
  std::erase_if(unstatable, std::mem_fn(&Excuse::isStatable));
  std::erase_if(excuses, std::not_fn(&Excuse::isStatable));
  excuses.insert(excuses.end(), unstatable.begin(), unstatable.end());
  const std::uint64_t limit = context.solver().work() + MaxPruningWork;
  for (std::size_t index = excuses.size(); index-- > 0 && context.solver().work() < limit;) {
    std::vector<Excuse> fewer = excuses;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(index));
    if (std::optional<std::vector<Term>> still = proof.under(fewer)) {
      excuses = std::move(fewer);
      needed = std::move(still);
    }
  }
  std::vector<Condition> conditions;
  for (const Term condition : *needed) {
    const std::optional<std::string> text = names.textOf(condition);
    conditions.push_back({condition, text.value_or("each stride is as long as what it steps over"),
                          text.has_value()});
  }
  conditions.insert(conditions.end(), excuses.begin(), excuses.end());
  return conditions;
}

} // namespace hetcheck
