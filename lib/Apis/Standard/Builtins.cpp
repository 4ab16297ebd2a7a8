// The compiler's built-in functions, and functions of numbers under all their names.
#include "Standard.h"

#include <llvm/ADT/StringSwitch.h>

namespace hetcheck {
using namespace clang;
namespace {

bool isAnyOf(StringRef name, std::initializer_list<StringRef> names) {
  return llvm::is_contained(names, name);
}

/// `__builtin_popcountll`, `__popcll` and `popcount` all give "popc".
StringRef bitFunction(StringRef name) {
  name.consume_back("ll") || name.consume_back("l");
  return llvm::StringSwitch<StringRef>(name)
      .Cases({"popc", "popcount"}, "popc")
      .Cases({"clz", "countl_zero"}, "clz")
      .Cases({"ctz", "countr_zero"}, "ctz")
      .Case("ffs", "ffs")
      .Default("");
}

Term countBits(StringRef function, Term value, ScalarType type) {
  type.isSigned = false;
  value = Arithmetic::exact(value, type);
  const Term bits = value.terms().constant(Int(type.bytes) * 8);
  if (function == "popc") return popCount(value);
  if (function == "clz") return bits - bitLength(value);
  if (function == "ctz") return minimum(trailingZeros(value), bits);
  return ite(value, trailingZeros(value) + 1, value.terms().constant(0));
}

std::optional<Term> compute(Call &call, StringRef name, ScalarType type) {
  ApiContext &api = call.api;
  Arithmetic &arithmetic = api.arithmetic();
  const auto at = [&](std::size_t index) {
    return arithmetic.convert(call.value(index), api.scalarType(call.arguments[index].type), type);
  };
  const auto apply = [&](Operator op, Term a, Term b) { return arithmetic.binary(op, a, b, type); };
  if (call.size() == 2 && isAnyOf(name, {"min", "umin", "llmin", "ullmin", "fmin", "fminf"}))
    return apply(Operator::Minimum, at(0), at(1));
  if (call.size() == 2 && isAnyOf(name, {"max", "umax", "llmax", "ullmax", "fmax", "fmaxf"}))
    return apply(Operator::Maximum, at(0), at(1));
  if (call.size() == 3 && name == "clamp")
    return apply(Operator::Minimum, apply(Operator::Maximum, at(0), at(1)), at(2));
  if (call.size() == 3 && name == "select") return ite(call.value(2), at(1), at(0));
  if (type.isReal()) {
    name.consume_back("f");
    if (!isAnyOf(name,
                 {"ceil", "floor", "round", "trunc", "sqrt", "log", "log2", "exp2", "pow", "fabs"}))
      return std::nullopt;
    std::vector<Term> arguments;
    for (std::size_t index = 0; index < call.size(); ++index) arguments.push_back(at(index));
    return arithmetic.math(name, type, arguments);
  }
  if (call.size() == 2 && isAnyOf(name, {"mul24", "umul24"}))
    return apply(Operator::Multiply, at(0), at(1));
  if (call.size() == 3 && name == "mad24")
    return apply(Operator::Add, apply(Operator::Multiply, at(0), at(1)), at(2));
  if (call.size() != 1) return std::nullopt;
  const ScalarType given = api.scalarType(call.arguments[0].type);
  if (given.isReal()) return std::nullopt;
  if (isAnyOf(name, {"abs", "labs", "llabs"})) {
    const Term value = Arithmetic::exact(call.value(0), given);
    return maximum(value, -value);
  }
  if (const StringRef function = bitFunction(name); !function.empty())
    return countBits(function, call.value(0), given);
  return std::nullopt;
}

Outcome firstArgument(Call &call) {
  return call.size() > 0 && !call.result ? Outcome(call.arguments[0].term) : std::nullopt;
}

/// GCC's `__sync_fetch_and_add` and its relatives.
Outcome syncBuiltin(Call &call) {
  if (!call.name.starts_with("__sync_") || call.size() == 0 ||
      !call.arguments[0].type->isPointerType())
    return {};
  const ScalarType type = call.api.scalarType(call.arguments[0].type->getPointeeType());
  return call.api.atomic(call.value(0), type,
                         call.name.contains("compare") ? AccessKind::CompareSwap
                                                       : AccessKind::Atomic,
                         call.name.contains("fetch_and_add") ? call.value(1) : Term());
}

/// Functions of numbers that give further results through pointers.
///   sincosf(angle, &sines[i], &cosines[i]);
Outcome storeResults(Call &call) {
  ApiContext &api = call.api;
  StringRef name = call.name;
  name.consume_front("__builtin_") || name.consume_front("__");
  const auto isNamed = [&](StringRef base) { return name == base || name == (base + "f").str(); };
  if (!api.launch() ||
      (name != "lgammaf_r" && llvm::none_of(std::array{"sincos", "sincospi", "modf", "frexp",
                                                       "remquo", "fract", "lgamma_r"},
                                            isNamed)))
    return {};
  std::vector<Term> operands;
  std::vector<std::pair<Term, QualType>> results;
  for (const auto [index, argument] : llvm::enumerate(call.arguments)) {
    if (argument.type->isPointerType())
      results.emplace_back(call.value(index), argument.type->getPointeeType());
    else if (call.className(index) == "sycl::multi_ptr")
      results.emplace_back(api.load(argument.term, PointerType),
                           ApiContext::typeArgument(argument.type, 0));
    else
      operands.push_back(api.digest(argument));
  }
  for (const auto &[address, type] : results) {
    const Term value = api.temporary(type);
    api.deriveContents(value, api.sizeOf(type), operands);
    api.copy(address, value, api.constant(api.sizeOf(type)));
  }
  if (call.result) api.deriveContents(call.result, api.sizeOf(call.resultType), operands);
  if (call.result || call.resultType->isVoidType()) return Done;
  return api.unknowns().pure(name, api.scalarType(call.resultType), operands);
}

/// `typeid(T) == typeid(U)`, by which a template picks its branch.
Outcome compareTypes(Call &call) {
  const auto *comparison = dyn_cast_or_null<CXXOperatorCallExpr>(call.expression);
  if (!comparison || comparison->getNumArgs() != 2) return std::nullopt;
  ASTContext &context = call.api.context();
  std::array<QualType, 2> types;
  for (unsigned index = 0; index < 2; ++index) {
    const auto *query = dyn_cast<CXXTypeidExpr>(comparison->getArg(index)->IgnoreParenImpCasts());
    if (!query || query->isPotentiallyEvaluated()) return std::nullopt;
    types[index] = query->isTypeOperand() ? query->getTypeOperand(context)
                                          : query->getExprOperand()->getType();
  }
  return call.api.constant(context.hasSameUnqualifiedType(types[0], types[1]) ==
                           (call.name == "operator=="));
}

} // namespace

Outcome numericCall(Call &call) {
  const auto isNumber = [](QualType type) {
    return type->isArithmeticType() && ApiContext::isScalar(type);
  };
  if (call.self || call.size() == 0 || !isNumber(call.resultType) ||
      !llvm::all_of(call.arguments,
                    [&](const Argument &argument) { return isNumber(argument.type); }))
    return std::nullopt;
  StringRef name = call.name;
  name.consume_front("__builtin_") || name.consume_front("__");
  const std::optional<Term> result = compute(call, name, call.api.scalarType(call.resultType));
  if (!result || !call.callee->getReturnType()->isReferenceType()) return result;
  return call.api.materialise(*result, call.resultType);
}

void addBuiltins(ApiContext &api) {
  api.on("std::type_info::operator== std::type_info::operator!=", compareTypes);
  api.on("* std::*", numericCall);
  api.on("*", syncBuiltin);
  api.on("* std::* sycl::*", storeResults);
  api.on("std::move std::forward std::addressof std::__addressof std::as_const std::launder "
         "std::move_if_noexcept __builtin_addressof __builtin_launder __builtin_expect "
         "__builtin_expect_with_probability __builtin_assume_aligned __builtin_unpredictable",
         [](Call &call) {
           return call.size() == 1 || !call.api.nameOf(*call.callee).starts_with("std")
                      ? firstArgument(call)
                      : std::nullopt;
         });
  api.on("__builtin_assume __assume", [](Call &call) {
    call.api.assume(call.value(0));
    return Done;
  });
  api.on(
      "__builtin_prefetch __builtin_va_start __builtin_va_end prefetch std::is_constant_evaluated "
      "std::__is_constant_evaluated",
      [](Call &call) { return call.api.constant(0); });
}

} // namespace hetcheck
