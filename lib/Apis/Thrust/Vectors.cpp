// Thrust's vectors. Whatever its real layout, the first word of one holds the address of its
// elements and the second their number, as for std::vector.
#include "Standard/Standard.h"
#include "Thrust.h"

namespace hetcheck::thrust {
using namespace clang;
namespace {

constexpr std::array<StringRef, 3> Classes{"thrust::host_vector", "thrust::device_vector",
                                           "thrust::detail::vector_base"};

Space spaceOf(ApiContext &api, QualType vector) {
  const QualType allocator = ApiContext::typeArgument(vector, 1);
  const std::string spelling = allocator.isNull() ? "" : allocator.getCanonicalType().getAsString();
  const StringRef name = api.className(allocator);
  if (StringRef(spelling).contains("pinned")) return Space::Pinned;
  if (StringRef(spelling).contains("universal")) return Space::Managed;
  if (api.className(vector) == "thrust::device_vector" || name == "thrust::device_allocator")
    return Space::Device;
  return name == "std::allocator" ? Space::Pageable : Space::Unknown;
}

class Vector {
public:
  Vector(ApiContext &api, Term self, QualType type)
      : api_(api), self_(self), element_(ApiContext::typeArgument(type, 0)),
        space_(spaceOf(api, type)) {}

  Term count() const { return api_.peek(self_ + WordType.bytes); }
  Position at(Term index) const {
    return {isOnDevice() ? Position::Kind::Device : Position::Kind::Host,
            api_.peek(self_, PointerType) + index * api_.sizeOf(element_), element_};
  }
  Position first() const { return at(api_.constant(0)); }
  void setCount(Term count) { api_.poke(self_ + WordType.bytes, count); }

  /// A null `count` gives an empty vector that can grow.
  void create(Term count, Fill fill) {
    const MemoryObject *holder = api_.objectOf(self_);
    const bool isVariable = holder && self_.is(baseOf(api_.objectIdOf(self_))) &&
                            holder->space == Space::Stack && holder->name != "temporary";
    const std::string name = isVariable ? holder->name : "the vector";
    const Term address = api_.allocate(space_, name, count ? bytes(count) : Term(), fill);
    api_.objectOf(address)->elementSize = static_cast<std::uint32_t>(api_.sizeOf(element_));
    if (space_ != Space::Pageable) api_.watch(address);
    api_.poke(self_, address, PointerType);
    setCount(count ? count : api_.constant(0));
  }

  void createFilled(Term count, const Argument *value) {
    const bool isZero = value ? ApiContext::isScalar(value->type) && api_.digest(*value).is(0)
                              : element_.isTrivialType(api_.context());
    create(count, isZero ? Fill::Zero : Fill::Data);
    // The kernel that fills it runs on the default stream, and is waited for.
    if (isOnDevice()) submit(api_, {}, {.name = "the vector's fill", .blocks = api_.constant(1)});
  }

  void createFrom(const Position &source, Term count) {
    const bool isAlike =
        source.isInMemory() && api_.sizeOf(source.element) == api_.sizeOf(element_);
    create(count, isAlike ? Fill::Undefined : Fill::Data);
    if (isAlike)
      copy(first(), source, count);
    else if (source.isInMemory())
      transfer(api_, "the vector's copy", first().at, source.at, {});
  }

  /// Takes the arguments of a constructor, of `assign` or of `operator=`. False for other ones.
  bool fill(Call &call) {
    const std::size_t given =
        call.size() - (call.size() > 0 && call.className(call.size() - 1).contains("allocator"));
    if (given == 0) return create({}, Fill::Undefined), true;
    const Argument &source = call.arguments[0];
    if (source.type->isIntegralOrEnumerationType())
      return createFilled(call.value(0), given > 1 ? &call.arguments[1] : nullptr), true;
    if (given == 1 && llvm::is_contained(Classes, call.className(0))) {
      Vector other(api_, source.term, writtenType(source));
      const bool moves = call.callee->getParamDecl(0)->getType()->isRValueReferenceType();
      if (!moves || other.space_ != space_) return createFrom(other.first(), other.count()), true;
      api_.copyContents(self_, source.term, api_.constant(Int(2) * WordType.bytes));
      return other.create({}, Fill::Undefined), true;
    }
    if (const std::optional<Elements> list = given == 1 ? elementsOf(api_, source) : std::nullopt)
      return createFrom({Position::Kind::Host, list->address, list->type}, list->count), true;
    const auto begin = positionOf(api_, source);
    const auto end = given == 2 ? positionOf(api_, call.arguments[1]) : std::nullopt;
    if (!begin || !end || !begin->at || !end->at) return false;
    return createFrom(*begin, floorDiv(end->at - begin->at, api_.constant(begin->step(api_)))),
           true;
  }

  void resize(Term length, const Argument *value) {
    if (count().is(0)) return createFilled(length, value);
    if (!le(length, count()).is(1)) {
      grow();
      api_.setContents(first().at, {}, Fill::Data);
    }
    setCount(length);
  }

  void append(const Argument &value) {
    const Position end = at(count());
    grow();
    setCount(count() + 1);
    if (!isOnDevice()) return constructElement(api_, end.at, element_, {&value, 1});
    transfer(api_, "push_back", end.at, {}, bytes(api_.constant(1)));
  }

  /// New memory for its elements comes with a wait for the device.
  void grow() {
    if (MemoryObject *object = api_.objectOf(first().at)) {
      object->size = {};
      object->initialised = true;
    }
    if (space_ != Space::Pageable)
      api_.emit(Wait{.name = "the vector's growth", .isPromised = false});
  }

  void destroy() {
    if (space_ != Space::Pageable) api_.emit(Wait{"the vector's destructor"});
    api_.release(first().at, HostUse::Kind::Free);
  }

  void copy(const Position &to, const Position &from, Term count) {
    if (to.kind == Position::Kind::Host && from.kind == Position::Kind::Host)
      api_.copy(to.at, from.at, bytes(count));
    else
      transfer(api_, "the vector's copy", to.at, from.at, bytes(count));
  }

private:
  bool isOnDevice() const { return space_ == Space::Device || space_ == Space::Managed; }
  Term bytes(Term count) const { return count * api_.sizeOf(element_); }

  ApiContext &api_;
  Term self_;
  QualType element_;
  Space space_;
};

Outcome query(Call &call, const Vector &vector) {
  const StringRef name = call.name;
  if (name == "size") return vector.count();
  if (name == "empty") return negation(vector.count());
  if (name == "operator[]") return give(call, vector.at(call.value(0)));
  if (name == "back") return give(call, vector.at(vector.count() - 1));
  if (name == "end" || name == "cend") return give(call, vector.at(vector.count()));
  if (llvm::is_contained({"data", "front", "begin", "cbegin"}, name))
    return give(call, vector.first());
  return std::nullopt;
}

/// An assignment between vectors of one length keeps the memory.
Outcome assign(Call &call, Vector &vector) {
  ApiContext &api = call.api;
  if (call.size() == 1 && llvm::is_contained(Classes, call.className(0)) &&
      !call.callee->getParamDecl(0)->getType()->isRValueReferenceType()) {
    const Vector other(api, call.address(0), writtenType(call.arguments[0]));
    const Position from = other.first();
    const Position to = vector.first();
    if (!vector.count().is(0) && from.step(api) == to.step(api)) {
      if (other.count() != vector.count()) vector.resize(other.count(), nullptr);
      vector.copy(to, from, other.count());
      return call.self;
    }
  }
  if (!vector.count().is(0)) vector.grow();
  return vector.fill(call) ? Outcome(call.self) : std::nullopt;
}

Outcome vectorMember(Call &call) {
  ApiContext &api = call.api;
  if (!call.self || api.launch() || ApiContext::typeArgument(call.selfType, 0).isNull()) return {};
  Vector vector(api, call.self, call.selfType);
  if (const Outcome answer = query(call, vector)) return answer;
  const StringRef name = call.name;
  if (name == "(constructor)" || name == "(copy)")
    return vector.fill(call) ? Outcome(call.self) : std::nullopt;
  if (name == "(assign)" || name == "operator=" || name == "assign") return assign(call, vector);
  if (name == "resize") {
    vector.resize(call.value(0), call.size() > 1 ? &call.arguments[1] : nullptr);
  } else if (name == "push_back") {
    vector.append(call.arguments[0]);
  } else if (name == "clear" || name == "pop_back") {
    vector.setCount(name == "clear" ? api.constant(0) : vector.count() - 1);
  } else if (name == "reserve" || name == "shrink_to_fit") {
    vector.grow();
  } else if (name == "swap") {
    swapVectors(call);
  } else if (name == "(destructor)") {
    vector.destroy();
  } else {
    return {};
  }
  return Done;
}

} // namespace

void addVectors(ApiContext &api) {
  for (const StringRef name : Classes)
    for (const StringRef member : {"*", "(copy)", "(assign)", "(destructor)"})
      api.on((name + "::" + member).str(), vectorMember);
}

} // namespace hetcheck::thrust
