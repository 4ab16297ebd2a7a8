#include "hetcheck/Verdict/Judge.h"

#include "Conditions.h"
#include "Provisions.h"
#include "Sampler.h"
#include "Strides.h"
#include "Unknowns.h"
#include "hetcheck/Verdict/Samples.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace hetcheck {
namespace {

/// The fault with some unknowns replaced.
Fault restricted(Fault fault, const Pins &pins) {
  Substitution apply(pins);
  for (Term *term : {&fault.reached, &fault.bad, &fault.alive, &fault.surelyReached})
    if (*term) *term = apply(*term);
  for (Term &term : fault.alsoAlive) term = apply(term);
  for (Fault::Need &need : fault.needs) need.holds = apply(need.holds);
  if (fault.overlap) fault.overlap->distance = apply(fault.overlap->distance);
  return fault;
}

/// Whether a common value changes in a loop whose counter also places an access. It may keep its
/// distance from that counter, which no sample shows.
///   ring[(head + t) % N] = next;   use(ring[(k * B + t) % N]);   head += taken;
bool mayFollowCounter(const Fault &fault) {
  return std::ranges::any_of(sizesPlacing(fault, fault.bad), [&](Term size) {
    return size.has(trait::Counter) &&
           substitute(fault.bad, {{size, size.terms().constant(1)}}).has(trait::Counter);
  });
}

/// Floating point on ids and counters is not evaluated, and would look like an input once they had
/// values.
///   const int length = pow(2, stage + 1);
///   if (i % length < length / 2 && a[i] > a[i + length / 2]) exchange(a, i, i + length / 2);
std::vector<Term> symbolsInReals(Term term) {
  std::vector<Term> symbols;
  visit(term, [&](Term part) {
    if (!isUnknown(part, trait::Real) || part.has(trait::Data | trait::Lost))
      return part.has(trait::Real);
    std::ranges::copy(symbolsOf(part), std::back_inserter(symbols));
    return false;
  });
  return symbols;
}

class Hearing {
public:
  Hearing(Context &context, const Fault &fault)
      : context_(context), fault_(fault), names_(fault.launch),
        whole_(both(fault.reached, fault.bad)) {

    for (const auto &[input, value] : fault.run->defaults)
      usual_.emplace(input, context.terms().constant(value));
  }

  Ruling run() {
    findWitness();
    if (ruling_.answer == Answer::Unsat || (!fault_.isObligation && !ruling_.isFound()))
      return std::move(ruling_);
    excuses_ = compatible(context_, fault_, excusesFor(context_, fault_, names_));
    if (!(fault_.isObligation && (findConditions() || findTolerance())) && ruling_.isFound())
      weigh();
    if (fault_.mayBeProved && !ruling_.isCertain() && ruling_.answer != Answer::Unsat &&
        ruling_.conditions.empty())
      findToleranceUnderConditions();
    if (ruling_.isFound()) describeInputs();
    return std::move(ruling_);
  }

  /// For a fault whose proof is settled: only whether it is certain.
  Ruling runWithoutProof() {
    findWitness();
    if (!ruling_.isFound()) return std::move(ruling_);
    excuses_ = compatible(context_, fault_, excusesFor(context_, fault_, names_));
    weigh();
    describeInputs();
    return std::move(ruling_);
  }

private:
  /// The program's own inputs: with no arguments, and with all that it takes.
  std::vector<Pins> starts() const {
    std::vector<Pins> all;
    for (axes::Start &start : axes::startsOf(*fault_.run, fault_.alive, std::array{whole_}))
      all.push_back(std::move(start.pins));
    if (fault_.isObligation && !usual_.empty() && substitute(whole_, usual_) != whole_)
      all.emplace_back();
    return all;
  }

  void findWitness() {
    if (fault_.isObligation) {
      Solution solution = context_.solver().solve(whole_);
      ruling_ = {solution.answer, std::move(solution.witness)};
      return;
    }
    for (const Pins &start : starts()) {
      Sampling sampling = sampleOrdinaryChoice(context_, restricted(fault_, start), names_);
      if (sampling.solution.answer == Answer::Sat && adopt(std::move(sampling), start)) return;
    }
  }

  /// Makes a sample the witness, if it can be replayed on the fault as the check gave it.
  bool adopt(Sampling sampling, const Pins &fixed) {
    Valuation &witness = sampling.solution.witness;
    sampling.pins.insert(fixed.begin(), fixed.end());
    axes::addTo(witness, sampling.pins);
    std::vector<Term> symbols = symbolsOf(whole_);
    if (fault_.launch) std::ranges::copy(fault_.launch->idSymbols(), std::back_inserter(symbols));
    for (const Term symbol : symbols)
      if (symbol.has(trait::Varying) && !witness(symbol))
        witness.set(symbol, std::max<Int>(symbol.range().low, 0));
    std::map<std::uint32_t, std::pair<Term, Int>> elements;
    for (const auto &[unknown, value] : sampling.pins)
      if (unknown.op() == Op::Apply) elements[unknown.id()] = {unknown, value.value()};
    const Term replayed = fault_.surelyReached ? both(fault_.surelyReached, fault_.bad) : whole_;
    for (const auto &[id, element] : elements) {
      std::vector<Int> arguments;
      for (const Term operand : element.first.operands())
        arguments.push_back(witness(operand).value_or(0));
      witness.set(element.first.declaration(), std::move(arguments), element.second);
    }
    if (witness(replayed) == 0) return false;
    ruling_.answer = Answer::Sat;
    ruling_.witness = std::move(witness);
    return true;
  }

  /// The program's own inputs are no matter of choice.
  bool suitOwnInputs(std::span<const Condition> conditions) const {
    return std::ranges::none_of(
        conditions, [&](const Condition &each) { return substitute(each.holds, usual_).is(0); });
  }

  bool findConditions() {
    std::optional<std::vector<Condition>> conditions =
        conditionsFor(context_, fault_, names_, excuses_);
    if (!conditions || !suitOwnInputs(*conditions)) return false;
    ruling_.restOn(std::move(*conditions));
    return true;
  }

  //   if (changed) *again = true;
  bool findTolerance() {
    const auto need = std::ranges::find_if(fault_.needs, [&](const Fault::Need &each) {
      return !toleranceOf(each.otherwise).empty() && !each.holds.is(1) &&
             context_.solver().decide(both(whole_, each.holds)) == Answer::Unsat;
    });
    if (need == fault_.needs.end()) return false;
    ruling_.add(need->otherwise);
    ruling_.conditions = {toleranceFor(*need)};
    return true;
  }

  //   sum = warpSum(sum);   partial[threadIdx.y] = sum;     // one value, if a row is one warp
  void findToleranceUnderConditions() {
    for (const Fault::Need &need : fault_.needs) {
      if (toleranceOf(need.otherwise).empty() || need.holds.is(1) || excuses_.empty()) continue;
      Fault harmful = fault_;
      harmful.reached = both(fault_.reached, need.holds);
      auto conditions = conditionsFor(context_, harmful, names_, excuses_);
      if (!conditions || !suitOwnInputs(*conditions)) continue;
      conditions->push_back(toleranceFor(need));
      ruling_.restOn(std::move(*conditions));
      return;
    }
  }

  Condition toleranceFor(const Fault::Need &need) const {
    return {context_.terms().constant(1), std::string(toleranceOf(need.otherwise)), true, true};
  }

  /// A lost value is often known in a given iteration, or cancels for given work-items.
  std::vector<Pins> narrowings() const {
    std::vector<Pins> all(1);
    if (!whole_.has(trait::Lost | trait::Data | trait::HostLost)) return all;
    all.resize(4);
    const std::vector<Term> inReals = symbolsInReals(whole_);
    for (const Term symbol : symbolsOf(whole_)) {
      if (!symbol.has(trait::Varying) || std::ranges::count(inReals, symbol) != 0) continue;
      all[3][symbol] = context_.terms().constant(ruling_(symbol));
      if (!symbol.has(trait::Counter)) continue;
      all[1][symbol] = context_.terms().constant(0);
      all[2][symbol] = all[3][symbol];
    }
    // With ids in place, a lost table would look like an input.
    if (!whole_.has(trait::Lost | trait::Data)) all.pop_back();
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
  }

  Term standingExcuses() const {
    Term all = context_.terms().constant(1);
    for (const Excuse &excuse : excuses_)
      if (excuse.isStanding) all = both(all, excuse.holds);
    return all;
  }

  /// What a certain fault must meet, for any lost values and any choice of the sizes.
  Term strictQuery(const Fault &fault, Substitution &fixed) const {
    Term query = both(fault.surelyReached ? fault.surelyReached : fault.reached, fault.bad);
    query = both(query, fixed(standingExcuses()));
    // Only an unlikely launch has so many groups that their ids wrap around.
    constexpr Int MaxGroups = Int(1) << 22;
    for (const Term symbol : symbolsOf(fault_.bad))
      if (symbol.has(trait::Group) && fault.isObligation)
        query = both(query, fixed(lt(symbol, context_.terms().constant(MaxGroups))));
    // That stores differ rests on no particular value, so it is not held to lost ones.
    for (const Fault::Need &need : fault.needs)
      if (need.holds.is(0) || forAnyLostValue(need.holds) == need.holds)
        query = both(query, need.holds);
    return query;
  }

  bool isCertainUnder(const Pins &pins, std::string &excuse) {
    Fault fault = restricted(fault_, pins);
    // What one work-item reads is no more common to all for its id being known.
    if (std::ranges::any_of(pins, [&](const auto &pin) { return pin.first.has(fault.ids); }))
      fault.ids |= trait::Lost | trait::Data | trait::Ticket;
    if ((variesWithData(fault, fault.bad) && !fault.holdsForAnyData) || mayFollowCounter(fault))
      return false;
    Substitution fixed(pins);
    const Term query = strictQuery(fault, fixed);
    if (query.is(0)) return false;
    // Which work-items and iterations have the fault does not narrow what keeps the code alive.
    Pins inputs = pins;
    std::erase_if(inputs, [](const auto &pin) { return pin.first.has(trait::Varying); });
    Fault general = restricted(fault_, inputs);
    fault.alsoAlive = std::move(general.alsoAlive);
    fault.alive = both(general.alive, substitute(standingExcuses(), inputs));
    Sampling sampling = sampleEveryChoice(context_, fault, query, names_);
    if (excuse.empty()) excuse = sampling.excuse;
    return !sampling.isOpen && sampling.excuse.empty() && sampling.solution.answer == Answer::Sat &&
           adopt(std::move(sampling), pins);
  }

  /// Whether the fault needs inputs that fail a test which the program gives to unseen code.
  bool mayBeRefused() const {
    std::vector<Term> related;
    for (const Term test : fault_.run->checked)
      if (std::ranges::any_of(symbolsOf(test), [&](Term input) { return contains(whole_, input); }))
        related.push_back(test);
    const Term passes = allOf(context_.terms(), related);
    // A test that no launch passes is no assertion, but chooses between two ways to go on.
    return !related.empty() && context_.solver().decide(both(whole_, passes)) == Answer::Unsat &&
           context_.solver().decide(both(fault_.alive, passes)) == Answer::Sat;
  }

  void weigh() {
    ruling_.add(fault_.doubt);
    for (const Fault::Need &need : fault_.needs)
      if (ruling_.isCertain() && !need.holds.is(1) &&
          context_.solver().decide(both(whole_, need.holds)) != Answer::Sat)
        ruling_.add(need.otherwise);
    if (ruling_.isCertain() && mayBeRefused()) {
      ruling_.reservation = "unless code with no source refuses such inputs";
      ruling_.add(Doubt::Inputs);
    }
    if (!ruling_.isCertain()) return;
    std::string excuse;
    const std::vector<Pins> narrower = narrowings();
    for (const Pins &start : starts())
      for (Pins pins : narrower) {
        pins.insert(start.begin(), start.end());
        if (isCertainUnder(pins, excuse)) return;
      }
    if (variesWithData(fault_, fault_.bad) && !whole_.has(trait::Lost))
      ruling_.reservation = "unless the indices in the data keep them apart";
    else if (!excuse.empty())
      ruling_.reservation = "unless " + excuse;
    ruling_.add(whole_.has(trait::Lost | trait::HostLost | trait::Real) ? Doubt::Lost
                : whole_.has(trait::Data)                               ? Doubt::Data
                                                                        : Doubt::Inputs);
  }

  void describeInputs() {
    constexpr std::size_t MaxShown = 8;
    std::vector<std::string> parts;
    for (const Term size : sizesOf(fault_, whole_)) {
      const std::optional<std::string> name = names_.textOf(size);
      const std::optional<Int> value = ruling_.witness(size);
      if (name && value && !size.has(trait::Size) && !usual_.contains(size))
        parts.push_back(*name + " = " + toString(*value));
    }
    if (parts.size() > MaxShown) {
      parts.resize(MaxShown);
      parts.emplace_back("and more");
    }
    ruling_.inputs = fmt::format("{}", fmt::join(parts, ", "));
  }

  Context &context_;
  Fault fault_;
  const Names names_;
  Term whole_;
  Pins usual_;
  std::vector<Excuse> excuses_;
  Ruling ruling_;
};

} // namespace

bool Ruling::isExcused() const {
  return answer == Answer::Unsat ||
         (!conditions.empty() && std::ranges::all_of(conditions, &Condition::isStatable));
}

void Ruling::add(Doubt doubt) {
  if (reservation.empty() && doubt != Doubt::None)
    reservation = fmt::format("if {}", conditionOf(doubt));
}

void Ruling::restOn(std::vector<Condition> sufficient) {
  std::vector<std::string_view> texts;
  for (const Condition &condition : sufficient)
    if (std::ranges::count(texts, condition.text) == 0) texts.push_back(condition.text);
  if (texts.empty())
    answer = Answer::Unsat;
  else
    reservation = fmt::format("unless {}", fmt::join(texts, " and "));
  conditions = std::move(sufficient);
}

Ruling judge(Context &context, const Fault &fault) {
  Ruling ruling = Hearing(context, fault).run();
  if (ruling.isCertain() || ruling.answer == Answer::Unsat || fault.doubt != Doubt::None)
    return ruling;
  const std::optional<Provision> provision = provisionBehind(context, fault);
  if (!provision) return ruling;
  Fault meant = restricted(fault, provision->rounds);
  meant.alive = both(meant.alive, provision->takesEffect);
  Ruling stricter = Hearing(context, meant).runWithoutProof();
  if (!stricter.isCertain()) return ruling;
  axes::addTo(stricter.witness, provision->rounds);
  stricter.provision = provision->remark;
  return stricter;
}

bool keepsApart(Context &context, Term assumed, Term reached, const Overlap &overlap) {
  if (assumed.is(1)) return false;
  const Term known = both(assuming(reached, assumed), assumed);
  const Overlap simpler{assuming(overlap.distance, assumed), overlap.firstSize, overlap.secondSize};
  return separate(context, nullptr, known, simpler, nullptr) && !context.solver().refutes(known);
}

} // namespace hetcheck
