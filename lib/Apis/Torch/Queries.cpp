// What a program asks of a tensor: its sizes, its strides and the address of its elements.
#include "Tensors.h"
#include "Torch.h"

namespace hetcheck::torch {
using namespace clang;
namespace {

Term sameShape(ApiContext &api, Shape &left, Shape &right) {
  if (&left == &right) return api.constant(1);
  Term isSame = eq(left.rank(), right.rank());
  const Term rank = left.rank().isConstant() ? left.rank() : right.rank();
  const int leading =
      rank.isConstant() ? int(rank.value()) : std::min(left.uses().leading, right.uses().leading);
  if (isSame.is(0)) return isSame;
  for (int dimension = 0; dimension < leading; ++dimension)
    isSame = both(isSame, eq(left.at(dimension), right.at(dimension)));
  if (rank.isConstant()) return isSame;
  for (int back = std::min(left.uses().trailing, right.uses().trailing); back > 0; --back)
    isSame = both(isSame, eq(left.at(-back), right.at(-back)));
  return both(isSame, eq(left.count(), right.count()));
}

Term isContiguous(Tensors &tensors, Call &call, Tensor &tensor) {
  ApiContext &api = call.api;
  Options asked;
  if (call.size() > 0) asked.take(api, call.arguments.back());
  if (!tensor.strides && (!asked.isPermuted || asked.isPermuted.is(0)))
    return eq(tensor.step, api.constant(1));
  const Source *source = tensor.shape->source();
  return (source ? *source : *tensors.lostShape("tensor")->source())
      .unknown(api, "is_contiguous()", {0, 1});
}

/// Fills in an accessor, which has the same fields in every release.
void makeAccessor(Tensors &tensors, Call &call, const Argument &subject) {
  ApiContext &api = call.api;
  const std::optional<Int> rank = ApiContext::integerArgument(call.resultType, 1);
  const std::optional<Argument> data = api.field(call.result, call.resultType, "data_");
  const std::optional<Argument> sizes = api.field(call.result, call.resultType, "sizes_");
  const std::optional<Argument> strides = api.field(call.result, call.resultType, "strides_");
  if (!data || !sizes || !strides || !data->type->isPointerType())
    return api.setContents(call.result, api.constant(api.sizeOf(call.resultType)), Fill::Lost);
  const bool isPacked = sizes->type->isArrayType();
  const ScalarType index = isPacked ? api.scalarType(ApiContext::elementOf(sizes->type)) : WordType;
  const TemplateArgumentList *arguments = call.callee->getTemplateSpecializationArgs();
  const Int length = arguments && arguments->size() > 1 &&
                             arguments->get(1).getKind() == TemplateArgument::Integral
                         ? arguments->get(1).getAsIntegral().getExtValue()
                         : rank.value_or(0);
  const auto ask = [&](llvm::function_ref<Term(Tensor &)> query) {
    return tensors.ask(subject, query);
  };
  // The call throws for another rank.
  api.assume(eq(ask([](Tensor &tensor) {
                  tensor.shape->expect({.strides = true});
                  return tensor.shape->rank();
                }),
                api.constant(length)));
  const Term bytes = api.constant(api.sizeOf(data->type->getPointeeType()));
  api.poke(data->term, ask([&](Tensor &tensor) { return tensors.dataOf(tensor, bytes); }),
           PointerType);
  for (const bool isOfStrides : {false, true}) {
    Term array = isOfStrides ? strides->term : sizes->term;
    if (!isPacked) {
      const Term field = std::exchange(array, api.allocate(Space::Stack, "sizes", {}));
      api.poke(field, array, PointerType);
    }
    for (Int axis = 0; axis < length; ++axis) {
      const Term dimension = api.constant(axis);
      api.poke(array + axis * index.bytes, ask([&](Tensor &tensor) {
                 return isOfStrides ? tensors.stride(tensor, dimension)
                                    : tensor.shape->at(dimension);
               }),
               index);
    }
  }
}

Term number(Tensors &tensors, Call &call, Tensor &tensor) {
  ApiContext &api = call.api;
  StringRef name = call.name;
  name.consume_front("sym_");
  const std::size_t last = call.size() - 1;
  if (name == "dim" || name == "ndimension" || name == "ndim") return tensor.shape->rank();
  if (name == "numel") return tensor.shape->count();
  if (name == "nbytes") return tensor.shape->count() * itemSize(api, tensor.options.dtype);
  if (name == "size") return tensor.shape->at(call.value(last));
  if (name == "stride") return tensors.stride(tensor, call.value(last));
  if (name == "is_contiguous" || name == "IsContiguous") return isContiguous(tensors, call, tensor);
  if (name == "is_same_size" && call.size() > 0)
    return sameShape(api, *tensor.shape, *tensors.only(call.arguments[last]).shape);
  if (call.resultType->isPointerType() && (name.ends_with("data_ptr") || name == "data")) {
    const QualType element = call.resultType->getPointeeType();
    return tensors.dataOf(tensor,
                          element->isVoidType() ? Term() : api.constant(api.sizeOf(element)));
  }
  return {};
}

/// Each field may be another's, where the argument may be several tensors.
Options optionsOf(Tensors &tensors, const Argument &subject) {
  Options options;
  for (const auto field : {&Options::device, &Options::index, &Options::dtype})
    options.*field = tensors.ask(subject, [&](Tensor &tensor) { return tensor.options.*field; });
  return options;
}

} // namespace

Outcome queryTensor(Tensors &tensors, Call &call) {
  ApiContext &api = call.api;
  if (call.name == "(constructor)" && call.size() == 0 && isTensor(api, call.selfType))
    return api.poke(call.self, api.constant(0), PointerType), Done;
  const std::optional<Argument> subject = tensors.subjectOf(call);
  if (!subject) return std::nullopt;
  const StringRef name = call.name;
  if (name == "defined") return api.isSet(api.peek(subject->term, PointerType));
  if (name == "reset") return api.poke(subject->term, api.constant(0), PointerType), Done;
  if (call.result && name.contains("accessor")) return makeAccessor(tensors, call, *subject), Done;
  if (call.result && isList(api, call.resultType) &&
      (name == "sizes" || name == "shape" || name == "strides")) {
    api.poke(call.result,
             tensors.ask(*subject,
                         [&](Tensor &tensor) { return tensors.listOf(tensor, name == "strides"); }),
             PointerType);
    api.poke(call.result + WordType.bytes,
             tensors.ask(*subject, [](Tensor &tensor) { return tensor.shape->rank(); }));
    return Done;
  }
  if (!call.result)
    if (const Term value =
            tensors.ask(*subject, [&](Tensor &tensor) { return number(tensors, call, tensor); }))
      return value;
  if (call.size() != (call.self ? 0 : 1)) return std::nullopt;
  return queryOptions(call, optionsOf(tensors, *subject));
}

Outcome queryList(Tensors &tensors, Call &call) {
  ApiContext &api = call.api;
  const auto isList = [&](QualType type) {
    const QualType element = ApiContext::typeArgument(type, 0);
    return torch::isList(api, type) && (element.isNull() || element->isIntegerType());
  };
  const StringRef name = call.name;
  if ((name == "operator==" || name == "operator!=" || name == "equals") &&
      call.size() == (call.self ? 1 : 2)) {
    const Argument left = call.self ? Argument{call.self, call.selfType, true} : call.arguments[0];
    if (!isList(left.type) && !isList(call.arguments.back().type)) return std::nullopt;
    const Term isSame = sameShape(api, *tensors.shapeIn(left, "list"),
                                  *tensors.shapeIn(call.arguments.back(), "list"));
    return name == "operator!=" ? negation(isSame) : isSame;
  }
  if (!call.self || !isList(call.selfType) ||
      (name != "operator[]" && name != "at" && name != "back"))
    return std::nullopt;
  Tensors::List *list = tensors.listAt(api.peek(call.self, PointerType));
  if (!list) return std::nullopt;
  const Term dimension = name == "back" ? api.peek(call.self + WordType.bytes) - 1 : call.value(0);
  const Term value = list->isOfStrides ? tensors.stride(list->tensor, dimension)
                                       : list->tensor.shape->at(dimension);
  return call.callee->getReturnType()->isReferenceType() ? api.materialise(value, call.resultType)
                                                         : value;
}

} // namespace hetcheck::torch
