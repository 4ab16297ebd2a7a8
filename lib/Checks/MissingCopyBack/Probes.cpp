// A probe is a variable that a kernel is sure to overwrite, and that the host then compares with
// the value that it left there itself. It asks whether the two share their memory.
//   int apart = 1;
//   #pragma acc serial copyin(apart)
//   apart = 0;
//   if (apart == 1) checkThatCopyinCopiesNothingBack();
#include "Probes.h"

#include "Traffic.h"

#include <algorithm>

namespace hetcheck::ordering {
namespace {

using Entry = History::Entry;

/// A flag that data decides on, or a sum, may well be expected to keep its value.
bool surelyOverwrites(const Entry &entry) {
  const Access *store = entry.touch->access;
  return store && store->kind == AccessKind::Write && store->offset.is(0) &&
         !store->guard.has(trait::Data | trait::Lost);
}

/// The events of the `if` that tests `read`, or else that one alone.
std::span<const HostEvent> testOf(std::span<const HostEvent> events, const HostEvent &read,
                                  const HostUse &use) {
  const auto at = static_cast<std::size_t>(&read - events.data());
  const std::size_t first = at - std::min<std::size_t>(at, use.testedBefore);
  return events.subspan(first, std::min(at + use.testedAfter + 1, events.size()) - first);
}

/// A command, or a look at an array that the device has been given.
bool isWork(const HostEvent &event) {
  const auto *use = std::get_if<HostUse>(&event.what);
  return std::holds_alternative<Command>(event.what) ||
         (use && use->kind == HostUse::Kind::Read && !use->bytes.address.isConstant());
}

/// Kokkos aborts where one side touches the other's memory, unless its build gives both the same.
///   Kokkos::View<double *> field("field", n);   field(0) = 1;
bool needsOneMemory(const Study &study) {
  bool usesKokkos = false;
  bool crosses = false;
  for (const Operation &operation : study.timeline.operations) {
    const auto *command = operation.as<Command>();
    usesKokkos |= command && command->advice && command->advice->library == Advice::Library::Kokkos;
    for (const Touch &touch : operation.touches) {
      const MemoryObject &object = study.context.object(touch.object);
      // A kernel of the host blocks, and MPI may be given a whole array of the device's.
      if (command && touch.launch)
        crosses |= object.space == Space::Pageable && object.site && !object.isConstant &&
                   (!command->blocks || command->blocks.is(0));
      else if (operation.as<HostUse>() && touch.kind <= Touch::Kind::Write)
        crosses |= object.space == Space::Device && touch.range->size &&
                   touch.range->size.range().high <= LargestScalar;
    }
  }
  return usesKokkos && crosses;
}

} // namespace

Probes::Probes(const Study &study, const History &history)
    : study_(study), history_(history), needsOneMemory_(needsOneMemory(study)) {
  for (Time time = 0; time < study.timeline.operations.size(); ++time)
    if (const auto *mirror = history.at(time).as<Mirror>(); mirror && mirror->held)
      examine(*mirror, time);
}

void Probes::examine(const Mirror &mirror, Time time) {
  Frame &frame = *history_.at(time).frame;
  const ObjectId host = objectAt(frame(mirror.host.address).value());
  const ObjectId device = objectAt(frame(mirror.device).value());
  for (const Entry &read : history_.of(host, time)) {
    if (read.touch->changes()) return;
    const HostEvent &event = *history_.at(read.time).event;
    const auto *use = std::get_if<HostUse>(&event.what);
    if (!use || !use->comparedWith) continue;
    const std::span<const HostEvent> test = testOf(study_.timeline.run.events, event, *use);
    const bool isGoverning = std::ranges::any_of(test, isWork);
    const auto asks = [&](const Entry &entry) {
      if (!surelyOverwrites(entry)) return false;
      // A test for 0 is also how a program asks whether the kernel has failed to set its flag.
      if (use->comparedWith == mirror.held) return isGoverning || !mirror.held.is(0);
      // A constant from the device tells the host nothing else.
      return isGoverning && use->comparedWith.isConstant() &&
             use->comparedWith == entry.touch->access->value;
    };
    if (std::ranges::none_of(history_.of(device, time, read.time), asks)) continue;
    objects_.insert(host);
    if (isGoverning) tests_.push_back(test);
  }
}

Doubt Probes::doubtAbout(ObjectId host, Time time) const {
  if (needsOneMemory_) return Doubt::OneMemory;
  const HostEvent *event = history_.at(time).event;
  const bool isMeant = objects_.contains(host) || study_.context.object(host).isKeptApart ||
                       std::ranges::any_of(tests_, [&](const auto &test) {
                         return &test.front() <= event && event <= &test.back();
                       });
  return isMeant ? Doubt::OldValues : Doubt::None;
}

} // namespace hetcheck::ordering
