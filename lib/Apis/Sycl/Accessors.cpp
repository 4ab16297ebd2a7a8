// Views of buffers and of local memory, and their subscripts, for SYCL and Celerity alike.
#include "Standard/Standard.h"
#include "Sycl.h"

namespace hetcheck::sycl {
using namespace clang;
namespace {

/// The words behind the handle of a view. Each index has three.
enum Word : std::uint8_t { Origin, Owner, Shape, Range = Shape + 3, Offset = Range + 3 };
/// The words of the proxy that `a[i]` gives for more dimensions than one.
enum ProxyWord : std::uint8_t { ProxyHandle, ProxyCount, ProxyIndices };

constexpr llvm::StringLiteral Unnamed = "buffer";

bool isLocal(ApiContext &api, QualType type) {
  return api.className(type).ends_with("::local_accessor") ||
         enumeratorArgument(type, 3) == "local";
}

View viewAt(ApiContext &api, Term handle, unsigned rank) {
  const auto index = [&](Word first) {
    Index terms;
    for (unsigned axis = 0; axis < rank; ++axis)
      terms.push_back(alongAxis(api.peek(word(handle, first + axis)), axis, rank));
    return terms;
  };
  const Term origin = handleIn(api, word(handle, Origin));
  const Index shape = index(Shape);
  if (isForeign(api, handle))
    return {origin, shape, shape, Index(rank, api.constant(0)), api.constant(0)};
  return {origin, shape, index(Range), index(Offset), api.peek(word(handle, Owner), PointerType)};
}

void recordSubscript(ApiContext &api, Term handle, const View &view, const Index &index) {
  if (!api.launch() || index.empty() || api.isTrial() || !api.isLive()) return;
  // Nothing ties the extents of a buffer from elsewhere to the launch but that the program is
  // right.
  if (isForeign(api, view.origin))
    for (std::size_t axis = 1; axis < index.size(); ++axis)
      api.assume(lt(index[axis], view.range[axis]));
  const MemoryObject *accessor = api.objectOf(handle);
  api.add(Indexing{api.step(), api.objectIdOf(view.origin), index, view.range,
                   accessor ? accessor->site : nullptr});
}

/// The element of a view, as a reference or as an atomic.
Outcome giveElement(Call &call, Term handle, Index index) {
  ApiContext &api = call.api;
  constexpr Int Half = Int(1) << 63;
  for (Term &term : index)
    if (term.isConstant() && term.value() >= Half) term = term - 2 * Half;
  const View view = viewAt(api, handle, index.size());
  recordSubscript(api, handle, view, index);
  for (std::size_t axis = 0; axis < index.size(); ++axis)
    index[axis] = index[axis] + view.offset[axis];
  const bool isAtomic = call.result && api.className(call.resultType) == "sycl::atomic";
  const QualType element =
      isAtomic ? ApiContext::typeArgument(call.resultType, 0) : call.resultType;
  const Term address = api.advance(view.origin, linearIndex(api, index, view.shape), element);
  if (isAtomic) return giveHandle(call, address);
  if (returnsReference(call) || call.name == "operator->") return address;
  if (!call.result) return api.load(address, api.scalarType(element));
  api.copy(call.result, address, api.constant(api.sizeOf(element)));
  return Done;
}

bool isProxy(StringRef name) {
  return name.ends_with("::AccessorSubscript") || name.ends_with("::subscript_proxy");
}

/// Adds the call's subscript to those before it.
Outcome subscript(Call &call, Term handle, Index index) {
  ApiContext &api = call.api;
  if (isIndex(call.className(0)))
    llvm::append_range(index, readIndex(api, call.arguments[0]));
  else
    index.push_back(call.value(0));
  if (!isProxy(api.className(call.resultType))) return giveElement(call, handle, index);
  api.poke(word(call.result, ProxyCount), api.constant(index.size()));
  for (std::size_t axis = 0; axis < index.size(); ++axis)
    api.poke(word(call.result, ProxyIndices + axis), index[axis]);
  return giveHandle(call, handle);
}

Outcome proxySubscript(Call &call) {
  ApiContext &api = call.api;
  const Term count = api.peek(word(call.self, ProxyCount));
  if (!count.is(1) && !count.is(2)) return api.lost(PointerType);
  Index index;
  for (unsigned axis = 0; axis < count.value(); ++axis)
    index.push_back(api.peek(word(call.self, ProxyIndices + axis)));
  return subscript(call, api.peek(word(call.self, ProxyHandle), PointerType), index);
}

Outcome constructLocal(Call &call) {
  ApiContext &api = call.api;
  const Index shape = isIndex(call.className(0)) ? readIndex(api, call.arguments[0]) : Index();
  const View view =
      allocateView(api, Space::Shared, nameOfConstructed(call, "local memory"),
                   ApiContext::typeArgument(call.selfType, 0), shape, Fill::Undefined);
  return giveHandle(call, newView(api, view));
}

/// What buffers and accessors both tell of themselves.
Outcome query(Call &call) {
  ApiContext &api = call.api;
  const View view = viewIn(api, call.self, call.selfType);
  const QualType element = ApiContext::typeArgument(call.selfType, 0);
  const Term count = product(api, view.range);
  if (call.name == "get_range") return giveIndex(call, view.range);
  if (call.name == "get_offset") return giveIndex(call, view.offset);
  if (call.name == "size" || call.name == "get_count") return count;
  if (call.name == "empty") return negation(count);
  if (call.name == "byte_size" || call.name == "get_size") {
    Tag tag = count.tag();
    tag.unitBytes = static_cast<std::uint16_t>(api.sizeOf(element));
    return (count * api.sizeOf(element)).tagged(tag);
  }
  if (call.name == "get_pointer" || call.name == "get_multi_ptr" || call.name == "get_data")
    return call.result ? giveHandle(call, view.origin) : view.origin;
  const bool isEnd = call.name == "end" || call.name == "cend";
  if (!isEnd && call.name != "begin" && call.name != "cbegin") return std::nullopt;
  const bool isRow = !call.result || view.range.empty() ||
                     llvm::equal(llvm::drop_begin(view.range), llvm::drop_begin(view.shape));
  const Term first = isRow ? linearIndex(api, view.offset, view.shape) : api.constant(0);
  const Term position = api.advance(view.origin, isEnd ? first + count : first, element);
  if (!call.result) return position;
  api.poke(word(call.result, 1), isRow ? api.constant(0) : handleIn(api, call.self), PointerType);
  api.poke(word(call.result, 2), api.constant(view.range.size()));
  return giveHandle(call, position);
}

Outcome accessorMember(Call &call) {
  ApiContext &api = call.api;
  if (!call.self) return std::nullopt;
  if (call.name == "(constructor)") {
    if (call.size() == 0) return giveHandle(call, api.constant(0));
    if (call.className(0).ends_with("accessor"))
      return giveHandle(call, handleIn(api, call.address(0)));
    return isLocal(api, call.selfType) ? constructLocal(call) : Outcome();
  }
  const Term handle = handleIn(api, call.self);
  if (isForeign(api, handle) && isLocal(api, call.selfType))
    if (MemoryObject *object = api.objectOf(viewAt(api, handle, 0).origin))
      object->space = Space::Shared;
  if (call.name == "operator[]") return subscript(call, handle, {});
  if (call.name == "(conversion)" && api.className(call.resultType).ends_with("accessor"))
    return giveHandle(call, handle);
  if (call.name == "operator*" || call.name == "operator->" || call.name == "(conversion)")
    return giveElement(call, handle, {});
  if (call.name != "operator=") return query(call);
  const QualType element = ApiContext::typeArgument(call.selfType, 0);
  const Term address = viewAt(api, handle, 0).origin;
  if (ApiContext::isScalar(element))
    api.store(address, api.scalarType(element), call.value(0));
  else
    api.copy(address, call.address(0), api.constant(api.sizeOf(element)));
  return call.self;
}

// An iterator is a pointer in its first word. If the accessor's elements are not in a row, that
// points into an imagined row of them, and the next two words are the view and its rank.
Outcome accessorIteratorMember(Call &call) {
  ApiContext &api = call.api;
  const Outcome position = iteratorMember(call);
  const bool reaches =
      call.name == "operator*" || call.name == "operator->" || call.name == "operator[]";
  if (!position || !reaches) return position;
  const Term handle = api.peek(word(call.self, 1), PointerType);
  const Term rank = api.peek(word(call.self, 2));
  if (handle.is(0)) return position;
  if (!rank.isConstant()) return api.lost(PointerType);
  const QualType element = ApiContext::typeArgument(call.selfType, 0);
  const View view = viewAt(api, handle, static_cast<unsigned>(rank.value()));
  Term rest = floorDiv(*position - view.origin, api.constant(api.sizeOf(element)));
  Index index = view.offset;
  for (std::size_t axis = index.size(); axis-- > 0;) {
    index[axis] = index[axis] + (axis == 0 ? rest : floorMod(rest, view.range[axis]));
    rest = floorDiv(rest, view.range[axis]);
  }
  return api.advance(view.origin, linearIndex(api, index, view.shape), element);
}

} // namespace

unsigned viewRank(QualType type) {
  return static_cast<unsigned>(
      std::clamp<Int>(ApiContext::integerArgument(type, 1).value_or(1), 0, 3));
}

Term newView(ApiContext &api, const View &view) {
  const Term handle = api.newHandle("accessor");
  api.objectOf(handle)->site = api.here();
  api.poke(word(handle, Origin), view.origin, PointerType);
  api.poke(word(handle, Owner), view.owner, PointerType);
  for (const auto &[first, index] : {std::pair(Shape, &view.shape), std::pair(Range, &view.range),
                                     std::pair(Offset, &view.offset)})
    for (std::size_t axis = 0; axis < index->size(); ++axis)
      api.poke(word(handle, first + axis), (*index)[axis]);
  return handle;
}

View viewIn(ApiContext &api, Term object, QualType type) {
  return viewAt(api, handleIn(api, object), viewRank(type));
}

View allocateView(ApiContext &api, Space space, StringRef name, QualType element,
                  const Index &shape, Fill fill) {
  const std::int64_t size = api.sizeOf(element);
  // What a trial run of a loop makes stands for the buffer of the iteration before.
  if (api.isTrial() && space != Space::Shared) fill = Fill::Data;
  const Term origin = api.allocate(space, name.empty() ? StringRef(Unnamed) : name,
                                   product(api, shape) * size, fill);
  MemoryObject &object = *api.objectOf(origin);
  object.elementSize = static_cast<std::uint32_t>(size);
  object.shape = shape;
  return {origin, shape, shape, Index(shape.size(), api.constant(0)), api.constant(0)};
}

void nameBuffer(ApiContext &api, const View &view, const Expr *expression) {
  MemoryObject *object = api.objectOf(view.origin);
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

ByteRange bytesOf(ApiContext &api, const View &view, QualType element) {
  const std::int64_t size = api.sizeOf(element);
  const Term first = view.origin + linearIndex(api, view.offset, view.shape) * size;
  if (view.range.size() < 2 || view.range == view.shape)
    return {first, product(api, view.range) * size};
  ByteRange bytes{first, view.range.back() * size};
  Term pitch = api.constant(size);
  for (std::size_t axis = view.range.size() - 1; axis > 0; --axis) {
    pitch = pitch * view.shape[axis];
    bytes.repeats.push_back({view.range[axis - 1], pitch});
  }
  return bytes;
}

void addAccessors(ApiContext &api) {
  api.on("sycl::accessor::* sycl::host_accessor::* sycl::local_accessor::* "
         "celerity::accessor::* celerity::local_accessor::* celerity::buffer_snapshot::* "
         "celerity::experimental::buffer_snapshot::*",
         accessorMember);
  api.on("sycl::buffer::* celerity::buffer::*", [](Call &call) {
    return call.self && call.name != "(constructor)" ? query(call) : Outcome();
  });
  api.on("sycl::detail::accessor_common::AccessorSubscript::operator[] "
         "celerity::detail::subscript_proxy::operator[]",
         proxySubscript);
  api.on("sycl::detail::accessor_iterator::*", accessorIteratorMember);
}

} // namespace hetcheck::sycl
