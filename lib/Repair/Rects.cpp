// Writes the correction of a rect copy into its terms.
#include "Proposer.h"
#include "RectTerms.h"

#include <clang/AST/DeclTemplate.h>
#include <fmt/format.h>

namespace hetcheck::repair {
using namespace clang;
namespace {

using geometry::Mend;

std::optional<std::int64_t> numberOf(const Value &value) {
  Expr::EvalResult result;
  if (value.expression->isValueDependent() ||
      !value.expression->EvaluateAsInt(result, value.spot.source->context()))
    return std::nullopt;
  return result.Val.getInt().getExtValue();
}

class RectMender {
public:
  /// With `isInCaller`, two parameters are exchanged where the function is called.
  RectMender(Code &code, const RectTerms &terms, std::uint64_t element, bool isInCaller)
      : code_(code), terms_(terms), element_(static_cast<std::int64_t>(element)),
        isInCaller_(isInCaller) {}

  const Editor &editor() const { return editor_; }

  /// In words; empty for a mend that needs a value which the call does not have.
  std::string apply(Mend mend) {
    const std::vector<Value> &region = terms_.region;
    if (region.size() < 2) return "";
    switch (mend) {
    case Mend::DepthOfOne:
      editor_.replace(region.size() == 3 ? region[2].passage() : Passage(), "1");
      return "give the region a depth of 1";
    case Mend::ReverseAll:
      llvm::for_each(terms_.rowPitches, [&](const Value &pitch) { reversePitch(pitch); });
      [[fallthrough]];
    case Mend::ReverseRegionAndOrigins: reverseOrigins(); [[fallthrough]];
    case Mend::ReverseRegion: reverse(region); return "exchange the axes";
    case Mend::ReverseOrigins: reverseOrigins(); return "exchange the axes of the origins";
    case Mend::ExchangeSides: exchangeOrigins(); [[fallthrough]];
    case Mend::ExchangePitches:
      exchangePair(terms_.rowPitches);
      if (!terms_.slicePitches.empty()) exchangePair(terms_.slicePitches);
      return "exchange the terms of the source and the destination";
    case Mend::ExchangeOrigins: exchangeOrigins(); return "exchange the two origins";
    case Mend::ExchangeRowAndSlicePitch:
      for (const auto &[row, slice] : llvm::zip(terms_.rowPitches, terms_.slicePitches))
        exchangePair({row, slice});
      return "exchange the row pitch and the slice pitch";
    case Mend::ExchangeWidthAndPitch:
      if (terms_.rowPitches.size() == 1) exchangePair({region[0], terms_.rowPitches[0]});
      return "exchange the width and the pitch";
    case Mend::XAndPitchesToBytes: scalePitches(); [[fallthrough]];
    case Mend::XToBytes: scaleOrigins(); [[fallthrough]];
    case Mend::WidthToBytes: scale(region[0]); return "count x in bytes";
    case Mend::OriginsToBytes: scaleOrigins(); return "count the origin's x in bytes";
    case Mend::PitchesToBytes: scalePitches(); return "count the pitch in bytes";
    case Mend::NoSlicePitch:
      for (const Value &pitch : terms_.slicePitches)
        editor_.replace(Definitions::ownDefinitionOf(pitch).passage(), "0");
      return "give no slice pitch";
    case Mend::XAndPitchesToElements:
      llvm::for_each(terms_.rowPitches, [&](const Value &pitch) { unscale(pitch); });
      [[fallthrough]];
    case Mend::XToElements: unscaleOrigins(0); [[fallthrough]];
    case Mend::WidthToElements: unscale(region[0]); return "count x in elements";
    case Mend::RowsFromBytes:
      unscaleOrigins(1);
      if (region.size() == 3 && numberOf(region[2]) != 1) unscale(region[2]);
      [[fallthrough]];
    case Mend::HeightFromBytes: unscale(region[1]); return "count the height in rows";
    case Mend::UseAllocatedPitch:
    case Mend::UseAllocatedSlice:
    case Mend::SlicePitchToBytes: break;
    }
    return "";
  }

private:
  /// The slowest axis that is in use.
  std::size_t lastAxis() const {
    return terms_.region.size() == 3 && numberOf(terms_.region[2]) != 1 ? 2 : 1;
  }

  void exchangePair(const std::vector<Value> &pair) {
    if (pair.size() == 2 && pair[0].passage().text() != pair[1].passage().text())
      editor_.exchange(pair[0].passage(), pair[1].passage());
  }

  void exchangeOrigins() {
    if (terms_.origins.size() == 2)
      for (const auto &[one, other] : llvm::zip(terms_.origins[0], terms_.origins[1]))
        exchangePair({one, other});
  }

  /// The factor for bytes stays with x.
  void reverse(const std::vector<Value> &triple) {
    if (triple.size() <= lastAxis()) return;
    std::vector<Value> pair{Definitions::extentIn(triple[0]),
                            Definitions::extentIn(triple[lastAxis()])};
    if (isInCaller_) {
      for (Value &extent : pair) extent = Definitions(code_).argumentFor(extent);
      editor_.require(pair[0] && pair[1]);
    }
    exchangePair(pair);
  }

  void reverseOrigins() {
    for (const std::vector<Value> &origin : terms_.origins) reverse(origin);
  }

  //   const size_t pitch = range[0] * sizeof(float);       // for range[1]
  void reversePitch(const Value &pitch) {
    const VarDecl *variable = variableOf(*pitch.expression);
    const Value extent =
        Definitions::extentIn(variable && variable->isLocalVarDecl() && variable->getInit()
                                  ? pitch.with(variable->getInit())
                                  : pitch);
    const std::vector<const IntegerLiteral *> indices = nodesIn<IntegerLiteral>(extent.expression);
    if (indices.size() == 1 && indices[0] != extent.expression && indices[0]->getValue() == 0)
      editor_.replace(extent.with(indices[0]).passage(), std::to_string(lastAxis()));
  }

  /// The size of an element as the program writes it.
  std::string factorAt(const Value &term) const {
    std::vector<Value> near = terms_.slice;
    for (const Expr *size : nodesIn<UnaryExprOrTypeTraitExpr>(term.spot.path.front()))
      near.push_back(term.with(size));
    for (const Value &size : near)
      if (isa<UnaryExprOrTypeTraitExpr>(size.expression) && numberOf(size) == element_ &&
          size.passage() && term.spot.canName(*size.expression, size.spot))
        return size.passage().text();
    // A number would be wrong for a template's other instances.
    const ASTContext &context = term.spot.source->context();
    for (const Decl *owner = term.spot.function; owner;
         owner = dyn_cast_or_null<CXXRecordDecl>(owner->getDeclContext())) {
      const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(owner);
      const TemplateDecl *pattern =
          instance ? static_cast<const TemplateDecl *>(instance->getSpecializedTemplate())
          : isa<FunctionDecl>(owner) ? term.spot.function->getPrimaryTemplate()
                                     : nullptr;
      if (!pattern) continue;
      const auto arguments = (instance ? instance->getTemplateArgs()
                                       : *term.spot.function->getTemplateSpecializationArgs())
                                 .asArray();
      for (const auto &[parameter, argument] :
           llvm::zip(*pattern->getTemplateParameters(), arguments))
        if (argument.getKind() == TemplateArgument::Type &&
            context.getTypeSizeInCharsIfKnown(argument.getAsType()) ==
                CharUnits::fromQuantity(element_))
          return fmt::format("sizeof({})", parameter->getName().str());
    }
    return std::to_string(element_);
  }

  bool isScaled(const Value &term) {
    return llvm::any_of(Definitions(code_).sliceOf(term), [](const Value &part) {
      return isa<UnaryExprOrTypeTraitExpr>(part.expression);
    });
  }

  void scale(const Value &term) {
    if (numberOf(term) != 0) compute(term, "*");
  }

  void scaleOrigins() {
    for (const std::vector<Value> &origin : terms_.origins)
      if (!origin.empty()) scale(origin[0]);
  }

  void scalePitches() {
    for (const Value &pitch : llvm::concat<const Value>(terms_.rowPitches, terms_.slicePitches))
      if (!isScaled(pitch)) scale(pitch);
  }

  void unscale(const Value &term) {
    if (numberOf(term) == 0) return;
    const Value defined = Definitions::ownDefinitionOf(term);
    if (const auto *product = dyn_cast<BinaryOperator>(&bare(*defined.expression));
        product && product->getOpcode() == BO_Mul)
      for (const auto &[factor, rest] : {std::pair(product->getRHS(), product->getLHS()),
                                         std::pair(product->getLHS(), product->getRHS())})
        if (const Passage kept = defined.with(&bare(*rest)).passage();
            kept && numberOf(defined.with(factor)) == element_)
          return void(editor_.replace(defined.passage(), kept.text()));
    compute(term, "/");
  }

  void unscaleOrigins(std::size_t axis) {
    for (const std::vector<Value> &origin : terms_.origins)
      if (axis < origin.size()) unscale(origin[axis]);
  }

  void compute(const Value &term, const char *operation) {
    editor_.replace(term.passage(),
                    fmt::format("{} {} {}", term.spot.source->operandText(*term.expression),
                                operation, factorAt(term)));
  }

  Code &code_;
  const RectTerms &terms_;
  std::int64_t element_;
  bool isInCaller_;
  Editor editor_;
};

} // namespace

void propose(Proposer &proposer, const remedy::Rect &remedy) {
  const RectTerms terms = rectTermsOf(proposer.code, *remedy.copy);
  for (const bool isInCaller : {true, false}) {
    RectMender mender(proposer.code, terms, remedy.elementSize, isInCaller);
    if (std::string description = mender.apply(remedy.mend); !description.empty())
      proposer.offer(mender.editor(), std::move(description), Effect::Changes);
  }
}

} // namespace hetcheck::repair
