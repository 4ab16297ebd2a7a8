// SYCL buffers: their host data and write-back, and the accessors that order commands on them.
#include "Standard/Standard.h"
#include "Sycl.h"

namespace hetcheck::sycl {
using namespace clang;
namespace {

/// The words behind View::owner, which a buffer shares with its copies and sub-buffers.
enum Word : std::uint8_t {
  Data,
  Size,
  References,
  HostData,
  /// Where the destructor copies to; 0 for nowhere.
  FinalData,
  WritesBack,
  /// Whether a command has written it and nothing has read that since.
  HoldsResult,
  /// Whether it was made from the host's memory, so that its destructor must wait.
  Waits,
  /// How many host accessors there are, and how many of those write.
  HostAccessors,
  HostWriters,
};

class Owner {
public:
  Owner(ApiContext &api, Term handle) : api_(api), handle_(handle) {}

  bool exists() const { return !isForeign(api_, handle_); }
  Term get(Word index) const { return api_.peek(word(handle_, index), PointerType); }
  void set(Word index, Term value) const {
    if (exists()) api_.poke(word(handle_, index), value, PointerType);
  }

  /// A buffer object in a container may end unseen, so it is given up on.
  void checkHolder(Term holder) const {
    const MemoryObject *object = api_.objectOf(holder);
    const bool isAlone = object && object->space == Space::Pageable && object->size &&
                         object->size.isConstant() && object->elementSize == object->size.value();
    if (!object || (object->space != Space::Stack && !isAlone)) abandon();
  }

  /// Counts a further buffer object, at `holder`.
  void retain(Term holder) const {
    if (!exists()) return;
    checkHolder(holder);
    if (get(References).is(0)) abandon();
    set(References, get(References) + 1);
  }

  void release() const {
    if (!exists() || api_.launch()) return;
    const Term left = get(References) - 1;
    set(References, left);
    if (left.is(0))
      destroy();
    else if (!left.isConstant() && !api_.isTrial())
      abandon();
  }

  void use(bool writes) const {
    if (!exists()) return;
    // A copy that was not counted is still in use.
    if (get(References).is(0)) abandon();
    set(HoldsResult, api_.constant(writes));
  }

private:
  /// When the buffer ends is not known, so what was said of its host data is taken back.
  void abandon() const {
    const Term data = get(Data);
    for (HostEvent &event : api_.run().events) {
      const auto *mirror = std::get_if<Mirror>(&event.what);
      const auto *use = std::get_if<HostUse>(&event.what);
      if ((mirror && mirror->device == data) ||
          (use && use->kind == HostUse::Kind::Free && use->bytes.address == data))
        event.guard = api_.constant(0);
    }
  }

  void copyBack(Term destination) const {
    Command command{"the buffer's write-back"};
    command.source = {get(Data), get(Size)};
    command.destination = {destination, get(Size)};
    command.dependences = {{get(Data), true}};
    command.blocks = api_.constant(1);
    command.advice = &SyclAdvice;
    api_.emit(std::move(command));
  }

  void destroy() const {
    const Term target = get(FinalData);
    api_.emit(Wait{"the buffer's destructor",
                   Wait::Kind::Dependences,
                   {},
                   {{get(Data), true}},
                   !get(Waits).is(0) || !target.is(0)});
    const Term writesBack = both(get(WritesBack), api_.isSet(target));
    api_.branch(writesBack, [&] {
      copyBack(target);
      api_.setContents(target, get(Size), Fill::Data);
    });
    // A result that went elsewhere leaves the host data standing for the input alone.
    const Term isStale = either(ite(writesBack, api_.constant(0), get(HoldsResult)),
                                both(writesBack, eq(target, get(HostData))));
    const Term data = get(Data);
    if (!isStale.is(1) && !api_.isTrial())
      for (HostEvent &event : api_.run().events)
        if (const auto *mirror = std::get_if<Mirror>(&event.what); mirror && mirror->device == data)
          event.guard = both(event.guard, either(negation(api_.guard()), isStale));
    api_.release(data, HostUse::Kind::Free);
  }

  ApiContext &api_;
  Term handle_;
};

Owner ownerIn(Call &call, Term buffer) {
  return {call.api, viewIn(call.api, buffer, call.selfType).owner};
}

/// The memory that a buffer is made from.
struct Source {
  Term address;
  bool takesResult = false;
};

bool isConstantData(const Call &call) {
  const QualType declared = call.callee->getParamDecl(0)->getType().getNonReferenceType();
  return declared->isPointerType()
             ? declared->getPointeeType().isConstQualified()
             : declared.isConstQualified() && !call.className(0).ends_with("_ptr");
}

/// Finds the shape too, if no range gives it.
Source sourceOf(Call &call, Index &shape) {
  ApiContext &api = call.api;
  if (isIndex(call.className(0))) return {};
  const QualType element = ApiContext::typeArgument(call.selfType, 0);
  const bool takesResult = !element.isConstQualified() && !isConstantData(call);
  if (!shape.empty()) {
    const Term pointer = pointerOf(api, call.arguments[0]);
    return {pointer ? pointer : api.lost(PointerType), takesResult};
  }
  if (const std::optional<Elements> elements = elementsOf(api, call.arguments[0])) {
    shape = {elements->count};
    return {elements->address, takesResult};
  }
  const Term first = pointerOf(api, call.arguments[0]);
  const Term last = call.size() > 1 ? pointerOf(api, call.arguments[1]) : Term();
  shape = {first && last ? floorDiv(last - first, api.constant(api.sizeOf(element)))
                         : api.lost(WordType)};
  return {first ? first : api.lost(PointerType), false};
}

Outcome giveView(Call &call, const View &view) {
  Owner(call.api, view.owner).retain(call.result);
  return giveHandle(call, newView(call.api, view));
}

Outcome constructSubBuffer(Call &call) {
  ApiContext &api = call.api;
  if (!isIndex(call.className(1)) || !isIndex(call.className(2))) return std::nullopt;
  View view = viewIn(api, call.address(0), call.selfType);
  view.origin =
      api.advance(view.origin, linearIndex(api, readIndex(api, call.arguments[1]), view.shape),
                  ApiContext::typeArgument(call.selfType, 0));
  view.shape = view.range = readIndex(api, call.arguments[2]);
  return giveView(call, view);
}

Outcome constructBuffer(Call &call) {
  ApiContext &api = call.api;
  if (call.size() == 0) return std::nullopt;
  if (call.className(0) == "sycl::buffer") return constructSubBuffer(call);
  Index shape;
  if (const std::optional<std::size_t> range = call.find("sycl::range"))
    shape = readIndex(api, call.arguments[*range]);
  const Source source = sourceOf(call, shape);
  const bool hasData = source.address && !source.address.is(0);
  View view = allocateView(api, Space::Device, nameOfConstructed(call, ""),
                           ApiContext::typeArgument(call.selfType, 0), shape,
                           hasData ? Fill::Data : Fill::Undefined);
  const Term size = api.objectOf(view.origin)->size;
  view.owner = api.newHandle("buffer");
  const Owner owner(api, view.owner);
  owner.set(Data, view.origin);
  owner.set(Size, size);
  owner.set(WritesBack, api.constant(1));
  owner.set(Waits, api.constant(hasData));
  if (hasData) {
    // Memory for a result need hold nothing yet, so this is no load of the program's own.
    api.emit(HostUse{HostUse::Kind::Read, {source.address, size}});
    api.copyContents(view.origin, source.address, size);
  }
  if (hasData && source.takesResult) {
    owner.set(HostData, source.address);
    owner.set(FinalData, source.address);
    api.emit(Mirror{{source.address, size}, view.origin, true});
  }
  owner.set(References, api.constant(1));
  owner.checkHolder(call.self);
  return giveHandle(call, newView(api, view));
}

Outcome reinterpret(Call &call) {
  ApiContext &api = call.api;
  View view = viewIn(api, call.self, call.selfType);
  const std::int64_t from = api.sizeOf(ApiContext::typeArgument(call.selfType, 0));
  const std::int64_t to = api.sizeOf(ApiContext::typeArgument(call.resultType, 0));
  if (call.size() > 0)
    view.shape = readIndex(api, call.arguments[0]);
  else if (viewRank(call.resultType) == 1)
    view.shape = {floorDiv(product(api, view.shape) * from, api.constant(to))};
  view.range = view.shape;
  view.offset.assign(view.shape.size(), api.constant(0));
  return giveView(call, view);
}

Outcome copyBuffer(Call &call) {
  ApiContext &api = call.api;
  const Term source = call.address(0);
  const Term handle = api.peek(source, PointerType);
  const Owner owner = ownerIn(call, source);
  owner.retain(call.self);
  if (call.name == "(assign)") ownerIn(call, call.self).release();
  if (call.callee->getParamDecl(0)->getType()->isRValueReferenceType()) {
    owner.release();
    api.poke(source, api.constant(0), PointerType);
  }
  api.poke(call.self, handle, PointerType);
  return call.self;
}

bool accessorWrites(QualType accessor) { return enumeratorArgument(accessor, 2) != "read"; }

bool isForHost(ApiContext &api, QualType accessor) {
  return api.className(accessor) == "sycl::host_accessor" ||
         enumeratorArgument(accessor, 3) == "host_buffer";
}

/// Makes an accessor of `buffer`, whose other arguments may come in any order.
Outcome access(Call &call, Runtime &runtime, const Argument &buffer) {
  ApiContext &api = call.api;
  View view = viewIn(api, buffer.term, buffer.type);
  nameBuffer(api, view, buffer.expression);
  if (const std::optional<std::size_t> range = call.find("sycl::range"))
    view.range = readIndex(api, call.arguments[*range]);
  if (const std::optional<std::size_t> offset = call.find("sycl::id"))
    view.offset = readIndex(api, call.arguments[*offset]);
  const bool writes = accessorWrites(call.resultType);
  if (const std::optional<std::size_t> handler = call.find("sycl::handler")) {
    require(api, groupOf(api, runtime, call.address(*handler)), view, writes);
  } else if (isForHost(api, call.resultType)) {
    CommandGroup group;
    require(api, group, view, writes);
    Owner(api, view.owner).use(false);
    api.emit(Wait{"the host accessor", Wait::Kind::Dependences, {}, {group.dependences[0].second}});
    if (writes) api.watch(view.origin);
  }
  giveHandle(call, newView(api, view));
  countHostAccessor(api, call.result, call.resultType, 1);
  return Done;
}

Outcome setFinalData(Call &call) {
  const Term target = call.size() > 0 ? pointerOf(call.api, call.arguments[0]) : Term();
  ownerIn(call, call.self).set(FinalData, target ? target : call.api.lost(PointerType));
  return Done;
}

} // namespace

void require(ApiContext &api, CommandGroup &group, const View &view, bool writes) {
  const Owner owner(api, view.owner);
  owner.use(writes);
  if (owner.exists() && !owner.get(writes ? HostAccessors : HostWriters).is(0))
    group.heldBy.push_back(owner.get(Data));
  group.dependences.emplace_back(
      api.guard(), Dependence{owner.exists() ? owner.get(Data) : view.origin, writes});
}

void require(ApiContext &api, CommandGroup &group, const Argument &accessor) {
  require(api, group, viewIn(api, accessor.term, accessor.type), accessorWrites(accessor.type));
}

void countHostAccessor(ApiContext &api, Term accessor, QualType type, Int change) {
  if (api.launch() || !isForHost(api, type)) return;
  const Owner owner(api, viewIn(api, accessor, type).owner);
  if (!owner.exists()) return;
  owner.set(HostAccessors, owner.get(HostAccessors) + change);
  if (accessorWrites(type)) owner.set(HostWriters, owner.get(HostWriters) + change);
}

Term hostDataOf(ApiContext &api, const View &view) {
  const Owner owner(api, view.owner);
  if (!owner.exists() || owner.get(HostData).is(0)) return api.constant(0);
  return owner.get(HostData) + (view.origin - owner.get(Data));
}

void addBuffers(ApiContext &api, Runtime &runtime) {
  api.on("sycl::buffer::(constructor)", constructBuffer);
  api.on("sycl::buffer::(copy) sycl::buffer::(assign)", copyBuffer);
  api.on("sycl::buffer::reinterpret", reinterpret);
  api.on("sycl::buffer::set_final_data", setFinalData);
  api.on("sycl::buffer::(destructor)", [](Call &call) {
    ownerIn(call, call.self).release();
    return Done;
  });
  api.on("sycl::buffer::set_write_back", [](Call &call) {
    ownerIn(call, call.self).set(WritesBack, call.value(0));
    return Done;
  });
  api.on("sycl::buffer::get_access sycl::buffer::get_host_access", [&runtime](Call &call) {
    const auto *member = dyn_cast_or_null<CXXMemberCallExpr>(call.expression);
    return access(
        call, runtime,
        {call.self, call.selfType, true, member ? member->getImplicitObjectArgument() : nullptr});
  });
  api.on("sycl::accessor::(constructor) sycl::host_accessor::(constructor)",
         [&runtime](Call &call) {
           return call.className(0) == "sycl::buffer" ? access(call, runtime, call.arguments[0])
                                                      : Outcome();
         });
  api.on("sycl::handler::require", [&runtime](Call &call) {
    require(call.api, groupOf(call.api, runtime, call.self), call.arguments[0]);
    return Done;
  });
}

} // namespace hetcheck::sycl
