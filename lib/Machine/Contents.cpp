// Reading and writing the contents of objects.
#include "Cells.h"
#include "Packing.h"
#include "hetcheck/Machine/Machine.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>
#include <numeric>

namespace hetcheck {
namespace {

/// A write at a symbolic offset updates at most this many cells.
constexpr std::int64_t MaxScatteredCells = 16;
constexpr std::size_t MaxReachable = 256;

using Kind = Background::Kind;

/// The length of the records that `position` steps over, and its place in them; zeros if they hold
/// no more than a pointer.
std::pair<Int, Int> memberAt(Term position) {
  std::int64_t length = 0;
  for (const Summand &summand : summandsOf(position))
    length = std::gcd(length, static_cast<std::int64_t>(summand.coefficient));
  if (length <= PointerType.bytes) return {};
  return {length, (position.value() % length + length) % length};
}

} // namespace

const ContentsRef *Machine::contentsIn(const Store &store, ObjectId object) const {
  const ContentsRef *found = store.find(object);
  return found ? found : initial_.find(object);
}

Contents &Machine::editContents(ObjectId object) {
  ContentsRef &contents = state_.store.slot(object);
  if (!contents) {
    const ContentsRef *initial = initial_.find(object);
    contents = initial ? new Contents(**initial) : new Contents;
  } else if (contents->UseCount() > 1) {
    contents = new Contents(*contents);
  }
  return *contents;
}

Background Machine::background(Fill fill, std::string_view name) {
  switch (fill) {
  case Fill::Undefined: return {};
  case Fill::Zero: return {Kind::Zero};
  case Fill::Input: return {Kind::Unknown, &unknowns_.array(name, trait::Input)};
  case Fill::Data: return {Kind::Unknown, &unknowns_.array(name, trait::Data), {}, varying()};
  case Fill::Lost: break;
  }
  return {Kind::Unknown, &unknowns_.array(name, unknowns_.lostTrait()), {}, varying()};
}

Background Machine::havocked(std::initializer_list<const Contents *> parts, Traits traits) {
  bool heldPointers = false;
  const auto add = [&](const Background &part) {
    traits |= part.array ? part.array->traits : 0;
    heldPointers |= part.array && part.array->heldPointers;
  };
  for (const Contents *part : parts) {
    add(part->rest);
    loosen(part->cells);
    for (const Cell &cell : part->cells) {
      if (cell.value)
        traits |= cell.value.traits();
      else
        add(*cell.background);
      if (!cell.value || !cell.type.isPointer() || cell.value.is(0)) continue;
      heldPointers = true;
      if (!launch_ && cell.value.isConstant()) expose(std::array{cell.value});
    }
  }
  SymbolicArray &array = unknowns_.array("element", unknowns_.havocTraits(IntType, traits));
  array.heldPointers = heldPointers;
  return {Kind::Unknown, &array, {}, varying()};
}

Term Machine::readBackground(const Background &from, Term offset, ScalarType type) {
  if (from.kind == Kind::Zero) return constant(0);
  if (from.kind == Kind::Undefined)
    return unknowns_.dependingOn("undefined", type.range(), unknowns_.lostTrait(), varying());
  SymbolicArray &array = *from.array;
  const Term position = from.shift ? offset + from.shift : offset;
  const auto newPointee = [&](const std::string &name, Fill fill) {
    const Term address = allocate(Space::Unknown, name, {}, fill);
    object(objectAt(address.value())).isAlias |= array.heldPointers;
    return address;
  };
  const bool isFixed = position.isConstant() && from.context.empty();
  if (isFixed && !(array.traits & trait::Data && !type.isPointer())) {
    Term &value = array.values[{position.value(), type}];
    if (value) return value;
    const std::string name = array.name + "@" + toString(position.value());
    const Fill fill = array.traits & trait::HostLost ? Fill::Lost : Fill::Input;
    if (type.isPointer() && !(array.traits & trait::Lost))
      return value = ite(
                 terms().symbol(name + " != null", {0, 1},
                                trait::Input | trait::Presence | (array.traits & trait::HostLost)),
                 newPointee(name, fill), constant(0));
    return value = terms().symbol(name, type.range(), array.traits);
  }
  const Declaration *&function = array.functions[{type, from.context.size()}];
  const Interval pointeeOffsets{0, Int(1) << (AddressBits - 4)};
  const bool hasPointee = type.isPointer() && !(array.traits & trait::Lost);
  if (!function)
    function =
        &terms().function(array.name, hasPointee ? pointeeOffsets : type.range(), array.traits);
  std::vector<Term> arguments{position};
  arguments.insert(arguments.end(), from.context.begin(), from.context.end());
  const Term value = terms().apply(*function, arguments);
  if (!hasPointee) return value;
  // The pointers of a table go into one object at unknown offsets, since they may be equal. Two
  // members of its records are apart, as two parameters are.
  //   step(tiles[i].density, tiles[i].pressure);
  const bool isOfCaller = !launch_ && !(array.traits & trait::Data);
  const std::pair<Int, Int> member = isOfCaller ? memberAt(position) : std::pair<Int, Int>();
  ObjectId &pointee = array.pointees[member];
  if (pointee == 0) {
    pointee = objectAt(newPointee("*" + array.name, Fill::Input).value());
    if (array.traits & trait::HostLost) noteLost(pointee);
    object(pointee).isAlias |=
        llvm::any_of(llvm::make_first_range(array.pointees),
                     [&](const std::pair<Int, Int> &other) { return other.first != member.first; });
  }
  return value + baseOf(pointee);
}

Term Machine::read(const Contents &contents, std::int64_t offset, ScalarType type) {
  const std::span<const Cell> cells = contents.overlapping(offset, type.bytes);
  if (cells.empty()) return readBackground(contents.rest, constant(offset), type);
  const Cell &cell = cells.front();
  if (cell.offset <= offset && cell.end() >= offset + type.bytes) {
    if (!cell.value) return readBackground(*cell.background, constant(offset), type);
    if (cell.size == type.bytes && cell.type.isReal() == type.isReal())
      return cell.value.isConstant() && !type.isReal()
                 ? Arithmetic::exact(cell.value, type).tagged(cell.value.tag())
                 : cell.value;
  }
  if (const Term packed = launch_ ? packedAt(contents, offset, type) : Term()) return packed;
  std::vector<Term> parts{constant(offset - cell.offset)};
  for (const Cell &part : cells)
    parts.push_back(part.value ? part.value
                               : readBackground(*part.background, constant(part.offset), IntType));
  return unknowns_.pure("bits", type, parts);
}

Term Machine::readAt(ObjectId object, Term offset, ScalarType type) {
  const ContentsRef *found = object == 0 ? nullptr : contentsIn(state_.store, object);
  if (!found) return lost(type);
  const ContentsRef contents = *found;
  if (const std::optional<std::int64_t> at = smallConstant(offset))
    return read(*contents, *at, type);
  if (contents->cells.empty()) return readBackground(contents->rest, offset, type);
  if (const auto chosen = readTable(*contents, offset, type, program_.objects[object].size))
    return *chosen;
  // A table of constants gives the same to all who ask for the same element.
  const bool isTable = std::ranges::all_of(contents->cells, [](const Cell &cell) {
    return cell.value ? cell.value.isConstant() : cell.background->kind != Kind::Unknown;
  });
  Background mixture = havocked({contents.get()}, offset.traits());
  if (isTable && contents->rest.kind != Kind::Unknown) mixture.context.clear();
  return readBackground(mixture, offset, type);
}

void Machine::noteFilled(ObjectId id, bool isZeros) {
  MemoryObject &object = program_.objects[id];
  if (!isTrial() && !launch_ && object.site && !object.initialised) {
    if (!object.isStoredTo)
      object.storedIf = guard();
    else if (object.storedIf && object.storedIf != guard())
      object.storedIf = keepConjuncts(object.storedIf, [now = conjuncts(guard())](Term test) {
        return llvm::is_contained(now, test);
      });
  }
  object.isFilled |= !isZeros;
  (isTrial() ? object.isStoredToInLoop : object.isStoredTo) = true;
}

void Machine::noteStoreThrough(const Target &target) {
  if (launch_) return;
  // A trial loses pointers that the loop itself, once it is understood, does not.
  if (!isTrial() && counters_.empty()) untouched_.firstInLoop = 0;
  if (target.object == 0)
    (isTrial() ? untouched_.firstInLoop : untouched_.first) =
        static_cast<ObjectId>(program_.objects.size());
}

void Machine::storeOnDevice(llvm::function_ref<void()> stores) {
  const llvm::SaveAndRestore kept(untouched_);
  stores();
}

void Machine::writeAt(const Target &target, ScalarType type, Term value) {
  noteStoreThrough(target);
  if (const MemoryObject &holder = program_.objects[target.object];
      type.isPointer() && !holder.isHidden &&
      (holder.isLoose || holder.isAlias || holder.isLost || target.object == 0))
    loosen(value);
  if (target.object == 0) return;
  noteFilled(target.object, value.is(0));
  if (value.size() > MaxConcreteSize && run().isConcrete && counters_.empty() && !type.isPointer())
    value = unknowns_.havoc(type, std::array{value});
  Contents &contents = editContents(target.object);
  const auto update = [&](std::int64_t offset, Term condition) {
    if (condition.is(0)) return;
    const bool wasUndefined =
        contents.rest.kind == Kind::Undefined && contents.overlapping(offset, type.bytes).empty();
    const Term merged = condition.is(1) || wasUndefined
                            ? value
                            : ite(condition, value, read(contents, offset, type));
    if (launch_) cutAround(contents, offset, type.bytes);
    contents.put({offset, type.bytes, merged, type});
  };
  if (const std::optional<std::int64_t> at = smallConstant(target.offset))
    return update(*at, target.condition);
  const std::optional<std::int64_t> size = smallConstant(program_.objects[target.object].size);
  const bool isAligned = floorMod(target.offset, constant(type.bytes)).is(0);
  if (size && *size <= MaxScatteredCells * type.bytes && isAligned && !type.isReal() &&
      !target.offset.has(trait::Counter | trait::Pending)) {
    // As in readTable, an index that selects no other element selects the last. Otherwise a host's
    // unknown index could store a pointer nowhere, and then load another.
    Term isElsewhere = constant(1);
    for (std::int64_t at = 0; at + type.bytes <= *size; at += type.bytes) {
      const Term isHere = eq(target.offset, constant(at));
      const bool takesRest = !launch_ && at + 2 * type.bytes > *size;
      update(at, both(target.condition, takesRest ? isElsewhere : isHere));
      if (!launch_) isElsewhere = both(isElsewhere, negation(isHere));
    }
    return;
  }

  contents.rest = havocked({&contents}, value.traits());
  contents.rest.array->heldPointers |= type.isPointer();
  if (type.isPointer()) loosen(value);
  contents.cells.clear();
}

Term Machine::peek(Term address, ScalarType type) {
  if (address.isConstant()) {
    const ObjectId object = objectAt(address.value());
    return readAt(object < program_.objects.size() ? object : 0, address - baseOf(object), type);
  }
  Term result;
  for (const Target &target : resolve(address)) {
    const Term value = readAt(target.object, target.offset, type);
    result = result ? ite(target.condition, value, result) : value;
  }
  return result ? result : lost(type);
}

void Machine::poke(Term address, Term value, ScalarType type) {
  for (const Target &target : resolve(address)) writeAt(target, type, value);
}

void Machine::setContents(Term address, Term size, Fill fill) {
  const std::vector<Target> targets = resolve(address);
  for (const Target &target : targets) {
    if (size) noteStoreThrough(target);
    if (target.object == 0) continue;
    const MemoryObject &object = program_.objects[target.object];
    if (fill != Fill::Undefined) noteFilled(target.object, fill == Fill::Zero);
    Contents &contents = editContents(target.object);
    if (fill == Fill::Lost) loosen(constant(baseOf(target.object)));
    if (fill == Fill::Data || fill == Fill::Input) loosen(contents.cells);
    const std::optional<std::int64_t> at = smallConstant(target.offset);
    const std::optional<std::int64_t> bytes = smallConstant(size);
    const bool isWhole = target.offset.is(0) && (!size || size == object.size);
    if (targets.size() == 1 && at && bytes && !isWhole) {
      if (*bytes > 0) contents.put(stretch(*at, *bytes, background(fill, object.name)));
      continue;
    }
    const bool isExact = (targets.size() == 1 && isWhole) || fill != Fill::Zero;
    contents.rest = isExact ? background(fill, object.name) : havocked({&contents});
    contents.cells.clear();
  }
}

void Machine::deriveContents(Term address, std::int64_t size, std::span<const Term> operands) {
  const std::vector<Target> targets = resolve(address);
  const std::optional<std::int64_t> at =
      targets.size() == 1 ? smallConstant(targets[0].offset) : std::nullopt;
  if (!launch_ || !at || targets[0].object == 0)
    return setContents(address, constant(size), Fill::Lost);
  Traits traits = 0;
  for (const Term operand : operands) traits |= operand.traits();
  const ScalarType real{ScalarType::Kind::Real};
  SymbolicArray &array = unknowns_.array("value", unknowns_.havocTraits(real, traits));
  // A pointer among these bytes may come from one among the operands.
  array.heldPointers = true;
  editContents(targets[0].object)
      .put(stretch(*at, size, {Kind::Unknown, &array, {}, dependenciesOf(operands)}));
}

void Machine::copyContents(Term destination, Term source, Term size) {
  const std::vector<Target> sources = resolve(source);
  const std::vector<Target> targets = resolve(destination);
  const auto losePointers = [&] {
    for (const Target &each : sources)
      if (const ContentsRef *contents = contentsIn(state_.store, each.object))
        loosen((*contents)->cells);
  };
  if (sources.size() > 1 || targets.size() > 1) {
    const bool splitSource = sources.size() > 1;
    const Target &first = splitSource ? sources.front() : targets.front();
    if (assuming(first.condition, guard()).isConstant())
      return losePointers(), setContents(destination, size, Fill::Lost);
    const Term chosen = first.offset + baseOf(first.object);
    const Term others = negation(first.condition);
    const Term rest = assuming(splitSource ? source : destination, others);
    // Near the limit of `targetsOf`, the rest need not have fewer alternatives.
    constexpr std::size_t MaxSplit = 12;
    if (const std::size_t count = (splitSource ? sources : targets).size();
        count > MaxSplit || targetsOf(rest).size() >= count)
      return losePointers(), setContents(destination, size, Fill::Lost);
    return branch(
        first.condition,
        [&] {
          copyContents(splitSource ? destination : chosen, splitSource ? chosen : source, size);
        },
        [&] { copyContents(splitSource ? destination : rest, splitSource ? rest : source, size); });
  }
  if (!targets.empty()) noteStoreThrough(targets.front());
  if (targets.empty() || targets.front().object == 0) return losePointers();
  if (const MemoryObject &holder = program_.objects[targets.front().object];
      holder.isLoose || holder.isAlias || holder.isLost)
    losePointers();
  const ContentsRef *found =
      sources.empty() ? nullptr : contentsIn(state_.store, sources.front().object);
  if (!found) return setContents(destination, size, Fill::Lost);
  const ContentsRef from = *found;
  const Target &to = targets.front();
  noteFilled(to.object, !program_.objects[sources.front().object].isFilled);
  const Term distance = sources.front().offset - to.offset;
  const auto shifted = [&](Background moved) {
    if (moved.kind == Kind::Unknown && !distance.is(0))
      moved.shift = moved.shift ? moved.shift + distance : distance;
    return moved;
  };
  if (distance.is(0) && to.offset.is(0) && size && size == program_.objects[to.object].size &&
      size == program_.objects[sources.front().object].size) {
    state_.store.slot(to.object) = from;
    return;
  }

  Contents &contents = editContents(to.object);
  const std::optional<std::int64_t> at = smallConstant(to.offset);
  const std::optional<std::int64_t> bytes = smallConstant(size);
  if (!at || !bytes) {
    contents.rest = havocked({&contents, from.get()});
    contents.cells.clear();
    return;
  }
  if (*bytes <= 0) return;
  const std::optional<std::int64_t> start = smallConstant(sources.front().offset);
  if (!start) {
    contents.put(
        stretch(*at, *bytes, from->cells.empty() ? shifted(from->rest) : havocked({from.get()})));
    // An element of a small array of structs, such as a slot of a double buffer, is worth keeping.
    if (from->cells.size() <= MaxTableCells)
      for (const Cell &cell : from->overlapping(0, *bytes))
        if (cell.value && cell.end() <= *bytes)
          if (const auto chosen = readTable(*from, sources.front().offset + cell.offset, cell.type,
                                            program_.objects[sources.front().object].size))
            contents.put({*at + cell.offset, cell.size, *chosen, cell.type});
    return;
  }
  if (from->rest.kind != Kind::Undefined || contents.rest.kind != Kind::Undefined ||
      !contents.overlapping(*at, *bytes).empty())
    contents.put(stretch(*at, *bytes, shifted(from->rest)));
  for (const Cell &cell : from->overlapping(*start, *bytes)) {
    const std::int64_t low = std::max(cell.offset, *start);
    const std::int64_t high = std::min(cell.end(), *start + *bytes);
    const std::int64_t offset = low - *start + *at;
    if (cell.value && high - low == cell.size)
      contents.put({offset, cell.size, cell.value, cell.type});
    else
      contents.put(
          stretch(offset, high - low, cell.value ? Background() : shifted(*cell.background)));
  }
}

std::vector<Term> Machine::reachableFrom(std::span<const Term> values) {
  std::vector<Term> found;
  std::set<ObjectId> seen;
  std::vector<Term> pending(values.begin(), values.end());
  while (!pending.empty() && found.size() < MaxReachable) {
    const Term value = pending.back();
    pending.pop_back();
    for (const Target &target : resolve(value)) {
      if (target.object == 0 || !seen.insert(target.object).second) continue;
      found.push_back(constant(baseOf(target.object)));
      if (const ContentsRef *contents = contentsIn(state_.store, target.object))
        for (const Cell &cell : (*contents)->cells)
          if (cell.value && cell.size == PointerType.bytes && !cell.type.isReal() &&
              (cell.type.isPointer() || cell.value.size() <= MaxConcreteSize))
            pending.push_back(cell.value);
    }
  }
  return found;
}

std::optional<std::string> Machine::textAt(Term address) {
  constexpr ScalarType Character{ScalarType::Kind::Integer, 1, false};
  std::string text;
  for (;;) {
    const std::optional<Int> character = peek(address + Int(text.size()), Character).constant();
    if (!character) return std::nullopt;
    if (*character == 0) return text;
    text.push_back(static_cast<char>(*character));
  }
}

} // namespace hetcheck
