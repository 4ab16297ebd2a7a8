// Integer terms. A term is an immutable, shared expression over the mathematical integers;
// conditions are terms that are 0 or 1. Every builder simplifies, and equal expressions are one
// node, so `==` is a pointer comparison. The evaluator builds C's wrap-around and
// truncation on top of them.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace hetcheck {

using Int = __int128;
/// Bounds at or beyond this magnitude mean "no bound". Interval arithmetic saturates at it.
inline constexpr Int Unbounded = Int(1) << 100;
std::string toString(Int value);

struct Interval {
  Int low = -Unbounded;
  Int high = Unbounded;
};

/// Bits that a symbol or function passes on to every term that contains it. Their meaning is the
/// client's. A bound variable's bits do not leave its binder.
using Traits = std::uint32_t;
/// These bits stay on the declaration: no term has them.
inline constexpr Traits DeclarationTraits = 0xFFFF0000;

enum class Op : std::uint8_t {
  Constant,
  Symbol,
  Sum,         ///< value() + the sum of coefficients()[i] * operand(i); no operand is a Sum
  Product,     ///< two or more factors, none a Constant, Sum or Product
  Div,         ///< rounds down
  Mod,         ///< has the sign of the divisor
  Ite,         ///< condition, then, else
  IsZero,      ///< operand(0) == 0
  NonNegative, ///< operand(0) >= 0
  Not,         ///< never of a Not, NonNegative, And or Or: those are rewritten
  And,         ///< flat, two or more operands
  Or,          ///< flat, two or more operands
  BitAnd,      ///< on two's complement of unlimited width, like the next two
  BitOr,
  BitXor,
  Pow2,          ///< 2 to the power of operand(0), which is taken to lie in [0, 64]
  PopCount,      ///< of a non-negative operand, like the next two
  BitLength,     ///< 0 for 0
  TrailingZeros, ///< 64 for 0
  Apply,         ///< an uninterpreted function of its operands
  Iterate,       ///< self, step, next, initial, count: see iterate()
  Trips,         ///< step, condition: see trips()
  Opaque,        ///< operand(0) * operand(1), too large to multiply out
};

/// Where a value came from. It rides on the handle, not the node, so it survives constant folding
/// and plays no part in comparisons. Builders return untagged terms; the evaluator carries tags.
struct Tag {
  std::uint32_t extent = 0;    ///< the named quantity that this is a multiple of; 0 for none
  std::uint16_t unitBytes = 0; ///< counts bytes, of elements of this size; 0 for plain counts
  std::uint8_t axis = 0;       ///< which term of a range or id, if `rank` is not 0
  std::uint8_t rank = 0;       ///< how many terms that range or id has
  bool operator==(const Tag &) const = default;
};

/// A symbol, or the function of an Apply.
struct Declaration {
  std::string name;
  Interval range;
  Traits traits = 0;
  std::uint32_t id = 0; ///< dense, in order of creation
  /// Gives a function's value at constant arguments, or nothing where it has none in `range`. The
  /// solver knows no more of such a function than that. Functions of one name have one rule.
  using Rule = std::optional<Int> (*)(const Declaration &, std::span<const Int>);
  Rule rule = nullptr;
  /// For messages, where the program has a better name for it than the one that it was made with.
  mutable std::string spelling;

  const std::string &shownName() const { return spelling.empty() ? name : spelling; }
};

class Terms;
class Term;

/// The shared storage behind a Term; use Term's accessors.
struct Node {
  Int value = 0;
  Interval range;
  Terms *owner = nullptr;
  const Declaration *declaration = nullptr;
  const Term *operands = nullptr;
  const Int *coefficients = nullptr;
  /// A condition's negation. For a Mod, the matching quotient once that has been needed.
  mutable const Node *partner = nullptr;
  /// What a comparison is about: its operand without the constant, first coefficient positive.
  const Node *subject = nullptr;
  std::uint32_t arity = 0;
  std::uint32_t id = 0;
  std::uint32_t size = 1;
  Traits traits = 0;
  /// The last visits that met it: one for each depth at which visits nest.
  mutable std::array<std::uint32_t, 3> visits{};
  Op op = Op::Constant;
  bool open = false; ///< holds a bound variable without its binder
};

class Term {
public:
  Term() = default;
  explicit Term(const Node *node, Tag tag = {}) : node_(node), tag_(tag) {}

  /// False for a default-constructed handle, on which nothing else may be called.
  explicit operator bool() const { return node_ != nullptr; }
  bool operator==(const Term &other) const { return node_ == other.node_; }

  const Node &node() const { return *node_; }
  Op op() const { return node_->op; }
  /// Dense, in order of creation. Order terms by this, never by address, to keep runs repeatable.
  std::uint32_t id() const { return node_->id; }
  Terms &terms() const { return *node_->owner; }
  std::span<const Term> operands() const { return {node_->operands, node_->arity}; }
  Term operand(std::size_t index) const { return node_->operands[index]; }
  std::span<const Int> coefficients() const { return {node_->coefficients, node_->arity}; }
  /// The value of a Constant, or the constant part of a Sum; otherwise 0.
  Int value() const { return node_->value; }
  /// Of a Symbol or an Apply.
  const Declaration &declaration() const { return *node_->declaration; }
  /// Holds every value that the term can take.
  Interval range() const { return node_->range; }
  Traits traits() const { return node_->traits; }
  bool has(Traits any) const { return (node_->traits & any) != 0; }
  /// The node count of the term written out as a tree, saturating.
  std::uint32_t size() const { return node_->size; }

  bool isConstant() const { return node_->op == Op::Constant; }
  bool is(Int constant) const { return isConstant() && node_->value == constant; }
  std::optional<Int> constant() const {
    return isConstant() ? std::optional<Int>(node_->value) : std::nullopt;
  }

  Tag tag() const { return tag_; }
  Term tagged(Tag tag) const { return Term(node_, tag); }

private:
  const Node *node_ = nullptr;
  Tag tag_;
};

struct TermHash {
  std::size_t operator()(Term term) const { return term.id(); }
};
template <typename Value> using TermMap = std::unordered_map<Term, Value, TermHash>;

/// Owns terms, which live as long as it does. Not thread-safe.
class Terms {
public:
  Terms();
  ~Terms();
  Terms(const Terms &) = delete;
  Terms &operator=(const Terms &) = delete;

  Term constant(Int value);
  /// A new symbol on every call, even if its range is a single value.
  Term symbol(std::string name, Interval range, Traits traits);
  /// A new function on every call.
  const Declaration &function(std::string name, Interval range, Traits traits,
                              Declaration::Rule rule = nullptr);
  Term apply(const Declaration &function, std::span<const Term> arguments);
  /// How many nodes there are. None is ever freed.
  std::size_t size() const;

  struct Storage;
  Storage &storage() { return *storage_; }

private:
  std::unique_ptr<Storage> storage_;
};

// Arithmetic keeps a polynomial normal form: products are multiplied out over sums, and anything
// else is an atom. A condition may be an atom. A constant too large for Int's safe range, or a
// product with too many summands, becomes an opaque but still exactly evaluated atom.
Term operator+(Term a, Term b);
Term operator-(Term a, Term b);
Term operator*(Term a, Term b);
Term operator-(Term a);
Term operator+(Term a, Int b);
Term operator-(Term a, Int b);
Term operator*(Term a, Int b);
/// Both give 0 for a zero divisor.
Term floorDiv(Term a, Term b);
Term floorMod(Term a, Term b);
Term minimum(Term a, Term b);
Term maximum(Term a, Term b);
Term bitAnd(Term a, Term b);
Term bitOr(Term a, Term b);
Term bitXor(Term a, Term b);
Term pow2(Term exponent);
Term popCount(Term a);
Term bitLength(Term a);
Term trailingZeros(Term a);

Term eq(Term a, Term b);
Term ne(Term a, Term b);
Term lt(Term a, Term b);
Term le(Term a, Term b);
/// `a != 0`. The next five apply it to their conditions themselves.
Term truth(Term a);
Term negation(Term a);
Term both(Term a, Term b);
Term either(Term a, Term b);
Term allOf(Terms &terms, std::span<const Term> conditions);
/// Summands that the arms share are taken out: ite(c, x + 1, x) is x + c.
Term ite(Term condition, Term then, Term otherwise);

/// x(count), where x(0) = initial and x(j + 1) = next with `self` = x(j) and `step` = j.
/// `self` and `step` are symbols, bound by the result. A small constant count unfolds.
/// The result binds private copies of them, so the caller may go on using both, as in `count`.
/// Every x(j) is taken to lie in the range of `self`.
Term iterate(Term self, Term step, Term next, Term initial, Term count);
/// The least j >= 0 at which `condition`, with the bound symbol `step` = j, is false. Loops are
/// taken to end. A linear condition with a constant stride gives a closed form.
Term trips(Term step, Term condition);

/// What each term has become in one rewriting. Unlike a TermMap it allocates nothing per entry.
class Rewritten {
public:
  /// A null handle if `from` has no entry.
  Term find(Term from) const { return slots_.empty() ? Term() : Term(slots_[indexOf(from)].to); }
  Term set(Term from, Term to);

private:
  struct Slot {
    const Node *from = nullptr, *to = nullptr;
  };
  std::size_t indexOf(Term from) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t index = (from.id() * 0x9E3779B97F4A7C15ULL >> 32) & mask;
    while (slots_[index].from && slots_[index].from != &from.node()) index = (index + 1) & mask;
    return index;
  }

  std::vector<Slot> slots_; ///< open addressing; the size is a power of two
  std::size_t used_ = 0;
};

/// Rebuilds `term` with each key replaced at once. Keys are symbols or other atoms.
Term substitute(Term term, const TermMap<Term> &replacements);
/// Substitutes in many terms, sharing the work between them.
class Substitution {
public:
  Substitution() = default;
  explicit Substitution(const TermMap<Term> &replacements);
  /// Only before the first use.
  void add(Term from, Term to);
  Term operator()(Term term);

private:
  Term shortcut(Term term);

  std::vector<Term> keys_;
  Rewritten done_;
  std::uint32_t oldestKey_ = UINT32_MAX;
  bool everyKeyIsOpen_ = true;
  bool everyKeyHasTraits_ = true;
  Traits keyTraits_ = 0;
};

/// Simplifies `term` given that `fact` holds, by structure alone: cheap, and no solver is used.
Term assuming(Term term, Term fact);
/// The operands of an And, nothing for 1, or else the condition itself.
std::vector<Term> conjuncts(Term condition);
/// The conjunction of those conjuncts that `isKept` picks.
Term keepConjuncts(Term condition, const std::function<bool(Term)> &isKept);
/// The conjuncts of `condition` that share a symbol with `subject`, directly or through each other.
Term relatedPart(Term condition, Term subject);
/// Calls `visitor` once on each distinct subterm, parents first; false keeps it out of a subterm.
void visit(Term term, const std::function<bool(Term)> &visitor);
/// The same for the subterms of several.
void visit(std::span<const Term> terms, const std::function<bool(Term)> &visitor);
bool contains(Term term, Term part);
/// The free symbols, ordered by id.
std::vector<Term> symbolsOf(Term term);

struct Summand {
  Int coefficient;
  Term monomial; ///< a Product or an atom
};
/// Any term as value() plus these.
std::vector<Summand> summandsOf(Term term);
/// 0 unless `monomial` is one of the summands.
Int coefficientOf(Term sum, Term monomial);
/// Holds every value that `term` takes where `condition` is true. Cheap, and no solver is used.
Interval boundsOf(Term term, Term condition);
/// The operands of a Product, or else the atom itself.
std::vector<Term> factorsOf(Term monomial);

/// term = slope * atom + rest
struct Linear {
  Term slope;
  Term rest;
};
/// Nothing if `atom` would still occur in either part.
std::optional<Linear> linearIn(Term term, Term atom);

/// Infix text, cut short with "..." when it is very long.
std::string toString(Term term);

} // namespace hetcheck
