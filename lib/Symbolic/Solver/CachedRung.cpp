#include "CachedRung.h"

#include "QueryShape.h"

#include <cstring>

namespace hetcheck::symbolic {
namespace {

/// The answer, the work and the values of a witness.
std::string runOnCopy(const QueryShape &shape, llvm::function_ref<RungResult(const Query &)> run) {
  Terms terms;
  const Term copy = shape.copyInto(terms);
  const auto [solution, work] = run(Query(copy));
  std::vector<Int> numbers;
  if (solution.answer == Answer::Sat) numbers = QueryShape(copy).valuesOf(solution.witness);
  numbers.insert(numbers.begin(), {Int(solution.answer), work});
  return {reinterpret_cast<const char *>(numbers.data()), numbers.size() * sizeof(Int)};
}

} // namespace

RungResult runCached(const Query &query, Rung rung, std::vector<Int> settings, SolverCache &cache,
                     llvm::function_ref<RungResult(const Query &)> run) {
  const QueryShape shape(query.condition);
  settings.push_back(Int(rung));
  const SolverCache::Key key = shape.key(settings);
  const std::string *bytes = cache.find(key);
  if (!bytes) bytes = &cache.add(key, runOnCopy(shape, run));
  std::vector<Int> numbers(bytes->size() / sizeof(Int));
  std::memcpy(numbers.data(), bytes->data(), bytes->size());

  RungResult result{{Answer(numbers[0])}, std::uint64_t(numbers[1])};
  if (result.solution.answer != Answer::Sat) return result;
  result.solution.witness = shape.witnessFrom(std::span(numbers).subspan(2));
  if (result.solution.witness(query.condition) != 1) result.solution = {};
  return result;
}

} // namespace hetcheck::symbolic
