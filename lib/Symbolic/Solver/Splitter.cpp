#include "Splitter.h"

#include "Conditions.h"
#include "Rewrite.h"

namespace hetcheck::symbolic {
namespace {

using Kind = SplitKey::Kind;

/// After this many splits on the signs of digits, a path turns to enumeration first.
constexpr std::size_t MaxEarlySignSplits = 10;
/// An operand with no more values than this is enumerated rather than guessed at.
constexpr Int MaxEnumerated = 70;
/// Lemmas of a loop can bring in new loops, so a path takes only so many.
constexpr std::size_t MaxLemmas = 60;

bool isBitOperation(Term term) { return term.op() >= Op::BitAnd && term.op() <= Op::TrailingZeros; }

/// A comparison of plain symbols, which has a value whatever values they have.
bool isPlain(Term condition) {
  if (!isComparison(condition)) return false;
  bool result = true;
  forEachSummand(Term(condition.node().subject),
                 [&](Int, Term monomial) { result &= monomial.op() == Op::Symbol; });
  return result;
}

std::size_t caseCountOf(Term choice) {
  return choice.op() == Op::Or ? choice.operands().size() : 2;
}

/// Cases of which one holds wherever `choice` does.
std::vector<Case> casesOf(Term choice) {
  if (choice.op() == Op::Not) {
    const Term difference = choice.operand(0).operand(0);
    const Term zero = choice.terms().constant(0);
    return {{{lt(difference, zero)}}, {{lt(zero, difference)}}};
  }
  std::vector<Case> cases;
  std::vector<Term> ruledOut;
  for (const Term alternative : partsOf(choice, Op::Or)) {
    cases.push_back({ruledOut});
    cases.back().conditions.push_back(alternative);
    if (isPlain(alternative)) ruledOut.push_back(opposite(alternative));
  }
  return cases;
}

/// Splits the choice with the fewest cases among those that the model fails.
std::optional<Split> splitAChoice(const Branch &branch, const Model &model, std::size_t maxCases) {
  Term best;
  for (const auto &[choice, reasons] : branch.choices())
    if (caseCountOf(choice) <= maxCases && !model.satisfies(choice)) {
      best = choice;
      maxCases = caseCountOf(choice) - 1;
    }
  if (!best) return std::nullopt;
  return Split{.cases = casesOf(best), .choice = best};
}

bool isChosen(Term column) { return column.op() == Op::Ite || isCondition(column); }

/// The condition of an Ite, or one that is used as a number, as the model has it.
Term conditionOf(Term column, const Model &model) {
  const Term condition = isCondition(column) ? column : column.operand(0);
  return model.satisfies(condition) ? condition : opposite(condition);
}

Split splitOn(Term condition) {
  return {{{.decided = condition}, {.decided = opposite(condition)}}};
}

/// Folds away a choice that a fact settles, which costs nothing and shows what lies in its arm.
std::optional<Split> splitASettledCondition(const Branch &branch, const Model &model) {
  for (const Term column : model.columns()) {
    const Term condition = isChosen(column) ? conditionOf(column, model) : Term();
    if (condition && branch.states(condition)) return splitOn(condition);
  }
  return std::nullopt;
}

std::optional<Split> splitACondition(const Model &model) {
  for (const Term column : model.columns())
    if (isChosen(column) && !model.isTrueTo(column)) return splitOn(conditionOf(column, model));
  return std::nullopt;
}

/// The operands that the two atoms are one function of, or nothing if they are not.
std::size_t argumentCountOf(Term a, Term b) {
  if (a.op() != b.op() || a.operands().size() != b.operands().size()) return 0;
  if (a.op() == Op::Iterate)
    return std::ranges::equal(a.operands().first(3), b.operands().first(3)) ? 2 : 0;
  const bool isFunction = a.op() == Op::Apply ? &a.declaration() == &b.declaration()
                                              : isBitOperation(a) || (isSymbolicDivision(a) &&
                                                                      a.operand(1) == b.operand(1));
  return isFunction ? a.operands().size() : 0;
}

/// Splits on whether two atoms, whose arguments are equal in the model, have equal arguments.
/// Even where their values agree that helps, since making them one gives products a common factor.
std::optional<Split> splitOnCongruence(const Branch &branch, const Model &model, bool valuesAgree) {
  std::vector<Term> atoms;
  std::ranges::copy_if(model.columns(), std::back_inserter(atoms), [&](Term column) {
    return valuesAgree ? column.op() == Op::Iterate || column.op() == Op::Pow2
                       : column.op() != Op::Symbol && column.op() != Op::Product;
  });
  for (std::size_t i = 0; i < atoms.size(); ++i)
    for (const Term older : std::span(atoms).first(i)) {
      const Term newer = atoms[i];
      const std::size_t count = argumentCountOf(older, newer);
      if (count == 0 || (model(older) == model(newer)) != valuesAgree) continue;
      const auto left = older.operands().last(count);
      const auto right = newer.operands().last(count);
      const SplitKey key{Kind::Congruence, older, newer};
      if (!std::ranges::equal(left, right, {}, std::cref(model), std::cref(model)) ||
          branch.hasMade(key))
        continue;
      Split split{{{.atom = newer, .replacement = older}}, {key}};
      for (std::size_t k = 0; k < count; ++k) {
        if (left[k] == right[k]) continue;
        split.cases[0].conditions.push_back(eq(left[k], right[k]));
        split.cases.push_back({{lt(left[k], right[k])}});
        split.cases.push_back({{lt(right[k], left[k])}});
      }
      return split;
    }
  return std::nullopt;
}

/// The cases, in this order, in which `term` is `value`, is less and is more.
Split splitAtValue(Term term, Int value) {
  const Term point = term.terms().constant(value);
  return {{{{eq(term, point)}}, {{lt(term, point)}}, {{lt(point, term)}}},
          {{Kind::Value, term, {}, value}}};
}

Split pin(const Branch &branch, Term factor, const Strategy &strategy) {
  const Int wanted = strategy.pins[branch.count(Kind::Pin) % strategy.pins.size()];
  Split split = splitAtValue(factor, nearest(factor.range(), wanted));
  std::swap(split.cases[1], split.cases[2]);
  split.keys = {{Kind::Pin, factor}};
  return split;
}

/// Sizes are pinned before anything else is split on, so that all the cases below are linear.
std::optional<Split> pinASize(const Branch &branch, const Model &model, Traits sizeTraits,
                              const Strategy &strategy) {
  for (const Term column : model.columns()) {
    if (column.op() != Op::Product) continue;
    for (const Term factor : column.operands())
      if (factor.op() == Op::Symbol && factor.has(sizeTraits) &&
          !branch.hasMade({Kind::Pin, factor}))
        return pin(branch, factor, strategy);
  }
  return std::nullopt;
}

Int widthOf(Term term) { return term.range().high - term.range().low; }

} // namespace

const std::vector<Term> &Splitter::lemmasOf(Term first, Term second) {
  const std::pair key(first.id(), second.id());
  if (const auto known = lemmas_.find(key); known != lemmas_.end()) return known->second;
  std::vector<Term> found;
  if (isBinder(first))
    found = first == second ? recurrences_.lemmas(first) : recurrences_.lemmas(first, second);
  else
    found = first == second ? bitLemmas(first) : bitLemmas(first, second);
  return lemmas_[key] = std::move(found);
}

/// A loop's condition fails at its trip count. This is added whatever the model says, since the
/// atoms in it have to be columns before they can be compared with those of other iterations.
std::optional<Split> Splitter::endLoops(const Branch &branch, const Model &model) {
  if (branch.count(Kind::Lemma) >= MaxLemmas) return std::nullopt;
  for (const Term column : model.columns())
    if (const SplitKey key{Kind::Lemma, column}; column.op() == Op::Trips && !branch.hasMade(key))
      return Split{{{{negation(recurrences_.continuesAt(column, column))}}}, {key}};
  return std::nullopt;
}

/// Splits on a lemma that the model fails, about loops or else about bit operations.
std::optional<Split> Splitter::addLemma(const Branch &branch, const Model &model, bool ofLoops,
                                        bool ofPairs) {
  if (branch.count(Kind::Lemma) >= MaxLemmas) return std::nullopt;
  std::vector<Term> atoms;
  std::ranges::copy_if(model.columns(), std::back_inserter(atoms),
                       ofLoops ? isBinder : isBitOperation);
  for (std::size_t i = 0; i < atoms.size(); ++i)
    for (const Term other : std::span(atoms).subspan(ofPairs ? 0 : i, ofPairs ? i : 1)) {
      if (other.op() != atoms[i].op() || (model.isTrueTo(other) && model.isTrueTo(atoms[i])))
        continue;
      for (const Term lemma : lemmasOf(other, atoms[i])) {
        const SplitKey key{Kind::Lemma, lemma};
        if (!model.satisfies(lemma) && !branch.hasMade(key)) return Split{casesOf(lemma), {key}};
      }
    }
  return std::nullopt;
}

/// A split whose first case fixes an operand of `atom` at its value in the model.
std::optional<Split> Splitter::enumerate(const Branch &branch, const Model &model, Term atom) {
  Terms &terms = atom.terms();
  Split split;
  if (atom.op() == Op::Trips) {
    const Int count = std::min(model(atom), model.valuation()(atom).value_or(Unbounded));
    const Term continues = recurrences_.continuesAt(atom, terms.constant(count));
    split = splitAtValue(atom, count);
    split.cases[0].conditions.push_back(negation(continues));
    split.cases[2].conditions.push_back(continues);
    split.isGuess = count > MaxEnumerated;
  } else if (atom.op() == Op::Iterate) {
    const Int count = model(atom.operand(4));
    const Term value = recurrences_.unfolded(atom, count);
    if (!isSafe(count)) return std::nullopt;
    split = splitAtValue(atom.operand(4), count);
    split.isGuess = !value;
    split.cases[0].atom = value ? atom : Term();
    split.cases[0].replacement = value;
    if (const Term next = recurrences_.unfolded(atom, count + 1))
      split.cases[2].conditions.push_back(recurrences_.isPast(atom, next));
  } else {
    std::vector<Term> operands(atom.operands().begin(), atom.operands().end());
    Term &operand = *std::ranges::min_element(
        operands, {}, [](Term part) { return std::pair(part.isConstant(), widthOf(part)); });
    const Int value = model(operand);
    if (operand.isConstant() || !isSafe(value)) return std::nullopt;
    split = splitAtValue(operand, value);
    split.isGuess = widthOf(operand) > MaxEnumerated && (atom.op() != Op::Pow2 || value > 64);
    operand = terms.constant(value);
    split.cases[0].atom = atom;
    split.cases[0].replacement = rebuilt(atom, operands);
    if (atom.op() == Op::Pow2 && value >= 0 && value < 64)
      split.cases[2].conditions.push_back(le(pow2(operand + 1), atom));
  }
  split.keys[0].second = atom;
  if (branch.hasMade(split.keys[0])) return std::nullopt;
  return split;
}

std::optional<Split> Splitter::enumerateAnAtom(const Branch &branch, const Model &model) {
  std::optional<Split> guess;
  for (const Term column : model.columns()) {
    const bool isEnumerable =
        isBinder(column) || isBitOperation(column) || column.op() == Op::Opaque;
    if (!isEnumerable || model.isTrueTo(column)) continue;
    std::optional<Split> split = enumerate(branch, model, column);
    if (split && !split->isGuess) return split;
    if (!guess) guess = std::move(split);
  }
  return guess;
}

std::optional<Split> Splitter::pinAFactor(const Branch &branch, const Model &model,
                                          const Strategy &strategy) {
  const Term factor = factorToFix(model, sizeTraits_);
  if (!factor) return std::nullopt;
  if (factor.op() == Op::Iterate || factor.op() == Op::Pow2)
    if (std::optional<Split> split = enumerate(branch, model, factor)) return split;
  if (!strategy.pins.empty() && !branch.hasMade({Kind::Pin, factor}))
    return pin(branch, factor, strategy);
  if (!isSafe(model(factor))) return std::nullopt;
  Split split = splitAtValue(factor, model(factor));
  split.isGuess = widthOf(factor) > MaxEnumerated;
  if (branch.hasMade(split.keys[0])) return std::nullopt;
  return split;
}

std::optional<Split> Splitter::choose(const Branch &branch, const Model &model,
                                      const Strategy &strategy) {
  const bool proves = strategy.pins.empty();
  const bool hasSplitManySigns = branch.count(Kind::Product) >= MaxEarlySignSplits;
  std::optional<Split> split = splitASettledCondition(branch, model);
  if (!split) split = divisions_.define(branch, model);
  if (!split)
    split = proves ? products_.splitOnLeadingDigit(branch)
                   : pinASize(branch, model, sizeTraits_, strategy);
  if (!split && proves) split = dropASmallQuotient(branch, model);
  if (!split && proves) split = multiplyAnInequality(branch, model);
  if (!split) split = splitAChoice(branch, model, 2);
  if (!split) split = splitACondition(model);
  if (!split) split = splitOnCongruence(branch, model, false);
  if (!split) split = splitAChoice(branch, model, SIZE_MAX);
  if (!split) split = endLoops(branch, model);
  for (const bool ofPairs : {true, false})
    for (const bool ofLoops : {true, false})
      if (!split) split = addLemma(branch, model, ofLoops, ofPairs);
  if (!split && proves) split = splitOnCongruence(branch, model, true);
  if (!split && proves) split = multiplyAnEquation(branch, model);
  if (!split && proves && !hasSplitManySigns) split = products_.splitOnSign(branch, model);
  if (split) return split;

  std::optional<Split> enumeration = enumerateAnAtom(branch, model);
  if (enumeration && !enumeration->isGuess) return enumeration;
  if (proves && hasSplitManySigns) split = products_.splitOnSign(branch, model);
  if (!split && proves) split = products_.splitOnDigitValue(branch, model);
  if (!split) split = std::move(enumeration);
  if (!split) split = pinAFactor(branch, model, strategy);
  if (split && split->isGuess && branch.guesses() >= strategy.maxGuesses) return std::nullopt;
  return split;
}

} // namespace hetcheck::symbolic
