// Exchanges the sizes of a launch, or corrects the extents in an index. A launch's sizes go first,
// since they leave what each element gets as it is.
#include "Definitions.h"
#include "Proposer.h"

#include <fmt/format.h>

namespace hetcheck::repair {
using namespace clang;
namespace {

/// The arguments that say how large a launch is, the grid first.
std::vector<const Expr *> sizesOf(const CallExpr &call) {
  const auto *launch = dyn_cast<CUDAKernelCallExpr>(&call);
  std::vector<const Expr *> sizes = argumentsOf(launch ? *launch->getConfig() : call);
  std::erase_if(sizes, [](const Expr *each) {
    const StringRef name = classNameOf(each->getType());
    const QualType pointee = each->getType()->getPointeeType();
    return name != "dim3" && !name.contains_insensitive("range") &&
           (pointee.isNull() || !pointee->isIntegerType() || pointee->isCharType());
  });
  return sizes;
}

std::string describeExchange(const Value &one, const Value &other) {
  return fmt::format("exchange '{}' and '{}'", one.passage().text(), other.passage().text());
}

/// The factors of the products that go into the subscripts of an access.
std::vector<Value> factorsOf(Code &code, const Site *site) {
  const Spot spot = code.spotAt(site);
  const Expr *access = spot.innermost<ArraySubscriptExpr>();
  if (!access) access = spot.innermost<CallExpr>();
  if (!access) access = spot.innermost<UnaryOperator>();
  std::vector<Value> factors;
  for (const Value &part : Definitions(code).sliceOf({access, spot, site}))
    if (const auto *product = dyn_cast<BinaryOperator>(part.expression);
        product && product->getOpcode() == BO_Mul)
      for (const Expr *side : {product->getLHS(), product->getRHS()})
        factors.push_back(part.with(&bare(*side)));
  return factors;
}

/// The side of a comparison that is the same for all work-items.
Value extentTestedAt(Code &code, const Site *guard) {
  const Spot spot = code.spotAt(guard);
  if (const auto *test = spot.innermost<BinaryOperator>(); test && test->isRelationalOp())
    for (const Expr *side : {test->getRHS(), test->getLHS()})
      if (Value value{&bare(*side), spot, guard}; !Definitions(code).comesFromId(value))
        return value;
  return {};
}

/// The ranges and their like that go into some arguments, each once.
std::vector<std::vector<Value>> tuplesIn(Code &code, const Value &call,
                                         llvm::ArrayRef<const Expr *> arguments) {
  std::vector<std::vector<Value>> tuples;
  for (const Expr *argument : arguments)
    for (const Value &part : Definitions(code).sliceOf(call.with(argument)))
      if (std::vector<Value> terms = Definitions::termsOf(part);
          !terms.empty() && llvm::none_of(tuples, [&](const std::vector<Value> &known) {
            return known[0].expression == terms[0].expression;
          }))
        tuples.push_back(std::move(terms));
  return tuples;
}

/// The pairs of extents that a kernel is given as one value. No parameter's name says which is
/// which, so they are as likely to be the crossed ones as the launch's sizes are.
///   paint<<<tiles, block>>>(make_int2(height, width), canvas);
std::vector<std::vector<Value>> givenPairs(Code &code, const Value &call) {
  std::vector<const Expr *> arguments;
  if (isa<CUDAKernelCallExpr>(call.expression)) arguments = argumentsOf(*call.expression);
  std::erase_if(arguments, [](const Expr *each) { return !each->getType()->isRecordType(); });
  std::vector<std::vector<Value>> pairs;
  for (const Expr *argument : arguments)
    if (auto tuples = tuplesIn(code, call, argument); !tuples.empty() && tuples[0].size() == 2)
      pairs.push_back(std::move(tuples[0]));
  return pairs;
}

//   const size_t x = item.get_global_id(0), y = item.get_global_id(1);
//   out[y][x] = value;
void exchangeIds(Proposer &proposer, const Site *index) {
  const Spot spot = proposer.code.spotAt(index);
  const std::vector<Spot> statements = spot.statements();
  if (statements.empty()) return;
  std::vector<Value> ids;
  for (const Expr *expression : nodesIn<Expr>(&statements.back().node()))
    for (const Value &part : Definitions(proposer.code).sliceOf({expression, spot, index})) {
      const auto *call = dyn_cast<CallExpr>(part.expression);
      if (call && call->getNumArgs() > 0 && call->getType()->isIntegerType() &&
          call->getDirectCallee() &&
          part.spot.source->unit().isLibrary(call->getDirectCallee()->getLocation()) &&
          isa<IntegerLiteral>(bare(*call->getArg(call->getNumArgs() - 1))) &&
          std::ranges::count(ids, call, &Value::expression) == 0)
        ids.push_back(part);
    }
  if (ids.size() == 2 && cast<CallExpr>(ids[0].expression)->getDirectCallee() ==
                             cast<CallExpr>(ids[1].expression)->getDirectCallee())
    proposer.offer(Editor().exchange(ids[0].passage(), ids[1].passage()),
                   describeExchange(ids[0], ids[1]), Effect::Changes);
}

} // namespace

void propose(Proposer &proposer, const remedy::ExchangeSizes &remedy) {
  const Site *site = remedy.launch->site;
  const Spot spot = proposer.code.spotAt(site);
  const auto *call = spot.innermost<CallExpr>();
  if (!call) return exchangeIds(proposer, remedy.index);
  const auto tuples = tuplesIn(proposer.code, {call, spot, site}, sizesOf(*call));
  const auto rivals = givenPairs(proposer.code, {call, spot, site});
  const Effect effect = rivals.empty() ? Effect::Changes : Effect::Guess;
  for (const std::vector<Value> &pair : rivals)
    proposer.offer(Editor().exchange(pair[0].passage(), pair[1].passage()),
                   describeExchange(pair[0], pair[1]), effect);
  // SYCL and OpenCL want the whole range to be a multiple of the group's.
  const bool mustDivide = remedy.launch->hasGroups && !isa<CUDAKernelCallExpr>(call);
  for (const std::vector<Value> &terms : tuples)
    for (const auto &[first, second] :
         {std::pair<std::size_t, std::size_t>(0, terms.size() - 1), {0, 1}, {1, 2}}) {
      if (second >= terms.size()) continue;
      const Value one = Definitions::extentIn(terms[first]);
      const Value other = Definitions::extentIn(terms[second]);
      const auto isComputed = [](const Value &extent, const Value &size) {
        return extent.passage().text() != size.passage().text();
      };
      if (isComputed(one, terms[first]) && isComputed(other, terms[second]))
        proposer.offer(Editor().exchange(one.passage(), other.passage()),
                       describeExchange(one, other), effect);
      Editor alone;
      alone.exchange(terms[first].passage(), terms[second].passage());
      Editor together = alone;
      for (const std::vector<Value> &group : tuples)
        if (&group > &terms && group.size() == terms.size() &&
            group[first].passage().text() != group[second].passage().text())
          together.exchange(group[first].passage(), group[second].passage());
      for (const Editor *editor :
           {mustDivide ? &together : &alone, mustDivide ? &alone : &together})
        proposer.offer(*editor, describeExchange(terms[first], terms[second]), effect);
    }
  exchangeIds(proposer, remedy.index);
}

//   accessor out{values, cgh, access::all{}, write_only, no_init};
void propose(Proposer &proposer, const remedy::OwnPart &remedy) {
  const Spot spot = proposer.code.spotAt(remedy.accessor);
  const std::vector<Spot> statements = spot.statements();
  if (statements.empty()) return;
  for (const Expr *mapper : nodesIn<Expr>(&statements.back().node()))
    if (const Passage passage = spot.source->passageOf(*mapper);
        classNameOf(mapper->getType()) == "all" &&
        passage.text().find("all") != std::string::npos) {
      const std::size_t at = passage.begin + passage.text().rfind("all");
      proposer.offer(
          Editor().replace({passage.file, at, at + StringRef("all").size()}, "one_to_one"),
          "let each chunk declare its own part, with one_to_one", Effect::Changes);
    }
}

//   table[y * rows + x] = value;                   // x runs up to `columns`
void propose(Proposer &proposer, const remedy::ReplaceExtent &remedy) {
  const Value wrong = extentTestedAt(proposer.code, remedy.wrongGuard);
  const Value right = extentTestedAt(proposer.code, remedy.rightGuard);
  if (!wrong.passage() || !right.passage()) return;
  for (const Value &factor : factorsOf(proposer.code, remedy.index))
    if (factor.passage().text() == wrong.passage().text())
      proposer.offer(
          Editor().replace(factor.passage(), right.spot.source->operandText(*right.expression)),
          fmt::format("multiply by '{}' in place of '{}'", right.passage().text(),
                      wrong.passage().text()),
          Effect::Changes);
}

void propose(Proposer &proposer, const remedy::ExchangeStrides &remedy) {
  const std::vector<Value> factors = factorsOf(proposer.code, remedy.index);
  for (const Value &one : factors)
    for (const Value &other : factors)
      if (one.passage().text() == remedy.one && other.passage().text() == remedy.other)
        proposer.offer(Editor().exchange(one.passage(), other.passage()),
                       describeExchange(one, other), Effect::Changes);
}

//   x = i % width;   y = i / height;
void propose(Proposer &proposer, const remedy::MatchDivisors &remedy) {
  std::vector<Passage> divisors;
  for (const Site *site : {remedy.division, remedy.remainder}) {
    const Spot spot = proposer.code.spotAt(site);
    const auto *operation = spot.innermost<BinaryOperator>();
    if (!operation || !llvm::is_contained({BO_Div, BO_Rem}, operation->getOpcode())) return;
    divisors.push_back(spot.source->passageOf(*operation->getRHS()));
  }
  for (const std::size_t wrong : {0, 1})
    proposer.offer(
        Editor()
            .require(bool(divisors[1 - wrong]))
            .replace(divisors[wrong], divisors[1 - wrong].text()),
        fmt::format("use '{}' for both the quotient and the remainder", divisors[1 - wrong].text()),
        Effect::Guess);
}

} // namespace hetcheck::repair
