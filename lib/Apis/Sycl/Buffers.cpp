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
};

class Owner {
public:
  Owner(Evaluator &evaluator, Term handle) : evaluator_(evaluator), handle_(handle) {}

  bool exists() const { return !isForeign(evaluator_, handle_); }
  Term get(Word index) const { return evaluator_.peek(word(handle_, index), PointerType); }
  void set(Word index, Term value) const {
    if (exists()) evaluator_.poke(word(handle_, index), value, PointerType);
  }

  /// A buffer object in a container may end unseen, so it is given up on.
  void checkHolder(Term holder) const {
    const MemoryObject *object = evaluator_.objectOf(holder);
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
    if (!exists() || evaluator_.launch()) return;
    const Term left = get(References) - 1;
    set(References, left);
    if (left.is(0))
      destroy();
    else if (!left.isConstant() && !evaluator_.isTrial())
      abandon();
  }

  void use(bool writes) const {
    if (!exists()) return;
    // A copy that was not counted is still in use.
    if (get(References).is(0)) abandon();
    set(HoldsResult, evaluator_.constant(writes));
  }

private:
  /// When the buffer ends is not known, so what was said of its host data is taken back.
  void abandon() const {
    const Term data = get(Data);
    for (HostEvent &event : evaluator_.run().events) {
      const auto *mirror = std::get_if<Mirror>(&event.what);
      const auto *use = std::get_if<HostUse>(&event.what);
      if ((mirror && mirror->device == data) ||
          (use && use->kind == HostUse::Kind::Free && use->bytes.address == data))
        event.guard = evaluator_.constant(0);
    }
  }

  void copyBack(Term destination) const {
    Command command{"the buffer's write-back"};
    command.source = {get(Data), get(Size)};
    command.destination = {destination, get(Size)};
    command.dependences = {{get(Data), true}};
    command.blocks = evaluator_.constant(1);
    command.advice = &SyclAdvice;
    evaluator_.emit(std::move(command));
  }

  void destroy() const {
    // Only a buffer with host data is promised to wait, but implementations always do.
    evaluator_.emit(
        Wait{"the buffer's destructor", Wait::Kind::Dependences, {}, {{get(Data), true}}});
    const Term target = get(FinalData);
    const Term writesBack = both(get(WritesBack), evaluator_.isSet(target));
    evaluator_.branch(writesBack, [&] {
      copyBack(target);
      evaluator_.setContents(target, get(Size), Fill::Data);
    });
    // A result that went elsewhere leaves the host data standing for the input alone.
    const Term isStale = either(ite(writesBack, evaluator_.constant(0), get(HoldsResult)),
                                both(writesBack, eq(target, get(HostData))));
    const Term data = get(Data);
    if (!isStale.is(1) && !evaluator_.isTrial())
      for (HostEvent &event : evaluator_.run().events)
        if (const auto *mirror = std::get_if<Mirror>(&event.what); mirror && mirror->device == data)
          event.guard = both(event.guard, either(negation(evaluator_.guard()), isStale));
    evaluator_.release(data, HostUse::Kind::Free);
  }

  Evaluator &evaluator_;
  Term handle_;
};

Owner ownerIn(Call &call, Term buffer) {
  return {call.evaluator, viewIn(call.evaluator, buffer, call.selfType).owner};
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
  Evaluator &evaluator = call.evaluator;
  if (isIndex(call.className(0))) return {};
  const QualType element = Evaluator::typeArgument(call.selfType, 0);
  const bool takesResult = !element.isConstQualified() && !isConstantData(call);
  if (!shape.empty()) {
    const Term pointer = pointerOf(evaluator, call.arguments[0]);
    return {pointer ? pointer : evaluator.lost(PointerType), takesResult};
  }
  if (const std::optional<Elements> elements = elementsOf(evaluator, call.arguments[0])) {
    shape = {elements->count};
    return {elements->address, takesResult};
  }
  const Term first = pointerOf(evaluator, call.arguments[0]);
  const Term last = call.size() > 1 ? pointerOf(evaluator, call.arguments[1]) : Term();
  shape = {first && last ? floorDiv(last - first, evaluator.constant(evaluator.sizeOf(element)))
                         : evaluator.lost(WordType)};
  return {first ? first : evaluator.lost(PointerType), false};
}

Outcome giveView(Call &call, const View &view) {
  Owner(call.evaluator, view.owner).retain(call.result);
  return giveHandle(call, newView(call.evaluator, view));
}

Outcome constructSubBuffer(Call &call) {
  Evaluator &evaluator = call.evaluator;
  if (!isIndex(call.className(1)) || !isIndex(call.className(2))) return std::nullopt;
  View view = viewIn(evaluator, call.address(0), call.selfType);
  view.origin = evaluator.advance(
      view.origin, linearIndex(evaluator, readIndex(evaluator, call.arguments[1]), view.shape),
      Evaluator::typeArgument(call.selfType, 0));
  view.shape = view.range = readIndex(evaluator, call.arguments[2]);
  return giveView(call, view);
}

Outcome constructBuffer(Call &call) {
  Evaluator &evaluator = call.evaluator;
  if (call.size() == 0) return std::nullopt;
  if (call.className(0) == "sycl::buffer") return constructSubBuffer(call);
  Index shape;
  if (const std::optional<std::size_t> range = call.find("sycl::range"))
    shape = readIndex(evaluator, call.arguments[*range]);
  const Source source = sourceOf(call, shape);
  const bool hasData = source.address && !source.address.is(0);
  View view = allocateView(evaluator, Space::Device, nameOfConstructed(call, ""),
                           Evaluator::typeArgument(call.selfType, 0), shape,
                           hasData ? Fill::Data : Fill::Undefined);
  const Term size = evaluator.objectOf(view.origin)->size;
  view.owner = evaluator.newHandle("buffer");
  const Owner owner(evaluator, view.owner);
  owner.set(Data, view.origin);
  owner.set(Size, size);
  owner.set(WritesBack, evaluator.constant(1));
  if (hasData) {
    evaluator.touch(source.address, size, AccessKind::Read);
    evaluator.copyContents(view.origin, source.address, size);
  }
  if (hasData && source.takesResult) {
    owner.set(HostData, source.address);
    owner.set(FinalData, source.address);
    evaluator.emit(Mirror{{source.address, size}, view.origin, true});
  }
  owner.set(References, evaluator.constant(1));
  owner.checkHolder(call.self);
  return giveHandle(call, newView(evaluator, view));
}

Outcome reinterpret(Call &call) {
  Evaluator &evaluator = call.evaluator;
  View view = viewIn(evaluator, call.self, call.selfType);
  const std::int64_t from = evaluator.sizeOf(Evaluator::typeArgument(call.selfType, 0));
  const std::int64_t to = evaluator.sizeOf(Evaluator::typeArgument(call.resultType, 0));
  if (call.size() > 0)
    view.shape = readIndex(evaluator, call.arguments[0]);
  else if (viewRank(call.resultType) == 1)
    view.shape = {floorDiv(product(evaluator, view.shape) * from, evaluator.constant(to))};
  view.range = view.shape;
  view.offset.assign(view.shape.size(), evaluator.constant(0));
  return giveView(call, view);
}

Outcome copyBuffer(Call &call) {
  Evaluator &evaluator = call.evaluator;
  const Term source = call.address(0);
  const Term handle = evaluator.peek(source, PointerType);
  const Owner owner = ownerIn(call, source);
  owner.retain(call.self);
  if (call.name == "(assign)") ownerIn(call, call.self).release();
  if (call.callee->getParamDecl(0)->getType()->isRValueReferenceType()) {
    owner.release();
    evaluator.poke(source, evaluator.constant(0), PointerType);
  }
  evaluator.poke(call.self, handle, PointerType);
  return call.self;
}

bool accessorWrites(QualType accessor) { return enumeratorArgument(accessor, 2) != "read"; }

/// Makes an accessor of `buffer`, whose other arguments may come in any order.
Outcome access(Call &call, Runtime &runtime, const Argument &buffer) {
  Evaluator &evaluator = call.evaluator;
  View view = viewIn(evaluator, buffer.term, buffer.type);
  nameBuffer(evaluator, view, buffer.expression);
  if (const std::optional<std::size_t> range = call.find("sycl::range"))
    view.range = readIndex(evaluator, call.arguments[*range]);
  if (const std::optional<std::size_t> offset = call.find("sycl::id"))
    view.offset = readIndex(evaluator, call.arguments[*offset]);
  const bool writes = accessorWrites(call.resultType);
  if (const std::optional<std::size_t> handler = call.find("sycl::handler")) {
    require(evaluator, groupOf(evaluator, runtime, call.address(*handler)), view, writes);
  } else if (evaluator.className(call.resultType) == "sycl::host_accessor" ||
             enumeratorArgument(call.resultType, 3) == "host_buffer") {
    CommandGroup group;
    require(evaluator, group, view, writes);
    Owner(evaluator, view.owner).use(false);
    evaluator.emit(
        Wait{"the host accessor", Wait::Kind::Dependences, {}, {group.dependences[0].second}});
    if (writes) evaluator.watch(view.origin);
  }
  return giveHandle(call, newView(evaluator, view));
}

Outcome setFinalData(Call &call) {
  const Term target = call.size() > 0 ? pointerOf(call.evaluator, call.arguments[0]) : Term();
  ownerIn(call, call.self).set(FinalData, target ? target : call.evaluator.lost(PointerType));
  return Done;
}

} // namespace

void require(Evaluator &evaluator, CommandGroup &group, const View &view, bool writes) {
  const Owner owner(evaluator, view.owner);
  owner.use(writes);
  group.dependences.emplace_back(
      evaluator.guard(), Dependence{owner.exists() ? owner.get(Data) : view.origin, writes});
}

void require(Evaluator &evaluator, CommandGroup &group, const Argument &accessor) {
  require(evaluator, group, viewIn(evaluator, accessor.term, accessor.type),
          accessorWrites(accessor.type));
}

Term hostDataOf(Evaluator &evaluator, const View &view) {
  const Owner owner(evaluator, view.owner);
  if (!owner.exists() || owner.get(HostData).is(0)) return evaluator.constant(0);
  return owner.get(HostData) + (view.origin - owner.get(Data));
}

void addBuffers(Evaluator &evaluator, Runtime &runtime) {
  evaluator.on("sycl::buffer::(constructor)", constructBuffer);
  evaluator.on("sycl::buffer::(copy) sycl::buffer::(assign)", copyBuffer);
  evaluator.on("sycl::buffer::reinterpret", reinterpret);
  evaluator.on("sycl::buffer::set_final_data", setFinalData);
  evaluator.on("sycl::buffer::(destructor)", [](Call &call) {
    ownerIn(call, call.self).release();
    return Done;
  });
  evaluator.on("sycl::buffer::set_write_back", [](Call &call) {
    ownerIn(call, call.self).set(WritesBack, call.value(0));
    return Done;
  });
  evaluator.on("sycl::buffer::get_access sycl::buffer::get_host_access", [&runtime](Call &call) {
    const auto *member = dyn_cast_or_null<CXXMemberCallExpr>(call.expression);
    return access(
        call, runtime,
        {call.self, call.selfType, true, member ? member->getImplicitObjectArgument() : nullptr});
  });
  evaluator.on(
      "sycl::accessor::(constructor) sycl::host_accessor::(constructor)", [&runtime](Call &call) {
        return call.className(0) == "sycl::buffer" ? access(call, runtime, call.arguments[0])
                                                   : Outcome();
      });
  evaluator.on("sycl::handler::require", [&runtime](Call &call) {
    require(call.evaluator, groupOf(call.evaluator, runtime, call.self), call.arguments[0]);
    return Done;
  });
}

} // namespace hetcheck::sycl
