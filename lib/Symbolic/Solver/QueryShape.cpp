#include "QueryShape.h"

#include "Conditions.h"
#include "Storage.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/xxhash.h>

namespace hetcheck::symbolic {
namespace {

bool isFreeSymbol(Term term) { return term.op() == Op::Symbol && !term.node().open; }

} // namespace

QueryShape::QueryShape(Term condition) : condition_(condition) {
  const auto add = [&](const Node *node) {
    if (node && positions_.try_emplace(node).second) parts_.emplace_back(node);
  };
  add(&condition.node());
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
  for (std::size_t next = 0; next < parts_.size(); ++next) {
    const Term part = parts_[next];
    for (const Term operand : part.operands()) add(&operand.node());
    add(part.node().subject);
    if (isCondition(part)) add(part.node().partner);
  }
  std::ranges::sort(parts_, {}, [](Term part) {
    return std::pair(!part.isConstant(), part.isConstant() ? part.value() : Int(part.id()));
  });
  for (const auto &[position, part] : llvm::enumerate(parts_)) {
    positions_[&part.node()] = position;
    if (part.op() == Op::Apply && !llvm::is_contained(functions_, &part.declaration()))
      functions_.push_back(&part.declaration());
  }
}

std::size_t QueryShape::positionOf(const Declaration &function) const {
  return llvm::find(functions_, &function) - functions_.begin();
}

SolverCache::Key QueryShape::key(std::span<const Int> settings) const {
  std::vector<Int> words{Int(settings.size()), Int(functions_.size()),
                         positionOf(&condition_.node())};
  llvm::append_range(words, settings);
  for (const Declaration *function : functions_)
    words.insert(words.end(), {function->range.low, function->range.high,
                               function->rule ? llvm::xxh3_64bits(function->name) : 0});
  for (const Term part : parts_) {
    const Node &node = part.node();
    words.insert(words.end(), {Int(node.op), node.arity, node.open, node.traits, node.value,
                               node.range.low, node.range.high});
    for (const Term operand : part.operands()) words.push_back(positionOf(&operand.node()));
    if (node.coefficients) llvm::append_range(words, part.coefficients());
    if (node.op == Op::Apply) words.push_back(positionOf(part.declaration()));
    if (isCondition(part)) words.push_back(positionOf(node.partner));
    if (node.subject) words.push_back(positionOf(node.subject));
  }
  const llvm::XXH128_hash_t hash = llvm::xxh3_128bits(
      {reinterpret_cast<const std::uint8_t *>(words.data()), words.size() * sizeof(Int)});
  return {hash.low64, hash.high64};
}

Term QueryShape::copyInto(Terms &terms) const {
  Terms::Storage &storage = terms.storage();
  std::vector<const Declaration *> functions;
  functions.reserve(functions_.size());
  for (const Declaration *function : functions_)
    functions.push_back(
        &terms.function(function->name, function->range, function->traits, function->rule));
  std::vector<Node *> copies;
  std::vector<Term> operands;
  for (const Term part : parts_) {
    const Node &node = part.node();
    operands.clear();
    for (const Term operand : part.operands())
      operands.emplace_back(copies[positionOf(&operand.node())]);
    Terms::Storage::Shape shape{.op = node.op, .operands = operands, .value = node.value};
    if (node.coefficients) shape.coefficients = part.coefficients();
    if (node.op == Op::Apply) shape.declaration = functions[positionOf(part.declaration())];
    if (node.op == Op::Symbol)
      shape.declaration = &storage.declare(node.declaration->name, node.range, node.traits);
    Node *copy = node.op == Op::Symbol ? storage.allocate(shape) : storage.intern(shape).first;
    copy->range = node.range;
    copy->open = node.open;
    copies.push_back(copy);
  }
  for (const auto &[part, copy] : llvm::zip(parts_, copies)) {
    if (isCondition(part)) copy->partner = copies[positionOf(part.node().partner)];
    if (isComparison(part)) copy->subject = copies[positionOf(part.node().subject)];
  }
  return Term(copies[positionOf(&condition_.node())]);
}

// The symbols' values, and then for each point of a function: its position, the number of
// arguments, the arguments and the value.
std::vector<Int> QueryShape::valuesOf(const Valuation &witness) const {
  std::vector<Int> values;
  for (const Term symbol : llvm::make_filter_range(parts_, isFreeSymbol))
    values.push_back(witness(symbol).value_or(nearest(symbol.range(), 0)));
  for (const auto &[point, value] : witness.points()) {
    const auto &[id, arguments] = point;
    const auto function = std::ranges::find(functions_, id, &Declaration::id);
    if (function == functions_.end()) continue;
    values.insert(values.end(), {function - functions_.begin(), Int(arguments.size())});
    llvm::append_range(values, arguments);
    values.push_back(value);
  }
  return values;
}

Valuation QueryShape::witnessFrom(std::span<const Int> values) const {
  Valuation witness;
  auto next = values.begin();
  for (const Term symbol : llvm::make_filter_range(parts_, isFreeSymbol))
    witness.set(symbol, *next++);
  for (const Declaration *function : functions_)
    witness.setElsewhere(*function, nearest(function->range, 0));
  while (next != values.end()) {
    const auto value = next + 2 + std::ptrdiff_t(next[1]);
    witness.set(*functions_[std::size_t(next[0])], {next + 2, value}, *value);
    next = value + 1;
  }
  return witness;
}

} // namespace hetcheck::symbolic
