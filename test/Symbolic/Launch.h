// Builds the queries that the checks ask about a launch.
#pragma once

#include "hetcheck/Symbolic/Solver.h"

#include <gtest/gtest.h>

namespace hetcheck {

class Launch : public testing::Test {
protected:
  static constexpr Int IntMax = (Int(1) << 31) - 1;
  static constexpr Traits Size = 1;
  static constexpr Traits Varying = 2;

  struct Access {
    Term index;
    Term guard = {};
    Term clock = {}; ///< how many barriers came before
  };

  Term number(Int value) { return terms.constant(value); }
  Term size(const char *name, Int limit = IntMax) { return terms.symbol(name, {1, limit}, Size); }
  /// An int that the kernel is given, of either sign.
  Term parameter(const char *name) { return terms.symbol(name, {-IntMax - 1, IntMax}, Size); }
  void require(Term fact) { facts = both(facts, fact); }

  /// A coordinate of the work-item.
  Term id(const char *name, Term extent) {
    ids.push_back(below(name, extent));
    return ids.back();
  }
  /// A coordinate whose extent is a free size, and that size.
  std::pair<Term, Term> globalId(const std::string &axis) {
    const Term block = size(("B" + axis).c_str(), 1024);
    const Term grid = size(("G" + axis).c_str());
    const Term local = id(("t" + axis).c_str(), block);
    return {id(("b" + axis).c_str(), grid) * block + local, grid * block};
  }
  /// The counter of a loop, which each work-item has a value of its own for.
  Term counter(const char *name = "k") { return below(name, number(IntMax + 1)); }

  /// `initial` after `count` steps of `next`.
  Term recurrence(Term initial, Term count, const std::function<Term(Term self, Term step)> &next) {
    const Term self = terms.symbol("s", {-IntMax - 1, IntMax}, 0);
    const Term step = terms.symbol("j", {0, IntMax}, 0);
    return iterate(self, step, next(self, step), initial, count);
  }
  Term doubled(Term initial, Term count) {
    return recurrence(initial, count, [](Term self, Term) { return self * 2; });
  }
  Term halved(Term initial, Term count) {
    return recurrence(initial, count, [&](Term self, Term) { return floorDiv(self, number(2)); });
  }
  Term tripsWhile(const std::function<Term(Term step)> &condition) {
    const Term step = terms.symbol("j", {0, IntMax}, 0);
    return trips(step, condition(step));
  }

  /// Two work-items touch the same bytes between the same barriers.
  Term collision(const Access &a, const Access &b, Int bytes = 4, Int stride = 4) {
    Term distinct = number(0);
    for (const Term coordinate : ids) distinct = either(distinct, ne(coordinate, twin(coordinate)));
    const Term gap = (a.index - twin(b.index)) * stride;
    Term all = both(both(facts, twin(facts)), distinct);
    all = both(all, both(lt(gap, number(bytes)), lt(-gap, number(bytes))));
    if (a.guard) all = both(all, a.guard);
    if (b.guard) all = both(all, twin(b.guard));
    return a.clock ? both(all, eq(a.clock, twin(b.clock))) : all;
  }
  Term collision(const Access &access) { return collision(access, access); }
  Term overrun(const Access &access, Term length) {
    const Term outside = either(lt(access.index, number(0)), le(length, access.index));
    return both(both(facts, access.guard ? access.guard : number(1)), outside);
  }

  /// Whether algebra alone rules `query` out.
  testing::AssertionResult isRefuted(Term query) {
    if (solver.refutes(query)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "not refuted: " << toString(query);
  }
  testing::AssertionResult hasWitness(Term query) {
    const Solution solution = solver.solve(query);
    if (solution.answer == Answer::Sat && solution.witness(query) == 1)
      return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << (solution.answer == Answer::Unsat ? "refuted: " : "no witness: ") << toString(query);
  }

  Terms terms;
  Solver solver{terms, Size};

private:
  Term below(const char *name, Term extent) {
    const Interval range{0, extent.range().high - 1};
    const Term symbol = terms.symbol(name, range, Varying);
    twins[symbol] = terms.symbol(std::string(name) + "'", range, Varying);
    require(lt(symbol, extent));
    return symbol;
  }
  Term twin(Term term) const { return substitute(term, twins); }

  Term facts = terms.constant(1);
  std::vector<Term> ids;
  TermMap<Term> twins;
};

} // namespace hetcheck
