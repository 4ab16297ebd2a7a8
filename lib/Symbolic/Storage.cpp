#include "Storage.h"

namespace hetcheck {
using namespace symbolic;
namespace {

using Shape = Terms::Storage::Shape;
using Slot = Terms::Storage::Slot;

constexpr std::size_t MaxRecentCalls = 1U << 14;

std::uint32_t hashOf(const Shape &shape) {
  auto state = std::uint64_t(shape.op);
  const auto mix = [&](std::uint64_t word) {
    state = (std::rotl(state, 23) ^ word) * 0x9E3779B97F4A7C15ULL;
  };
  mix(std::uint64_t(shape.value));
  mix(std::uint64_t(shape.value >> 64));
  for (const Term operand : shape.operands) mix(operand.id());
  for (const Int coefficient : shape.coefficients) mix(std::uint64_t(coefficient));
  mix(shape.declaration ? shape.declaration->id : 0);
  return std::uint32_t(state >> 32);
}

bool matches(const Node &node, const Shape &shape) {
  return node.op == shape.op && node.value == shape.value &&
         node.declaration == shape.declaration && node.arity == shape.operands.size() &&
         std::equal(shape.operands.begin(), shape.operands.end(), node.operands) &&
         std::equal(shape.coefficients.begin(), shape.coefficients.end(), node.coefficients);
}

void grow(std::vector<Slot> &table) {
  std::vector<Slot> larger(table.size() * 4);
  for (const Slot &slot : table) {
    if (!slot.node) continue;
    std::size_t index = slot.hash & (larger.size() - 1);
    while (larger[index].node) index = (index + 1) & (larger.size() - 1);
    larger[index] = slot;
  }
  table = std::move(larger);
}

} // namespace

Node *Terms::Storage::allocate(const Shape &shape) {
  std::pmr::polymorphic_allocator<> allocator(&arena);
  Node *node = allocator.new_object<Node>();
  node->op = shape.op;
  node->value = shape.value;
  node->owner = &owner;
  node->declaration = shape.declaration;
  node->id = nodeCount++;
  node->arity = shape.operands.size();
  if (shape.declaration) {
    node->traits = shape.declaration->traits & ~DeclarationTraits;
    node->range = shape.declaration->range;
  }
  if (shape.operands.empty()) return node;

  Term *operands = allocator.allocate_object<Term>(node->arity);
  node->operands = operands;
  std::uint64_t size = 1;
  for (const Term operand : shape.operands) {
    std::construct_at(operands++, plain(operand));
    size += operand.size();
    node->traits |= operand.traits();
    node->open |= operand.node().open;
  }
  node->size = std::min<std::uint64_t>(size, UINT32_MAX);
  if (!shape.coefficients.empty()) {
    Int *coefficients = allocator.allocate_object<Int>(node->arity);
    std::ranges::copy(shape.coefficients, coefficients);
    node->coefficients = coefficients;
  }
  return node;
}

std::pair<Node *, bool> Terms::Storage::intern(const Shape &shape) {
  if (std::size_t(nodeCount) * 2 > table.size()) {
    grow(table);
    if (recent.size() < MaxRecentCalls) recent.assign(table.size(), {});
  }
  const std::uint32_t hash = hashOf(shape);
  std::size_t index = hash & (table.size() - 1);
  for (; table[index].node; index = (index + 1) & (table.size() - 1))
    if (table[index].hash == hash && matches(*table[index].node, shape))
      return {table[index].node, false};
  table[index] = {allocate(shape), hash};
  return {table[index].node, true};
}

const Declaration &Terms::Storage::declare(std::string name, Interval range, Traits traits) {
  return declarations.emplace_back(Declaration{std::move(name), saturated(range.low, range.high),
                                               traits, std::uint32_t(declarations.size())});
}

Terms::Terms() : storage_(std::make_unique<Storage>(*this)) {}
Terms::~Terms() = default;

std::size_t Terms::size() const { return storage_->nodeCount; }

Term Terms::constant(Int value) {
  const auto index = UInt(value) - UInt(Storage::LeastCommonConstant);
  const bool common = index < storage_->commonConstants.size();
  if (common && storage_->commonConstants[index]) return Term(storage_->commonConstants[index]);
  if (!isSafe(value)) {
    constexpr Int Base = Int(1) << 50;
    return constant(value >> 50) * Base + (value & (Base - 1));
  }
  Node *node = storage_->intern({.op = Op::Constant, .value = value}).first;
  node->range = {value, value};
  if (common) storage_->commonConstants[index] = node;
  return Term(node);
}

Term Terms::symbol(std::string name, Interval range, Traits traits) {
  return Term(storage_->allocate(
      {.op = Op::Symbol, .declaration = &storage_->declare(std::move(name), range, traits)}));
}

const Declaration &Terms::function(std::string name, Interval range, Traits traits,
                                   Declaration::Rule rule) {
  storage_->declare(std::move(name), range, traits);
  storage_->declarations.back().rule = rule;
  return storage_->declarations.back();
}

Term Terms::apply(const Declaration &function, std::span<const Term> arguments) {
  if (function.rule && std::ranges::all_of(arguments, &Term::isConstant)) {
    std::vector<Int> values;
    for (const Term argument : arguments) values.push_back(argument.value());
    if (const std::optional<Int> value = function.rule(function, values)) return constant(*value);
  }
  return Term(
      storage_->intern({.op = Op::Apply, .operands = arguments, .declaration = &function}).first);
}

Term symbolic::makeNode(Op op, std::initializer_list<Term> operands, Interval range) {
  Terms &terms = operands.begin()->terms();
  if (range.low == range.high) return terms.constant(range.low);
  const auto [node, isNew] = terms.storage().intern({op, {operands.begin(), operands.size()}});
  if (isNew) node->range = range;
  return Term(node);
}

} // namespace hetcheck
