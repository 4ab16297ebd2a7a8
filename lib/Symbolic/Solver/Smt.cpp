#include "Smt.h"

#include "Conditions.h"

#include <z3.h>

#include <cstring>

namespace hetcheck::symbolic {
namespace {

/// Z3's own count of steps. Its timeout is never used: a clock makes answers depend on the machine.
constexpr unsigned ResourceLimit = 200000;
constexpr unsigned ResourcesPerUnit = 5;
constexpr unsigned OlderArithmetic = 2;
/// Z3 simplifies a formula before it looks at its limit, so a larger one is not handed over.
constexpr std::size_t MaxNodes = 4000;
constexpr std::uint64_t CostPerQuery = 500;

/// One query in Z3's terms.
class Translation {
public:
  Translation(Z3_context context, Z3_solver solver)
      : z3_(context), solver_(solver), integers_(Z3_mk_int_sort(context)) {}

  void require(Term condition) {
    std::vector<Term> parts;
    visit(condition, [&](Term part) {
      parts.push_back(part);
      return !isBinder(part);
    });
    std::ranges::sort(parts, isOlder);
    for (const Term part : parts) done_[part] = translated(part);
    Z3_solver_assert(z3_, solver_, done_.at(condition));
  }

  std::optional<Int> valueIn(Z3_model model, Term term) const {
    const auto found = done_.find(term);
    Z3_ast value = nullptr;
    if (found == done_.end() || !Z3_model_eval(z3_, model, found->second, true, &value) ||
        !Z3_is_numeral_ast(z3_, value))
      return std::nullopt;
    const std::string_view digits = Z3_get_numeral_string(z3_, value);
    const bool isNegative = digits.starts_with('-');
    Int total = 0;
    for (const char digit : digits.substr(isNegative ? 1 : 0))
      total = times(total, 10) + (digit - '0');
    return isNegative ? -total : total;
  }

private:
  Z3_ast number(Int value) const {
    return isSmall(value) ? Z3_mk_int64(z3_, std::int64_t(value), integers_)
                          : Z3_mk_numeral(z3_, toString(value).c_str(), integers_);
  }
  Z3_ast integer(Term term) const {
    return isCondition(term) ? Z3_mk_ite(z3_, done_.at(term), number(1), number(0))
                             : done_.at(term);
  }
  Z3_ast product(Z3_ast a, Z3_ast b) const { return Z3_mk_mul(z3_, 2, std::array{a, b}.data()); }

  Z3_ast uninterpreted(Term term, const std::string &name, std::span<const Z3_ast> arguments) {
    const std::vector<Z3_sort> domain(arguments.size(), integers_);
    Z3_func_decl function = Z3_mk_func_decl(z3_, Z3_mk_string_symbol(z3_, name.c_str()),
                                            domain.size(), domain.data(), integers_);
    Z3_ast result = Z3_mk_app(z3_, function, arguments.size(), arguments.data());
    const Interval range = term.range();
    if (hasLow(range)) Z3_solver_assert(z3_, solver_, Z3_mk_ge(z3_, result, number(range.low)));
    if (hasHigh(range)) Z3_solver_assert(z3_, solver_, Z3_mk_le(z3_, result, number(range.high)));
    return result;
  }

  /// Z3 rounds down only for a positive divisor, and leaves a zero divisor unspecified.
  Z3_ast division(Term term, Z3_ast a, Z3_ast b) const {
    const auto divide = term.op() == Op::Div ? Z3_mk_div : Z3_mk_mod;
    Z3_ast byPositive = divide(z3_, a, b);
    if (term.operand(1).range().low > 0) return byPositive;
    Z3_ast byNegative = divide(z3_, Z3_mk_unary_minus(z3_, a), Z3_mk_unary_minus(z3_, b));
    if (term.op() == Op::Mod) byNegative = Z3_mk_unary_minus(z3_, byNegative);
    Z3_ast zero = number(0);
    return Z3_mk_ite(z3_, Z3_mk_gt(z3_, b, zero), byPositive,
                     Z3_mk_ite(z3_, Z3_mk_eq(z3_, b, zero), zero, byNegative));
  }

  Z3_ast translated(Term term) {
    if (isBinder(term)) return uninterpreted(term, "loop" + std::to_string(term.id()), {});
    const bool takesConditions = term.op() >= Op::Not && term.op() <= Op::Or;
    std::vector<Z3_ast> operands;
    for (const Term operand : term.operands())
      operands.push_back(takesConditions ? done_.at(operand) : integer(operand));
    switch (term.op()) {
    case Op::Constant: return number(term.value());
    case Op::Symbol:
    case Op::Apply:
      return uninterpreted(term, "name" + std::to_string(term.declaration().id), operands);
    case Op::Sum:
      for (std::size_t i = 0; i < operands.size(); ++i)
        operands[i] = product(number(term.coefficients()[i]), operands[i]);
      operands.push_back(number(term.value()));
      return Z3_mk_add(z3_, operands.size(), operands.data());
    case Op::Product:
    case Op::Opaque: return Z3_mk_mul(z3_, operands.size(), operands.data());
    case Op::Div:
    case Op::Mod: return division(term, operands[0], operands[1]);
    case Op::Ite: return Z3_mk_ite(z3_, done_.at(term.operand(0)), operands[1], operands[2]);
    case Op::IsZero: return Z3_mk_eq(z3_, operands[0], number(0));
    case Op::NonNegative: return Z3_mk_ge(z3_, operands[0], number(0));
    case Op::Not: return Z3_mk_not(z3_, operands[0]);
    case Op::And: return Z3_mk_and(z3_, operands.size(), operands.data());
    case Op::Or: return Z3_mk_or(z3_, operands.size(), operands.data());
    default: return uninterpreted(term, "bits" + std::to_string(int(term.op())), operands);
    }
  }

  Z3_context z3_;
  Z3_solver solver_;
  Z3_sort integers_;
  TermMap<Z3_ast> done_;
};

/// Each query has its own, since what Z3 has seen before can change its answer.
struct Context {
  Context() {
    Z3_config config = Z3_mk_config();
    z3 = Z3_mk_context(config);
    Z3_del_config(config);
    // Without a handler an error is a failed call, where the default one would end the process.
    Z3_set_error_handler(z3, nullptr);
  }
  ~Context() { Z3_del_context(z3); }
  Context(const Context &) = delete;
  Context &operator=(const Context &) = delete;

  void configure(Z3_solver solver) const {
    Z3_params parameters = Z3_mk_params(z3);
    Z3_params_inc_ref(z3, parameters);
    Z3_params_set_uint(z3, parameters, Z3_mk_string_symbol(z3, "rlimit"), ResourceLimit);
    Z3_params_set_bool(z3, parameters, Z3_mk_string_symbol(z3, "ctrl_c"), false);
    // The newer arithmetic solver can spend minutes on huge numbers without counting a step.
    Z3_params_set_uint(z3, parameters, Z3_mk_string_symbol(z3, "arith.solver"), OlderArithmetic);
    Z3_solver_set_params(z3, solver, parameters);
    Z3_params_dec_ref(z3, parameters);
  }

  /// As Z3 has counted them.
  std::uint64_t stepsOf(Z3_solver solver) const {
    Z3_stats statistics = Z3_solver_get_statistics(z3, solver);
    Z3_stats_inc_ref(z3, statistics);
    unsigned steps = 0;
    for (unsigned i = 0; i < Z3_stats_size(z3, statistics); ++i)
      if (std::strcmp(Z3_stats_get_key(z3, statistics, i), "rlimit count") == 0 &&
          Z3_stats_is_uint(z3, statistics, i))
        steps = Z3_stats_get_uint_value(z3, statistics, i);
    Z3_stats_dec_ref(z3, statistics);
    return steps;
  }

  Z3_context z3;
};

} // namespace

std::string smtTextOf(Term condition) {
  const Context own;
  Z3_solver solver = Z3_mk_simple_solver(own.z3);
  Z3_solver_inc_ref(own.z3, solver);
  Translation(own.z3, solver).require(condition);
  std::string text = Z3_solver_to_string(own.z3, solver);
  Z3_solver_dec_ref(own.z3, solver);
  return text + "(check-sat)\n";
}

Solution solveBySmt(const Query &query, Budget &budget) {
  if (query.nodeCount > MaxNodes) return {};
  const Context context;
  Z3_context z3 = context.z3;
  Z3_solver solver = Z3_mk_simple_solver(z3);
  Z3_solver_inc_ref(z3, solver);
  context.configure(solver);
  Translation translation(z3, solver);
  translation.require(query.condition);

  Solution solution;
  const Z3_lbool result = Z3_solver_check(z3, solver);
  if (result == Z3_L_FALSE) solution.answer = Answer::Unsat;
  if (Z3_model model = result == Z3_L_TRUE ? Z3_solver_get_model(z3, solver) : nullptr) {
    Z3_model_inc_ref(z3, model);
    solution = query.replay([&](Term term) { return translation.valueIn(model, term); }, budget);
    Z3_model_dec_ref(z3, model);
  }
  budget.spend(CostPerQuery + context.stepsOf(solver) / ResourcesPerUnit);
  Z3_solver_dec_ref(z3, solver);
  return solution;
}

} // namespace hetcheck::symbolic
