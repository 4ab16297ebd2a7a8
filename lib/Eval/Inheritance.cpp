// What depends on an object's dynamic type: its virtual functions, and where its virtual bases lie.
#include "Linker.h"
#include "hetcheck/Eval/Evaluator.h"

#include <clang/AST/DeclCXX.h>

namespace hetcheck {
using namespace clang;

void Evaluator::forEachSubobject(
    const CXXRecordDecl &record,
    llvm::function_ref<void(const CXXRecordDecl &, std::int64_t)> visit) {
  std::vector<std::pair<const CXXRecordDecl *, std::int64_t>> pending{{&record, 0}};
  for (const CXXBaseSpecifier &base : record.vbases())
    pending.emplace_back(base.getType()->getAsCXXRecordDecl(), baseOffset(record, base));
  while (!pending.empty()) {
    const auto [part, offset] = pending.back();
    pending.pop_back();
    if (!part || !part->hasDefinition()) continue;
    visit(*part, offset);
    for (const CXXBaseSpecifier &base : part->bases())
      if (!base.isVirtual())
        pending.emplace_back(base.getType()->getAsCXXRecordDecl(),
                             offset + baseOffset(*part, base));
  }
}

void Evaluator::noteCompleteObject(Term address, const CXXRecordDecl &record, bool isConstructed) {
  if (!record.hasDefinition() || !record.isDynamicClass()) return;
  forEachSubobject(record, [&](const CXXRecordDecl &part, std::int64_t offset) {
    if (part.isDynamicClass())
      subobjects_[address + offset] = {record.getDefinition(), offset, isConstructed};
  });
}

const Evaluator::Subobject *Evaluator::subobjectAt(Term &address) {
  const std::vector<Target> targets = targetsOf(assuming(address, machine_.guard()));
  if (targets.size() != 1) return nullptr;
  const auto found = subobjects_.find(targets[0].offset + baseOf(targets[0].object));
  if (found == subobjects_.end()) return nullptr;
  address = found->first;
  return &found->second;
}

bool Evaluator::isCompleteObject(Term address, const CXXRecordDecl &record) {
  const Subobject *part = subobjectAt(address);
  return !part || linker_->keyOf(*part->complete) == linker_->keyOf(record);
}

Term Evaluator::baseAddress(Term address, const CXXRecordDecl &derived,
                            const CXXBaseSpecifier &base) {
  if (const Subobject *part = base.isVirtual() ? subobjectAt(address) : nullptr)
    for (const CXXBaseSpecifier &shared : part->complete->vbases())
      if (const CXXRecordDecl *one = shared.getType()->getAsCXXRecordDecl(),
          *other = base.getType()->getAsCXXRecordDecl();
          one && other && linker_->keyOf(*one) == linker_->keyOf(*other))
        return address - part->offset + baseOffset(*part->complete, shared);
  return address + baseOffset(derived, base);
}

const CXXRecordDecl *Evaluator::partOf(const CXXRecordDecl &record, const CXXRecordDecl &wanted) {
  const CXXRecordDecl *found = nullptr;
  forEachSubobject(record, [&](const CXXRecordDecl &part, std::int64_t) {
    if (linker_->keyOf(part) == linker_->keyOf(wanted)) found = part.getDefinition();
  });
  return found;
}

// Moves `self` to the overrider's class.
const CXXMethodDecl *Evaluator::overrider(const CXXMethodDecl &method, Term &self) {
  Term address = self;
  const Subobject *part = subobjectAt(address);
  const CXXRecordDecl *base =
      part && part->isConstructed ? partOf(*part->complete, *method.getParent()) : nullptr;
  if (!base) return &method;
  // The object may have been made in another source, which has its own declarations.
  const auto own = llvm::find_if(base->methods(), [&](const CXXMethodDecl *each) {
    return linker_->keyOf(*each) == linker_->keyOf(method);
  });
  const CXXMethodDecl *found =
      own == base->method_end() ? nullptr : (*own)->getCorrespondingMethodInClass(part->complete);
  if (!found || found->getParent() == base) return &method;
  forEachSubobject(*part->complete, [&](const CXXRecordDecl &record, std::int64_t offset) {
    if (record.getDefinition() == found->getParent()) self = address - part->offset + offset;
  });
  return found;
}

} // namespace hetcheck
