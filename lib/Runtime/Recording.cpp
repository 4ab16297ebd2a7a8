#include "Recording.h"

#include "Process.h"
#include "hetcheck/Geometry/Footprint.h"

#include <deque>
#include <new>

/// Guarded by the tables' lock.
struct hetcheck_recording {
  struct Entry {
    hetcheck_record record;
    std::string call;
    std::string message;
  };

  bool expectsViolations = false;
  std::uint64_t count = 0;
  /// A deque, since the caller keeps pointers to its entries.
  std::deque<Entry> entries;
  hetcheck_recording *next = nullptr;
};

namespace hetcheck::runtime {
namespace {

constexpr std::size_t keptCopies = 65536;

/// The open recordings. It is read without the lock only to see whether there are any.
constinit std::atomic<hetcheck_recording *> newest = nullptr;

hetcheck_side sideOf(const geometry::Rect &rect, const Operand &operand) {
  if (operand.space == HETCHECK_SPACE_NONE) return {};
  const geometry::Footprint bytes = footprintOf(rect, operand.side);
  geometry::Xyz origin = bytes.origin;
  if (operand.side.offset != 0 && bytes.rowPitch != 0) {
    const bool hasSlices =
        bytes.slicePitch != 0 && (bytes.usesSlicePitch() || operand.side.slicePitch != 0);
    const std::uint64_t inSlice = hasSlices ? bytes.begin % bytes.slicePitch : bytes.begin;
    origin = {inSlice % bytes.rowPitch, inSlice / bytes.rowPitch,
              hasSlices ? bytes.begin / bytes.slicePitch : 0};
  }
  return {operand.space,  operand.isHandle, operand.memory, {origin.x, origin.y, origin.z},
          bytes.rowPitch, bytes.slicePitch};
}

hetcheck_allocation allocationOf(const Operand &operand) {
  const geometry::Allocation &memory = operand.side.allocation;
  return {memory.size.value_or(0), memory.rowWidth.value_or(0), allocatedPitch(memory)};
}

hetcheck_recording::Entry entryOf(const Call &call, const geometry::Rect &rect,
                                  const Fault *fault) {
  const geometry::Xyz region = footprintOf(rect, rect.destination).extent;
  hetcheck_recording::Entry entry{{{nullptr,
                                    {region.x, region.y, region.z},
                                    sideOf(rect, call.source),
                                    sideOf(rect, call.destination)},
                                   allocationOf(call.source),
                                   allocationOf(call.destination)},
                                  std::string(call.name)};
  if (!fault) return entry;
  const Diagnosis diagnosis = diagnose(*fault);
  entry.record.check = diagnosis.check;
  entry.message = diagnosis.message;
  if (!diagnosis.correction.empty()) entry.message += "; " + diagnosis.correction;
  return entry;
}

} // namespace

bool record(const Call &call, const geometry::Rect &rect, const Fault *fault) {
  if (!newest.load(std::memory_order_relaxed)) return false;
  const hetcheck_recording::Entry entry = entryOf(call, rect, fault);
  bool isExpected = false;
  const auto lock = lockTables();
  for (hetcheck_recording *recording = newest; recording; recording = recording->next) {
    if (recording->count++ >= keptCopies) continue;
    // A violation that no recording keeps is reported as usual, so that none is lost.
    isExpected |= recording->expectsViolations;
    hetcheck_recording::Entry &kept = recording->entries.emplace_back(entry);
    kept.record.copy.call = kept.call.c_str();
    if (fault) kept.record.message = kept.message.c_str();
  }
  return isExpected;
}

} // namespace hetcheck::runtime

using hetcheck::runtime::lockTables;
using hetcheck::runtime::newest;

hetcheck_recording *hetcheck_recording_begin(unsigned flags) try {
  auto *recording = new hetcheck_recording{(flags & HETCHECK_EXPECT_VIOLATIONS) != 0};
  const auto lock = lockTables();
  recording->next = newest.exchange(recording);
  return recording;
} catch (const std::bad_alloc &) {
  return nullptr;
}

uint64_t hetcheck_recording_count(const hetcheck_recording *recording) {
  const auto lock = lockTables();
  return recording ? recording->count : 0;
}

const hetcheck_record *hetcheck_recording_get(const hetcheck_recording *recording, uint64_t index) {
  const auto lock = lockTables();
  if (!recording || index >= recording->entries.size()) return nullptr;
  return &recording->entries[index].record;
}

void hetcheck_recording_end(hetcheck_recording *recording) {
  if (!recording) return;
  const auto lock = lockTables();
  if (newest == recording) newest = recording->next;
  for (hetcheck_recording *other = newest; other; other = other->next)
    if (other->next == recording) other->next = recording->next;
  delete recording;
}
