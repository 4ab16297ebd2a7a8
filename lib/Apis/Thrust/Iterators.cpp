// Iterators, and pointers and references to device memory.
#include "Spelling.h"
#include "Standard/Standard.h"
#include "Thrust.h"

namespace hetcheck::thrust {
using namespace clang;
namespace {

using Kind = Position::Kind;

/// Without its `at`.
std::optional<Position> kindOf(ApiContext &api, QualType type) {
  if (type.isNull()) return std::nullopt;
  if (type->isPointerType()) return Position{Kind::Host, {}, type->getPointeeType()};
  const StringRef name = api.className(type);
  const QualType first = ApiContext::typeArgument(type, 0);
  if (name == "thrust::iterator_facade" || name == "thrust::iterator_adaptor" ||
      name == "thrust::detail::normal_iterator" || name == "__gnu_cxx::__normal_iterator")
    return kindOf(api, first);
  if (name == "thrust::discard_iterator") return Position{Kind::Nowhere, {}, api.context().CharTy};
  if (first.isNull()) return std::nullopt;
  if (name == "thrust::zip_iterator") {
    Position zip{Kind::Zip};
    for (const Slot &slot : slotsOf(api, first)) {
      const std::optional<Position> part = kindOf(api, slot.type);
      if (!part) return std::nullopt;
      zip.parts.emplace_back(*part).offset = slot.offset;
    }
    return zip.parts.empty() ? std::nullopt : std::optional(zip);
  }
  if (name == "thrust::device_ptr" || name == "thrust::pointer")
    return Position{Kind::Device, {}, first};
  if (name == "thrust::counting_iterator" && first->isIntegerType())
    return Position{Kind::Counting, {}, first};
  if (name == "thrust::constant_iterator") return Position{Kind::Nowhere, {}, first};
  return std::nullopt;
}

ScalarType heldType(ApiContext &api, const Position &position) {
  return position.kind == Kind::Counting ? api.scalarType(position.element) : PointerType;
}

bool isFollowed(ApiContext &api, const Position &position) {
  if (!position.isInMemory() || api.launch() || position.at.is(0)) return true;
  const MemoryObject *object = api.objectOf(position.at);
  return !object || !object->isLost;
}

/// Sets `at` from the iterator at `address`. False if it leads to memory that was lost.
bool load(ApiContext &api, Term address, Position &position) {
  if (position.kind == Kind::Nowhere) return true;
  if (position.kind == Kind::Zip)
    return llvm::all_of(position.parts,
                        [&](Position &part) { return load(api, address + part.offset, part); });
  position.at = api.load(address, heldType(api, position));
  return isFollowed(api, position);
}

void store(ApiContext &api, Term address, const Position &position) {
  if (position.at) api.poke(address, position.at, heldType(api, position));
  for (const Position &part : position.parts) store(api, address + part.offset, part);
}

/// From a tuple of iterators, from the iterators themselves, or from another zip.
Outcome makeZip(Call &call, Position zip) {
  ApiContext &api = call.api;
  if (!call.result || call.size() == 0) return {};
  std::vector<Argument> given(call.arguments.begin(), call.arguments.end());
  if (const std::optional<Position> other = positionOf(api, given[0]);
      other && other->kind == Kind::Zip && call.name == "(constructor)")
    given[0].type = ApiContext::typeArgument(given[0].type, 0);
  if (const std::vector<Slot> slots = slotsOf(api, given[0].type); !slots.empty()) {
    const Term tuple = given[0].term;
    given.clear();
    for (const Slot &slot : slots) given.push_back({tuple + slot.offset, slot.type, true});
  }
  if (given.size() != zip.parts.size()) return {};
  for (auto [part, argument] : llvm::zip(zip.parts, given)) {
    const std::optional<Position> position = positionOf(api, argument);
    if (!position || position->kind != part.kind) return {};
    part.at = position->at;
    part.parts = position->parts;
  }
  return give(call, zip);
}

Outcome convert(Call &call) {
  ApiContext &api = call.api;
  std::optional<Position> made =
      kindOf(api, call.name == "(constructor)" ? call.selfType : call.resultType);
  if (made && made->kind == Kind::Zip) return makeZip(call, *made);
  if (!made || call.size() > 1) return {};
  if (made->kind == Kind::Nowhere) return Done;
  const std::optional<Position> given =
      call.size() == 1 ? positionOf(api, call.arguments[0]) : std::nullopt;
  if (call.size() == 0)
    made->at = api.constant(0);
  else if (given)
    made->at = given->at;
  else if (made->kind == Kind::Counting && call.arguments[0].type->isIntegerType())
    made->at = call.value(0);
  return made->at ? give(call, *made) : std::nullopt;
}

Outcome dereference(Call &call, Position position) {
  if (position.kind == Kind::Nowhere) return {};
  if (call.name == "operator[]") position = position.movedBy(call.api, call.value(0));
  if (position.kind == Kind::Counting && call.callee->getReturnType()->isReferenceType())
    return call.api.materialise(position.at, position.element);
  return give(call, position);
}

/// Only sums and differences are followed, which is what ranges are made of.
Outcome zipOperator(Call &call, const Position &zip) {
  ApiContext &api = call.api;
  if (call.size() != (call.self ? 1 : 2) || (call.name != "operator+" && call.name != "operator-"))
    return {};
  if (call.arguments.back().type->isIntegerType())
    return give(
        call, zip.movedBy(api, call.value(call.size() - 1) * (call.name == "operator+" ? 1 : -1)));
  const std::optional<Position> first = positionOf(api, call.arguments.back());
  const Term distance = first ? first->distanceTo(api, zip) : Term();
  return distance ? Outcome(distance) : std::nullopt;
}

Outcome iteratorOperator(Call &call) {
  ApiContext &api = call.api;
  if (call.name == "(constructor)") return convert(call);
  if (!call.self && call.size() == 0) return {};
  const Argument own = call.self ? Argument{call.self, call.selfType, true} : call.arguments[0];
  std::optional<Position> position = positionOf(api, own);
  if (!position || position->kind == Kind::Nowhere) return {};
  if (position->kind == Kind::Zip) return zipOperator(call, *position);
  const std::size_t operands = call.size() - (call.self ? 0 : 1);
  if (call.name == "get" || call.name == "operator->") return give(call, *position);
  if (call.name == "operator[]" || (call.name == "operator*" && operands == 0))
    return dereference(call, *position);
  if (call.name == "(conversion)" && call.resultType->isBooleanType())
    return api.isSet(position->at);
  const std::optional<Operator> op = operatorOf(call);
  if (!op || (*op > Operator::Subtract && *op < Operator::Less)) return {};
  const bool steps = call.name == "operator++" || call.name == "operator--";
  if (!steps && operands != 1) return {};
  const Int step = position->step(api);
  if (const std::optional<Position> other =
          steps ? std::nullopt : positionOf(api, call.arguments.back())) {
    if (position->isInMemory() && api.mayBeRelated(position->at, other->at))
      return api.lost(api.scalarType(call.resultType));
    return *op == Operator::Subtract
               ? floorDiv(position->at - other->at, api.constant(step))
               : api.arithmetic().binary(*op, position->at, other->at, heldType(api, *position));
  }
  if (*op >= Operator::Less || !(steps || call.arguments.back().type->isIntegerType())) return {};
  const Term distance = steps ? api.constant(1) : call.value(call.size() - 1);
  const Position moved = position->movedBy(api, distance * (*op == Operator::Add ? 1 : -1));
  if (call.name == "operator+" || call.name == "operator-") return give(call, moved);
  api.store(own.term, heldType(api, moved), moved.at, AccessKind::Update);
  return call.result ? give(call, *position) : own.term;
}

/// On the host each use of an element is a copy.
Term read(ApiContext &api, Term address, QualType element) {
  if (api.launch()) return address;
  const Term own = api.temporary(element);
  transfer(api, "the read of an element", own, address, api.constant(api.sizeOf(element)));
  return own;
}

void write(ApiContext &api, Term address, Term from, QualType element) {
  const Term size = api.constant(api.sizeOf(element));
  if (api.launch()) return api.copy(address, from, size);
  const Term own = api.temporary(element);
  api.copy(own, from, size);
  transfer(api, "the store to an element", address, own, size);
}

Outcome referenceMember(Call &call) {
  ApiContext &api = call.api;
  const QualType element = ApiContext::typeArgument(call.selfType, 0);
  if (!call.self || element.isNull() || call.name == "(constructor)") return {};
  const Term address = api.peek(call.self, PointerType);
  if (call.name == "operator&" && call.size() == 0)
    return give(call, {Kind::Device, address, element});
  if (call.name == "(conversion)") {
    const Term from = read(api, address, element);
    return call.result ? (api.copy(call.result, from, api.constant(api.sizeOf(element))), Done)
                       : api.load(from, api.scalarType(element));
  }
  const bool isReference = call.className(0).ends_with("reference");
  if (call.name == "operator=" || call.name == "(assign)") {
    write(api, address,
          isReference ? read(api, api.peek(call.address(0), PointerType), element)
                      : call.address(0),
          element);
    return call.self;
  }
  const std::optional<Operator> op = operatorOf(call);
  if (!op || *op >= Operator::Less || !ApiContext::isScalar(element) || isReference) return {};
  const ScalarType type = api.scalarType(element);
  const bool steps = call.name == "operator++" || call.name == "operator--";
  const Term place = read(api, address, element);
  const Term before = api.load(place, type);
  const Term operand =
      steps ? api.arithmetic().convert(api.constant(1), IntType, type) : call.value(0);
  api.store(place, type, api.arithmetic().binary(*op, before, operand, type), AccessKind::Update);
  if (place != address) write(api, address, place, element);
  return call.callee->getReturnType()->isReferenceType() ? call.self : before;
}

} // namespace

QualType writtenType(const Argument &argument) {
  return argument.expression ? argument.expression->IgnoreParenBaseCasts()->getType()
                             : argument.type;
}

std::optional<Position> positionOf(ApiContext &api, const Argument &iterator) {
  std::optional<Position> position = kindOf(api, iterator.type);
  if (!position || position->kind == Kind::Nowhere) return position;
  if (iterator.isAddress) return load(api, iterator.term, *position) ? position : std::nullopt;
  position->at = iterator.term;
  return position->kind != Kind::Zip && isFollowed(api, *position) ? position : std::nullopt;
}

std::vector<Position> Position::leaves() const {
  if (kind != Kind::Zip) return {*this};
  std::vector<Position> all;
  for (const Position &part : parts) llvm::append_range(all, part.leaves());
  return all;
}

Position Position::movedBy(ApiContext &api, Term elements) const {
  Position moved = *this;
  if (at) moved.at = at + elements * step(api);
  for (Position &part : moved.parts) part = part.movedBy(api, elements);
  return moved;
}

Term Position::distanceTo(ApiContext &api, const Position &last) const {
  if (kind == Kind::Zip)
    return last.kind == Kind::Zip ? parts[0].distanceTo(api, last.parts[0]) : Term();
  if (!at || !last.at || (isInMemory() && api.objectIdOf(at) != api.objectIdOf(last.at))) return {};
  return floorDiv(last.at - at, api.constant(step(api)));
}

Outcome give(Call &call, const Position &position) {
  if (!call.result) return position.at ? position.at : Done;
  store(call.api, call.result, position);
  return Done;
}

void addIterators(ApiContext &api) {
  api.on("thrust::device_pointer_cast thrust::raw_pointer_cast thrust::make_counting_iterator "
         "thrust::make_constant_iterator thrust::make_discard_iterator thrust::make_zip_iterator",
         convert);
  for (const StringRef name :
       {"device_ptr", "pointer", "iterator_facade", "detail::normal_iterator", "counting_iterator",
        "constant_iterator", "discard_iterator", "zip_iterator"})
    api.on(("thrust::" + name + "::*").str(), iteratorOperator);
  api.on("thrust::device_reference::* thrust::device_reference::(assign)", referenceMember);
}

} // namespace hetcheck::thrust
