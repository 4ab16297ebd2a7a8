// The small values of device code: multi_ptr, span, vec, marray, and the functions of numbers.
#include "Standard/Standard.h"
#include "Sycl.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace hetcheck::sycl {
using namespace clang;
namespace {

/// Longer arrays of numbers are not followed lane by lane.
constexpr Int MaxLanes = 16;

Outcome givePointer(Call &call, Term pointer) {
  return call.result ? giveHandle(call, pointer) : pointer;
}

Outcome constructPointer(Call &call) {
  ApiContext &api = call.api;
  if (call.size() == 0) return giveHandle(call, api.constant(0));
  const Argument &source = call.arguments[0];
  if (call.className(0).ends_with("accessor"))
    return giveHandle(call, viewIn(api, source.term, source.type).origin);
  const Term pointer = pointerOf(api, source);
  return pointer ? giveHandle(call, pointer) : Outcome();
}

Outcome movePointer(Call &call, const Argument &self, Term distance) {
  ApiContext &api = call.api;
  const Term before = api.load(self.term, PointerType);
  const Term after = api.advance(before, operatorOf(call) == Operator::Add ? distance : -distance,
                                 pointeeOf(self));
  if (call.name == "operator+" || call.name == "operator-") return giveHandle(call, after);
  api.store(self.term, PointerType, after);
  return call.result ? giveHandle(call, before) : self.term;
}

Outcome pointerMember(Call &call) {
  ApiContext &api = call.api;
  if (call.name == "(constructor)") return constructPointer(call);
  if (call.name == "prefetch") return Done;
  llvm::SmallVector<Argument, 2> operands;
  if (call.self) operands.push_back({call.self, call.selfType, true});
  llvm::append_range(operands, call.arguments);
  const Term pointer = pointerOf(api, operands[0]);
  if (!pointer) return std::nullopt;
  if (operands.size() == 1 && (call.name.starts_with("get") || call.name == "(conversion)" ||
                               call.name == "operator*" || call.name == "operator->"))
    return call.resultType->isBooleanType() && !returnsReference(call) ? api.isSet(pointer)
                                                                       : givePointer(call, pointer);
  if (call.name == "operator[]") return api.advance(pointer, call.value(0), pointeeOf(operands[0]));
  const Term other = operands.size() > 1 ? pointerOf(api, operands[1]) : Term();
  if (call.name == "operator=" && other) {
    api.store(call.self, PointerType, other);
    return call.self;
  }
  const std::optional<Operator> op = operatorOf(call);
  if (!op) return std::nullopt;
  if (other && *op >= Operator::Less)
    return api.arithmetic().binary(*op, pointer, other, PointerType);
  if (other || *op > Operator::Subtract) return std::nullopt;
  const bool steps = call.name == "operator++" || call.name == "operator--";
  return movePointer(call, operands[0], steps ? api.constant(1) : call.value(call.size() - 1));
}

// A span is its address, and its length unless its type has that.
Outcome spanMember(Call &call) {
  ApiContext &api = call.api;
  const QualType element = ApiContext::typeArgument(call.selfType, 0);
  if (element.isNull()) return std::nullopt;
  const bool holdsLength = api.sizeOf(call.selfType) > PointerType.bytes;
  if (call.name == "(constructor)") {
    std::optional<Elements> elements =
        call.size() == 1 ? elementsOf(api, call.arguments[0]) : std::nullopt;
    if (call.size() == 2 && call.arguments[1].type->isIntegerType())
      elements = Elements{call.value(0), call.value(1), element};
    if (!elements) return std::nullopt;
    if (holdsLength) api.poke(word(call.self, 1), elements->count);
    return giveHandle(call, elements->address);
  }
  const Term address = api.peek(call.self, PointerType);
  if (call.name == "data" || call.name == "begin") return address;
  if (call.name == "operator[]") return api.advance(address, call.value(0), element);
  const Term count = holdsLength
                         ? api.peek(word(call.self, 1))
                         : api.constant(ApiContext::integerArgument(call.selfType, 1).value_or(0));
  if (call.name == "end") return api.advance(address, count, element);
  return call.name == "size" ? count : Outcome();
}

/// The first lane of a member that names neighbouring lanes.
std::optional<Int> laneNamed(StringRef name, Int lanes) {
  if (name.size() == 2 && name[0] == 's' && llvm::isHexDigit(name[1]))
    return llvm::hexDigitValue(name[1]);
  return llvm::StringSwitch<std::optional<Int>>(name)
      .Cases({"x", "r", "xy", "xyz", "lo", "begin"}, 0)
      .Cases({"y", "g"}, 1)
      .Cases({"z", "b", "zw"}, 2)
      .Cases({"w", "a"}, 3)
      .Case("hi", (lanes + 1) / 2)
      .Case("end", lanes)
      .Default(std::nullopt);
}

class Vector {
public:
  Vector(Call &call, QualType type)
      : call_(call), api_(call.api), element_(ApiContext::typeArgument(type, 0)),
        lanes_(ApiContext::integerArgument(type, 1).value_or(0)) {}

  Outcome member() {
    if (element_.isNull()) return std::nullopt;
    if (call_.name == "(constructor)") return construct();
    if (const std::optional<Operator> op = operatorOf(call_)) return operate(*op);
    if (!call_.self) return std::nullopt;
    if (call_.name == "operator[]") return api_.advance(call_.self, call_.value(0), element_);
    if (call_.name == "load" || call_.name == "store") return transfer();
    if (const std::optional<Int> first = laneNamed(call_.name, lanes_); first && !call_.result)
      return returnsReference(call_) || call_.resultType->isPointerType()
                 ? lane(call_.self, *first)
                 : api_.load(lane(call_.self, *first), api_.scalarType(element_));
    const bool swizzles = call_.name == "swizzle" || call_.name == "odd" || call_.name == "even";
    if (!swizzles || call_.result) return std::nullopt;
    // A swizzle may be assigned to, so the lanes of a private vector are no longer known.
    const std::array value{api_.digest({call_.self, call_.selfType, true})};
    const MemoryObject *object = api_.objectOf(call_.self);
    if (object && object->space == Space::Private)
      api_.deriveContents(call_.self, api_.sizeOf(call_.selfType), value);
    const Term place = resultPlace(call_);
    api_.deriveContents(place, api_.sizeOf(call_.resultType), value);
    return place;
  }

private:
  Term lane(Term address, Int index) { return address + index * api_.sizeOf(element_); }

  /// The lanes of a scalar or of a vector of the same elements; nothing for anything else.
  std::optional<Index> lanesOf(std::size_t index) {
    const Argument &argument = call_.arguments[index];
    const ScalarType type = api_.scalarType(element_);
    if (ApiContext::isScalar(argument.type))
      return Index{
          api_.arithmetic().convert(call_.value(index), api_.scalarType(argument.type), type)};
    const QualType element = ApiContext::typeArgument(argument.type, 0);
    const std::optional<Int> count = ApiContext::integerArgument(argument.type, 1);
    if (element.isNull() || !count || !api_.context().hasSameType(element, element_))
      return std::nullopt;
    Index values;
    for (Int at = 0; at < *count; ++at) values.push_back(api_.load(lane(argument.term, at), type));
    return values;
  }

  void write(Term address, const Index &values, AccessKind kind) {
    for (Int at = 0; at < lanes_; ++at)
      api_.store(lane(address, at), api_.scalarType(element_),
                 values[static_cast<std::size_t>(at) % values.size()], kind);
  }

  // Only integers can become subscripts, so only their lanes are worth following.
  bool isFollowed() const { return element_->isIntegerType() && lanes_ <= MaxLanes; }

  Outcome construct() {
    if (call_.size() == 0) {
      api_.setContents(call_.self, api_.constant(api_.sizeOf(call_.selfType)), Fill::Zero);
      return Done;
    }
    if (!isFollowed()) return std::nullopt;
    Index values;
    for (std::size_t index = 0; index < call_.size(); ++index) {
      const std::optional<Index> part = lanesOf(index);
      if (!part) return std::nullopt;
      llvm::append_range(values, *part);
    }
    write(call_.self, values, AccessKind::Write);
    return Done;
  }

  Outcome operate(Operator op) {
    const OverloadedOperatorKind kind = call_.callee->getOverloadedOperator();
    if (!isFollowed() || call_.self || call_.size() != 2 || op >= Operator::Less ||
        kind == OO_PlusPlus || kind == OO_MinusMinus)
      return std::nullopt;
    const std::optional<Index> left = lanesOf(0);
    const std::optional<Index> right = lanesOf(1);
    if (!left || !right) return std::nullopt;
    Index values;
    for (std::size_t at = 0; at < static_cast<std::size_t>(lanes_); ++at)
      values.push_back(api_.arithmetic().binary(
          op, (*left)[at % left->size()], (*right)[at % right->size()], api_.scalarType(element_)));
    const Term place = call_.result ? call_.result : call_.address(0);
    write(place, values, call_.result ? AccessKind::Write : AccessKind::Update);
    return place;
  }

  Outcome transfer() {
    if (call_.size() != 2) return std::nullopt;
    const Argument &memory = call_.arguments[1];
    const Term pointer = call_.className(1).ends_with("accessor")
                             ? viewIn(api_, memory.term, memory.type).origin
                             : pointerOf(api_, memory);
    if (!pointer) return std::nullopt;
    const Term size = lane(api_.constant(0), lanes_);
    const Term place = pointer + call_.value(0) * size;
    if (call_.name == "load")
      api_.copy(call_.self, place, size);
    else
      api_.copy(place, call_.self, size);
    return Done;
  }

  Call &call_;
  ApiContext &api_;
  QualType element_;
  Int lanes_;
};

Outcome vectorMember(Call &call) {
  QualType type = call.selfType;
  for (const Argument &argument : call.arguments)
    if (type.isNull() && argument.type->isRecordType()) type = argument.type;
  return Vector(call, type).member();
}

Outcome extremum(Call &call, Operator op) {
  if (call.size() != 2 || !call.resultType->isIntegerType() || returnsReference(call))
    return std::nullopt;
  return call.api.arithmetic().binary(op, call.value(0), call.value(1),
                                      call.api.scalarType(call.resultType));
}

Outcome numberFunction(Call &call) {
  const bool takesNumbers = llvm::all_of(
      call.arguments, [](const Argument &argument) { return argument.type->isArithmeticType(); });
  if (call.self || call.size() == 0 || !takesNumbers || !call.resultType->isArithmeticType())
    return std::nullopt;
  if (call.name == "mul24") return call.value(0) * call.value(1);
  if (call.name == "mad24") return call.value(0) * call.value(1) + call.value(2);
  if (call.name == "select") return ite(call.value(2), call.value(1), call.value(0));
  return numericCall(call);
}

/// Output does nothing but read what it prints.
Outcome print(Call &call) {
  for (const Argument &argument : call.arguments)
    if (ApiContext::isScalar(argument.type)) call.api.digest(argument);
  if (call.name != "operator<<") return Done;
  return call.self ? call.self : call.address(0);
}

} // namespace

Term pointerOf(ApiContext &api, const Argument &argument) {
  if (api.className(argument.type) == "sycl::multi_ptr")
    return api.load(argument.term, PointerType);
  if (argument.type->isNullPtrType()) return api.constant(0);
  if (argument.type->isArrayType()) return argument.term;
  return pointerIn(api, argument);
}

QualType pointeeOf(const Argument &argument) {
  return argument.type->isPointerType() ? argument.type->getPointeeType()
                                        : ApiContext::typeArgument(argument.type, 0);
}

void addValues(ApiContext &api) {
  api.on("sycl::*", numberFunction);
  api.on("sycl::multi_ptr::*", pointerMember);
  api.on("sycl::address_space_cast sycl::make_ptr", constructPointer);
  api.on("sycl::span::*", spanMember);
  api.on("sycl::vec::* sycl::marray::*", vectorMember);
  api.on("sycl::minimum::operator()", [](Call &call) { return extremum(call, Operator::Minimum); });
  api.on("sycl::maximum::operator()", [](Call &call) { return extremum(call, Operator::Maximum); });
  api.on("sycl::stream::operator<< sycl::stream::(constructor) "
         "sycl::ext::oneapi::experimental::printf",
         print);
}

} // namespace hetcheck::sycl
