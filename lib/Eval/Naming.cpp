// Gives memory and inputs the names that the program has for them. An allocation is named after the
// outermost function that holds it, and there after a member rather than a variable.
//   float *make(int n) { void *ptr = malloc(n * 4); return (float *)ptr; }
//   image.pixels = make(n);                        // "image.pixels", and not "ptr"
#include "hetcheck/Eval/Evaluator.h"

#include <fmt/format.h>

namespace hetcheck {
using namespace clang;
namespace {

/// A description such as "the allocation", or a position such as "images@8".
bool isMadeUp(StringRef name) { return name.starts_with("the ") || name.contains('@'); }

unsigned rankOf(unsigned depth, bool isMember) { return 2 * depth + (isMember ? 0 : 1); }

} // namespace

/// Empty unless it is made of the program's names alone.
std::string Evaluator::spell(const Expr &place) {
  const Expr *bare = place.IgnoreParenImpCasts();
  if (const auto *variable = dyn_cast<DeclRefExpr>(bare))
    return isLibrary(*variable->getDecl()) ? "" : variable->getDecl()->getNameAsString();
  if (const auto *number = dyn_cast<IntegerLiteral>(bare))
    return std::to_string(number->getValue().getLimitedValue());
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(bare)) {
    const std::string array = spell(*element->getBase());
    const std::string index = spell(*element->getIdx());
    return array.empty() ? "" : fmt::format("{}[{}]", array, index.empty() ? "..." : index);
  }
  const auto *member = dyn_cast<MemberExpr>(bare);
  if (!member || frame_->isLibrary) return "";
  const std::string name = member->getMemberDecl()->getNameAsString();
  const std::string owner = spell(*member->getBase());
  return owner.empty() || name.empty() ? owner + name
                                       : owner + (member->isArrow() ? "->" : ".") + name;
}

void Evaluator::offerName(Term pointer, bool isMember, llvm::function_ref<std::string()> name) {
  if (!pointer || frame_->isLibrary || (!pointer.isConstant() && pointer.op() != Op::Ite)) return;
  const ObjectId id =
      pointer.isConstant() ? objectAt(pointer.value()) : machine_.objectIdOf(pointer);
  if (id == 0 || id >= control_.program().objects.size()) return;
  MemoryObject &object = machine_.object(id);
  const bool isUnnamed = isMadeUp(object.name);
  const bool isAllocation =
      object.site && object.space != Space::Stack && object.space != Space::Unknown;
  if (!isUnnamed && (machine_.launch() || !isAllocation || !pointer.is(baseOf(id)))) return;
  unsigned depth = 0;
  for (const Frame *frame = frame_->parent; frame; frame = frame->parent)
    depth += frame->function != nullptr;
  const auto [known, isNew] = nameRanks_.try_emplace(id);
  if (isNew) {
    unsigned made = 0;
    for (const Site *site = object.site; site && site->caller; site = site->caller) ++made;
    known->second = rankOf(made, made == 0);
  }
  const unsigned rank = rankOf(depth, isMember);
  if (!isUnnamed && rank >= known->second) return;
  if (std::string text = name(); !text.empty()) {
    object.name = std::move(text);
    known->second = rank;
  }
}

void Evaluator::nameAfter(Term value, const Expr &place) {
  // A number from the command line or a file is called after the first variable that holds it.
  //   int rows = argc > 1 ? atoi(argv[1]) : 512;
  //   scale<<<rows / 32, 32>>>(data, rows);
  if (value && value.has(trait::Input) && !machine_.launch() && !frame_->isLibrary)
    for (const Term arm :
         value.op() == Op::Ite ? value.operands().subspan(1) : std::span(&value, 1))
      if (arm.op() == Op::Symbol && arm.declaration().shownName() == "input")
        arm.declaration().spelling = spell(place);
  if (place.getType()->isPointerType())
    offerName(value, isa<MemberExpr>(place), [&] { return spell(place); });
  else if (value && value.op() == Op::Symbol &&
           StringRef(value.declaration().shownName()).contains('@'))
    value.declaration().spelling = spell(place);
}

/// The pointer at the start of an object, if that is where it lies. It records no access.
Term Evaluator::heldAt(Term address) {
  if (machine_.launch() || !machine_.isLive() || !address.isConstant()) return {};
  const ObjectId owner = objectAt(address.value());
  const ContentsRef *contents = control_.state().store.find(owner);
  if (!contents) return {};
  const auto &cells = (*contents)->cells;
  const auto cell = llvm::partition_point(
      cells, [&](const auto &each) { return each.offset < address.value() - baseOf(owner); });
  return cell != cells.end() && cell->offset == address.value() - baseOf(owner) &&
                 cell->type.isPointer()
             ? cell->value
             : Term();
}

void Evaluator::nameHeld(Term address, const Expr &place) {
  offerName(heldAt(address), isa<MemberExpr>(place.IgnoreParenImpCasts()),
            [&] { return spell(place); });
}

void Evaluator::nameHeld(Term address, const VarDecl &variable) {
  const CXXRecordDecl *record = variable.getType()->getAsCXXRecordDecl();
  if (variable.getType()->isPointerType() || (record && isLibrary(*record)))
    offerName(heldAt(address), false, [&] { return variable.getNameAsString(); });
}

/// What nothing of the program's holds is known by the line that makes it.
void Evaluator::nameByPlaces() {
  for (MemoryObject &object : control_.program().objects) {
    const StringRef name = object.name;
    if (name.contains('@'))
      object.name = "the memory behind " + name.split('@').first.str();
    else if (name.starts_with("the ") && (name.ends_with("allocation") || name == "the new object"))
      object.name = object.site
                        ? fmt::format("the memory allocated at line {}", object.site->place.line)
                        : "the memory";
  }
}

} // namespace hetcheck
