#include "RectTerms.h"

namespace hetcheck::repair {
using namespace clang;
namespace {

using geometry::Api;

std::vector<Value> tripleIn(Code &code, const Value &value) {
  for (const Value &part : Definitions(code).sliceOf(value))
    if (std::vector<Value> terms = Definitions::termsOf(part); !terms.empty()) return terms;
  return {};
}

/// The parameters of CUDA's and HIP's 3D copies, and of the driver's, come in a struct.
void readFields(Code &code, const Value &parameters, RectTerms &terms) {
  std::map<StringRef, Value> fields;
  for (const Value &part : Definitions(code).sliceOf(parameters))
    if (isa<DeclRefExpr>(part.expression))
      for (const BinaryOperator *assignment : Definitions::assignmentsTo(part))
        if (const auto *member = dyn_cast<MemberExpr>(assignment->getLHS()))
          fields.try_emplace(member->getMemberDecl()->getName(), part.with(assignment->getRHS()));
  // A struct is assigned by an operator.
  for (const auto *assignment : nodesIn<CXXOperatorCallExpr>(parameters.spot.path.front()))
    if (const auto *member = dyn_cast<MemberExpr>(assignment->getArg(0));
        member && assignment->getOperator() == OO_Equal && member->getMemberDecl()->getIdentifier())
      fields.try_emplace(member->getMemberDecl()->getName(),
                         parameters.with(assignment->getArg(1)));
  const auto listed = [&](std::initializer_list<StringRef> names) {
    std::vector<Value> values;
    for (const StringRef name : names) {
      if (!fields.contains(name)) break;
      values.push_back(fields.at(name));
    }
    return values;
  };
  const auto tripleOf = [&](StringRef whole, std::initializer_list<StringRef> parts) {
    return fields.contains(whole) ? tripleIn(code, fields.at(whole)) : listed(parts);
  };
  terms.region = tripleOf("extent", {"WidthInBytes", "Height", "Depth"});
  terms.origins = {tripleOf("srcPos", {"srcXInBytes", "srcY", "srcZ"}),
                   tripleOf("dstPos", {"dstXInBytes", "dstY", "dstZ"})};
  for (const StringRef name : {"srcPitch", "dstPitch"})
    llvm::append_range(terms.rowPitches, listed({name}));
}

} // namespace

RectTerms rectTermsOf(Code &code, const RectCopy &copy) {
  const Spot spot = code.spotAt(copy.site);
  const auto *call = spot.innermost<CallExpr>();
  RectTerms terms;
  if (!call) return terms;
  const Value whole{call, spot, copy.site};
  terms.slice = Definitions(code).sliceOf(whole);
  const bool isOpenMp = StringRef(copy.name).starts_with("omp_");
  if (!isOpenMp && llvm::is_contained({Api::Memcpy3D, Api::Driver2D, Api::Driver3D}, copy.api)) {
    readFields(code, whole, terms);
    return terms;
  }
  const ASTContext &context = spot.source->context();
  std::vector<Value> sizes;
  std::vector<Value> afterPointers;
  const std::vector<const Expr *> arguments = argumentsOf(*call);
  for (const auto [index, argument] : llvm::enumerate(arguments)) {
    const QualType type = argument->getType();
    const QualType pointee = type->getPointeeType();
    const StringRef name = classNameOf(type);
    if (context.hasSameUnqualifiedType(type, context.getSizeType())) {
      sizes.push_back(whole.with(argument));
      if (index > 0 && arguments[index - 1]->getType()->isPointerType() &&
          !classNameOf(arguments[index - 1]->getType()).contains("Array"))
        afterPointers.push_back(sizes.back());
    } else if ((!pointee.isNull() &&
                context.hasSameUnqualifiedType(pointee, context.getSizeType())) ||
               name.ends_with("Extent") || name.contains("rect_")) {
      terms.origins.push_back(tripleIn(code, whole.with(argument)));
      sizes.clear();
    }
  }
  if (terms.origins.empty()) {
    if (sizes.size() >= 2) terms.region = {sizes.end() - 2, sizes.end()};
    terms.rowPitches = std::move(afterPointers);
  } else if (isOpenMp) {
    // OpenMP has the volume first, and the slowest axis first in that.
    terms.region = {terms.origins.front().rbegin(), terms.origins.front().rend()};
    terms.origins.clear();
  } else {
    terms.region = std::move(terms.origins.back());
    terms.origins.pop_back();
    for (const auto [index, pitch] : llvm::enumerate(sizes))
      (index % 2 == 0 ? terms.rowPitches : terms.slicePitches).push_back(pitch);
  }
  return terms;
}

} // namespace hetcheck::repair
