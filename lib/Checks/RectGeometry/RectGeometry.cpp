// rect-geometry: a 2D or 3D copy or fill has the wrong order, units, pitch or bounds.
#include "Common/Wording.h"
#include "EachCheck.h"
#include "RectSlips.h"
#include "hetcheck/Geometry/Describe.h"
#include "hetcheck/Geometry/Picture.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck {
namespace {

using axes::SampledRect;
using geometry::Correction;
using geometry::Rule;
using geometry::Violation;

// The values at which free inputs are tried. None is a multiple of a pitch's alignment, and the
// largest leaves room for any product of the others.
constexpr Int Tiny = 2;
constexpr Int Small = 8;
constexpr Int Large = (Int(1) << 20) + 8;
constexpr std::size_t MaxInputs = 24;

/// Makes one or two inputs large, so that every precondition of the kind `pitch >= width` holds in
/// some sample.
std::vector<Pins> extremeSamples(const axes::Start &start) {
  const auto all = [&](Int value) {
    Pins pins = start.pins;
    for (const Term input : start.inputs)
      axes::pin(pins, input, input.range().high > 1 ? value : 0);
    return pins;
  };
  std::vector<Pins> samples{all(Tiny), all(Small)};
  for (std::size_t first = 0; first < start.inputs.size(); ++first)
    for (std::size_t second = first; second < start.inputs.size(); ++second) {
      Pins &pins = samples.emplace_back(all(Small));
      axes::pin(pins, start.inputs[first], Large);
      axes::pin(pins, start.inputs[second], Large);
    }
  return samples;
}

struct Suspect {
  Finding finding;
  Doubt doubt = Doubt::None;
};

class RectCheck {
public:
  RectCheck(CheckContext &context, const RectCopy &copy)
      : context_(context), program_(context.program()), copy_(copy) {}

  void run(std::span<const Term> terms) {
    std::optional<Suspect> best;
    std::vector<axes::Start> starts = axes::startsOf(program_.runs[copy_.run], copy_.guard, terms);
    if (!starts.empty())
      if (auto inCases = axes::startInCases(starts.back(), copy_.guard, terms))
        starts.push_back(std::move(*inCases));
    for (const axes::Start &start : starts) {
      if (start.inputs.size() > MaxInputs || isCertain(best)) break;
      if (std::optional<Suspect> finding = search(start); finding && (!best || isCertain(finding)))
        best = std::move(finding);
    }
    if (const std::optional<axes::WrongUnit> unit = axes::findWrongUnit(copy_)) {
      best = Suspect{findingWith(unit->symptom)};
      if (unit->mend) prescribe(best->finding, remedy::Rect{&copy_, *unit->mend, unit->size});
    }
    const std::optional<axes::Unreversed> unreversed =
        context_.isEnabled("reversed-axes") ? axes::findUnreversed(program_, copy_) : std::nullopt;
    if (unreversed && (unreversed->isSlowestFirst || (isCertain(best) && isExchange_)))
      best = Suspect{describeUnreversed(*unreversed, best)};
    if (best && !context_.solver().refutes(copy_.guard))
      context_.ledger().report(nullptr, std::move(best->finding), best->doubt);
  }

private:
  static bool isCertain(const std::optional<Suspect> &finding) {
    return finding && finding->doubt == Doubt::None;
  }

  std::optional<Suspect> search(const axes::Start &start) {
    const std::vector<Pins> unequal = axes::unequalSamples(context_, start, copy_.guard, nullptr);
    std::optional<Suspect> possible;
    for (const Pins &pins : unequal) {
      if (start.inputs.empty() && substitute(copy_.guard, pins).is(0)) continue;
      for (const SampledRect &sample : axes::sampleRect(program_, copy_, pins)) {
        const std::vector<Violation> violations = geometry::check(sample.rect);
        const std::optional<Correction> correction =
            violations.empty() ? std::nullopt : geometry::findCorrection(sample.rect);
        for (const Violation &violation : violations) {
          const bool isSure = isMeant(violation, sample, correction) &&
                              (start.inputs.empty() || isAlwaysBroken(start, violation) ||
                               isMendedInAll(unequal, correction));
          if (!isSure && (possible || !start.inputs.empty())) continue;
          isExchange_ = !correction || geometry::reversesAxes(correction->mend);
          Finding finding = describe(geometry::describe(sample.rect, violation), sample,
                                     violation.role, correction);
          axes::addInputsNote(finding, pins, program_.runs[copy_.run]);
          if (isSure) return Suspect{std::move(finding)};
          possible = Suspect{std::move(finding), Doubt::ElementType};
        }
        if (const std::optional<axes::Slip> slip = axes::findSilentSlip(copy_, sample)) {
          Finding finding = describe(slip->symptom, sample, slip->role, slip->correction);
          axes::addInputsNote(finding, pins, program_.runs[copy_.run]);
          return Suspect{std::move(finding)};
        }
      }
    }
    return possible;
  }

  /// Bytes may be kept in storage of any type, so a cut element alone is no fault.
  bool isMeant(const Violation &violation, const SampledRect &sample,
               const std::optional<Correction> &correction) const {
    if (violation.rule != Rule::PartialElement || sample.rect.side(violation.role)->isArray)
      return true;
    const RectSide &side = *axes::sideOf(copy_, violation.role);
    const bool usesSizeof = countsBytes(side.rowPitch) || countsBytes(copy_.region[0]);
    return correction && usesSizeof && correction->mend >= geometry::Mend::XToBytes &&
           correction->mend <= geometry::Mend::XAndPitchesToBytes;
  }

  bool isAlwaysBroken(const axes::Start &start, const Violation &violation) const {
    return std::ranges::all_of(extremeSamples(start), [&](const Pins &pins) {
      return std::ranges::any_of(
          axes::sampleRect(program_, copy_, pins), [&](const SampledRect &sample) {
            return std::ranges::count(geometry::check(sample.rect), violation) != 0;
          });
    });
  }

  /// One exchange makes the call right whichever of its extents is the larger.
  bool isMendedInAll(std::span<const Pins> samples,
                     const std::optional<Correction> &correction) const {
    if (!correction || !correction->fitsBetter || samples.size() < 2 ||
        correction->mend < geometry::Mend::ReverseAll ||
        correction->mend > geometry::Mend::ExchangeSides)
      return false;
    return std::ranges::all_of(samples, [&](const Pins &pins) {
      const std::vector<SampledRect> rects = axes::sampleRect(program_, copy_, pins);
      return !rects.empty() && std::ranges::all_of(rects, [&](const SampledRect &sample) {
        const auto mended =
            geometry::applyMend(sample.rect, correction->mend, correction->elementSize);
        return mended && mended->fitsExactly && geometry::check(mended->rect).empty();
      });
    });
  }

  Finding findingWith(const std::string &message) const {
    Finding finding = findingOf("rect-geometry", copy_.site->place,
                                fmt::format("in {}, {}", copy_.name, message));
    addCallChain(finding, copy_.site);
    return finding;
  }

  Finding describe(std::string symptom, const SampledRect &sample, geometry::Role role,
                   const std::optional<Correction> &correction) const {
    if (correction) symptom += "; " + geometry::describe(sample.rect, *correction);
    Finding finding = findingWith(symptom);
    const MemoryObject *object = sample.memory(role).object;
    if (object && object->site && object->site->place.line != 0 && object->space != Space::Unknown)
      finding.notes.push_back(
          {object->site->place,
           fmt::format("the {} is allocated here",
                       role == geometry::Role::Source ? "source" : "destination")});
    finding.picture =
        geometry::drawRect(sample.rect, correction ? &correction->rect : nullptr, role);
    if (correction)
      prescribe(finding, remedy::Rect{&copy_, correction->mend, correction->elementSize});
    return finding;
  }

  Finding describeUnreversed(const axes::Unreversed &unreversed,
                             const std::optional<Suspect> &symptom) const {
    Finding finding = findingWith(fmt::format(
        "{} takes term 0 of a range or id for x, but that is the slowest axis; pass the terms in "
        "reverse order",
        unreversed.argument));
    finding.check = "reversed-axes";
    prescribe(finding, remedy::Rect{&copy_, geometry::Mend::ReverseAll});
    if (symptom && isCertain(symptom)) {
      finding.notes.push_back({finding.place, symptom->finding.message});
      finding.picture = symptom->finding.picture;
    }
    if (finding.picture.empty())
      finding.picture =
          geometry::drawPanels("for example, a range {2, 6} of a buffer {8, 12}", 12, 8,
                               {{"as written", {{0, 0, 2, 6}}}, {"as meant", {{0, 0, 6, 2}}}});
    return finding;
  }

  CheckContext &context_;
  const Program &program_;
  const RectCopy &copy_;
  /// Whether the last fault that was found could be one of order.
  bool isExchange_ = false;
};

} // namespace

void checkRectGeometry(CheckContext &context) {
  const Program &program = context.program();
  if (!program.rects || !(context.isEnabled("rect-geometry") || context.isEnabled("reversed-axes")))
    return;
  std::set<std::pair<const Site *, std::vector<std::uint32_t>>> seen;
  for (const RectCopy &copy : program.rects->copies) {
    if (copy.run >= program.runs.size()) continue;
    const std::vector<Term> terms = axes::termsOf(program, copy);
    std::vector<std::uint32_t> signature;
    signature.reserve(terms.size());
    for (const Term term : terms) signature.push_back(term.id());
    if (seen.emplace(copy.site, std::move(signature)).second) RectCheck(context, copy).run(terms);
  }
}

} // namespace hetcheck
