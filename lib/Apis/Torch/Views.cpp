// Tensors that share the elements of another.
#include "Tensors.h"
#include "Torch.h"

namespace hetcheck::torch {
using namespace clang;
namespace {

/// The sizes and strides of a tensor of known rank, while they are changed.
struct Layout {
  std::vector<Term> sizes, strides;
  Term offset;
};

class View {
public:
  View(Tensors &tensors, Call &call, StringRef name)
      : tensors_(tensors), call_(call), api_(call.api), name_(name), first_(call.self ? 0 : 1) {}

  Tensor of(Tensor &source) {
    if (name_ == "detach" || name_ == "data" || name_ == "alias") return source;
    Tensor view = source;
    if (name_ == "contiguous") {
      Options asked;
      if (given() > 0) asked.take(api_, argument(0));
      const bool isPermuted = asked.isPermuted && !asked.isPermuted.is(0);
      makeDense(view, api_.constant(1));
      if (isPermuted) view.strides = lostStrides();
    } else if (changesShapeAlone()) {
      reshape(view);
    } else if (!rearrange(source, view)) {
      const bool keepsCount = llvm::is_contained(
          {"squeeze", "unsqueeze", "flatten", "transpose", "t", "permute"}, name_);
      view.shape =
          tensors_.lostShape(nameOfResult(call_), keepsCount ? source.shape->count() : Term());
      if (source.strides ||
          !llvm::is_contained({"squeeze", "unsqueeze", "flatten", "select"}, name_))
        view.strides = lostStrides();
      if (name_ == "select" && argumentAt(0).is(0))
        view.offset = view.offset + argumentAt(1) * tensors_.stride(source, argumentAt(0));
      else if (!keepsCount)
        view.offset = api_.lost(UnsignedType);
    }
    return view;
  }

private:
  std::size_t given() const { return call_.size() - first_; }
  const Argument &argument(std::size_t index) const { return call_.arguments[first_ + index]; }
  /// `x[i]` is `x.select(0, i)`.
  Term argumentAt(std::size_t index) const {
    if (call_.name == "operator[]") return index == 0 ? api_.constant(0) : call_.value(0);
    return call_.value(first_ + index);
  }
  ShapeRef lostStrides() { return tensors_.lostShape(nameOfResult(call_), {}, "stride"); }
  static void makeDense(Tensor &tensor, Term step) {
    tensor.strides = nullptr;
    tensor.step = step;
    tensor.hasGivenLayout = false;
  }

  bool changesShapeAlone() const {
    return given() > 0 && !ApiContext::isScalar(argument(0).type) &&
           llvm::is_contained({"view", "reshape", "view_as", "reshape_as", "resize", "resize_as"},
                              name_);
  }

  void reshape(Tensor &view) {
    ShapeRef shape = name_.ends_with("_as") ? tensors_.only(argument(0)).shape
                                            : tensors_.shapeIn(argument(0), nameOfResult(call_));
    if (std::optional<std::vector<Term>> sizes = shape->all())
      if (const auto open = llvm::find(*sizes, api_.constant(-1)); open != sizes->end()) {
        *open = api_.constant(1);
        *open = floorDiv(view.shape->count(), productOf(api_, *sizes));
        shape = tensors_.shapeOf(std::move(*sizes));
      }
    const bool resizes = name_.starts_with("resize");
    if (resizes && shape->count() != view.shape->count()) tensors_.forgetSize(view);
    view.shape = std::move(shape);
    if (view.strides && !resizes)
      view.strides = lostStrides();
    else
      makeDense(view, resizes ? api_.constant(1) : view.step);
  }

  /// A constant dimension among `count`, from the front.
  std::optional<std::size_t> dimensionAt(std::size_t index, std::size_t count) const {
    const std::optional<Int> number =
        index < given() || call_.name == "operator[]" ? argumentAt(index).constant() : std::nullopt;
    if (!number || *number < -Int(count) || *number >= Int(count)) return std::nullopt;
    return static_cast<std::size_t>(*number < 0 ? *number + Int(count) : *number);
  }

  /// An index, which counts from the back if it is a negative constant.
  static Term within(Term index, Term size) {
    return index.constant().value_or(0) < 0 ? index + size : index;
  }

  bool slice(Layout &layout, std::size_t axis) {
    if (given() < 4 || !argumentAt(3).is(1)) return false;
    Term &size = layout.sizes[axis];
    const auto bound = [&](std::size_t index, Term usual) {
      const auto [value, isGiven] = unwrap(api_, argument(index));
      return isGiven.is(0) ? usual
                           : ite(isGiven, minimum(within(api_.digest(value), size), size), usual);
    };
    const Term start = bound(1, api_.constant(0));
    size = maximum(bound(2, size) - start, api_.constant(0));
    layout.offset = layout.offset + start * layout.strides[axis];
    return true;
  }

  bool permute(Layout &layout) {
    const std::optional<std::vector<Term>> order =
        given() > 0 ? tensors_.shapeIn(argument(0), "order")->all() : std::nullopt;
    const Layout before = layout;
    const Int rank = Int(before.sizes.size());
    if (!order || Int(order->size()) != rank) return false;
    for (const auto [axis, from] : llvm::enumerate(*order)) {
      if (!from.isConstant() || from.value() < -rank || from.value() >= rank) return false;
      const auto index = static_cast<std::size_t>((from.value() + rank) % rank);
      layout.sizes[axis] = before.sizes[index];
      layout.strides[axis] = before.strides[index];
    }
    return true;
  }

  /// The order shows the rank, where nothing else does.
  bool permuteAnyRank(Tensor &source, Tensor &view) {
    std::optional<std::vector<Term>> sizes =
        given() > 0 ? tensors_.shapeIn(argument(0), "order")->all() : std::nullopt;
    if (!sizes || !llvm::all_of(*sizes, std::mem_fn(&Term::isConstant))) return false;
    for (Term &size : *sizes) size = source.shape->at(size);
    view.shape = tensors_.shapeOf(std::move(*sizes));
    view.strides = lostStrides();
    return true;
  }

  bool change(Layout &layout) {
    auto &[sizes, strides, offset] = layout;
    const std::size_t rank = sizes.size();
    if (name_ == "permute") return permute(layout);
    const std::optional<std::size_t> axis =
        name_ == "t" ? (rank == 2 ? std::optional<std::size_t>(0) : std::nullopt)
                     : dimensionAt(0, rank + (name_ == "unsqueeze"));
    if (!axis) return false;
    const auto at = static_cast<std::ptrdiff_t>(*axis);
    if (name_ == "slice") return slice(layout, *axis);
    if (name_ == "unsqueeze") {
      strides.insert(strides.begin() + at,
                     *axis < rank ? strides[*axis] * sizes[*axis] : api_.constant(1));
      sizes.insert(sizes.begin() + at, api_.constant(1));
    } else if (name_ == "transpose" || name_ == "t") {
      const std::optional<std::size_t> other = name_ == "t" ? 1 : dimensionAt(1, rank);
      if (!other) return false;
      std::swap(sizes[*axis], sizes[*other]);
      std::swap(strides[*axis], strides[*other]);
    } else if (name_ == "narrow" || name_ == "select") {
      offset = offset + within(argumentAt(1), sizes[*axis]) * strides[*axis];
      if (name_ == "narrow") sizes[*axis] = argumentAt(2);
    } else if (name_ != "squeeze" || !sizes[*axis].is(1)) {
      return false;
    }
    if (name_ == "select" || name_ == "squeeze") {
      sizes.erase(sizes.begin() + at);
      strides.erase(strides.begin() + at);
    }
    return true;
  }

  bool flatten(std::vector<Term> sizes, Tensor &view) {
    const std::optional<std::size_t> first = dimensionAt(0, sizes.size());
    const std::optional<std::size_t> last = dimensionAt(1, sizes.size());
    if (!first || !last || *last < *first || view.strides) return false;
    sizes[*first] = productOf(api_, ArrayRef(sizes).slice(*first, *last - *first + 1));
    sizes.erase(sizes.begin() + std::ptrdiff_t(*first) + 1,
                sizes.begin() + std::ptrdiff_t(*last) + 1);
    view.shape = tensors_.shapeOf(std::move(sizes));
    return true;
  }

  bool rearrange(Tensor &source, Tensor &view) {
    if (name_ == "flatten" && given() == 2 && argumentAt(0).is(0) && argumentAt(1).is(-1))
      return flatten({source.shape->count()}, view);
    const std::optional<std::vector<Term>> sizes = source.shape->all();
    if (sizes && name_ == "flatten") return flatten(*sizes, view);
    if (!sizes && name_ == "permute") return permuteAnyRank(source, view);
    const std::optional<std::vector<Term>> strides = tensors_.stridesOf(source);
    if (!sizes || !strides) return false;
    Layout layout{*sizes, *strides, source.offset};
    if (!change(layout)) return false;
    view.shape = tensors_.shapeOf(layout.sizes);
    view.offset = layout.offset;
    makeDense(view, source.step);
    if (tensors_.stridesOf(view) != layout.strides) view.strides = tensors_.shapeOf(layout.strides);
    return true;
  }

  Tensors &tensors_;
  Call &call_;
  ApiContext &api_;
  StringRef name_;
  /// The first argument after the tensor.
  std::size_t first_;
};

} // namespace

Outcome viewTensor(Tensors &tensors, Call &call) {
  ApiContext &api = call.api;
  const std::optional<Argument> subject = tensors.subjectOf(call);
  if (!subject || !isTensor(api, call.resultType)) return std::nullopt;
  StringRef name = call.name;
  const bool isInPlace = name.consume_back("_");
  if (name == "operator[]" && call.size() == 1 && call.arguments[0].type->isIntegerType())
    name = "select";
  constexpr std::array Names{"detach",    "data",       "alias",   "contiguous", "view",
                             "reshape",   "view_as",    "flatten", "reshape_as", "resize",
                             "squeeze",   "unsqueeze",  "t",       "resize_as",  "transpose",
                             "permute",   "select",     "narrow",  "slice",      "expand",
                             "expand_as", "as_strided", "diagonal"};
  if (!llvm::is_contained(Names, name) || isInPlace == bool(call.result)) return std::nullopt;
  const Term handle = tensors.ask(*subject, [&](Tensor &source) {
    Tensor view = View(tensors, call, name).of(source);
    // A view as another type has elements of another size.
    for (const Argument &argument : call.arguments)
      if (name == "view" && argument.type->isEnumeralType()) {
        tensors.forgetSize(view);
        view.options.take(api, argument);
      }
    return tensors.add(std::move(view));
  });
  if (isInPlace) return tensors.replace(*subject, handle), subject->term;
  api.poke(call.result, handle, PointerType);
  return Done;
}

} // namespace hetcheck::torch
