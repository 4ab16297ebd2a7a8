#include "Items.h"

namespace hetcheck::directives {
using namespace clang;
namespace {

/// The addresses of an item's first and last elements; the last is null if it is not known.
struct Span {
  Term first, last;
  QualType type;
  bool isMember = false;
  Term basePointer;
};

bool isWithinRecord(const Expr *place) {
  place = place->IgnoreParenImpCasts();
  if (const auto *subscript = dyn_cast<ArraySubscriptExpr>(place)) {
    const Expr *base = subscript->getBase()->IgnoreParenImpCasts();
    return base->getType()->isArrayType() && isWithinRecord(base);
  }
  return isa<MemberExpr>(place);
}

/// What the pointers of `table` lead to: a row for each, or else the first with no end.
///   #pragma acc enter data copyin(rows[0:4][0:n])      // double **rows
std::vector<Span> rowsOf(ApiContext &api, const Span &table) {
  constexpr Int MaxRows = 64;
  const Term length = table.last ? table.last - table.first : Term();
  const bool isListed = length && length.isConstant() && length.value() >= 0 &&
                        length.value() < MaxRows * PointerType.bytes;
  std::vector<Span> rows;
  for (Int offset = 0; offset <= (isListed ? length.value() : 0); offset += PointerType.bytes) {
    const Term pointer = api.peek(table.first + offset, PointerType);
    rows.push_back({pointer, isListed ? pointer : Term(), table.type->getPointeeType(), false,
                    table.first + offset});
  }
  return rows;
}

/// There is at least one, and all have one type.
std::vector<Span> spansOf(ApiContext &api, const Expr *item) {
  item = item->IgnoreParenImpCasts();
  const auto *section = dyn_cast<ArraySectionExpr>(item);
  if (!section) {
    const Term value = api.evaluate(item);
    const bool isValue = item->isPRValue() && ApiContext::isScalar(item->getType());
    const Term address = isValue ? api.materialise(value, item->getType()) : value;
    return {{address, address, item->getType(), isWithinRecord(item)}};
  }
  std::vector<Span> spans;
  for (Span span : spansOf(api, section->getBase())) {
    if (span.type->isPointerType()) {
      llvm::append_range(spans, rowsOf(api, span));
      continue;
    }
    if (const ArrayType *array = api.context().getAsArrayType(span.type))
      span.type = array->getElementType();
    spans.push_back(span);
  }
  const Term elementSize = api.dynamicSizeOf(spans.front().type);
  const Expr *lower = section->getLowerBound();
  const Term start = lower ? api.value(lower) * elementSize : api.constant(0);
  const QualType whole = ArraySectionExpr::getBaseOriginalType(section->getBase());
  Term end;
  if (section->getColonLocFirst().isInvalid())
    end = start + elementSize;
  else if (section->getLength() && !(section->isOMPArraySection() && section->getStride()))
    end = start + api.value(section->getLength()) * elementSize;
  else if (!whole.isNull() && whole->isArrayType() && !whole->isIncompleteArrayType())
    end = api.dynamicSizeOf(whole);
  for (Span &span : spans) {
    span.first = span.first + start;
    span.last = span.last && end ? span.last + end - elementSize : Term();
  }
  return spans;
}

/// OpenACC's `private(p[0:n])` copies the elements, and not the pointer.
bool isPointerToSection(const VarDecl &variable, const Directive &directive) {
  const auto isSection = [&](const Expr *item) {
    return baseVariableOf(item) == &variable && !variableIn(item);
  };
  return variable.getType()->isPointerType() && (llvm::any_of(directive.privates, isSection) ||
                                                 llvm::any_of(directive.firstPrivates, isSection));
}

} // namespace

std::vector<Item> evaluateRows(ApiContext &api, const Expr *item) {
  std::vector<Item> parts;
  for (const Span &span : spansOf(api, item)) {
    const bool isSized = span.last && !span.type->isIncompleteType();
    parts.push_back(
        {{span.first, isSized ? span.last - span.first + api.dynamicSizeOf(span.type) : Term()},
         span.type,
         span.isMember,
         span.basePointer});
  }
  return parts;
}

Item evaluateItem(ApiContext &api, const Expr *item) {
  std::vector<Item> rows = evaluateRows(api, item);
  if (rows.size() > 1) rows.front().bytes.size = {};
  return rows.front();
}

Bindings::~Bindings() {
  for (const auto &[variable, address] : llvm::reverse(previous_)) api_.bind(*variable, address);
}

void Bindings::bind(const VarDecl &variable, Term address) {
  previous_.emplace_back(&variable, api_.bind(variable, address));
}

Term Bindings::makePrivate(const VarDecl &variable, Fill fill) {
  const Term address = api_.allocateTyped(api_.localSpace(), variable.getName(),
                                          variable.getType().getNonReferenceType(), fill);
  bind(variable, address);
  return address;
}

Term Bindings::makeCopy(const VarDecl &variable, bool isRead) {
  const QualType type = variable.getType().getNonReferenceType();
  const Term original = api_.addressOf(variable);
  const Term copy = makePrivate(variable);
  if (ApiContext::isScalar(type)) {
    const ScalarType scalar = api_.scalarType(type);
    const Term value = isRead ? api_.load(original, scalar) : api_.peek(original, scalar);
    api_.poke(copy, api_.named(value, original, scalar), scalar);
  } else if (isRead) {
    api_.copy(copy, original, api_.dynamicSizeOf(type));
  } else {
    api_.copyContents(copy, original, api_.dynamicSizeOf(type));
  }
  return copy;
}

void Bindings::applyClauses(const Directive &directive) {
  // A target task takes its copies when it is made.
  const bool isRead = !directive.isOffloaded;
  for (const VarDecl *variable : privateVariablesOf(directive)) {
    if (llvm::any_of(directive.firstPrivates,
                     [&](const Expr *item) { return baseVariableOf(item) == variable; }) &&
        !isPointerToSection(*variable, directive))
      makeCopy(*variable, isRead);
    else if (isPointerToSection(*variable, directive))
      api_.poke(makePrivate(*variable),
                api_.allocate(api_.localSpace(), variable->getName(), {}, Fill::Lost), PointerType);
    else
      makePrivate(*variable, variable->getType()->isRecordType() ? Fill::Lost : Fill::Undefined);
  }
}

void loseOwnValues(ApiContext &api, const Variables &variables) {
  for (const VarDecl *variable : variables) {
    const QualType type = variable->getType().getNonReferenceType();
    if (type->isRecordType()) continue;
    const Term address = api.addressOf(*variable);
    const MemoryObject *object = api.objectOf(address);
    if (object && (!api.launch() || object->space == Space::Private))
      api.setContents(address, api.dynamicSizeOf(type), Fill::Lost);
  }
}

} // namespace hetcheck::directives
