// Constructs that change who makes the accesses within them, when, or to which object.
#include "hetcheck/Machine/Machine.h"

#include <llvm/ADT/STLExtras.h>

namespace hetcheck {

void Machine::asLibrary(llvm::function_ref<void()> body) {
  const std::size_t first = launch_->accesses.size();
  body();
  for (Access &access : llvm::drop_begin(launch_->accesses, first)) access.byLibrary = true;
}

void Machine::delayed(Term barriers, llvm::function_ref<void()> body) {
  const std::size_t first = launch_->accesses.size();
  body();
  for (Access &access : llvm::drop_begin(launch_->accesses, first))
    for (const Clock clock : {SharedClock, GlobalClock})
      access.clocks[clock] = access.clocks[clock] + barriers;
}

// The accesses become atomic. A plain twin of each, at a time that no other work-item of the group
// has, races only with those of other groups.
void Machine::exclusively(Term racesBetweenGroups, llvm::function_ref<void()> body) {
  std::vector<Access> &accesses = launch_->accesses;
  const std::size_t first = accesses.size();
  body();
  for (std::size_t index = first, end = accesses.size(); index < end; ++index) {
    Access twin = accesses[index];
    if (isAtomic(twin.kind)) continue;
    accesses[index].kind = writes(twin.kind) ? AccessKind::Atomic : AccessKind::AtomicRead;
    if (racesBetweenGroups.is(0) || program_.objects[twin.object].space == Space::Shared) continue;
    twin.guard = both(twin.guard, racesBetweenGroups);
    twin.clocks[GlobalClock] = constant(-1);
    accesses.push_back(std::move(twin));
  }
}

void Machine::confine(Term condition,
                      std::span<const std::pair<std::uint32_t, std::uint32_t>> exempt) {
  for (Access &access : launch_->accesses)
    if (llvm::none_of(exempt, [&](const auto &ends) {
          return ends.first < access.order && access.order < ends.second;
        }))
      access.guard = both(access.guard, condition);
}

void Machine::redirect(std::size_t launch,
                       llvm::function_ref<std::vector<Target>(const Access &)> targets) {
  std::vector<Access> &accesses = program_.launches[launch].accesses;
  for (const Access &access : std::exchange(accesses, {}))
    for (const Target &target : targets(access)) {
      if (target.condition.is(0)) continue;
      Access &moved = accesses.emplace_back(access);
      moved.object = target.object;
      if (target.offset) moved.offset = moved.offset + target.offset;
      moved.guard = both(moved.guard, target.condition);
    }
}

} // namespace hetcheck
