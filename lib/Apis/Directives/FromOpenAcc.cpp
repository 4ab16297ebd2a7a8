// A loop runs in parallel if the program says that it may. One that the compiler must prove safe,
// under `kernels` or `auto`, gives the results of running in order, and is taken to.
#include "Syntax.h"

#include <clang/AST/ODRHash.h>
#include <clang/AST/StmtOpenACC.h>

namespace hetcheck::directives {
using namespace clang;
namespace {

using Kind = Directive::Kind;
using Source = OpenACCConstructStmt;
using Construct = OpenACCDirectiveKind;

template <typename... Clauses> bool has(const Source &source) {
  return llvm::any_of(source.clauses(), llvm::IsaPred<Clauses...>);
}

template <typename Clause> Expressions itemsOf(const Source &source) {
  Expressions items;
  for (const OpenACCClause *clause : source.clauses())
    if (const auto *list = dyn_cast<Clause>(clause)) llvm::append_range(items, list->getVarList());
  return items;
}

const Stmt *bodyOf(const Source &source) {
  const Stmt::const_child_range children = static_cast<const Stmt &>(source).children();
  return children.empty() || isa<OpenACCWaitConstruct, OpenACCCacheConstruct>(source)
             ? nullptr
             : *children.begin();
}

/// Parallel, Kernels or Serial; Invalid for a loop in a routine.
Construct computeKindOf(const Source &source) {
  const auto *loop = dyn_cast<OpenACCLoopConstruct>(&source);
  switch (loop ? loop->getParentComputeConstructKind() : source.getDirectiveKind()) {
  case Construct::Parallel:
  case Construct::ParallelLoop: return Construct::Parallel;
  case Construct::Kernels:
  case Construct::KernelsLoop: return Construct::Kernels;
  case Construct::Serial:
  case Construct::SerialLoop: return Construct::Serial;
  default: return Construct::Invalid;
  }
}

bool isLoop(const Stmt *statement) {
  return isa_and_present<OpenACCLoopConstruct, OpenACCCombinedConstruct>(statement);
}

bool isIndependent(const Stmt *statement) {
  if (!isLoop(statement)) return false;
  const auto &loop = *cast<Source>(statement);
  const Construct compute = computeKindOf(loop);
  if (compute == Construct::Serial || has<OpenACCSeqClause, OpenACCAutoClause>(loop)) return false;
  return compute != Construct::Kernels || has<OpenACCIndependentClause>(loop);
}

bool staysInGang(const Source &loop) {
  return !has<OpenACCGangClause>(loop) && has<OpenACCWorkerClause, OpenACCVectorClause>(loop);
}

bool hasGangLoop(const Stmt *code) {
  return code && ((isIndependent(code) && !staysInGang(*cast<Source>(code))) ||
                  llvm::any_of(code->children(), hasGangLoop));
}

std::size_t depthOf(const Source &loop) {
  for (const OpenACCClause *clause : loop.clauses()) {
    if (const auto *tile = dyn_cast<OpenACCTileClause>(clause)) return tile->getSizeExprs().size();
    if (const auto *collapse = dyn_cast<OpenACCCollapseClause>(clause))
      if (const auto *count = dyn_cast_or_null<ConstantExpr>(collapse->getLoopCount()))
        return count->getResultAsAPSInt().getZExtValue();
  }
  return 1;
}

/// The independent loop that is all that the innermost loop of `loop` does; null if there is none.
const Source *onlyInnerLoop(const Source &loop) {
  const Stmt *code = bodyOf(loop);
  for (std::size_t level = depthOf(loop); level > 0 && code; --level) {
    const auto *statement = dyn_cast<ForStmt>(code);
    code = statement ? unbraced(statement->getBody()) : nullptr;
  }
  return isIndependent(code) ? cast<Source>(code) : nullptr;
}

void addVariables(const Source &source, Directive &directive) {
  llvm::append_range(directive.privates, itemsOf<OpenACCPrivateClause>(source));
  llvm::append_range(directive.firstPrivates, itemsOf<OpenACCFirstPrivateClause>(source));
  for (const Expr *item : itemsOf<OpenACCReductionClause>(source))
    if (llvm::none_of(directive.reductions, [&](const Expr *known) {
          return baseVariableOf(known) == baseVariableOf(item);
        }))
      directive.reductions.push_back(item);
  for (const OpenACCClause *clause : source.clauses()) {
    llvm::append_range(directive.operands, clause->children());
    if (!isa<OpenACCPrivateClause>(clause))
      llvm::append_range(directive.readOperands, clause->children());
  }
}

// Gangs, workers and lanes are three levels where teams and threads are two, so a nest of
// independent loops is collapsed.
//   #pragma acc loop gang      for (int y = 0; y < h; ++y)
//   #pragma acc loop vector      for (int x = 0; x < w; ++x)
void addLoop(const Source &loop, Directive &directive) {
  directive.depth = depthOf(loop);
  if (!isIndependent(&loop)) return;
  directive.isIndependent = true;
  directive.isParallel = directive.isWorksharing = staysInGang(loop);
  directive.isGenericLoop = !staysInGang(loop);
  for (const Source *inner = onlyInnerLoop(loop); inner; inner = onlyInnerLoop(*inner)) {
    directive.depth += depthOf(*inner);
    addVariables(*inner, directive);
  }
}

/// The result of a reduction by a region's outermost loop goes to the host.
void listResults(const Stmt *code, Directive &directive) {
  if (!code) return;
  if (isa<OpenACCLoopConstruct>(code))
    for (const Expr *item : lower(*cast<Source>(code)).reductions)
      directive.mappings.push_back({.item = item, .mapsNothing = true});
  if (!isIndependent(code))
    for (const Stmt *child : code->children()) listResults(child, directive);
}

void addRegion(const Source &source, Directive &directive) {
  const Construct compute = computeKindOf(source);
  directive.isOffloaded = true;
  directive.returnsScalars = compute == Construct::Kernels;
  for (const OpenACCClause *clause : source.clauses())
    if (const auto *gangs = dyn_cast<OpenACCNumGangsClause>(clause);
        gangs && gangs->getIntExprs().size() == 1)
      directive.teamCount = gangs->getIntExprs()[0];
  directive.isTeams = compute == Construct::Parallel
                          ? has<OpenACCNumGangsClause>(source) || hasGangLoop(&source)
                          : directive.isGenericLoop;
  if (!directive.isIndependent) listResults(directive.body, directive);
}

template <typename Clause>
void addMappings(const Source &source, Mapping mapping, Directive &directive) {
  using Modifier = OpenACCModifierKind;
  for (const OpenACCClause *clause : source.clauses()) {
    const auto *list = dyn_cast<Clause>(clause);
    if (!list) continue;
    if constexpr (requires { list->getModifierList(); }) {
      const Modifier modifiers = list->getModifierList();
      mapping.clears = isOpenACCModifierBitSet(modifiers, Modifier::Zero);
      mapping.always = isOpenACCModifierBitSet(modifiers, Modifier::Always | Modifier::AlwaysIn |
                                                              Modifier::AlwaysOut);
    }
    for (const Expr *item : list->getVarList()) {
      mapping.item = item;
      directive.mappings.push_back(mapping);
    }
  }
}

void addData(const Source &source, Directive &directive) {
  const bool deletes = has<OpenACCFinalizeClause>(source);
  addMappings<OpenACCCreateClause>(source, {}, directive);
  addMappings<OpenACCCopyClause>(source, {.copiesTo = true, .copiesFrom = true}, directive);
  addMappings<OpenACCCopyInClause>(source, {.copiesTo = true}, directive);
  addMappings<OpenACCCopyOutClause>(source, {.copiesFrom = true, .deletes = deletes}, directive);
  addMappings<OpenACCDeleteClause>(source, {.deletes = deletes, .dropsPointee = true}, directive);
  addMappings<OpenACCPresentClause>(source, {.mapsNothing = true}, directive);
  addMappings<OpenACCNoCreateClause>(source, {.mapsNothing = true}, directive);
  addMappings<OpenACCDeviceClause>(source, {.copiesTo = true}, directive);
  addMappings<OpenACCHostClause>(source, {.copiesFrom = true}, directive);
  if (isa<OpenACCUpdateConstruct>(source))
    addMappings<OpenACCSelfClause>(source, {.copiesFrom = true}, directive);
  directive.translated = itemsOf<OpenACCUseDeviceClause>(source);
  directive.isDeferred = has<OpenACCAsyncClause>(source);
  for (const OpenACCClause *clause : source.clauses())
    if (const auto *test = dyn_cast<OpenACCIfClause>(clause))
      directive.condition = test->getConditionExpr();
}

bool areSame(const Expr *first, const Expr *second) {
  llvm::FoldingSetNodeID own;
  llvm::FoldingSetNodeID other;
  ODRHash hash;
  first->IgnoreParenImpCasts()->ProcessODRHash(own, hash);
  second->IgnoreParenImpCasts()->ProcessODRHash(other, hash);
  return own == other;
}

const BinaryOperator *asAssignment(const Stmt *code) {
  const auto *expression = dyn_cast<Expr>(code);
  const auto *binary =
      expression ? dyn_cast<BinaryOperator>(expression->IgnoreParenImpCasts()) : nullptr;
  return binary && binary->getOpcode() == BO_Assign ? binary : nullptr;
}

/// Of `x++`, `x += step`, `x = step + x` or `x = value`.
AtomicUpdate changeOf(const Stmt *code) {
  const Expr *whole = isa<Expr>(code) ? cast<Expr>(code)->IgnoreParenImpCasts() : nullptr;
  if (const auto *unary = dyn_cast_or_null<UnaryOperator>(whole))
    return {.place = unary->getSubExpr(),
            .adds = unary->isIncrementOp(),
            .givesOldValue = unary->isPostfix()};
  const auto *binary = dyn_cast_or_null<BinaryOperator>(whole);
  if (!binary || !binary->isAssignmentOp()) return {};
  const Expr *place = binary->getLHS();
  const auto *inner = dyn_cast<BinaryOperator>(binary->getRHS()->IgnoreParenImpCasts());
  const bool isLeft = inner && areSame(inner->getLHS(), place);
  if (asAssignment(binary) && inner && (isLeft || areSame(inner->getRHS(), place)))
    return {.place = place,
            .operand = isLeft ? inner->getRHS() : inner->getLHS(),
            .adds = inner->getOpcode() == BO_Add};
  return {.place = place, .operand = binary->getRHS(), .adds = binary->getOpcode() == BO_AddAssign};
}

AtomicUpdate updateOf(const OpenACCAtomicConstruct &source) {
  const Stmt *code = source.getAssociatedStmt();
  if (!code) return {};
  const auto *block = dyn_cast<CompoundStmt>(code);
  const BinaryOperator *read = asAssignment(code);
  if (read && source.getAtomicKind() == OpenACCAtomicKind::Read)
    return {
        .place = read->getRHS()->IgnoreParenImpCasts(), .value = read->getLHS(), .onlyReads = true};
  if (source.getAtomicKind() != OpenACCAtomicKind::Capture) return changeOf(code);
  if (read) {
    AtomicUpdate update = changeOf(read->getRHS());
    update.value = read->getLHS();
    return update;
  }
  if (!block || block->size() != 2) return {};
  for (const bool readsFirst : {true, false}) {
    read = asAssignment(readsFirst ? block->body_front() : block->body_back());
    AtomicUpdate update = changeOf(readsFirst ? block->body_back() : block->body_front());
    update.value = read ? read->getLHS() : nullptr;
    update.givesOldValue = readsFirst;
    if (read && update.place && areSame(read->getRHS(), update.place)) return update;
  }
  return {};
}

Kind kindOf(const Source &source) {
  if (isa<OpenACCComputeConstruct>(source) || isLoop(&source)) return Kind::Construct;
  if (isa<OpenACCAtomicConstruct>(source)) return Kind::Atomic;
  if (isa<OpenACCCacheConstruct>(source)) return Kind::Plain;
  if (isa<OpenACCDataConstruct, OpenACCHostDataConstruct>(source)) return Kind::Data;
  if (isa<OpenACCEnterDataConstruct>(source)) return Kind::EnterData;
  if (isa<OpenACCExitDataConstruct>(source)) return Kind::ExitData;
  return isa<OpenACCUpdateConstruct>(source) ? Kind::Update : Kind::Other;
}

} // namespace

Directive lower(const OpenACCConstructStmt &source) {
  Directive directive{kindOf(source), &source, bodyOf(source)};
  llvm::raw_string_ostream name(directive.name);
  name << "'acc " << source.getDirectiveKind() << "'";
  directive.privatisesScalars = directive.reducesOverTeams = true;
  addVariables(source, directive);
  addData(source, directive);
  if (const auto *atomic = dyn_cast<OpenACCAtomicConstruct>(&source))
    directive.atomic = updateOf(*atomic);
  if (isLoop(&source)) addLoop(source, directive);
  if (isa<OpenACCComputeConstruct, OpenACCCombinedConstruct>(source)) addRegion(source, directive);
  return directive;
}

// Each loop nest under `kernels` is a kernel of its own. With other statements between them, the
// region runs as one team.
std::vector<Directive> regionsOf(const OpenACCConstructStmt &source) {
  const Directive whole = lower(source);
  if (source.getDirectiveKind() != Construct::Kernels || !whole.body) return {whole};
  std::vector<const Stmt *> parts{whole.body};
  if (const auto *block = dyn_cast<CompoundStmt>(whole.body))
    parts.assign(block->body_begin(), block->body_end());
  if (parts.empty() || !llvm::all_of(parts, llvm::IsaPred<ForStmt, OpenACCLoopConstruct>))
    return {whole};
  std::vector<Directive> regions;
  for (const Stmt *part : parts) {
    Directive &region = regions.emplace_back(whole);
    region.body = part;
    region.isTeams = isIndependent(part) && !staysInGang(*cast<Source>(part));
  }
  return regions;
}

} // namespace hetcheck::directives
