#include "Excuses.h"

#include "DataExcuses.h"
#include "Maximum.h"
#include "Provisions.h"
#include "Unknowns.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace hetcheck {
namespace {

/// How much of `size` it takes to move `index` by a whole number; 0 if it does not move it.
///   ((half2 *)matrix)[(row * width + column + size / 2) / 2] = pair;
Int unitIn(Term index, Term size) {
  for (const Summand &summand : summandsOf(index))
    for (const Term factor : factorsOf(summand.monomial)) {
      if (factor == size) return 1;
      if (factor.op() == Op::Div && factor.operand(0) == size)
        return factor.operand(1).constant().value_or(0);
    }
  return 0;
}

/// What `size` must be a multiple of for the last step under `query` to be a whole one; 1 if none.
///   for (int i = 4 * threadIdx.x; i < width; i += 4 * blockDim.x)
///     *(float4 *)&out[row * width + i] = value;
Int stepOf(Term size, Term query) {
  constexpr Int MaxStep = 1024;
  Int step = 1;
  visit(query, [&](Term part) {
    Int own = 0;
    if (part.op() == Op::Div && part.operand(0) == size)
      own = part.operand(1).constant().value_or(0);
    if (part.op() == Op::Div && part.has(trait::Varying))
      own = part.operand(1).constant().value_or(0) * unitIn(part.operand(0), size);
    if (part.op() == Op::NonNegative && coefficientOf(part.operand(0), size) == 1)
      for (const auto &[coefficient, monomial] : summandsOf(part.operand(0)))
        if (monomial.has(trait::Varying))
          own = std::gcd(static_cast<std::int64_t>(own), static_cast<std::int64_t>(coefficient));
    if (own > step && own <= MaxStep) step = own;
    return part.has(trait::Parameter);
  });
  return step;
}

class Collector {
public:
  Collector(Context &context, const Fault &fault, const Names &names)
      : context_(context), terms_(context.terms()), fault_(fault), names_(names),
        query_(both(fault.reached, fault.bad)) {}

  std::vector<Excuse> run() {
    addPointersAndCases();
    addDataExcuses(fault_, names_, excuses_);
    if (!fault_.isObligation) return std::move(excuses_);
    std::vector<Term> sizes = sizesOf(fault_, query_);
    std::erase_if(sizes,
                  [](Term size) { return size.op() != Op::Symbol || !isOfParameters(size); });
    addSigns(sizes);
    addMultiples(sizes);
    addSingleRounds();
    if (fault_.launch) addLaunchSizes(*fault_.launch);
    return std::move(excuses_);
  }

private:
  Excuse &add(Term holds, std::string prose, Pins pins = {}) {
    const std::optional<std::string> text = names_.textOf(holds);
    return excuses_.emplace_back(
        Excuse{{holds, text.value_or(std::move(prose)), text.has_value()}, std::move(pins)});
  }

  void addPointersAndCases() {
    for (const Term symbol : symbolsOf(fault_.bad)) {
      //   out[i * (strides ? strides->row : 0)] = value;
      if (isUnknown(symbol, trait::Presence))
        add(symbol, "the pointer is not null", {{symbol, terms_.constant(1)}}).isStanding = true;
      //   const int step = mode == 1 ? 2 : mode == 2 ? 4 : 0;
      else if (const Term listed = isListedCase(symbol, fault_.bad))
        add(listed, "an input is one of its listed cases").isStanding = true;
    }
  }

  void addSigns(std::span<const Term> sizes) {
    for (const Term size : sizes)
      if (size.range().low < 0) add(le(terms_.constant(0), size), "no size is negative");
    visit(query_, [&](Term part) {
      if (part.op() == Op::Div || part.op() == Op::Mod)
        if (const Term divisor = part.operand(1);
            isOfParameters(divisor) && divisor.range().low <= 0 && looksPositive(divisor) &&
            std::ranges::count(excuses_, lt(terms_.constant(0), divisor), &Excuse::holds) == 0)
          add(lt(terms_.constant(0), divisor), "no divisor is 0");
      return part.has(trait::Parameter);
    });
  }

  void addMultiples(std::span<const Term> sizes) {
    for (const Term size : sizes) {
      const Int step = size.has(trait::Size) ? 1 : stepOf(size, query_);
      if (step == 1) continue;
      const Term count =
          terms_.symbol(size.declaration().name,
                        {size.range().low / step, size.range().high / step}, size.traits());
      add(negation(floorMod(size, terms_.constant(step))), "a size is a multiple of its step",
          {{size, count * step}})
          .inverse = {{count, floorDiv(size, terms_.constant(step))}};
    }
  }

  /// A loop that strides by the launch may be meant never to come round.
  ///   for (int i = first; i < n; i += blockDim.x * gridDim.x) { out += i;   *out = value; }
  void addSingleRounds() {
    for (const StridedLoop &loop : stridedLoopsOf(context_, fault_)) {
      const Term holds = loop.hasOneRound;
      const auto same = std::ranges::find(excuses_, holds, &Excuse::holds);
      Excuse &excuse = same != excuses_.end() ? *same : add(holds, "a strided loop has one round");
      // The program means it to, so this must not hide the launch's other faults.
      excuse.isLocal = loop.isCapped;
      for (const Term counter : {loop.counter, context_.twinOf(loop.counter)})
        if (context_.solver().refutes(both(both(fault_.reached, holds), truth(counter))))
          excuse.pins[counter] = terms_.constant(0);
    }
  }

  void addSize(Term size, Term id, bool isRead, Int value, std::string_view name) {
    if (!size.has(trait::Size | trait::HostLost) || id.isConstant() ||
        (value == 1 && !mayBeOneWide(size, isRead)))
      return;
    Pins pins;
    if (size.op() == Op::Symbol) pins[size] = terms_.constant(value);
    if (value == 1) pins[id] = pins[context_.twinOf(id)] = terms_.constant(0);
    excuses_.push_back(
        {{eq(size, terms_.constant(value)),
          name.empty() ? "the launch has one row" : fmt::format("{} == {}", name, toString(value)),
          !name.empty()},
         std::move(pins)});
  }

  void addLaunchSizes(const Launch &launch) {
    const unsigned rank = std::min(launch.rank, 3U);
    const auto nameOf = [&](const auto &names, unsigned axis) {
      return names[launch.dimensionOf(axis)];
    };
    const std::array<Int, 3> block = context_.plausibleBlockOf(launch);
    for (unsigned axis = 0; axis < rank; ++axis)
      addSize(launch.blockSize[axis], launch.localId[axis], launch.readsLocalId[axis], block[axis],
              nameOf(launch.words->groupSize, axis));
    // An axis that the kernel never asks about goes first.
    for (const bool isRead : {false, true})
      for (unsigned axis = rank; axis-- > 0;)
        if (launch.usesGroupId(axis) == isRead && (!isRead || axis > 0))
          addSize(launch.gridSize[axis], launch.groupId[axis], isRead, 1,
                  nameOf(launch.words->groupCount, axis));
  }

  Context &context_;
  Terms &terms_;
  const Fault &fault_;
  const Names &names_;
  Term query_;
  std::vector<Excuse> excuses_;
};

} // namespace

std::vector<Excuse> excusesFor(Context &context, const Fault &fault, const Names &names) {
  return Collector(context, fault, names).run();
}

bool mayBeOneWide(Term size, bool isRead) {
  return size.has(trait::Size) ||
         (size.has(trait::HostLost) && (!isRead || size.op() == Op::Symbol));
}

bool staysAlive(Context &context, const Fault &fault, Term condition) {
  Solver &solver = context.solver();
  const auto survives = [&](Term part) {
    return !solver.refutes(both(part, condition)) || solver.refutes(part);
  };
  return !solver.refutes(both(fault.alive, condition)) &&
         std::ranges::all_of(fault.alsoAlive, survives) &&
         std::ranges::all_of(remaindersOf(fault.launch), [&](Term remainder) {
           return survives(both(remainder, relatedPart(fault.alive, remainder)));
         });
}

} // namespace hetcheck
