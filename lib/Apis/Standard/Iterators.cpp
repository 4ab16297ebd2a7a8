// The iterators of the containers whose elements are modelled as lying in a row.
#include "Spelling.h"
#include "Standard.h"

namespace hetcheck {
using namespace clang;

Outcome iteratorMember(Call &call) {
  ApiContext &api = call.api;
  if (!call.self && (call.size() == 0 || call.className(0).empty())) return std::nullopt;
  const Term self = call.self ? call.self : call.address(0);
  const QualType type = call.self ? call.selfType : call.arguments[0].type;
  const QualType element = ApiContext::typeArgument(type, 0);
  if (element.isNull()) return std::nullopt;
  const auto give = [&](Term from, QualType fromType, Term position) {
    if (!call.result) return position;
    const std::int64_t size = std::min(api.sizeOf(fromType), api.sizeOf(call.resultType));
    api.copyContents(call.result, from, api.constant(size));
    api.poke(call.result, position, PointerType);
    return call.result;
  };
  // A constant iterator is made from a mutable one.
  if (call.name == "(constructor)")
    return call.size() == 1 && call.className(0).contains("iterator")
               ? Outcome(give(call.address(0), call.arguments[0].type,
                              api.peek(call.address(0), PointerType)))
               : std::nullopt;
  const Term pointer = api.load(self, PointerType);
  const std::size_t last = call.size() - 1;
  if (call.name == "operator->" || call.name == "operator*") return give(self, type, pointer);
  if (call.name == "operator[]")
    return give(self, type, api.advance(pointer, call.value(0), element));
  if (call.name == "(conversion)" && call.resultType->isBooleanType()) return api.isSet(pointer);
  const std::optional<Operator> op = operatorOf(call);
  if (!op || (*op > Operator::Subtract && *op < Operator::Less)) return std::nullopt;
  if (!call.className(last).empty()) {
    const Term other = api.load(call.address(last), PointerType);
    if (api.mayBeRelated(pointer, other)) return api.lost(api.scalarType(call.resultType));
    return *op == Operator::Subtract ? floorDiv(pointer - other, api.constant(api.sizeOf(element)))
                                     : api.arithmetic().binary(*op, pointer, other, PointerType);
  }
  if (*op >= Operator::Less) return std::nullopt;
  const bool steps = call.name == "operator++" || call.name == "operator--";
  const Term distance = steps ? api.constant(1) : call.value(last);
  const Term moved = api.advance(pointer, *op == Operator::Add ? distance : -distance, element);
  if (call.name == "operator+" || call.name == "operator-") return give(self, type, moved);
  api.store(self, PointerType, moved, AccessKind::Update);
  return call.result ? give(self, type, pointer) : self;
}

Term pointerIn(ApiContext &api, const Argument &argument) {
  if (argument.type->isArrayType()) return argument.term;
  const StringRef name = api.className(argument.type);
  // That of a part of a buffer is no pointer: it has the part's view in its second word.
  const bool isWhole =
      name == "sycl::detail::accessor_iterator" && api.peek(argument.term + WordType.bytes).is(0);
  if (!argument.type->isPointerType() && !isWhole &&
      !llvm::is_contained({"__gnu_cxx::__normal_iterator", "std::_Deque_iterator",
                           "std::_List_iterator", "std::_List_const_iterator", "std::unique_ptr",
                           "std::shared_ptr"},
                          name))
    return {};
  return argument.isAddress ? api.peek(argument.term, PointerType) : argument.term;
}

void addIterators(ApiContext &api) {
  for (const std::string name :
       {"_Deque_iterator", "_List_iterator", "_List_const_iterator", "_Rb_tree_iterator",
        "_Rb_tree_const_iterator", "__detail::_Node_iterator", "__detail::_Node_const_iterator",
        "__detail::_Node_iterator_base"})
    api.on("std::" + name + "::*", iteratorMember);
  // An inserter holds the address of its container.
  api.on("std::back_inserter std::back_insert_iterator::(constructor)", [](Call &call) -> Outcome {
    if (!call.result || call.size() != 1) return {};
    call.api.poke(call.result, call.address(0), PointerType);
    return Done;
  });
}

} // namespace hetcheck
