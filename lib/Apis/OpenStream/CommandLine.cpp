#include "CommandLine.h"

#include "Source.h"

#include <bit>

namespace hetcheck::openstream {
using namespace clang;
namespace {

/// A default from here up is a size that is worth shrinking.
constexpr Int Large = 128;
constexpr Int SmallSize = 8;
constexpr Int SmallCount = 3;

/// An option that sets a number.
struct Setting {
  Int letter = 0;
  Term address;
  /// The default; for an exponent, two to its power.
  Int size = 0;
  bool isExponent = false;
};

const BinaryOperator *binaryOf(const Stmt *statement, BinaryOperatorKind kind) {
  const auto *expression = dyn_cast_or_null<Expr>(statement);
  const auto *binary =
      expression ? dyn_cast<BinaryOperator>(expression->IgnoreParenCasts()) : nullptr;
  return binary && binary->getOpcode() == kind ? binary : nullptr;
}

bool convertsArgument(const Expr *expression) {
  const auto *call = dyn_cast<CallExpr>(expression->IgnoreParenCasts());
  const VarDecl *text = call && call->getNumArgs() > 0 ? variableOf(call->getArg(0)) : nullptr;
  return text && text->getName() == "optarg" && call->getType()->isIntegerType();
}

/// The variables that a function shifts by, and those that it compares with one of them.
std::set<const VarDecl *> exponentsIn(const Stmt *body) {
  std::set<const VarDecl *> found;
  forEachPart(body, [&](const Stmt &part) {
    if (const BinaryOperator *shift = binaryOf(&part, BO_Shl))
      found.insert(variableOf(shift->getRHS()));
  });
  found.erase(nullptr);
  forEachPart(body, [&](const Stmt &part) {
    const auto *test = dyn_cast<BinaryOperator>(&part);
    if (!test || !test->isRelationalOp()) return;
    const VarDecl *left = variableOf(test->getLHS());
    const VarDecl *right = variableOf(test->getRHS());
    if (left && right && (found.contains(left) || found.contains(right)))
      found.insert({left, right});
  });
  return found;
}

bool isPowerOfTwo(Int value) { return (value & (value - 1)) == 0; }

/// The value to give each setting; nothing keeps its default.
std::vector<std::optional<Int>> shrink(const std::vector<Setting> &settings, Int spread) {
  std::set<Int> sizes;
  std::set<Int> counts;
  for (const Setting &setting : settings) {
    // A small power of two may have to divide something.
    if (setting.size >= Large)
      sizes.insert(setting.size);
    else if (!isPowerOfTwo(setting.size))
      counts.insert(setting.size);
  }
  std::vector<std::optional<Int>> values;
  for (const Setting &setting : settings) {
    Int size = setting.size;
    if (size < Large) {
      // Counts keep their order, as one may be a threshold for another.
      if (counts.contains(size))
        size = std::min(size, SmallCount * (1 + std::distance(counts.begin(), counts.find(size))));
    } else if (sizes.size() > 1) {
      size = size == *sizes.rbegin() ? SmallSize * spread : SmallSize;
    } else if (spread >= SmallSize && size % (spread * spread) == 0) {
      // It may be a multiple of a constant, so it is only shrunk when its default has failed.
      size /= spread * spread;
    }
    const Int exponent = std::countr_zero(static_cast<std::uint64_t>(size));
    values.push_back(size == setting.size ? std::nullopt
                                          : std::optional(setting.isExponent ? exponent : size));
  }
  return values;
}

} // namespace

bool CommandLine::isParsedBy(const CallExpr &call) {
  const FunctionDecl *callee = call.getDirectCallee();
  return callee && callee->getIdentifier() && !callee->hasBody() &&
         llvm::is_contained({"getopt", "getopt_long", "getopt_long_only"}, callee->getName());
}

std::vector<CommandLine::Option> CommandLine::choose(ApiContext &api) {
  const Stmt *body = api.currentFunction()->getBody();
  std::vector<Option> options;
  std::vector<Setting> settings;
  const std::set<const VarDecl *> exponents = exponentsIn(body);
  const auto addCase = [&](const CaseStmt &label) {
    const BinaryOperator *assignment = binaryOf(label.getSubStmt(), BO_Assign);
    const std::optional<Int> letter = api.value(label.getLHS()).constant();
    const Expr *place = assignment ? assignment->getLHS() : nullptr;
    if (!letter || !place || !place->getType()->isIntegerType() ||
        place->HasSideEffects(api.context()))
      return;
    const Term address = api.evaluate(place);
    const Term initial = api.peek(address, api.scalarType(place->getType()));
    const Expr *source = assignment->getRHS();
    // A switch that is off, such as one for verification, adds code that uses the results.
    if (initial.is(0) && isa<IntegerLiteral>(source->IgnoreParenImpCasts()))
      options.push_back({*letter});
    const BinaryOperator *shift = binaryOf(source, BO_Shl);
    if (!convertsArgument(shift ? shift->getRHS() : source) || !initial.isConstant() ||
        llvm::any_of(settings, [&](const Setting &other) { return other.address == address; }))
      return;
    const Int value = initial.value();
    if (!shift && value > 0 && value < 63 && exponents.contains(variableOf(place)))
      settings.push_back({*letter, address, Int(1) << value, true});
    else if (value > 0)
      settings.push_back({*letter, address, value, shift != nullptr});
    else if (api.pinned()->argumentCount > 1)
      options.push_back({*letter, shift ? SmallCount : api.pinned()->number});
  };
  forEachPart(body, [&](const Stmt &part) {
    if (const auto *label = dyn_cast<CaseStmt>(&part)) addCase(*label);
  });
  if (api.pinned()->spread == 0) return {};
  for (const auto &[setting, value] : llvm::zip(settings, shrink(settings, api.pinned()->spread)))
    if (value) options.push_back({setting.letter, value});
  return options;
}

void CommandLine::restart(bool isNewEntry) {
  options_.reset();
  position_ = argument_ = {};
  if (isNewEntry) tried_.clear();
}

Term CommandLine::next(ApiContext &api) {
  if (!options_) {
    options_ = choose(api);
    if (!tried_.emplace(api.pinned()->argumentCount, *options_).second)
      throw LimitReached("options that have been tried");
  }
  // The evaluator also runs a loop's test ahead of time, so the position lives in its memory.
  if (!position_) position_ = api.newState("option");
  const std::optional<Int> position = api.peek(position_).constant();
  if (!position) return api.lost(IntType);
  if (*position >= Int(options_->size())) return api.constant(-1);
  api.poke(position_, api.constant(*position + 1));
  const Option &option = (*options_)[static_cast<std::size_t>(*position)];
  const std::string text = option.value ? toString(*option.value) : "";
  argument_ = api.allocate(Space::Unknown, "argument", {}, Fill::Zero);
  for (const auto &[index, character] : llvm::enumerate(text))
    api.poke(argument_ + Int(index), api.constant(character), {ScalarType::Kind::Integer, 1, true});
  return api.constant(option.letter);
}

} // namespace hetcheck::openstream
