#include "RectValues.h"

#include <algorithm>

namespace hetcheck::axes {
namespace {

using geometry::Role;
/// Where a pointer is taken to lie in memory of unknown extent, so that nothing is before it.
constexpr Int Midway = Int(1) << 36;
constexpr Int MaxIterations = Int(1) << 31;

RectMemory memoryOf(const Program &program, ObjectId id) {
  if (id == 0 || id >= program.objects.size()) return {};
  const auto layout = program.rects->layouts.find(id);
  return {&program.objects[id], layout == program.rects->layouts.end() ? nullptr : &layout->second};
}

class Sampler {
public:
  Sampler(const Program &program, const RectCopy &copy, const Pins &pins)
      : program_(program), copy_(copy), apply_(pins) {}

  std::optional<SampledRect> run() {
    SampledRect result;
    const Target to = targetOf(copy_.destination);
    const Target from = copy_.source ? targetOf(*copy_.source) : Target();
    result.destination = memoryOf(program_, to.object);
    result.source = memoryOf(program_, from.object);
    // Pixels of unknown size are taken for single bytes, which makes no other term too small.
    unit_ = copy_.elementSize;
    for (const RectMemory &memory : {result.source, result.destination})
      if (unit_ == 0 && memory.layout && !memory.layout->pitch) unit_ = memory.layout->unit;
    unit_ = std::max<std::uint64_t>(unit_, 1);

    geometry::Rect &rect = result.rect;
    rect.api = copy_.api;
    rect.region = numbers(copy_.region);
    rect.widthUnit = copy_.widthInElements ? unit_ : 1;
    rect.destination = sideOf(copy_.destination, to, result.destination);
    if (copy_.source) rect.source = sideOf(*copy_.source, from, result.source);
    rect.sharesAllocation =
        to.object != 0 && to.object == from.object && !result.destination.object->isRepeated;
    return isKnown_ ? std::optional(result) : std::nullopt;
  }

private:
  std::uint64_t number(Term term) {
    if (!term) return 0;
    const std::optional<Int> value = apply_(term).constant();
    isKnown_ &= value.has_value();
    return static_cast<std::uint64_t>(value.value_or(0));
  }
  geometry::Xyz numbers(const Axes &terms) {
    return {number(terms[0]), number(terms[1]), number(terms[2])};
  }
  std::optional<std::uint64_t> fact(Term term) {
    const Int value = term ? apply_(term).constant().value_or(0) : 0;
    return value > 0 ? std::optional(static_cast<std::uint64_t>(value)) : std::nullopt;
  }

  Target targetOf(const RectSide &side) {
    const std::vector<Target> targets = targetsOf(side.address);
    for (const Target &target : targets)
      if (target.object != 0 && target.object < program_.objects.size() &&
          (targets.size() == 1 || apply_(target.condition).is(1)) &&
          apply_(target.offset).isConstant())
        return {{}, target.object, apply_(target.offset)};
    return {};
  }

  geometry::Allocation arrayOf(const RectLayout &layout) {
    geometry::Allocation array{.rows = fact(layout.extent[1]), .slices = fact(layout.extent[2])};
    if (layout.unit != 0 || copy_.widthInElements) array.rowWidth = fact(layout.extent[0] * unit_);
    if (layout.unit != 0) array.elementSize = layout.unit;
    array.isFlat = layout.isFlat;
    return array;
  }

  /// Pitched memory is just bytes to a program that never uses its pitch.
  ///   cudaMallocPitch(&image, &unused, width * 4, height);
  ///   image[y * width + x] = value;
  bool isUsedPacked(const RectSide &side, const RectMemory &memory) {
    const std::optional<std::uint64_t> given = fact(side.rowPitch);
    const auto isIt = [&](ObjectId object) { return &program_.objects[object] == memory.object; };
    const auto steps = [&](std::optional<std::uint64_t> pitch) {
      return pitch && std::ranges::any_of(program_.launches, [&](const Launch &launch) {
               return std::ranges::any_of(launch.accesses, [&](const Access &access) {
                 return isIt(access.object) &&
                        std::ranges::count(summandsOf(apply_(access.offset)), Int(*pitch),
                                           &Summand::coefficient) != 0;
               });
             });
    };
    const auto passesPitch = [&](const RectSide &other) {
      return other.rowPitch == memory.layout->pitch && isIt(targetOf(other).object);
    };
    return given && given == fact(memory.layout->extent[0]) && steps(given) &&
           !steps(fact(memory.layout->pitch)) &&
           std::ranges::none_of(program_.rects->copies, [&](const RectCopy &copy) {
             return passesPitch(copy.destination) || (copy.source && passesPitch(*copy.source));
           });
  }

  geometry::Allocation allocationOf(const RectSide &side, const RectMemory &memory) {
    const auto &[object, layout] = memory;
    if (side.isArray) return layout && !layout->pitch ? arrayOf(*layout) : geometry::Allocation();
    geometry::Allocation allocation;
    std::uint64_t element = object ? object->elementSize : 0;
    if (object && object->space != Space::Unknown) allocation.size = fact(object->size);
    if (layout && layout->pitch && !isUsedPacked(side, memory)) {
      allocation.pitch = fact(layout->pitch);
      allocation.rowWidth = fact(layout->extent[0]);
      allocation.rows = fact(layout->extent[1]);
      allocation.slices = fact(layout->extent[2]);
      if (element <= 1) element = layout->extent[0].tag().unitBytes;
    } else if (object && (object->shape.size() == 2 || object->shape.size() == 3)) {
      allocation.rowWidth = fact(object->shape.back() * element);
      allocation.rows = fact(object->shape[object->shape.size() - 2]);
      if (object->shape.size() == 3) allocation.slices = fact(object->shape.front());
    }
    // Storage may be of a wider type than the data in it, so the call's own `sizeof` comes first.
    for (const Term term : {side.rowPitch, copy_.region[0]})
      if (term && term.tag().unitBytes != 0) element = term.tag().unitBytes;
    if (copy_.widthInElements) element = unit_;
    if (element != 0) allocation.elementSize = element;
    return allocation;
  }

  geometry::Side sideOf(const RectSide &side, const Target &target, const RectMemory &memory) {
    geometry::Side result{.origin = numbers(side.origin),
                          .rowPitch = number(side.rowPitch),
                          .slicePitch = number(side.slicePitch),
                          .originUnit = side.originInElements ? unit_ : 1,
                          .pitchUnit = side.pitchInElements ? unit_ : 1,
                          .isArray = side.isArray,
                          .allocation = allocationOf(side, memory)};
    const bool isPlaced = side.isArray || result.allocation.size || result.allocation.rowWidth;
    result.offset = static_cast<std::int64_t>((target.offset ? target.offset.value() : 0) +
                                              (isPlaced ? 0 : Midway));
    return result;
  }

  const Program &program_;
  const RectCopy &copy_;
  Substitution apply_;
  std::uint64_t unit_ = 1;
  bool isKnown_ = true;
};

} // namespace

const RectSide *sideOf(const RectCopy &copy, Role role) {
  if (role == Role::Destination) return &copy.destination;
  return copy.source ? &*copy.source : nullptr;
}

std::vector<Term> termsOf(const Program &program, const RectCopy &copy) {
  std::vector<Term> terms(copy.region.begin(), copy.region.end());
  for (const Role role : {Role::Source, Role::Destination}) {
    const RectSide *side = sideOf(copy, role);
    if (!side) continue;
    terms.insert(terms.end(), side->origin.begin(), side->origin.end());
    terms.insert(terms.end(), {side->rowPitch, side->slicePitch});
    const std::vector<Target> targets = targetsOf(side->address);
    for (const Target &target : targets) {
      const auto [object, layout] = memoryOf(program, target.object);
      if (!object) continue;
      terms.insert(terms.end(), {target.offset, object->size});
      if (targets.size() > 1) terms.push_back(target.condition);
      if (layout) terms.insert(terms.end(), layout->extent.begin(), layout->extent.end());
    }
  }
  // The bounds of the loops that the terms depend on.
  if (std::ranges::any_of(terms, [](Term term) { return term && term.has(trait::Counter); }))
    for (const Term part : conjuncts(copy.guard))
      if (part.has(trait::Counter)) terms.push_back(part);
  std::erase(terms, Term());
  return terms;
}

std::vector<SampledRect> sampleRect(const Program &program, const RectCopy &copy,
                                    const Pins &pins) {
  std::vector<Term> loops = conjuncts(copy.guard);
  std::erase_if(loops, [](Term part) { return !part.has(trait::Counter); });
  const Term inLoops = allOf(copy.guard.terms(), loops);
  std::vector<Pins> iterations(loops.empty() ? 1 : 2, pins);
  for (const Term counter : symbolsOf(inLoops)) {
    if (!counter.has(trait::Counter)) continue;
    const Interval first = boundsOf(counter, substitute(inLoops, iterations.front()));
    pin(iterations.front(), counter, first.low);
    const Interval last = boundsOf(counter, substitute(inLoops, iterations.back()));
    pin(iterations.back(), counter, last.high < MaxIterations ? last.high : last.low);
  }
  std::vector<SampledRect> samples;
  for (const Pins &iteration : iterations) {
    // The last iteration counts only if it is known to be reached.
    const Term runs = substitute(inLoops, iteration);
    if (runs.is(0) || (&iteration != &iterations.front() && !runs.is(1))) continue;
    if (std::optional<SampledRect> sample = Sampler(program, copy, iteration).run())
      samples.push_back(*sample);
  }
  return samples;
}

} // namespace hetcheck::axes
