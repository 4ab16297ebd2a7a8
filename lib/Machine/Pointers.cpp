// Pointers that reach other code than that which made them: other work-items, or code of the host
// that is not followed.
#include "hetcheck/Machine/Machine.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace hetcheck {
namespace {

/// The objects of all alternatives of a pointer. Unlike `targetsOf` it has no limit, and does not
/// work out when each is taken, which is slow for one that many branches have set.
llvm::SmallVector<ObjectId, 2> objectsIn(Term pointer) {
  struct Alternative {
    Term term;
    Int base, scale;
  };
  llvm::SmallVector<ObjectId, 2> objects;
  llvm::SmallDenseSet<std::uint32_t> seen;
  llvm::SmallVector<Alternative> open{{pointer, 0, 1}};
  while (!open.empty()) {
    const auto [term, outer, scale] = open.pop_back_val();
    const Int base = outer + scale * term.value();
    if (objectAt(base) != 0) objects.push_back(objectAt(base));
    for (const auto &[coefficient, atom] : summandsOf(term))
      if (atom.op() == Op::Ite && (scale == 1 || coefficient == 1) && seen.insert(atom.id()).second)
        for (const Term arm : atom.operands().subspan(1))
          open.push_back({arm, base, scale * coefficient});
  }
  return objects;
}

} // namespace

Term Machine::allocateOnHeap(std::string_view name, Term size, Fill fill) {
  const Term address = allocate(launch_ ? Space::Private : Space::Pageable, name, size, fill);
  if (launch_) kernel_.heap.insert(objectAt(address.value()));
  return address;
}

bool Machine::isPinned(Term id) const {
  const Interval bounds = boundsOf(id, guard());
  return bounds.low == bounds.high;
}

// What one work-item allocates for its group exists once for each group, as shared memory does.
//   if (threadIdx.x == 0) scratch = (int *)malloc(bytes);
//   __syncthreads();   scratch[threadIdx.x] = 0;
void Machine::publish(Term pointer, ObjectId holder) {
  for (const Target &target : resolve(pointer)) {
    MemoryObject &object = program_.objects[target.object];
    object.isLoose = true;
    if (object.space != Space::Private || !isLive()) continue;
    const bool isForGroup = kernel_.heap.contains(target.object) &&
                            program_.objects[holder].space == Space::Shared &&
                            llvm::all_of(launch_->localId, [&](Term id) { return isPinned(id); });
    if (!isForGroup) {
      kernel_.sharing[holder].holdsOwnPointer = true;
      continue;
    }
    object.space = Space::Shared;
    object.site = here();
    // The stores so far were not recorded.
    object.initialised = true;
    setContents(constant(baseOf(target.object)), {}, Fill::Data);
  }
}

// It stays the address of one object, so that what is stored there can be followed.
//   while (fgets(line, sizeof line, file)) ++rows;
//   if (!getenv("SERIAL")) blocks = 64;
Term Machine::lostOrNull() {
  const Term pointer = lost(PointerType);
  if (!launch_) presences_[objectAt(pointer.value())] = {lost(BoolType), counters_};
  return pointer;
}

Term Machine::isPresent(Term pointer) {
  Term result = constant(1);
  if (presences_.empty()) return result;
  for (const Target &target : targetsOf(pointer)) {
    const auto found = presences_.find(target.object);
    if (found == presences_.end()) continue;
    auto &[flag, loops] = found->second;
    // After a loop it is the result of the last round.
    if (!launch_ && std::ranges::mismatch(loops, counters_).in1 != loops.end())
      found->second = {lost(BoolType), counters_};
    result = both(result, either(negation(target.condition), flag));
  }
  return result;
}

//   auto found = std::find(sizes.begin(), sizes.end(), n);
//   if (found != sizes.end()) ...
bool Machine::mayBeRelated(Term first, Term second) {
  const MemoryObject *one = objectOf(first);
  const MemoryObject *other = objectOf(second);
  return one && other && one != other && (one->isLost || other->isLost);
}

void Machine::expose(std::span<const Term> addresses) {
  for (const Term address : addresses) {
    const ObjectId id = objectIdOf(address);
    MemoryObject &object = program_.objects[id];
    object.isFilled = true;
    loosen(address);
    if (object.size && !object.isConstant &&
        (object.space == Space::Stack || object.space == Space::Pageable))
      exposed_.insert(id);
    exposesDeviceMemory_ |= object.space == Space::Device || object.space == Space::Managed;
  }
}

//   for (int i = 0; i < count; ++i) jobs[i].sum = sums + i;
//   *jobs[next].sum = total;                     // may go to `sums`, and not to any other array
void Machine::loosen(Term pointer) {
  if (launch_) return;
  for (const ObjectId object : objectsIn(pointer)) {
    if (object >= program_.objects.size() || std::exchange(program_.objects[object].isLoose, true))
      continue;
    if (const ContentsRef *contents = contentsIn(state_.store, object)) loosen((*contents)->cells);
  }
}

void Machine::loosen(std::span<const Cell> cells) {
  for (const Cell &cell : cells)
    if (cell.value && cell.size == PointerType.bytes && !cell.type.isReal()) loosen(cell.value);
}

//   buffers.splice(buffers.begin(), spare);
//   smooth<<<2, 64>>>(buffers.front(), in);      // may be `in`, if that is in one of the lists
void Machine::noteLost(ObjectId id) {
  program_.objects[id].isLost = true;
  program_.objects[id].isAlias |= exposesDeviceMemory_;
}

// A store changes only scalars of its own type.
//   std::multimap<int, int *> options{{0, &count}};
//   *options.begin()->second = 256;
void Machine::loseExposed(ScalarType type) {
  for (const ObjectId id : exposed_) {
    const ContentsRef *found = contentsIn(state_.store, id);
    if (!found) continue;
    const ContentsRef contents = *found;
    if (contents->cells.empty() && contents->rest.kind == Background::Kind::Zero &&
        program_.objects[id].size && program_.objects[id].size.is(type.bytes))
      setContents(constant(baseOf(id)), {}, Fill::Lost);
    for (const Cell &cell : contents->cells)
      if (cell.value && cell.type.kind == type.kind && cell.size == type.bytes)
        setContents(constant(baseOf(id) + cell.offset), constant(cell.size), Fill::Lost);
  }
}

} // namespace hetcheck
