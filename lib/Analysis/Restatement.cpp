#include "hetcheck/Analysis/Restatement.h"

#include "Digits.h"

#include <llvm/ADT/STLExtras.h>

namespace hetcheck {

Restatement::Restatement(Context &context, const Launch &launch)
    : context_(context), plain_(launch) {
  std::vector<Term> values;
  llvm::append_range(values, llvm::concat<const Term>(launch.blockSize, launch.gridSize));
  for (const NamedValue &argument : launch.arguments) values.push_back(argument.value);
  // The larger ones are made from the smaller, whose names the kernel also uses.
  std::ranges::sort(values, {}, [](Term value) { return std::pair(value.size(), value.id()); });
  for (const Term value : values) makePlain(value);
  for (const Access &access : launch.accesses)
    if (writes(access.kind)) makeDivisorsPositive(access.offset);
  for (Term &size : llvm::concat<Term>(plain_.blockSize, plain_.gridSize)) size = toPlain(size);
  for (NamedValue &argument : plain_.arguments) argument.value = toPlain(argument.value);
  plain_.facts = toPlain(launch.facts);
}

Term Restatement::toPlain(Term term) {
  for (Substitution &step : steps_) term = step(term);
  return term;
}

void Restatement::replace(Term from, Term to) { steps_.emplace_back(TermMap<Term>{{from, to}}); }

// Products are multiplied out, so a sum is replaced by solving for one of its summands.
void Restatement::makePlain(Term value) {
  const Term sum = toPlain(value);
  if (sum.has(trait::Varying) || sum.op() == Op::Symbol) return;
  for (const auto &[coefficient, part] : summandsOf(sum)) {
    const Term rest = sum - part * coefficient;
    if ((coefficient != 1 && coefficient != -1) || part.op() == Op::Product ||
        given_.contains(part) || contains(rest, part))
      continue;
    const Traits traits = value.traits() & trait::Parameter;
    const Term number =
        context_.terms().symbol("size", value.range(), traits != 0 ? traits : trait::Input);
    given_[number] = value;
    return replace(part, (number - rest) * coefficient);
  }
}

void Restatement::makeDivisorsPositive(Term offset) {
  std::vector<Term> sizes;
  visit(toPlain(offset), [&](Term part) {
    if ((part.op() != Op::Div && part.op() != Op::Mod) || part.operand(1).value() != 0)
      return part.has(trait::Varying);
    const std::vector<Summand> divisor = summandsOf(part.operand(1));
    if (part.operand(0).has(trait::Varying) && divisor.size() == 1)
      for (const Term size : factorsOf(divisor[0].monomial))
        if (!size.has(~trait::Parameter) && !size.node().open && size.range().low <= 0 &&
            size.range().high > 1 && !llvm::is_contained(sizes, size))
          sizes.push_back(size);
    return part.has(trait::Varying);
  });
  for (const Term size : sizes) {
    const Term positive =
        context_.terms().symbol(size.op() == Op::Symbol ? size.declaration().shownName() : "size",
                                {1, size.range().high}, size.traits());
    given_[positive] = toGiven(size);
    divisors_.push_back(positive);
    replace(size, positive);
  }
}

std::optional<Restatement::Meeting> Restatement::of(const Conflict &conflict) {
  if (conflict.pair.isOneItem() || conflict.first.peer || conflict.second.peer ||
      context_.object(conflict.first.object).space == Space::Shared)
    return std::nullopt;
  const auto plainAccess = [&](Access access) {
    for (Term *term : {&access.offset, &access.size, &access.guard}) *term = toPlain(*term);
    return access;
  };
  Coordinates coordinates =
      Positions(context_, plain_, conflict.pair)
          .coordinatesOf(plainAccess(conflict.first), plainAccess(conflict.second));
  // The bound of an id that is split is among the facts.
  for (Term &guard : coordinates.guards)
    guard = both(guard, keepConjuncts(plain_.facts, [&](Term fact) {
                   return llvm::any_of(coordinates.offsets, [&](Term offset) {
                     return llvm::all_of(symbolsOf(fact), [&](Term symbol) {
                       return !symbol.has(trait::Varying) || contains(offset, symbol);
                     });
                   });
                 }));
  splitIntoDigits(context_, conflict.pair, coordinates);
  const Term ofSizes =
      keepConjuncts(conflict.unordered, [](Term test) { return !test.has(trait::Varying); });
  const auto [reached, overlap] =
      pairUp(context_, conflict.pair, coordinates, toPlain(both(conflict.pair.exists(), ofSizes)));
  Meeting meeting{reached, overlap};
  const std::vector<Term> symbols = symbolsOf(both(conflict.unordered, conflict.overlap.holds()));
  for (const Term divisor : divisors_)
    if (const std::vector<Term> own = symbolsOf(toGiven(divisor));
        own.empty() || std::ranges::find_first_of(own, symbols) != own.end())
      meeting.divisors.push_back(toGiven(divisor));
  return meeting;
}

} // namespace hetcheck
