#include "Directive.h"

#include <clang/AST/StmtOpenMP.h>

namespace hetcheck::directives {
using namespace clang;
namespace {

using Kind = Directive::Kind;
using Source = OMPExecutableDirective;

/// Whether a clause is written out, or made by `default(private)` or `default(firstprivate)`.
bool isStated(const OMPClause &clause, const Source &source) {
  if (!clause.isImplicit()) return true;
  const auto *fallback = source.getSingleClause<OMPDefaultClause>();
  return fallback && isa<OMPPrivateClause, OMPFirstprivateClause>(clause) &&
         (fallback->getDefaultKind() == llvm::omp::OMP_DEFAULT_private ||
          fallback->getDefaultKind() == llvm::omp::OMP_DEFAULT_firstprivate);
}

template <typename Clause> Expressions itemsOf(const Source &source) {
  Expressions items;
  for (const Clause *clause : source.getClausesOfKind<Clause>())
    if (isStated(*clause, source)) llvm::append_range(items, clause->varlist());
  return items;
}

Kind kindOf(const Source &source) {
  const OpenMPDirectiveKind kind = source.getDirectiveKind();
  if (isa<OMPAtomicDirective>(source)) return Kind::Atomic;
  if (isa<OMPCriticalDirective>(source)) return Kind::Critical;
  if (isa<OMPFlushDirective>(source)) return Kind::Flush;
  if (isa<OMPBarrierDirective>(source)) return Kind::Barrier;
  if (isa<OMPSingleDirective>(source)) return Kind::Single;
  if (isa<OMPMasterDirective, OMPMaskedDirective>(source)) return Kind::Masked;
  if (isa<OMPSectionDirective, OMPUnrollDirective, OMPTileDirective>(source)) return Kind::Plain;
  if (isa<OMPTargetDataDirective>(source)) return Kind::Data;
  if (isa<OMPTargetEnterDataDirective>(source)) return Kind::EnterData;
  if (isa<OMPTargetExitDataDirective>(source)) return Kind::ExitData;
  if (isa<OMPTargetUpdateDirective>(source)) return Kind::Update;
  const bool isConstruct = isa<OMPLoopDirective, OMPTeamsDirective, OMPParallelDirective>(source) ||
                           isOpenMPWorksharingDirective(kind) ||
                           isOpenMPTargetExecutionDirective(kind);
  return isConstruct && !isOpenMPTaskingDirective(kind) ? Kind::Construct : Kind::Other;
}

AtomicUpdate updateOf(const OMPAtomicDirective &source) {
  const Expr *update = source.getUpdateExpr();
  const auto *binary = update ? dyn_cast<BinaryOperator>(update->IgnoreImpCasts()) : nullptr;
  return {.place = source.getX(),
          .operand = source.getExpr(),
          .desired = source.getD(),
          .value = source.getV(),
          .outcome = source.getR(),
          .onlyReads = source.hasClausesOfKind<OMPReadClause>(),
          .compares = source.hasClausesOfKind<OMPCompareClause>(),
          .fences = llvm::any_of(
              source.clauses(),
              llvm::IsaPred<OMPSeqCstClause, OMPAcqRelClause, OMPAcquireClause, OMPReleaseClause>),
          .adds = source.getExpr() && binary && binary->getOpcode() == BO_Add,
          .givesOldValue = source.isPostfixUpdate()};
}

void readWork(const Source &source, Directive &directive) {
  const OpenMPDirectiveKind kind = source.getDirectiveKind();
  directive.isOffloaded = isOpenMPTargetExecutionDirective(kind);
  directive.isTeams = isOpenMPTeamsDirective(kind);
  directive.isParallel = isOpenMPParallelDirective(kind);
  directive.isSimd = isOpenMPSimdDirective(kind);
  directive.isDistribute = isOpenMPDistributeDirective(kind);
  directive.isWorksharing = isOpenMPWorksharingDirective(kind);
  directive.isGenericLoop = isOpenMPGenericLoopDirective(kind);
  directive.isDeferred = source.hasClausesOfKind<OMPNowaitClause>();
  directive.waitsAtEnd = !directive.isDeferred;
  directive.copiesPrivate = source.hasClausesOfKind<OMPCopyprivateClause>();
  if (const auto *loop = dyn_cast<OMPLoopDirective>(&source))
    directive.depth = loop->getLoopsNumber();
  if (const auto *clause = source.getSingleClause<OMPBindClause>())
    directive.isBoundToThread = clause->getBindKind() == OMPC_BIND_thread;
  if (const auto *clause = source.getSingleClause<OMPNumTeamsClause>();
      clause && !clause->getNumTeams().empty())
    directive.teamCount = clause->getNumTeams().back();
  if (const auto *clause = source.getSingleClause<OMPThreadLimitClause>();
      clause && !clause->getThreadLimit().empty())
    directive.threadLimit = clause->getThreadLimit().front();
  if (const auto *clause = source.getSingleClause<OMPNumThreadsClause>())
    directive.threadCount = clause->getNumThreads();
  if (const auto *clause = source.getSingleClause<OMPFilterClause>())
    directive.filter = clause->getThreadID();
  if (const auto *clause = source.getSingleClause<OMPScheduleClause>()) {
    directive.isStatic = clause->getScheduleKind() == OMPC_SCHEDULE_static;
    directive.threadChunk = clause->getChunkSize();
  }
  if (const auto *clause = source.getSingleClause<OMPDistScheduleClause>())
    directive.teamChunk = clause->getChunkSize();
  for (const auto *clause : source.getClausesOfKind<OMPIfClause>()) {
    const OpenMPDirectiveKind part = clause->getNameModifier();
    if (part == llvm::omp::OMPD_simd) continue;
    if (part != llvm::omp::OMPD_target)
      directive.threadConditions.push_back(clause->getCondition());
    if (part != llvm::omp::OMPD_parallel && !directive.condition)
      directive.condition = clause->getCondition();
  }
}

void readVariables(const Source &source, Directive &directive) {
  directive.privates = itemsOf<OMPPrivateClause>(source);
  directive.firstPrivates = itemsOf<OMPFirstprivateClause>(source);
  directive.lastPrivates = itemsOf<OMPLastprivateClause>(source);
  directive.reductions = itemsOf<OMPReductionClause>(source);
  for (const auto *clause : source.getClausesOfKind<OMPLinearClause>())
    for (const Expr *item : clause->varlist())
      directive.linears.emplace_back(item, clause->getStep());
  for (const OMPClause *clause : source.clauses()) {
    llvm::append_range(directive.operands, clause->children());
    if (!clause->isImplicit() && !isa<OMPPrivateClause>(clause))
      llvm::append_range(directive.readOperands, clause->children());
  }
}

template <typename Clause>
void addMappings(const Clause &clause, Mapping mapping, Directive &directive) {
  for (const auto &[item, mapper] : llvm::zip(clause.varlist(), clause.mapperlists())) {
    mapping.item = item;
    mapping.hasMapper = mapper != nullptr;
    directive.mappings.push_back(mapping);
  }
}

// Mapping `tofrom` for the length of one kernel has the effect of using the host's own bytes. That
// is how it is taken where the program did not ask for it.
void readData(const Source &source, Directive &directive) {
  for (const auto *clause : source.getClausesOfKind<OMPMapClause>()) {
    const OpenMPMapClauseKind kind = clause->getMapType();
    const auto has = [&](OpenMPMapModifierKind modifier) {
      return llvm::is_contained(clause->getMapTypeModifiers(), modifier);
    };
    const bool copiesBoth = kind == OMPC_MAP_tofrom || kind == OMPC_MAP_unknown;
    addMappings(
        *clause,
        {.copiesTo = copiesBoth || kind == OMPC_MAP_to,
         .copiesFrom = copiesBoth || kind == OMPC_MAP_from,
         .always = has(OMPC_MAP_MODIFIER_always),
         .deletes = kind == OMPC_MAP_delete,
         .isPresent = has(OMPC_MAP_MODIFIER_present),
         .isImplicit = clause->isImplicit(),
         .mapsNothing = (clause->isImplicit() && copiesBoth) || has(OMPC_MAP_MODIFIER_iterator)},
        directive);
  }
  for (const auto *clause : source.getClausesOfKind<OMPToClause>())
    addMappings(*clause, {.copiesTo = true}, directive);
  for (const auto *clause : source.getClausesOfKind<OMPFromClause>())
    addMappings(*clause, {.copiesFrom = true}, directive);
  for (const Expr *item : itemsOf<OMPHasDeviceAddrClause>(source))
    directive.mappings.push_back({.item = item, .mapsNothing = true});
  directive.translated = itemsOf<OMPUseDevicePtrClause>(source);
  llvm::append_range(directive.translated, itemsOf<OMPUseDeviceAddrClause>(source));
  // Clang leaves a `shared` variable out of the clause that it makes for `defaultmap`.
  for (const auto *clause : source.getClausesOfKind<OMPDefaultmapClause>())
    directive.mapsScalars |=
        llvm::is_contained({OMPC_DEFAULTMAP_MODIFIER_tofrom, OMPC_DEFAULTMAP_MODIFIER_from},
                           clause->getDefaultmapModifier()) &&
        !llvm::is_contained({OMPC_DEFAULTMAP_aggregate, OMPC_DEFAULTMAP_pointer},
                            clause->getDefaultmapKind());
  if (const auto *clause = source.getSingleClause<OMPDeviceClause>())
    directive.device = clause->getDevice();
}

} // namespace

Directive lower(const OMPExecutableDirective &source) {
  const StringRef name = llvm::omp::getOpenMPDirectiveName(source.getDirectiveKind(), 51);
  const bool hasBody = source.hasAssociatedStmt() && !source.isStandaloneDirective();
  Directive directive{kindOf(source), &source, hasBody ? source.getRawStmt() : nullptr,
                      "'omp " + name.str() + "'"};
  if (const auto *atomic = dyn_cast<OMPAtomicDirective>(&source))
    directive.atomic = updateOf(*atomic);
  if (const auto *critical = dyn_cast<OMPCriticalDirective>(&source))
    directive.criticalName = critical->getDirectiveName().getAsString();
  readWork(source, directive);
  readVariables(source, directive);
  readData(source, directive);
  return directive;
}

} // namespace hetcheck::directives
