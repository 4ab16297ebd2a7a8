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

  Terms &owner;
  std::pmr::monotonic_buffer_resource arena;
  std::deque<Declaration> declarations;
  std::vector<Node *> table = std::vector<Node *>(1024);
  std::uint32_t nodeCount = 0;
  std::array<const Node *, 4352> commonConstants{};
  /// The private copy that binders use in place of each symbol of the client's.
  TermMap<Term> boundCopies;
  /// The range of an Iterate, by the ids of `self` and `next` and the range of `initial`.
  std::map<std::array<Int, 4>, Interval> loopRanges;
};

namespace symbolic {

inline Term plain(Term term) { return term.tagged({}); }
inline bool isOlder(Term a, Term b) { return a.id() < b.id(); }
inline bool isBinder(Term term) { return term.op() == Op::Iterate || term.op() == Op::Trips; }
/// The symbols that an Iterate or a Trips binds. Its body is the operand after them.
inline std::span<const Term> boundBy(Term binder) {
  return binder.operands().first(binder.op() == Op::Iterate ? 2 : 1);
}

/// The symbols in `term` that a binder around it binds.
std::vector<Term> looseSymbolsOf(Term term);

/// The node `op(operands)`, unsimplified, or a constant if `range` has one value.
Term makeNode(Op op, std::initializer_list<Term> operands, Interval range);

} // namespace symbolic
} // namespace hetcheck
