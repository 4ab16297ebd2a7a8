// What stand-ins mean: values and effects that are unknown, and premises that verdicts rest on.
#include "hetcheck/Eval/Evaluator.h"
#include "hetcheck/Frontend/OtherFiles.h"

#include <clang/AST/DeclTemplate.h>
#include <llvm/ADT/StringExtras.h>

namespace hetcheck {
using namespace clang;
namespace {

bool hasDataMembers(const CXXRecordDecl &record) {
  return llvm::any_of(record.decls(), llvm::IsaPred<FieldDecl, VarDecl>) ||
         llvm::any_of(record.bases(), [](const CXXBaseSpecifier &base) {
           return hasDataMembers(*base.getType()->getAsCXXRecordDecl());
         });
}

/// Whether the operator works on what its operand points at, or may.
bool reachesThrough(OverloadedOperatorKind kind) {
  return kind == OO_Subscript || kind == OO_Arrow;
}

bool changesOperand(OverloadedOperatorKind kind) {
  return CXXOperatorCallExpr::isAssignmentOp(kind) || kind == OO_PlusPlus || kind == OO_MinusMinus;
}

/// The name that the program calls: that of the member, if it calls one of an unknown object.
std::string calledName(const Call &call) {
  const auto *written = dyn_cast_or_null<CXXOperatorCallExpr>(call.expression);
  const Decl *named =
      written ? written->getArg(0)->IgnoreUnlessSpelledInSource()->getReferencedDeclOfCallee()
              : call.callee;
  return isa_and_present<NamedDecl>(named) ? "'" + cast<NamedDecl>(named)->getNameAsString() + "'"
                                           : "a function";
}

bool declaresCounter(const Stmt *statement, const Decl &variable) {
  if (!statement) return false;
  const auto *loop = dyn_cast<ForStmt>(statement);
  const auto *start = loop ? dyn_cast_or_null<DeclStmt>(loop->getInit()) : nullptr;
  return (start && loop->getInc() && llvm::is_contained(start->decls(), &variable)) ||
         (!isa<Expr>(statement) && llvm::any_of(statement->children(), [&](const Stmt *part) {
           return declaresCounter(part, variable);
         }));
}

/// A stand-in takes every variable by reference, but the counter of a `for` is there to be read.
///   for (int row = first; row < last; ++row)
///     image.ptr(row)[x] = value;
bool isCounter(const Argument &argument) {
  const auto *named = dyn_cast_or_null<DeclRefExpr>(argument.expression);
  const auto *owner = named ? dyn_cast<FunctionDecl>(named->getDecl()->getDeclContext()) : nullptr;
  return owner && argument.isAddress && argument.type->isIntegerType() &&
         declaresCounter(owner->getBody(), *named->getDecl());
}

/// A macro may name any variable, and a function only what it is given.
///   FETCH_RESULTS(stream);
///   const int status = writeHeader(file, rows);
bool mayBeMacro(const Call &call, bool isStatement) {
  if (call.self || !call.callee->getIdentifier() ||
      !call.callee->getDeclContext()->getRedeclContext()->isTranslationUnit())
    return false;
  const StringRef name = call.callee->getName();
  return isStatement || llvm::none_of(name, llvm::isLower) || name == "__hetcheck_macro";
}

} // namespace

void Evaluator::notePremises(const FunctionDecl &function) {
  if (isLibrary(function)) return;
  const Premises &premises = unit_->premisesOf(function);
  (machine_.launch() ? control_.launch()->premises : machine_.run().premises)
      .insert(premises.begin(), premises.end());
}

// The value is lost on the host too, and not a free input: no finding may pick one for it.
//   fill<<<1, 64>>>(out, SHARE);   // out[threadIdx.x / share] races unless SHARE is 1
Term Evaluator::unknownOf(const NamedDecl &declaration, Interval range) {
  Term &value = unknownValues_[&declaration];
  if (!value)
    value = machine_.terms().symbol(declaration.getNameAsString(), range,
                                    trait::Lost | trait::Invented);
  return value;
}

Term Evaluator::unknownValueOf(const DeclRefExpr &reference) {
  const ValueDecl &declaration = *reference.getDecl();
  if (!unit_->hasUnknownValue(declaration)) return {};
  const QualType type = reference.getType();
  // An object of unknown type is no memory that work-items could be seen to share.
  if (!isScalar(type))
    return unit_->isStandIn(declaration)
               ? machine_.allocate(machine_.localSpace(), "value", {}, Fill::Lost)
               : Term();
  if (reference.isGLValue() && !type.isConstQualified()) return {};
  const Term value = unknownOf(declaration, scalarType(type).range());
  return reference.isGLValue() ? materialise(value, type) : value;
}

Outcome Evaluator::operateOnUnknown(Call &call) {
  const OverloadedOperatorKind kind = call.callee->getOverloadedOperator();
  if (kind == OO_Call || (kind == OO_None && call.callee->getIdentifier())) return std::nullopt;
  const bool constructs = isa<CXXConstructorDecl>(call.callee);
  std::vector<Term> operands;
  if (call.self && !constructs && kind != OO_Equal)
    operands.push_back(digest({call.self, call.selfType, true}));
  for (const Argument &argument : call.arguments)
    if (!argument.type->isFunctionType()) operands.push_back(digest(argument));
  if (machine_.launch())
    operands.push_back(machine_.unknowns().symbol("unknown", {0, 1}, trait::Lost));
  const bool dereferences = kind == OO_Star && operands.size() == (machine_.launch() ? 2 : 1);
  // The members of an object may come from the ids, or share their bytes.
  //   Place place(width);   out[place.index] = value;
  if (const auto *record = constructs ? call.selfType->getAsCXXRecordDecl() : nullptr;
      record && machine_.launch() && hasDataMembers(*record))
    operands.push_back(machine_.lost(WordType));
  if (reachesThrough(kind) || dereferences) {
    if (machine_.launch()) machine_.gap("an access through a value of unknown type", false);
    return machine_.allocate(machine_.localSpace(), "value", {}, Fill::Lost);
  }
  if (constructs || changesOperand(kind)) {
    const std::int64_t size = sizeOf(call.selfType);
    if (!constructs)
      machine_.touch(call.self, machine_.constant(size),
                     kind == OO_Equal ? AccessKind::Write : AccessKind::Update,
                     machine_.unknowns().havoc(WordType, operands));
    if (machine_.isOwn(machine_.objectIdOf(call.self)))
      machine_.deriveContents(call.self, size, operands);
    return call.self;
  }
  return unknownResult(call, operands);
}

// A function that the project neither declares nor defines is a missing library's. That cannot name
// the program's variables, unless it has been given one of the program's functions to call.
//   #include <netcdf.h>                                    // not installed
//   check(nc_put_var_double(file, id, snapshot));          // leaves the global `field` alone
bool Evaluator::isOfOtherProject(const Call &call) {
  return call.callee && !call.self && call.callee->getIdentifier() &&
         unitOf(*call.callee).isStandIn(*call.callee) &&
         !mayBeMacro(call, call.expression == discarded_) && escaped_.empty() && otherFiles() &&
         !otherFiles()->defines(call.callee->getNameAsString(), *unit_);
}

// A name that nothing declares may be a macro, so as a statement it may do anything.
//   CHECK_BOUNDS(i);                // may return
//   sum = blockReduce(sum);         // may hold a barrier, but comes back
Term Evaluator::callStandIn(Call &call) {
  for (Argument &argument : call.arguments)
    if (isCounter(argument)) argument = {digest(argument), argument.type};
  const auto holdsMemory = [](const Argument &argument) {
    return argument.type->isPointerType() || argument.type->isArrayType();
  };
  // On the host, what is put in an object of unknown type is out of sight from then on.
  if (machine_.launch() || llvm::none_of(call.arguments, holdsMemory))
    if (const Outcome outcome = operateOnUnknown(call)) return *outcome;
  if (!machine_.launch()) {
    const Term result = opaqueOnHost(call);
    for (const Argument &argument : call.arguments)
      if (const auto *variable = dyn_cast_or_null<DeclRefExpr>(argument.expression);
          variable && argument.isAddress && !variable->getType().isConstQualified())
        machine_.setContents(argument.term, machine_.constant(sizeOf(argument.type)), Fill::Lost);
    if (call.self)
      machine_.setContents(call.self, machine_.constant(sizeOf(call.selfType)), Fill::Lost);
    machine_.emit(Unfollowed{{}, true, mayBeMacro(call, call.expression == discarded_)});
    return result;
  }
  if (!machine_.isLive()) return {};
  const bool isValue = call.expression != discarded_ || isa<CXXMethodDecl>(call.callee);
  // What only some work-items call holds no barrier of the group, and with numbers alone no lock.
  //   if (t >= step) sum = combine(sum, tile[t - step]);
  if (machine_.guard().has(trait::Item)) calledDivergently_.insert(call.callee);
  const bool computes = isValue && calledDivergently_.contains(call.callee) && !call.self &&
                        machine_.launch()->warpSize == 0 &&
                        llvm::none_of(call.arguments, holdsMemory);
  machine_.gap("a call of " + calledName(call) + ", which is not declared,", !computes, isValue);
  const std::size_t gaps = control_.launch()->gaps.size();
  const Term result = opaqueInKernel(call);
  control_.launch()->gaps.resize(gaps);
  return result;
}

} // namespace hetcheck
