#include "Shape.h"

namespace hetcheck::torch {
namespace {

constexpr Int MaxSize = (Int(1) << 31) - 1;

} // namespace

Term Source::unknown(ApiContext &api, const std::string &what, Interval range) const {
  return api.unknowns().dependingOn(name + "." + what, range, traits, dependencies);
}

Term productOf(ApiContext &api, llvm::ArrayRef<Term> factors) {
  Term product = api.constant(1);
  for (const Term factor : factors) product = product * factor;
  return product;
}

Shape::Shape(ApiContext &api, Source source, std::string member, Term count)
    : api_(api), source_(std::move(source)), member_(std::move(member)),
      rank_(source_.unknown(api, "dim()", {0, MaxRank})), count_(count) {}

Term Shape::rank() {
  if (known_) return api_.constant(Int(known_->size()));
  const Term guard = api_.guard();
  if (contains(guard, rank_))
    for (Int rank = 0; rank <= MaxRank; ++rank)
      if (assuming(eq(rank_, api_.constant(rank)), guard).is(1)) return api_.constant(rank);
  return rank_;
}

std::optional<std::vector<Term>> Shape::all() {
  if (known_) return known_;
  const std::optional<Int> length = rank().constant();
  if (!length) return std::nullopt;
  std::vector<Term> sizes;
  sizes.reserve(static_cast<std::size_t>(*length));
  for (int dimension = 0; dimension < *length; ++dimension) sizes.push_back(at(dimension));
  return sizes;
}

Term Shape::entry(int dimension) {
  Term &size = entries_[dimension];
  // PyTorch takes an empty dimension for 1 when it works out strides.
  const Int least = uses_.strides && dimension != 0 ? 1 : 0;
  if (!size)
    size = source_.unknown(api_, member_ + "(" + std::to_string(dimension) + ")", {least, MaxSize});
  return size;
}

Term Shape::at(int dimension) {
  if (known_) {
    const int length = int(known_->size());
    return dimension < -length || dimension >= length ? api_.lost(WordType)
                                                      : (*known_)[(dimension + length) % length];
  }
  const std::optional<Int> length = entries_.contains(dimension) ? std::nullopt : rank().constant();
  if (!length) return entry(dimension);
  const int twin = dimension < 0 ? dimension + int(*length) : dimension - int(*length);
  return entry(entries_.contains(twin) || (dimension < 0 && twin >= 0) ? twin : dimension);
}

std::optional<int> Shape::numberOf(Term dimension) {
  std::optional<Int> number = dimension.constant();
  if (!number && rank_ && (dimension - rank_).constant().value_or(0) < 0)
    number = (dimension - rank_).value();
  if (!number || *number < -2 * MaxRank || *number >= 2 * MaxRank) return std::nullopt;
  return int(*number);
}

Term Shape::at(Term dimension) {
  if (const std::optional<int> number = numberOf(dimension)) return at(*number);
  if (const std::optional<std::vector<Term>> sizes = all(); sizes && !sizes->empty()) {
    const Term position = floorMod(dimension, api_.constant(Int(sizes->size())));
    Term size = sizes->back();
    for (const auto [index, other] : llvm::enumerate(llvm::drop_end(*sizes)))
      size = ite(eq(position, api_.constant(Int(index))), other, size);
    return size;
  }
  // It equals one of the other entries, and which is not followed.
  Term &size = computed_[dimension];
  if (!size)
    size = api_.unknowns().dependingOn(source_.name + "." + member_ + "(...)", {0, MaxSize},
                                       trait::HostLost, dependenciesOf(std::array{dimension}));
  return size;
}

const std::vector<Term> &Shape::factors() {
  if (!factors_.empty()) return factors_;
  leading_ = uses_.leading;
  for (int dimension = 0; dimension < leading_; ++dimension) factors_.push_back(at(dimension));
  // Only the first dimension is surely none of those that are counted from the back.
  const int trailing = leading_ <= 1 ? uses_.trailing : 0;
  factors_.push_back(source_.unknown(api_, leading_ + trailing == 0 ? "numel()" : "other sizes",
                                     {uses_.strides ? 1 : 0, MaxSize}));
  for (int dimension = -trailing; dimension < 0; ++dimension) factors_.push_back(at(dimension));
  return factors_;
}

Term Shape::count() {
  if (count_) return count_;
  const std::optional<std::vector<Term>> sizes = factors_.empty() ? all() : std::nullopt;
  return productOf(api_, sizes ? *sizes : factors());
}

Term Shape::denseStride(Term dimension) {
  const std::optional<int> number = numberOf(dimension);
  if (!number) return api_.lost(WordType);
  if (const std::optional<std::vector<Term>> sizes = all()) {
    const int length = int(sizes->size());
    if (*number < -length || *number >= length) return api_.lost(WordType);
    return productOf(api_, llvm::ArrayRef(*sizes).drop_front((*number + length) % length + 1));
  }
  if (*number < 0) {
    Term stride = api_.constant(1);
    for (int later = *number + 1; later < 0; ++later) stride = stride * at(later);
    return stride;
  }
  const llvm::ArrayRef<Term> parts = factors();
  return *number < leading_ ? productOf(api_, parts.drop_front(*number + 1)) : api_.lost(WordType);
}

} // namespace hetcheck::torch
