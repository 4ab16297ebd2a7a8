// Views of buffers and of local memory, and their subscripts, for SYCL and Celerity alike.
#include "Sycl.h"

namespace hetcheck::sycl {
using namespace clang;
namespace {

/// The words behind the handle of a view. Each index has three.
enum Word : std::uint8_t { Origin, Owner, Shape, Range = Shape + 3, Offset = Range + 3 };
/// The words of the proxy that `a[i]` gives for more dimensions than one.
enum ProxyWord : std::uint8_t { ProxyHandle, ProxyCount, ProxyIndices };

constexpr llvm::StringLiteral Unnamed = "buffer";

bool isLocal(Evaluator &evaluator, QualType type) {
  return evaluator.className(type).ends_with("::local_accessor") ||
         enumeratorArgument(type, 3) == "local";
}

View viewAt(Evaluator &evaluator, Term handle, unsigned rank) {
  const auto index = [&](Word first) {
    Index terms;
    for (unsigned axis = 0; axis < rank; ++axis)
      terms.push_back(alongAxis(evaluator.peek(word(handle, first + axis)), axis, rank));
    return terms;
  };
  const Term origin = handleIn(evaluator, word(handle, Origin));
  const Index shape = index(Shape);
  if (isForeign(evaluator, handle))
    return {origin, shape, shape, Index(rank, evaluator.constant(0)), evaluator.constant(0)};
  return {origin, shape, index(Range), index(Offset),
          evaluator.peek(word(handle, Owner), PointerType)};
}

void recordSubscript(Evaluator &evaluator, Term handle, const View &view, const Index &index) {
  Launch *launch = evaluator.launch();
  if (!launch || index.empty() || evaluator.isTrial() || !evaluator.isLive()) return;
  // Nothing ties the extents of a buffer from elsewhere to the launch but that the program is
  // right.
  if (isForeign(evaluator, view.origin))
    for (std::size_t axis = 1; axis < index.size(); ++axis)
      evaluator.assume(lt(index[axis], view.range[axis]));
  const MemoryObject *accessor = evaluator.objectOf(handle);
  launch->indexings.push_back({evaluator.step(), evaluator.objectIdOf(view.origin), index,
                               view.range, accessor ? accessor->site : nullptr});
}

/// The element of a view, as a reference or as an atomic.
Outcome giveElement(Call &call, Term handle, Index index) {
  Evaluator &evaluator = call.evaluator;
  constexpr Int Half = Int(1) << 63;
  for (Term &term : index)
    if (term.isConstant() && term.value() >= Half) term = term - 2 * Half;
  const View view = viewAt(evaluator, handle, index.size());
  recordSubscript(evaluator, handle, view, index);
  for (std::size_t axis = 0; axis < index.size(); ++axis)
    index[axis] = index[axis] + view.offset[axis];
  const bool isAtomic = call.result && evaluator.className(call.resultType) == "sycl::atomic";
  const QualType element = isAtomic ? Evaluator::typeArgument(call.resultType, 0) : call.resultType;
  const Term address =
      evaluator.advance(view.origin, linearIndex(evaluator, index, view.shape), element);
  if (isAtomic) return giveHandle(call, address);
  if (returnsReference(call) || call.name == "operator->") return address;
  if (!call.result) return evaluator.load(address, evaluator.scalarType(element));
  evaluator.copy(call.result, address, evaluator.constant(evaluator.sizeOf(element)));
  return Done;
}

bool isProxy(StringRef name) {
  return name.ends_with("::AccessorSubscript") || name.ends_with("::subscript_proxy");
}

/// Adds the call's subscript to those before it.
Outcome subscript(Call &call, Term handle, Index index) {
  Evaluator &evaluator = call.evaluator;
  if (isIndex(call.className(0)))
    llvm::append_range(index, readIndex(evaluator, call.arguments[0]));
  else
    index.push_back(call.value(0));
  if (!isProxy(evaluator.className(call.resultType))) return giveElement(call, handle, index);
  evaluator.poke(word(call.result, ProxyCount), evaluator.constant(index.size()));
  for (std::size_t axis = 0; axis < index.size(); ++axis)
    evaluator.poke(word(call.result, ProxyIndices + axis), index[axis]);
  return giveHandle(call, handle);
}

Outcome proxySubscript(Call &call) {
  Evaluator &evaluator = call.evaluator;
  const Term count = evaluator.peek(word(call.self, ProxyCount));
  if (!count.is(1) && !count.is(2)) return evaluator.lost(PointerType);
  Index index;
  for (unsigned axis = 0; axis < count.value(); ++axis)
    index.push_back(evaluator.peek(word(call.self, ProxyIndices + axis)));
  return subscript(call, evaluator.peek(word(call.self, ProxyHandle), PointerType), index);
}

Outcome constructLocal(Call &call) {
  Evaluator &evaluator = call.evaluator;
  const Index shape =
      isIndex(call.className(0)) ? readIndex(evaluator, call.arguments[0]) : Index();
  const View view = allocateView(evaluator, Space::Shared, nameOfConstructed(call, "local memory"),
                                 Evaluator::typeArgument(call.selfType, 0), shape, Fill::Undefined);
  return giveHandle(call, newView(evaluator, view));
}

/// What buffers and accessors both tell of themselves.
Outcome query(Call &call) {
  Evaluator &evaluator = call.evaluator;
  const View view = viewIn(evaluator, call.self, call.selfType);
  const QualType element = Evaluator::typeArgument(call.selfType, 0);
  const Term count = product(evaluator, view.range);
  if (call.name == "get_range") return giveIndex(call, view.range);
  if (call.name == "get_offset") return giveIndex(call, view.offset);
  if (call.name == "size" || call.name == "get_count") return count;
  if (call.name == "empty") return negation(count);
  if (call.name == "byte_size" || call.name == "get_size") {
    Tag tag = count.tag();
    tag.unitBytes = static_cast<std::uint16_t>(evaluator.sizeOf(element));
    return (count * evaluator.sizeOf(element)).tagged(tag);
  }
  if (call.name == "get_pointer" || call.name == "get_multi_ptr" || call.name == "get_data")
    return call.result ? giveHandle(call, view.origin) : view.origin;
  const bool isEnd = call.name == "end" || call.name == "cend";
  if (!isEnd && call.name != "begin" && call.name != "cbegin") return std::nullopt;
  const Term first = linearIndex(evaluator, view.offset, view.shape);
  const Term position = evaluator.advance(view.origin, isEnd ? first + count : first, element);
  return call.result ? giveHandle(call, position) : position;
}

Outcome accessorMember(Call &call) {
  Evaluator &evaluator = call.evaluator;
  if (!call.self) return std::nullopt;
  if (call.name == "(constructor)") {
    if (call.size() == 0) return giveHandle(call, evaluator.constant(0));
    if (call.className(0).ends_with("accessor"))
      return giveHandle(call, handleIn(evaluator, call.address(0)));
    return isLocal(evaluator, call.selfType) ? constructLocal(call) : Outcome();
  }
  const Term handle = handleIn(evaluator, call.self);
  if (isForeign(evaluator, handle) && isLocal(evaluator, call.selfType))
    if (MemoryObject *object = evaluator.objectOf(viewAt(evaluator, handle, 0).origin))
      object->space = Space::Shared;
  if (call.name == "operator[]") return subscript(call, handle, {});
  if (call.name == "(conversion)" && evaluator.className(call.resultType).ends_with("accessor"))
    return giveHandle(call, handle);
  if (call.name == "operator*" || call.name == "operator->" || call.name == "(conversion)")
    return giveElement(call, handle, {});
  if (call.name != "operator=") return query(call);
  const QualType element = Evaluator::typeArgument(call.selfType, 0);
  const Term address = viewAt(evaluator, handle, 0).origin;
  if (Evaluator::isScalar(element))
    evaluator.store(address, evaluator.scalarType(element), call.value(0));
  else
    evaluator.copy(address, call.address(0), evaluator.constant(evaluator.sizeOf(element)));
  return call.self;
}

// DPC++'s iterator of an accessor is a class. Here it is a pointer in its first word.
Outcome iteratorMember(Call &call) {
  Evaluator &evaluator = call.evaluator;
  const Term self = call.self ? call.self : call.address(0);
  const QualType type = call.self ? call.selfType : call.arguments[0].type;
  const QualType element = Evaluator::typeArgument(type, 0);
  const std::optional<Operator> op = operatorOf(call);
  if (element.isNull() || call.name == "(constructor)") return std::nullopt;
  const Term pointer = evaluator.peek(self, PointerType);
  const std::size_t last = call.size() - 1;
  if (call.name == "operator*" || call.name == "operator->") return pointer;
  if (call.name == "operator[]") return evaluator.advance(pointer, call.value(0), element);
  if (!op) return std::nullopt;
  if (!call.className(last).empty()) {
    const Term other = evaluator.peek(call.address(last), PointerType);
    return *op == Operator::Subtract
               ? floorDiv(pointer - other, evaluator.constant(evaluator.sizeOf(element)))
               : evaluator.arithmetic().binary(*op, pointer, other, PointerType);
  }
  const bool steps = call.name == "operator++" || call.name == "operator--";
  const Term distance = steps ? evaluator.constant(1) : call.value(last);
  const Term moved =
      evaluator.advance(pointer, *op == Operator::Add ? distance : -distance, element);
  if (call.name == "operator+" || call.name == "operator-") return giveHandle(call, moved);
  evaluator.poke(self, moved, PointerType);
  return call.result ? giveHandle(call, pointer) : self;
}

} // namespace

unsigned viewRank(QualType type) {
  return static_cast<unsigned>(
      std::clamp<Int>(Evaluator::integerArgument(type, 1).value_or(1), 0, 3));
}

Term newView(Evaluator &evaluator, const View &view) {
  const Term handle = evaluator.newHandle("accessor");
  evaluator.objectOf(handle)->site = evaluator.here();
  evaluator.poke(word(handle, Origin), view.origin, PointerType);
  evaluator.poke(word(handle, Owner), view.owner, PointerType);
  for (const auto &[first, index] : {std::pair(Shape, &view.shape), std::pair(Range, &view.range),
                                     std::pair(Offset, &view.offset)})
    for (std::size_t axis = 0; axis < index->size(); ++axis)
      evaluator.poke(word(handle, first + axis), (*index)[axis]);
  return handle;
}

View viewIn(Evaluator &evaluator, Term object, QualType type) {
  return viewAt(evaluator, handleIn(evaluator, object), viewRank(type));
}

View allocateView(Evaluator &evaluator, Space space, StringRef name, QualType element,
                  const Index &shape, Fill fill) {
  const std::int64_t size = evaluator.sizeOf(element);
  // What a trial run of a loop makes stands for the buffer of the iteration before.
  if (evaluator.isTrial() && space != Space::Shared) fill = Fill::Data;
  const Term origin = evaluator.allocate(space, name.empty() ? StringRef(Unnamed) : name,
                                         product(evaluator, shape) * size, fill);
  MemoryObject &object = *evaluator.objectOf(origin);
  object.elementSize = static_cast<std::uint32_t>(size);
  object.shape = shape;
  return {origin, shape, shape, Index(shape.size(), evaluator.constant(0)), evaluator.constant(0)};
}

void nameBuffer(Evaluator &evaluator, const View &view, const Expr *expression) {
  MemoryObject *object = evaluator.objectOf(view.origin);
  if (!object || !expression || (object->name != Unnamed && object->space != Space::Unknown))
    return;
  expression = expression->IgnoreParenImpCasts();
  // The name of a helper's parameter would mislead everywhere else.
  if (const auto *reference = dyn_cast<DeclRefExpr>(expression);
      reference && (object->space == Space::Unknown || !isa<ParmVarDecl>(reference->getDecl())))
    object->name = reference->getDecl()->getNameAsString();
  else if (const auto *member = dyn_cast<MemberExpr>(expression))
    object->name = member->getMemberDecl()->getNameAsString();
}

ByteRange bytesOf(Evaluator &evaluator, const View &view, QualType element) {
  const std::int64_t size = evaluator.sizeOf(element);
  const Term first = view.origin + linearIndex(evaluator, view.offset, view.shape) * size;
  if (view.range.size() < 2 || view.range == view.shape)
    return {first, product(evaluator, view.range) * size};
  ByteRange bytes{first, view.range.back() * size};
  Term pitch = evaluator.constant(size);
  for (std::size_t axis = view.range.size() - 1; axis > 0; --axis) {
    pitch = pitch * view.shape[axis];
    bytes.repeats.push_back({view.range[axis - 1], pitch});
  }
  return bytes;
}

void addAccessors(Evaluator &evaluator) {
  evaluator.on("sycl::accessor::* sycl::host_accessor::* sycl::local_accessor::* "
               "celerity::accessor::* celerity::local_accessor::* celerity::buffer_snapshot::* "
               "celerity::experimental::buffer_snapshot::*",
               accessorMember);
  evaluator.on("sycl::buffer::* celerity::buffer::*", [](Call &call) {
    return call.self && call.name != "(constructor)" ? query(call) : Outcome();
  });
  evaluator.on("sycl::detail::accessor_common::AccessorSubscript::operator[] "
               "celerity::detail::subscript_proxy::operator[]",
               proxySubscript);
  evaluator.on("sycl::detail::accessor_iterator::*", iteratorMember);
}

} // namespace hetcheck::sycl
