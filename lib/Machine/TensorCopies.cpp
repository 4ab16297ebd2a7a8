// How many bytes a copy through a tensor map moves. The map is opaque to the kernel, but the kernel
// tells a barrier how many bytes to expect, and lays its tiles out to fit.
#include "hetcheck/Machine/Machine.h"

#include <fmt/format.h>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>

namespace hetcheck {
namespace {

using Kind = Sync::Kind;

constexpr Int MaxBoxBytes = Int(1) << 18;

class BoxSizes {
public:
  BoxSizes(const Program &program, const Launch &launch,
           std::span<const std::pair<Term, Term>> boxes)
      : program_(program), launch_(launch), maps_(boxes.begin(), boxes.end()) {
    std::map<const Sync *, std::vector<const Sync *>> announced;
    for (const Sync &sync : launch.syncs)
      if (sync.kind == Kind::Deliver) announced[announcementOf(sync)].push_back(&sync);
    // Copies that are announced alone settle their maps for those that share a count.
    for (const bool areAlone : {true, false})
      for (const auto &[expectation, copies] : announced)
        if (expectation && (copies.size() == 1) == areAlone) share(*expectation, copies);
    for (const auto &[box, map] : boxes)
      if (byMap_.contains(map)) sizes_.emplace(box, byMap_[map]);
    for (const Access &access : launch.accesses)
      if (const Int room = access.flight == Flight::BulkRead ? roomOf(access.size) : 0)
        sizes_.emplace(access.size, constant(room));
  }

  /// By the symbols of `boxBytes`. One that nothing settles is left out.
  const TermMap<Term> &sizes() const { return sizes_; }

private:
  Term constant(Int value) const { return launch_.facts.terms().constant(value); }

  /// The nearest Expect on its barrier that the same work-items make, with no wait there in
  /// between. The code announces its copies either all before it starts them, or all after.
  const Sync *announcementOf(const Sync &copy) const {
    const auto related = [&](const auto &syncs) {
      std::vector<const Sync *> found;
      for (const Sync &sync : syncs) {
        if (sync.object != copy.object || sync.offset != copy.offset) continue;
        if (sync.kind == Kind::Wait && sync.guard == copy.guard) break;
        if (sync.kind == Kind::Expect ? timesOf(copy, sync) != 0
                                      : sync.kind == Kind::Deliver && sync.guard == copy.guard)
          found.push_back(&sync);
      }
      return found;
    };
    const llvm::ArrayRef<Sync> all = launch_.syncs;
    const auto position = static_cast<std::size_t>(&copy - all.data());
    std::vector<const Sync *> side = related(llvm::reverse(all.take_front(position)));
    if (side.empty() || side.back()->kind != Kind::Expect) side = related(all.drop_front(position));
    const auto nearest =
        llvm::find_if(side, [](const Sync *sync) { return sync->kind == Kind::Expect; });
    return nearest == side.end() ? nullptr : *nearest;
  }

  /// How often it is made for each announcement; 0 if that is not known.
  Int timesOf(const Sync &copy, const Sync &expectation) const {
    Int times = copy.peer == expectation.peer;
    Term guard = copy.guard;
    for (const Loop &loop : launch_.loops) {
      if (!llvm::is_contained(copy.counters, loop.counter) ||
          llvm::is_contained(expectation.counters, loop.counter))
        continue;
      times *= loop.trips.constant().value_or(0);
      guard = keepConjuncts(guard, [&](Term test) { return !contains(test, loop.counter); });
    }
    return guard == expectation.guard ? times : 0;
  }

  const Access *accessOf(Term box) const {
    const auto copy = llvm::find_if(launch_.accesses, [&](auto &each) { return each.size == box; });
    return copy == launch_.accesses.end() ? nullptr : &*copy;
  }

  /// The distance to the next tile of that copy's array; 0 if there is no bound.
  Int roomOf(Term box) const {
    const Access *copy = accessOf(box);
    if (!copy || !maps_.contains(box)) return 0;
    const Term size = program_.objects[copy->object].size;
    Int room = size && size.isConstant() ? size.value() - copy->offset.value() : Unbounded;
    for (const Summand &summand : summandsOf(copy->offset))
      room = std::min(room, std::max(summand.coefficient, -summand.coefficient));
    for (const Access &other : launch_.accesses) {
      const Int distance = other.offset.value() - copy->offset.value();
      if (other.object != copy->object || !other.isSizeGuessed || distance == 0) continue;
      const bool isAlike = maps_.contains(other.size) && maps_.at(other.size) == maps_.at(box);
      if (distance > 0 || isAlike) room = std::min(room, std::max(distance, -distance));
    }
    return room < Access::SureBytes || room > MaxBoxBytes ? 0 : room;
  }

  //   expect(full, sizeof a + sizeof b);   load(a, mapA, full);   load(b, mapB, full);
  void share(const Sync &expectation, std::vector<const Sync *> copies) {
    Term left = expectation.amount;
    Int count = 0;
    Int rooms = 0;
    for (const Sync *copy : copies) {
      const Int times = timesOf(*copy, expectation);
      if (times == 0) return;
      if (copies.size() > 1 && maps_.contains(copy->amount) &&
          byMap_.contains(maps_.at(copy->amount))) {
        left =
            left -
            sizes_.emplace(copy->amount, byMap_.at(maps_.at(copy->amount))).first->second * times;
      } else if (maps_.contains(copy->amount)) {
        count += times;
        rooms += times * roomOf(copy->amount);
      } else {
        left = left - copy->amount * times;
      }
    }
    std::erase_if(copies, [&](const Sync *copy) {
      return !maps_.contains(copy->amount) || sizes_.contains(copy->amount);
    });
    if (copies.empty()) return;
    const bool fillRooms = left.is(rooms) && llvm::all_of(copies, [&](const Sync *copy) {
                             return roomOf(copy->amount) != 0;
                           });
    const Term even = floorDiv(left, constant(count));
    const bool areAlike = llvm::all_of(copies, [&](const Sync *copy) {
      return maps_.at(copy->amount) == maps_.at(copies[0]->amount);
    });
    const bool fitEvenly = llvm::all_of(copies, [&](const Sync *copy) {
      const Int room = roomOf(copy->amount);
      return room == 0 || even.range().high <= room;
    });
    if (!fillRooms && !((areAlike || fitEvenly) && even * count == left))
      return giveRestToLast(expectation, std::move(copies), left);
    for (const Sync *copy : copies)
      byMap_[maps_.at(copy->amount)] = sizes_[copy->amount] =
          fillRooms ? constant(roomOf(copy->amount)) : even;
  }

  /// No tile follows the last, so it is not seen where that ends.
  void giveRestToLast(const Sync &expectation, std::vector<const Sync *> copies, Term left) {
    const auto startOf = [&](const Sync *copy) { return accessOf(copy->amount)->offset.value(); };
    if (!llvm::all_of(copies, [&](const Sync *copy) { return accessOf(copy->amount); })) return;
    llvm::sort(copies, [&](const Sync *a, const Sync *b) { return startOf(a) < startOf(b); });
    const Sync *last = copies.back();
    copies.pop_back();
    for (const Sync *copy : copies) {
      if (roomOf(copy->amount) == 0) return;
      left = left - roomOf(copy->amount) * timesOf(*copy, expectation);
    }
    const Int room = roomOf(last->amount);
    if (!left.isConstant() || left.value() < Access::SureBytes ||
        timesOf(*last, expectation) != 1 || (room != 0 && room < left.value()))
      return;
    for (const Sync *copy : copies)
      byMap_[maps_.at(copy->amount)] = sizes_[copy->amount] = constant(roomOf(copy->amount));
    byMap_[maps_.at(last->amount)] = sizes_[last->amount] = left;
  }

  const Program &program_;
  const Launch &launch_;
  /// By box.
  TermMap<Term> maps_;
  TermMap<Term> sizes_;
  TermMap<Term> byMap_;
};

/// That of the outermost call which stands for no tensor copy of another size.
unsigned lineOf(const Access &copy, const Launch &launch) {
  const auto isShared = [&](const Site *call) {
    return llvm::any_of(launch.accesses, [&](const Access &other) {
      if (!other.isSizeGuessed || other.size == copy.size) return false;
      const Site *site = other.site;
      while (site && site->place != call->place) site = site->caller;
      return site != nullptr;
    });
  };
  const Site *found = copy.site;
  for (const Site *site = copy.site; site; site = site->caller)
    if (!isShared(site)) found = site;
  return found->place.line;
}

} // namespace

Term Machine::boxBytes(Term map) {
  const Term box = unknowns_.symbol("box", {Access::SureBytes, MaxBoxBytes}, trait::Lost);
  kernel_.boxes.emplace_back(box, map);
  return box;
}

void Machine::sizeTensorCopies() {
  if (kernel_.boxes.empty()) return;
  const BoxSizes boxes(program_, *launch_, kernel_.boxes);
  for (Sync &sync : launch_->syncs)
    if (const auto size = sync.amount ? boxes.sizes().find(sync.amount) : boxes.sizes().end();
        size != boxes.sizes().end())
      sync.amount = size->second;
  std::vector<std::pair<const Access *, bool>> copies;
  for (Access &access : launch_->accesses) {
    if (!llvm::is_contained(llvm::make_first_range(kernel_.boxes), access.size)) continue;
    const auto size = boxes.sizes().find(access.size);
    copies.emplace_back(&access, size != boxes.sizes().end());
    access.size = copies.back().second ? size->second : constant(Access::SureBytes);
  }
  for (const auto &[copy, isSized] : copies) {
    const unsigned line = lineOf(*copy, *launch_);
    if (isSized)
      assumeInWords(fmt::format("the tensor copy at line {} moves {}", line,
                                copy->size.isConstant() ? toString(copy->size.value()) + " bytes"
                                                        : "the bytes that its barrier expects"));
    else
      launch_->gaps.push_back({fmt::format("a tensor copy of unknown size at line {}", line)});
  }
}

} // namespace hetcheck
