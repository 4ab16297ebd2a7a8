// std::vector, and the other sequences as if they were vectors. Whatever its real layout, the first
// word of one holds the address of its elements and the second their number.
#include "Standard.h"

namespace hetcheck {
using namespace clang;
namespace {

constexpr std::array<StringRef, 5> Sequences{"std::vector", "std::deque", "std::list", "std::queue",
                                             "std::stack"};

bool isSequence(StringRef name) { return llvm::is_contained(Sequences, name); }

class Vector {
public:
  Vector(ApiContext &api, Term self, QualType type)
      : api_(api), self_(self), element_(ApiContext::typeArgument(type, 0)),
        allocator_(ApiContext::typeArgument(type, 1)), size_(api.sizeOf(element_)) {}

  Term data() const { return api_.peek(self_, PointerType); }
  Term count() const { return api_.peek(self_ + WordType.bytes); }
  Term at(Term index) const { return data() + index * size_; }
  Term bytes(Term count) const {
    Tag tag = count.tag();
    tag.unitBytes = static_cast<std::uint16_t>(size_);
    return (count * size_).tagged(tag);
  }
  Term measure() {
    if (MemoryObject *object = api_.objectOf(data()); object && !object->size)
      object->measuredSize = count() * size_;
    return count();
  }
  void setCount(Term count) { api_.poke(self_ + WordType.bytes, count); }

  /// A null `count` gives an empty vector that can grow.
  void create(Term count, Fill fill) {
    const Term address = api_.allocate(space(), name(), count ? bytes(count) : Term(), fill);
    api_.objectOf(address)->elementSize = static_cast<std::uint32_t>(size_);
    api_.poke(self_, address, PointerType);
    setCount(count ? count : api_.constant(0));
  }

  void createFilled(Term count, const Argument *value) {
    const bool isScalar = ApiContext::isScalar(element_);
    const bool isZero =
        value ? isScalar && scalarOf(*value).is(0) : element_.isTrivialType(api_.context());
    const bool isSmall = count.isConstant() && count.value() <= MaxElements;
    create(count, isZero     ? Fill::Zero
                  : isSmall  ? Fill::Undefined
                  : isScalar ? Fill::Data
                             : Fill::Lost);
    api_.objectOf(data())->initialised = true;
    for (Int index = 0; !isZero && isSmall && index < count.value(); ++index)
      put(at(api_.constant(index)), value ? std::span(value, 1) : std::span<const Argument>());
  }

  void createFrom(Term source, Term count) {
    create(count, Fill::Lost);
    if (element_.isTriviallyCopyableType(api_.context()) || !count.isConstant() ||
        count.value() > MaxElements)
      return api_.copy(data(), source, bytes(count));
    for (Int index = 0; index < count.value(); ++index)
      put(at(api_.constant(index)), std::array{Argument{source + index * size_, element_, true}});
  }

  void grow(Term count) {
    if (MemoryObject *object = api_.objectOf(data())) {
      object->size = {};
      object->initialised = true;
    }
    setCount(count);
  }

  void put(Term address, std::span<const Argument> arguments) {
    constructElement(api_, address, element_, arguments);
  }

  /// Destroys the elements from `length` on.
  void shrink(Term length) {
    if (element_.isDestructedType()) api_.destroyAll(at(length), element_, count() - length);
    setCount(length);
  }

  void resize(Term length, const Argument *value) {
    const Term added = length - count();
    if (count().is(0)) return createFilled(length, value);
    if (added.range().high <= 0) return shrink(length);
    const Term end = at(count());
    if (added.range().low < 0 && element_.isDestructedType()) api_.destroyAll(end, element_, {});
    grow(length);
    if (!added.isConstant() || added.value() > MaxElements)
      return api_.setContents(data(), {}, Fill::Lost);
    for (Int index = 0; index < added.value(); ++index)
      put(end + index * size_, value ? std::span(value, 1) : std::span<const Argument>());
  }

  /// Opens a gap of one element at `position`, or with -1 closes one. False unless all is known.
  bool shift(Term position, Int steps) {
    const Term tail = at(count()) - position - (steps < 0 ? size_ : 0);
    if (!tail.isConstant() || !position.isConstant() || tail.value() < 0) return false;
    if (steps < 0) api_.destroy(position, element_);
    const Term spare = api_.allocateOnHeap("the vector", tail);
    api_.copy(spare, position + (steps < 0 ? size_ : 0), tail);
    grow(count() + steps);
    if (!tail.is(0)) api_.copy(position + (steps < 0 ? 0 : size_), spare, tail);
    return true;
  }

  /// The elements stay where they are, and the first is one further on, or one before.
  void moveFront(Int steps) {
    if (steps > 0) api_.destroyAll(data(), element_, api_.constant(steps));
    grow(count() - steps);
    api_.poke(self_, at(api_.constant(steps)), PointerType);
  }

  void destroy() {
    shrink(api_.constant(0));
    // The program's own allocator may wait for the device before it frees.
    if (ownMethod("deallocate") && !api_.launch())
      api_.emit(Wait{.name = "the allocator", .isPromised = false});
    api_.release(data(), HostUse::Kind::Free);
  }

  /// Takes the arguments of a constructor or of `assign`.
  void fill(Call &call) {
    const std::size_t given = call.size() - (call.size() > 0 && isAllocator(call.arguments.back()));
    if (given == 0) return create({}, Fill::Undefined);
    if (call.arguments[0].type->isIntegralOrEnumerationType())
      return createFilled(call.value(0), given > 1 ? &call.arguments[1] : nullptr);
    if (const std::optional<Elements> list =
            given == 1 ? elementsOf(api_, call.arguments[0]) : std::nullopt)
      return createFrom(list->address, list->count);
    const Term first = pointerIn(api_, call.arguments[0]);
    const Term last = given == 2 ? pointerIn(api_, call.arguments[1]) : Term();
    const QualType iterator = call.arguments[0].type;
    const QualType pointer =
        iterator->isPointerType() ? iterator : ApiContext::typeArgument(iterator, 0);
    if (first && last && !pointer.isNull() && pointer->isPointerType() &&
        api_.sizeOf(pointer->getPointeeType()) == size_)
      return createFrom(first, floorDiv(last - first, api_.constant(size_)));
    create(api_.lost(UnsignedType), Fill::Lost);
  }

private:
  bool isAllocator(const Argument &argument) const {
    return !allocator_.isNull() && api_.context().hasSameUnqualifiedType(argument.type, allocator_);
  }

  Term scalarOf(const Argument &argument) const {
    if (!ApiContext::isScalar(argument.type)) return api_.lost(api_.scalarType(element_));
    return api_.arithmetic().convert(api_.digest(argument), api_.scalarType(argument.type),
                                     api_.scalarType(element_));
  }

  /// That of the variable, if the vector is one.
  std::string name() const {
    const MemoryObject *holder = api_.objectOf(self_);
    const bool isVariable = holder && holder->size && holder->size.is(Int(3) * WordType.bytes) &&
                            holder->space == Space::Stack && holder->name != "temporary";
    return isVariable ? holder->name : "the vector";
  }

  /// A member of the allocator that the program defines itself.
  const FunctionDecl *ownMethod(StringRef method) const {
    const CXXRecordDecl *record = allocator_.isNull() ? nullptr : allocator_->getAsCXXRecordDecl();
    if (!record || !record->hasDefinition() || api_.isLibrary(*record)) return nullptr;
    for (const CXXMethodDecl *member : record->methods())
      if (member->getIdentifier() && member->getName() == method && member->hasBody())
        return member;
    return nullptr;
  }

  /// Another allocator may give pinned or managed memory.
  Space space() const {
    if (api_.launch()) return Space::Private;
    const StringRef allocator = api_.className(allocator_);
    if (allocator == "sycl::usm_allocator") return Space::Managed;
    if (const FunctionDecl *allocate = ownMethod("allocate")) {
      const Argument one{api_.constant(1), api_.context().getSizeType()};
      const Term sample = api_.enter(*allocate, api_.temporary(allocator_), {&one, 1});
      if (const MemoryObject *object = api_.objectOf(sample)) return object->space;
    }
    // A queue or a stack has its container in the allocator's place.
    return allocator == "std::allocator" || isSequence(allocator) ? Space::Pageable
                                                                  : Space::Unknown;
  }

  ApiContext &api_;
  Term self_;
  QualType element_, allocator_;
  std::int64_t size_;
};

bool isModelled(QualType type) {
  const QualType element = ApiContext::typeArgument(type, 0);
  return !element.isNull() && !element->isBooleanType();
}

Outcome copyVector(Call &call) {
  if (!isModelled(call.selfType)) return {};
  ApiContext &api = call.api;
  Vector vector(api, call.self, call.selfType);
  Vector other(api, call.address(0), call.selfType);
  if (call.self == call.address(0)) return call.self;
  if (call.name == "(assign)") vector.shrink(api.constant(0));
  if (call.callee->getParamDecl(0)->getType()->isRValueReferenceType()) {
    api.copyContents(call.self, call.address(0), api.constant(Int(2) * WordType.bytes));
    other.create({}, Fill::Undefined);
  } else {
    vector.createFrom(other.data(), other.count());
  }
  return call.self;
}

Outcome query(Call &call, Vector &vector) {
  ApiContext &api = call.api;
  const StringRef name = call.name;
  if (name == "operator[]" || name == "at") return vector.at(call.value(0));
  if (name == "data" || name == "front") return vector.data();
  if (name == "back" || name == "top") return vector.at(vector.count() - 1);
  if (name == "size") return vector.measure();
  if (name == "empty") return negation(vector.count());
  if (name == "begin" || name == "cbegin" || name == "end" || name == "cend") {
    api.poke(call.result, name.ends_with("end") ? vector.at(vector.count()) : vector.data(),
             PointerType);
    return Done;
  }
  return std::nullopt;
}

Outcome vectorMember(Call &call) {
  if (!call.self) {
    if (call.size() != 2 || (call.name != "operator==" && call.name != "operator!=")) return {};
    for (const Argument &side : call.arguments)
      if (const std::optional<Elements> elements = elementsOf(call.api, side))
        call.api.touch(elements->address, elements->count * call.api.sizeOf(elements->type),
                       AccessKind::Read);
    return call.api.lost(BoolType);
  }
  if (!isModelled(call.selfType)) return {};
  ApiContext &api = call.api;
  Vector vector(api, call.self, call.selfType);
  if (const Outcome answer = query(call, vector)) return answer;
  StringRef name = call.name;
  if (name == "pop") name = api.className(call.selfType) == "std::stack" ? "pop_back" : "pop_front";
  if (name == "push" ||
      (name == "emplace" && isSequence(api.className(ApiContext::typeArgument(call.selfType, 1)))))
    name = "push_back";
  if (name == "push_front" || name == "emplace_front") {
    vector.moveFront(-1);
    vector.put(vector.data(), call.arguments);
    return vector.data();
  }
  if (name == "(constructor)" || name == "assign" || name == "operator=") {
    if (name != "(constructor)") vector.shrink(api.constant(0));
    vector.fill(call);
    return call.self;
  }
  if (name == "push_back" || name == "emplace_back") {
    const Term slot = vector.at(vector.count());
    vector.grow(vector.count() + 1);
    vector.put(slot, call.arguments);
    return slot;
  }
  // The other sequences keep their elements where they are.
  const Term position = call.size() > 0 && call.className(0) == "__gnu_cxx::__normal_iterator"
                            ? pointerIn(api, call.arguments[0])
                            : Term();
  if (position && call.result && name == "erase" && call.size() == 1 && vector.shift(position, -1))
    return api.poke(call.result, position, PointerType), Done;
  if (position && call.result && name == "insert" && call.size() == 2 &&
      call.className(1) != "std::initializer_list") {
    const Argument value = keep(api, call.arguments[1]);
    if (!vector.shift(position, 1)) return std::nullopt;
    vector.put(position, {&value, 1});
    return api.poke(call.result, position, PointerType), Done;
  }
  if (name == "resize") {
    vector.resize(call.value(0), call.size() > 1 ? &call.arguments[1] : nullptr);
  } else if (name == "pop_front") {
    vector.moveFront(1);
  } else if (name == "clear" || name == "pop_back") {
    vector.shrink(name == "clear" ? api.constant(0) : vector.count() - 1);
  } else if (name == "reserve") {
    vector.grow(vector.count());
  } else if (name == "swap") {
    swapVectors(call);
  } else if (name != "(destructor)") {
    return std::nullopt;
  } else {
    vector.destroy();
  }
  return Done;
}

} // namespace

void swapVectors(Call &call) {
  ApiContext &api = call.api;
  const Term size = api.constant(Int(2) * WordType.bytes);
  const Term spare = api.temporary(call.selfType);
  api.copyContents(spare, call.self, size);
  api.copyContents(call.self, call.address(0), size);
  api.copyContents(call.address(0), spare, size);
}

std::optional<Elements> elementsOf(ApiContext &api, const Argument &container) {
  if (const ConstantArrayType *array = api.context().getAsConstantArrayType(container.type))
    return Elements{container.term, api.constant(array->getZExtSize()), array->getElementType()};
  const StringRef name = api.className(container.type);
  const QualType element = ApiContext::typeArgument(container.type, 0);
  if (element.isNull()) return std::nullopt;
  const std::optional<Int> length = ApiContext::integerArgument(container.type, 1);
  if (name == "std::array" && length)
    return Elements{container.term, api.constant(*length), element};
  if (name != "std::span" && name != "std::initializer_list" &&
      (name != "std::vector" || !isModelled(container.type)))
    return std::nullopt;
  const bool isFixed = length && *length != WordType.range().high;
  return Elements{api.peek(container.term, PointerType),
                  isFixed ? api.constant(*length) : api.peek(container.term + WordType.bytes),
                  element};
}

void constructElement(ApiContext &api, Term address, QualType type,
                      std::span<const Argument> arguments) {
  const Term size = api.constant(api.sizeOf(type));
  if (ApiContext::isScalar(type)) {
    const ScalarType scalar = api.scalarType(type);
    if (arguments.empty()) return api.store(address, scalar, api.constant(0));
    const Argument &given = arguments[0];
    if (!ApiContext::isScalar(given.type))
      return api.store(address, scalar, given.type->isRecordType() ? api.lost(scalar) : given.term);
    return api.store(
        address, scalar,
        api.arithmetic().convert(api.digest(given), api.scalarType(given.type), scalar));
  }
  if (arguments.empty() && type.isTrivialType(api.context()))
    return api.setContents(address, size, Fill::Zero);
  if (api.construct(address, type, arguments)) return;
  if (arguments.size() == 1 && api.context().hasSameUnqualifiedType(arguments[0].type, type))
    return api.copy(address, arguments[0].term, size);
  Call unknown{api,
               nullptr,
               nullptr,
               "(constructor)",
               {},
               {},
               {arguments.begin(), arguments.end()},
               {},
               api.context().VoidTy};
  const auto isCallable = [](const Argument &argument) {
    return argument.type->isFunctionType() || !ApiContext::callOperators(argument.type).empty();
  };
  if (llvm::any_of(arguments, isCallable)) api.opaque(unknown);
  for (const Argument &argument : arguments) {
    if (api.launch() || !argument.term) continue;
    const std::vector<Term> reachable = api.reachableFrom(std::array{argument.term});
    api.expose(reachable);
    api.emit(Unfollowed{reachable, argument.type->isRecordType()});
  }
  api.setContents(address, size, Fill::Lost);
}

Term appendTo(ApiContext &api, const Argument &container, Term count) {
  if (!isSequence(api.className(container.type)) || !isModelled(container.type)) return {};
  Vector vector(api, container.term, container.type);
  const Term end = vector.at(vector.count());
  vector.grow(vector.count() + count);
  return end;
}

void addVector(ApiContext &api) {
  for (const StringRef name : Sequences) {
    api.on((name + "::* " + name + "::(destructor)").str(), vectorMember);
    api.on((name + "::(copy) " + name + "::(assign)").str(), copyVector);
  }
}

} // namespace hetcheck
