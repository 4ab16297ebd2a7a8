#include "Call.h"

#include "Process.h"
#include "Recording.h"
#include "Report.h"

#include <algorithm>
#include <cstdlib>

namespace hetcheck::runtime {
namespace {

using geometry::Rule;

[[gnu::tls_model("initial-exec")]] constinit thread_local unsigned copyDepth = 0;

geometry::Rect rectOf(const Call &call) {
  geometry::Rect rect{call.api, call.region, std::max<std::uint64_t>(call.widthUnit, 1),
                      std::nullopt, call.destination.side};
  if (call.source.space == HETCHECK_SPACE_NONE) return rect;
  rect.source = call.source.side;
  rect.sharesAllocation = call.source.base != 0 && call.source.base == call.destination.base &&
                          call.source.isHandle == call.destination.isHandle;
  return rect;
}

bool mustRefuse(const Call &call, const std::vector<geometry::Violation> &violations) {
  return std::ranges::any_of(violations, [&](const geometry::Violation &violation) {
    // An API's own test of the bounds may wrap round.
    return violation.rule == Rule::TooLarge ||
           (violation.rule == Rule::OutOfBounds && !call.operand(violation.role).isGuardedByApi);
  });
}

} // namespace

Operand pointerOperand(const void *pointer, hetcheck_space space, geometry::Xyz origin,
                       std::uint64_t rowPitch, std::uint64_t slicePitch) {
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  const Place place = findPointer(address);
  return {.side = {.offset = static_cast<std::int64_t>(address - place.base),
                   .origin = origin,
                   .rowPitch = rowPitch,
                   .slicePitch = slicePitch,
                   .allocation = place.allocation},
          .memory = pointer,
          .base = place.base,
          .space = space == HETCHECK_SPACE_UNKNOWN ? place.space : space,
          .isGuardedByApi = place.space == HETCHECK_SPACE_DEVICE &&
                            (place.owner == Owner::Cuda || place.owner == Owner::Hip)};
}

Operand bufferOperand(const void *handle, geometry::Xyz origin, std::uint64_t rowPitch,
                      std::uint64_t slicePitch) {
  const Place place = findHandle(handle);
  return {.side = {.origin = origin,
                   .rowPitch = rowPitch,
                   .slicePitch = slicePitch,
                   .allocation = place.allocation},
          .memory = handle,
          .base = place.base,
          .space = place.space,
          .isHandle = true,
          .isGuardedByApi = true};
}

Operand arrayOperand(const void *handle, geometry::Xyz origin, Unit unit) {
  Operand operand = bufferOperand(handle, origin, 0, 0);
  operand.side.isArray = true;
  if (unit == Unit::Elements)
    operand.side.originUnit = operand.side.allocation.elementSize.value_or(1);
  return operand;
}

std::uint64_t arrayElementSize(const Operand &source, const Operand &destination) {
  std::uint64_t size = 1;
  for (const Operand *operand : {&destination, &source})
    if (operand->side.isArray && size != 0) size = operand->side.allocation.elementSize.value_or(0);
  return size;
}

Verdict inspect(const Call &call) {
  const geometry::Rect rect = rectOf(call);
  if (options().trace) trace(call, rect);
  if (call.widthUnit == 0) {
    countUnchecked();
    record(call, rect, nullptr);
    return Verdict::Proceed;
  }
  ++tally().copies;
  if (!rect.destination.allocation.size || (rect.source && !rect.source->allocation.size))
    ++tally().unsized;

  const std::vector<geometry::Violation> violations = geometry::check(rect);
  if (violations.empty()) {
    record(call, rect, nullptr);
    return Verdict::Proceed;
  }
  const Fault fault{rect, violations, mustRefuse(call, violations)};
  if (!record(call, rect, &fault)) {
    countViolation();
    report(call, fault);
    if (options().abort) std::abort();
  }
  return fault.isRefused ? Verdict::Refuse : Verdict::Proceed;
}

void countUnchecked() {
  ++tally().copies;
  ++tally().unchecked;
}

bool enterCopy() { return copyDepth++ == 0; }

void leaveCopy() {
  if (copyDepth != 0) --copyDepth;
}

} // namespace hetcheck::runtime
