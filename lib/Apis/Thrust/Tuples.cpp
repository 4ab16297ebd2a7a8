// Where a tuple keeps its elements, in the C++ library's layout and in CUDA's.
#include "Thrust.h"

#include <clang/AST/RecordLayout.h>

#include <map>

namespace hetcheck::thrust {
using namespace clang;
namespace {

/// Both keep element I, of type T, as the only field of some class `Leaf<I, T, ...>`.
void findLeaves(ApiContext &api, QualType type, Int offset, std::map<Int, Slot> &leaves) {
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!record || !record->hasDefinition() || record->isInvalidDecl()) return;
  const std::optional<Int> index = ApiContext::integerArgument(type, 0);
  for (const FieldDecl *field : record->fields())
    if (index)
      leaves[*index] = {offset + api.offsetOf(*field), field->getType()};
    else
      findLeaves(api, field->getType(), offset + api.offsetOf(*field), leaves);
  const ASTRecordLayout &layout = record->getASTContext().getASTRecordLayout(record);
  for (const CXXBaseSpecifier &base : record->bases())
    if (!base.isVirtual())
      findLeaves(api, base.getType(),
                 offset +
                     layout.getBaseClassOffset(base.getType()->getAsCXXRecordDecl()).getQuantity(),
                 leaves);
}

} // namespace

std::vector<Slot> slotsOf(ApiContext &api, QualType tuple) {
  const StringRef name = tuple.isNull() ? "" : api.className(tuple);
  if (!name.ends_with("std::tuple") && !name.ends_with("::tuple_of_iterator_references")) return {};
  std::map<Int, Slot> leaves;
  findLeaves(api, tuple, 0, leaves);
  const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(tuple->getAsCXXRecordDecl());
  if (!instance || instance->getTemplateArgs()[0].getKind() != TemplateArgument::Pack ||
      instance->getTemplateArgs()[0].pack_size() != leaves.size())
    return {};
  const auto slots = llvm::make_second_range(leaves);
  return {slots.begin(), slots.end()};
}

} // namespace hetcheck::thrust
