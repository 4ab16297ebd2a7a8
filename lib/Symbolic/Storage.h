// The arena and the table that makes equal expressions one node.
#pragma once

#include "Numbers.h"

#include <array>
#include <deque>
#include <map>
#include <memory_resource>

namespace hetcheck {

struct Terms::Storage {
  /// What tells one node from another.
  struct Shape {
    Op op;
    std::span<const Term> operands = {};
    std::span<const Int> coefficients = {};
    Int value = 0;
    const Declaration *declaration = nullptr;
  };

  explicit Storage(Terms &terms) : owner(terms) {}

  /// The node of that shape, and whether it is new. The caller gives a new node its range.
  std::pair<Node *, bool> intern(const Shape &shape);
  /// A node that is in no table.
  Node *allocate(const Shape &shape);
  const Declaration &declare(std::string name, Interval range, Traits traits);

  static constexpr Int LeastCommonConstant = -128;
  /// The hash spares a look at the node, which is seldom in the processor's cache.
  struct Slot {
    Node *node = nullptr;
    std::uint32_t hash = 0;
  };
  /// A recent call of a builder: its kind and the ids of its operands.
  struct Call {
    std::array<std::uint32_t, 4> key{};
    const Node *result = nullptr;
  };

  Terms &owner;
  std::pmr::monotonic_buffer_resource arena;
  std::deque<Declaration> declarations;
  std::vector<Slot> table = std::vector<Slot>(1024);
  /// It grows with `table`, up to a size that stays in the processor's cache.
  std::vector<Call> recent = std::vector<Call>(table.size());
  std::uint32_t nodeCount = 0;
  /// How many visits have begun, and how many are under way.
  std::uint64_t visits = 0;
  std::size_t openVisits = 0;
  std::array<const Node *, 4352> commonConstants{};
  /// The private copy that binders use in place of each symbol of the client's.
  TermMap<Term> boundCopies;
  /// The range of an Iterate, by the ids of `self` and `next` and the range of `initial`.
  std::map<std::array<Int, 4>, Interval> loopRanges;
  /// What an Iterate with a constant count comes to, or a null handle; by the ids of its operands.
  std::map<std::array<std::uint32_t, 5>, Term> unfoldings;
};

namespace symbolic {

inline Term plain(Term term) { return term.tagged({}); }
inline constexpr auto isOlder = [](Term a, Term b) { return a.id() < b.id(); };
inline bool isBinder(Term term) { return term.op() == Op::Iterate || term.op() == Op::Trips; }
/// The symbols that an Iterate or a Trips binds. Its body is the operand after them.
inline std::span<const Term> boundBy(Term binder) {
  return binder.operands().first(binder.op() == Op::Iterate ? 2 : 1);
}

enum class Builder : std::uint8_t {
  Sum = 1,
  Difference,
  Product,
  Offset,
  Multiple,
  Div,
  Mod,
  IsZero,
  NonNegative,
  Both,
  Either,
  Ite,
  Assuming
};

/// What `build` gives, which must depend on `key` alone. The evaluator and the solver ask for the
/// same few terms over and over, and simplifying costs far more than this table does.
template <typename Build>
Term remembered(Terms &terms, std::array<std::uint32_t, 4> key, Build build) {
  std::uint64_t hash = 0;
  for (const std::uint32_t word : key) hash = (hash + word) * 0x9E3779B97F4A7C15ULL;
  std::vector<Terms::Storage::Call> &recent = terms.storage().recent;
  const auto call = [&] { return &recent[(hash >> 40) & (recent.size() - 1)]; };
  if (call()->key == key) return Term(call()->result);
  const Term result = plain(build());
  *call() = {key, &result.node()};
  return result;
}
template <typename Build> Term remembered(Builder builder, Term a, Term b, Build build) {
  return remembered(a.terms(), {std::uint32_t(builder), a.id(), b.id()}, build);
}
template <typename Build> Term remembered(Builder builder, Term a, Int b, Build build) {
  if (!isSmall(b)) return build();
  return remembered(
      a.terms(), {std::uint32_t(builder), a.id(), std::uint32_t(b), std::uint32_t(b >> 32)}, build);
}

/// The symbols in `term` that a binder around it binds.
std::vector<Term> looseSymbolsOf(Term term);

/// The node `op(operands)`, unsimplified, or a constant if `range` has one value.
Term makeNode(Op op, std::initializer_list<Term> operands, Interval range);

} // namespace symbolic
} // namespace hetcheck
