#include "DataEnvironment.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace hetcheck::directives {
namespace {

/// Whether two stretches share a byte. Neither is empty, and one with no end reaches as far as any.
Term overlap(Term begin, Term end, Term otherBegin, Term otherEnd) {
  const Term always = begin.terms().constant(1);
  if (begin == otherBegin) return always;
  const Term shared =
      both(otherEnd ? lt(begin, otherEnd) : always, end ? lt(otherBegin, end) : always);
  return assuming(
      shared, both(end ? lt(begin, end) : always, otherEnd ? lt(otherBegin, otherEnd) : always));
}

} // namespace

Term DataEnvironment::current(Term address) { return assuming(api_.peek(address), api_.guard()); }

void DataEnvironment::doubt(Table &table) {
  table.isDoubtful = table.isWritten = true;
  markInitialised(table);
}

void DataEnvironment::markInitialised(const Table &table) {
  const Term copy = current(table.copy);
  for (const Term known : table.copies)
    if (!eq(copy, known).is(0)) api_.objectOf(known)->initialised = true;
}

void DataEnvironment::noteUnfollowedCode() {
  if (std::exchange(run_, api_.program().runs.size()) != api_.program().runs.size()) {
    tables_.clear();
    exposed_.clear();
    allAreExposed_ = false;
    globalsAreExposed_ = !api_.run().isMain;
    eventsRead_ = 0;
  }
  const std::vector<HostEvent> &events = api_.run().events;
  for (const HostEvent &event : llvm::drop_begin(events, std::min(eventsRead_, events.size()))) {
    const auto *code = std::get_if<Unfollowed>(&event.what);
    if (!code) continue;
    allAreExposed_ |= code->reachesAll;
    globalsAreExposed_ |= code->mayWait;
    for (const Term address : code->reachable) exposed_.insert(api_.objectIdOf(address));
    for (auto &[key, table] : tables_)
      if (allAreExposed_ || exposed_.contains(table.host)) doubt(table);
  }
  eventsRead_ = events.size();
}

DataEnvironment::Table &DataEnvironment::tableOf(Term device, ObjectId host) {
  Table &table = tables_[{host, device.id()}];
  if (table.host == 0) {
    table.host = host;
    table.copy = api_.newState("mappings");
  }
  const MemoryObject &object = api_.object(host);
  const bool mayBeGlobal = object.space == Space::Pageable;
  // An object made in a summarised loop stands for many.
  if (object.space == Space::Unknown || object.isRepeated || allAreExposed_ ||
      exposed_.contains(host) || (mayBeGlobal && globalsAreExposed_) || !device.isConstant())
    doubt(table);
  return table;
}

std::vector<DataEnvironment::Part> DataEnvironment::partsOf(Term device,
                                                            std::span<const MapItem> items) {
  noteUnfollowedCode();
  std::vector<Part> parts;
  for (const MapItem &item : items) {
    const Term size = item.bytes.size;
    if (size && size.range().high <= 0) continue;
    for (const Target &target : targetsOf(assuming(item.bytes.address, api_.guard()))) {
      if (target.object == 0 || api_.object(target.object).space == Space::Device) continue;
      Table &table = tableOf(device, target.object);
      table.hasMembers |= item.isMember;
      if (item.isPresent || target.offset.has(trait::Counter | trait::HostLost | trait::Data))
        doubt(table);
      parts.push_back(
          {&table, &item, target.condition, target.offset, size ? target.offset + size : Term()});
    }
  }
  return parts;
}

Term DataEnvironment::holds(const Section &section, const Part &part) {
  const Term isLive = truth(current(section.count));
  if (isLive.is(0)) return isLive;
  const Term size = api_.object(part.table->host).size;
  const auto isWhole = [&](Term begin, Term end) { return begin.is(0) && size && end == size; };
  if (isWhole(section.begin, section.end) || isWhole(part.begin, part.end)) return isLive;
  return both(isLive,
              assuming(overlap(section.begin, section.end, part.begin, part.end), api_.guard()));
}

Term DataEnvironment::isPresent(const Part &part) {
  Term present = api_.constant(0);
  for (const Section &section : part.table->sections)
    present = either(present, holds(section, part));
  return present;
}

void DataEnvironment::addSection(const Part &part) {
  Table &table = *part.table;
  auto section = llvm::find_if(table.sections, [&](const Section &known) {
    return known.begin == part.begin && known.end == part.end;
  });
  if (section == table.sections.end())
    section = table.sections.insert(
        section,
        {part.begin, part.end, table.copy + Int(table.sections.size() + 1) * WordType.bytes});
  api_.poke(section->count, api_.constant(1));
}

void DataEnvironment::create(const Part &part) {
  addSection(part);
  Table &table = *part.table;
  const MemoryObject &host = api_.object(table.host);
  api_.branch(
      current(table.copy),
      [&] {
        if (MemoryObject *copy = api_.objectOf(current(table.copy))) copy->size = host.size;
      },
      [&] {
        const bool isExact = part.begin.is(0) && !table.hasMembers && !table.isDoubtful;
        const Term copy = api_.allocate(Space::Device, host.name, isExact ? part.end : host.size,
                                        table.isDoubtful    ? Fill::Data
                                        : part.item->clears ? Fill::Zero
                                                            : Fill::Undefined);
        MemoryObject &object = *api_.objectOf(copy);
        object.elementSize = host.elementSize;
        object.shape = host.shape;
        // What a trial run of a loop makes stands for the copy of the iteration before.
        object.initialised |= api_.isTrial();
        table.copies.push_back(copy);
        api_.poke(table.copy, copy);
      });
  api_.emit(Mirror{{part.begin + baseOf(table.host), part.item->bytes.size},
                   current(table.copy) + part.begin});
}

void DataEnvironment::retain(const Part &part) {
  const Term wasPresent = isPresent(part);
  for (const Section &section : part.table->sections)
    if (const Term held = holds(section, part); !held.is(0))
      api_.poke(section.count, current(section.count) + held);
  api_.branch(negation(wasPresent), [&] { create(part); });
}

void DataEnvironment::release(const Part &part) {
  if (part.table->isPermanent) return;
  for (const Section &section : part.table->sections) {
    const Term held = holds(section, part);
    const Term count = current(section.count);
    if (!held.is(0))
      api_.poke(section.count,
                part.item->deletes ? ite(held, api_.constant(0), count) : count - held);
  }
}

// With no copy that is known, the kernels have used the host's bytes, and so does the transfer.
void DataEnvironment::transfer(const Part &part, bool toDevice, Work &work) {
  const Table &table = *part.table;
  const ByteRange host{part.begin + baseOf(table.host), part.item->bytes.size};
  const Term copy = current(table.copy);
  const std::string name = toDevice ? "the transfer to the device" : "the transfer from the device";
  api_.branch(
      copy,
      [&] {
        const ByteRange device{current(table.copy) + part.begin, host.size};
        work.add({.name = name,
                  .source = toDevice ? host : device,
                  .destination = toDevice ? device : host});
      },
      [&] {
        const HostUse use{toDevice ? HostUse::Kind::Read : HostUse::Kind::Write, host};
        work.add({.name = name, .accesses = {{nullptr, api_.guard(), use}}});
      });
  // The pointers in a struct stay the host's.
  if (!toDevice && table.isWritten && ApiContext::elementOf(part.item->type)->isArithmeticType())
    api_.setContents(host.address, host.size, Fill::Data);
}

void DataEnvironment::enter(Term device, std::span<const MapItem> items, Work &work) {
  const std::vector<Part> parts = partsOf(device, items);
  const auto isNew =
      llvm::map_to_vector(parts, [&](const Part &part) { return negation(isPresent(part)); });
  for (const Part &part : parts) api_.branch(part.condition, [&] { retain(part); });
  for (const auto &[part, wasNew] : llvm::zip(parts, isNew))
    if (part.item->copiesTo)
      api_.branch(part.item->always ? part.condition : both(part.condition, wasNew),
                  [&] { transfer(part, true, work); });
  // Mapping a section sets the device's copy of its pointer, though no transfer does.
  for (const MapItem &item : items) {
    if (!item.basePointer) continue;
    const auto found = tables_.find({api_.objectIdOf(item.basePointer), device.id()});
    if (found != tables_.end()) markInitialised(found->second);
  }
}

void DataEnvironment::exit(Term device, std::span<const MapItem> items, Work &work) {
  const std::vector<Part> parts = partsOf(device, items);
  const auto wasPresent =
      llvm::map_to_vector(parts, [&](const Part &part) { return isPresent(part); });
  for (const Part &part : parts) api_.branch(part.condition, [&] { release(part); });
  for (const auto &[part, was] : llvm::zip(parts, wasPresent)) {
    if (!part.item->copiesFrom) continue;
    Term copies = part.item->always ? was : both(was, negation(isPresent(part)));
    if (part.table->isDoubtful) copies = api_.constant(1);
    api_.branch(both(part.condition, copies), [&] { transfer(part, false, work); });
  }
  for (const Part &part : parts) {
    Term isLive = api_.constant(0);
    for (const Section &section : part.table->sections)
      isLive = either(isLive, current(section.count));
    api_.poke(part.table->copy, ite(isLive, current(part.table->copy), api_.constant(0)));
  }
}

void DataEnvironment::update(Term device, const MapItem &item, Work &work) {
  for (const Part &part : partsOf(device, {&item, 1}))
    api_.branch(part.table->isDoubtful ? part.condition : both(part.condition, isPresent(part)),
                [&] { transfer(part, item.copiesTo, work); });
}

void DataEnvironment::declare(Term device, const Item &variable) {
  const MapItem item{variable};
  for (const Part &part : partsOf(device, {&item, 1})) {
    part.table->isPermanent = true;
    api_.branch(negation(isPresent(part)), [&] {
      create(part);
      if (MemoryObject *copy = api_.objectOf(current(part.table->copy))) copy->initialised = true;
    });
  }
}

bool DataEnvironment::associate(Term device, const MapItem &item, Term copy) {
  const std::vector<Part> parts = partsOf(device, {&item, 1});
  const std::vector<Target> targets = targetsOf(copy);
  if (parts.size() != 1 || !parts[0].begin.is(0) || !current(parts[0].table->copy).is(0) ||
      targets.size() != 1 || targets[0].object == 0 ||
      api_.object(targets[0].object).space != Space::Device)
    return false;
  Table &table = *parts[0].table;
  addSection(parts[0]);
  table.copies.push_back(copy);
  table.isWritten = true;
  api_.poke(table.copy, copy);
  api_.emit(Mirror{item.bytes, copy});
  return true;
}

bool DataEnvironment::hasCopy(Term device, Term address) {
  noteUnfollowedCode();
  return llvm::any_of(targetsOf(address), [&](const Target &target) {
    const auto found = tables_.find({target.object, device.id()});
    return found != tables_.end() && !current(found->second.copy).is(0);
  });
}

Term DataEnvironment::isPresent(Term device, Term address) {
  const MapItem item{{{address, api_.constant(1)}}};
  const std::vector<Part> parts = partsOf(device, {&item, 1});
  if (parts.size() != 1 || parts[0].table->isDoubtful) return truth(api_.lost(BoolType));
  return isPresent(parts[0]);
}

Term DataEnvironment::deviceAddress(Term device, Term address) {
  noteUnfollowedCode();
  const ObjectId host = api_.objectIdOf(address);
  const auto found = tables_.find({host, device.id()});
  if (found == tables_.end()) return address;
  found->second.isWritten = true;
  const Term copy = current(found->second.copy);
  return ite(copy, copy + (address - baseOf(host)), address);
}

void DataEnvironment::redirect(Term device, std::size_t launch) {
  noteUnfollowedCode();
  api_.redirect(launch, [&](const Access &access) -> std::vector<Target> {
    const auto found = tables_.find({access.object, device.id()});
    if (found == tables_.end()) return {{api_.constant(1), access.object}};
    Table &table = found->second;
    table.isWritten |= writes(access.kind);
    Term copy = current(table.copy);
    // The other members of a struct are mapped implicitly, which is the same as using the host's.
    const Part part{&table, nullptr, {}, access.offset, access.offset + access.size};
    if (table.hasMembers && !copy.is(0) && isPresent(part).is(0)) copy = api_.constant(0);
    std::vector<Target> targets{{negation(copy), access.object}};
    for (const Term known : table.copies) {
      const ObjectId object = api_.objectIdOf(known);
      targets.push_back({eq(copy, known), object, known - baseOf(object)});
    }
    return targets;
  });
}

} // namespace hetcheck::directives
