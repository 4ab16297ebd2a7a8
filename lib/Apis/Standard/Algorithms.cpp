// The algorithms of the C++ library, as reads and writes of their ranges.
#include "Standard.h"

namespace hetcheck {
using namespace clang;
namespace {

struct Shape {
  const char *names;
  AccessKind first;
  /// What is done to a range that the third argument starts, if there is one.
  std::optional<AccessKind> second;
  /// Whether the second argument is a count, not an end.
  bool isCounted = false;
};

constexpr std::array Shapes{
    Shape{"std::accumulate std::reduce std::count std::count_if std::find std::find_if std::all_of "
          "std::any_of std::none_of std::min_element std::max_element std::minmax_element "
          "std::is_sorted std::find_if_not std::adjacent_find",
          AccessKind::Read, std::nullopt},
    Shape{"std::equal std::mismatch std::inner_product", AccessKind::Read, AccessKind::Read},
    Shape{"std::copy std::copy_if std::reverse_copy std::adjacent_difference std::move "
          "std::partial_sum std::inclusive_scan std::exclusive_scan "
          "std::transform",
          AccessKind::Read, AccessKind::Write},
    Shape{"std::copy_n", AccessKind::Read, AccessKind::Write, true},
    Shape{"std::fill std::iota std::generate", AccessKind::Write, std::nullopt},
    Shape{"std::fill_n std::generate_n", AccessKind::Write, std::nullopt, true},
    Shape{"std::sort std::replace std::replace_if std::partition std::stable_sort std::reverse "
          "std::shuffle std::for_each",
          AccessKind::Update, std::nullopt}};

/// Of a pointer, an array, an iterator or a container; null if it has none.
QualType elementType(QualType range) {
  const CXXRecordDecl *record = range->getAsCXXRecordDecl();
  if (record && record->getName() != "__normal_iterator") return ApiContext::typeArgument(range, 0);
  if (record) range = ApiContext::typeArgument(range, 0);
  return range->isPointerType() ? range->getPointeeType() : ApiContext::elementOf(range);
}

std::int64_t elementSize(ApiContext &api, QualType range) {
  const QualType type = elementType(range);
  return type.isNull() ? 1 : api.sizeOf(type);
}

void use(ApiContext &api, Term address, Term size, AccessKind kind) {
  if (kind != AccessKind::Write) api.touch(address, size, AccessKind::Read);
  if (kind == AccessKind::Read) return;
  api.touch(address, size, kind);
  api.setContents(address, size, Fill::Data);
}

/// Runs the functor of a `for_each` over a few elements; false if it does not.
///   std::for_each(streams.begin(), streams.end(), cudaStreamSynchronize);
bool visitEach(Call &call, Term first, Term count) {
  ApiContext &api = call.api;
  const QualType type = elementType(call.arguments[0].type);
  if (call.size() != 3 || type.isNull() || !count.isConstant() || count.value() > MaxElements)
    return false;
  for (Int index = 0; index < count.value(); ++index) {
    const Term address = api.advance(first, api.constant(index), type);
    api.touch(address, api.constant(api.sizeOf(type)), AccessKind::Read);
    if (!invoke(api, call.arguments[2],
                std::array{Argument{address, type.getUnqualifiedType(), true}}))
      return false;
  }
  if (call.result)
    api.copyContents(call.result, call.address(2), api.constant(api.sizeOf(call.resultType)));
  return true;
}

Outcome algorithm(Call &call, const Shape &shape) {
  ApiContext &api = call.api;
  if (call.size() < 2) return {};
  const Term first = pointerIn(api, call.arguments[0]);
  const Term last = shape.isCounted ? Term() : pointerIn(api, call.arguments[1]);
  if (!first || (!last && !shape.isCounted)) return {};
  const std::int64_t size = elementSize(api, call.arguments[0].type);
  const Term count = last ? floorDiv(last - first, api.constant(size)) : call.value(1);
  const bool onlyLooks = call.name == "for_each";
  if (onlyLooks && visitEach(call, first, count)) return Done;
  use(api, first, count * size, onlyLooks ? AccessKind::Read : shape.first);
  if (onlyLooks) api.setContents(first, count * size, Fill::Lost);
  // A transform of two ranges has its destination fourth.
  const bool hasTwoSources = call.name == "transform" && call.size() == 5;
  for (std::size_t index = 2;
       shape.second && index < std::min<std::size_t>(call.size(), hasTwoSources ? 4 : 3); ++index) {
    if (call.className(index).starts_with("std::ostream")) continue;
    QualType type = call.arguments[index].type;
    Term other = pointerIn(api, call.arguments[index]);
    // How many elements a filter passes is not known.
    const Term written = call.name.ends_with("_if") ? Term() : count;
    if (call.className(index) == "std::back_insert_iterator") {
      type = ApiContext::typeArgument(type, 0);
      other = appendTo(api, {api.peek(call.address(index), PointerType), type, true},
                       written ? written : api.lost(UnsignedType));
    }
    if (!other) return {};
    const std::int64_t otherSize = elementSize(api, type);
    use(api, other, written ? written * otherSize : Term(),
        hasTwoSources && index == 2 ? AccessKind::Read : *shape.second);
    if (call.name.starts_with("copy") && written && otherSize == size && !api.launch())
      api.copyContents(other, first, count * size);
  }
  // A functor is not run, so what it captures by reference is lost.
  Call rest = call;
  llvm::erase_if(rest.arguments, [](const Argument &argument) {
    return ApiContext::callOperators(argument.type).empty() &&
           !argument.type->isFunctionPointerType();
  });
  return api.opaque(rest);
}

} // namespace

void addAlgorithms(ApiContext &api) {
  for (const Shape &shape : Shapes)
    api.on(shape.names, [&shape](Call &call) { return algorithm(call, shape); });
}

} // namespace hetcheck
