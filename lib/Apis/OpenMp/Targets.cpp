#include "Targets.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclOpenMP.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck::openmp {
using namespace clang;
namespace {

bool isDeclaredForDevice(const VarDecl &variable) {
  const auto kind = OMPDeclareTargetDeclAttr::isDeclareTargetDeclaration(&variable);
  return kind && *kind != OMPDeclareTargetDeclAttr::MT_Link;
}

bool mapsScalarsBack(const OMPDefaultmapClause *clause) {
  return llvm::is_contained({OMPC_DEFAULTMAP_MODIFIER_tofrom, OMPC_DEFAULTMAP_MODIFIER_from},
                            clause->getDefaultmapModifier()) &&
         !llvm::is_contained({OMPC_DEFAULTMAP_aggregate, OMPC_DEFAULTMAP_pointer},
                             clause->getDefaultmapKind());
}

/// Whether a clause says how the region gets the variable itself.
bool isListed(const VarDecl &variable, const Directive &directive) {
  const auto isVariable = [&](const Expr *item) { return variableIn(item) == &variable; };
  const bool isPointer = variable.getType().getNonReferenceType()->isPointerType();
  for (const auto *clause : directive.getClausesOfKind<OMPMapClause>())
    if (!(isPointer && clause->isImplicit()) && llvm::any_of(clause->varlist(), isVariable))
      return true;
  // Clang leaves a `shared` variable out of the clause that it makes for `defaultmap`.
  if (!isPointer &&
      llvm::any_of(directive.getClausesOfKind<OMPDefaultmapClause>(), mapsScalarsBack))
    return true;
  return (!isPointer && resultVariablesOf(directive).contains(&variable)) ||
         llvm::any_of(itemsOf<OMPHasDeviceAddrClause>(directive), isVariable);
}

/// A user's mapper may map and transfer all that an item leads to.
template <typename Clause> void noteMappers(ApiContext &api, const Directive &directive) {
  for (const Clause *clause : directive.getClausesOfKind<Clause>())
    for (const auto &[item, mapper] : llvm::zip(clause->varlist(), clause->mapperlists()))
      if (mapper)
        api.emit(Unfollowed{api.reachableFrom(std::array{evaluateItem(api, item).bytes.address}),
                            false});
}

std::size_t declareRegion(ApiContext &api, const Directive &directive,
                          const FunctionDecl *function) {
  return api.declareKernel(
      !function || isLambdaCallOperator(function) ? "lambda" : function->getNameAsString(),
      directive.getBeginLoc());
}

} // namespace

Targets::Targets(ApiContext &api, Tasks &tasks)
    : api_(api), tasks_(tasks), data_(api), defaultDevice_(api.constant(0)) {
  sharesMemory_ = api.context().getLangOpts().OpenMPForceUSM;
  for (const Decl *declaration : api.unit().declarations())
    if (const auto *required = dyn_cast<OMPRequiresDecl>(declaration))
      sharesMemory_ |=
          llvm::any_of(required->clauselists(), llvm::IsaPred<OMPUnifiedSharedMemoryClause>);
}

void Targets::declare(const Directive &directive, const FunctionDecl &function) {
  const std::size_t index = declareRegion(api_, directive, &function);
  std::string &reason = api_.kernel(index).whyNotAnalysed;
  if (!function.isTemplated())
    reason = "no path that was followed reaches it";
  else if (reason.empty())
    reason = "it is in a template with no instance";
}

Term Targets::deviceOf(const Directive &directive) {
  const auto *clause = directive.getSingleClause<OMPDeviceClause>();
  return clause ? api_.value(clause->getDevice()) : defaultDevice_;
}

Term Targets::conditionOf(const Directive &directive) {
  for (const auto *clause : directive.getClausesOfKind<OMPIfClause>())
    if (clause->getNameModifier() != llvm::omp::OMPD_parallel &&
        clause->getNameModifier() != llvm::omp::OMPD_simd)
      return truth(api_.value(clause->getCondition()));
  return api_.constant(1);
}

void Targets::declareGlobal(const VarDecl *variable, Term device) {
  if (!variable || sharesMemory_ || !isDeclaredForDevice(*variable) ||
      variable->getType().isConstant(api_.context()) || variable->getType()->isPointerType() ||
      variable->getType()->isIncompleteType())
    return;
  const QualType type = variable->getType().getNonReferenceType();
  data_.declare(device, {{api_.addressOf(*variable), api_.dynamicSizeOf(type)}, type});
}

// A pointer that is mapped without a section takes the host's address to the device, and none of
// the bytes there. The region is given memory of its own for them, which nothing fills or fetches.
//   #pragma omp target map(tofrom : votes)
//   votes[0] *= 3;
void Targets::addUnmappedPointees(const Directive &directive, Term device,
                                  std::vector<MapItem> &items) {
  for (const auto *clause : directive.getClausesOfKind<OMPMapClause>()) {
    for (const Expr *item : clause->varlist()) {
      const VarDecl *variable = clause->isImplicit() ? nullptr : variableIn(item);
      if (!variable || !variable->getType()->isPointerType()) continue;
      const Term pointer = api_.peek(api_.addressOf(*variable), PointerType);
      const ObjectId id = api_.objectIdOf(pointer);
      const MemoryObject &object = api_.object(id);
      const auto isInIt = [&](const MapItem &other) {
        return api_.objectIdOf(other.bytes.address) == id;
      };
      if ((object.space == Space::Pageable || object.space == Space::Stack) && object.size &&
          !data_.hasCopy(device, pointer) && llvm::none_of(items, isInIt))
        items.push_back(
            {{{api_.constant(baseOf(id)), object.size}, variable->getType()->getPointeeType()}});
    }
  }
}

// Mapping `tofrom` for the length of one kernel has the effect of using the host's own bytes. That
// is how it is taken where several tasks may share the mapping, or the program did not ask for it.
std::vector<MapItem> Targets::mapItemsOf(const Directive &directive, Term device) {
  std::vector<MapItem> items;
  if (sharesMemory_) return items;
  noteMappers<OMPMapClause>(api_, directive);
  for (const auto *clause : directive.getClausesOfKind<OMPMapClause>()) {
    const OpenMPMapClauseKind kind = clause->getMapType();
    const auto has = [&](OpenMPMapModifierKind modifier) {
      return llvm::is_contained(clause->getMapTypeModifiers(), modifier);
    };
    const bool copiesBoth = kind == OMPC_MAP_tofrom || kind == OMPC_MAP_unknown;
    if ((clause->isImplicit() && copiesBoth) || has(OMPC_MAP_MODIFIER_iterator)) continue;
    for (const Expr *item : clause->varlist()) {
      declareGlobal(baseVariableOf(item), device);
      items.push_back({evaluateItem(api_, item), copiesBoth || kind == OMPC_MAP_to,
                       copiesBoth || kind == OMPC_MAP_from, has(OMPC_MAP_MODIFIER_always),
                       kind == OMPC_MAP_delete, has(OMPC_MAP_MODIFIER_present)});
    }
  }
  if (isOpenMPTargetExecutionDirective(directive.getDirectiveKind()))
    addUnmappedPointees(directive, device, items);
  if (!isOpenMPTargetExecutionDirective(directive.getDirectiveKind()) ||
      !directive.hasClausesOfKind<OMPNowaitClause>())
    return items;
  std::set<ObjectId> copied;
  for (const MapItem &item : items)
    if (!item.copiesTo || !item.copiesFrom || data_.hasCopy(device, item.bytes.address))
      copied.insert(api_.objectIdOf(item.bytes.address));
  std::erase_if(items, [&](const MapItem &item) {
    return !copied.contains(api_.objectIdOf(item.bytes.address));
  });
  return items;
}

// Returns the scalars that the region gets by value. One that it only computes is given a copy on
// the device instead, so that the host's use of the unchanged original shows.
Variables Targets::copyScalars(const Directive &directive, Bindings &bindings) {
  Variables byValue;
  const Uses uses = usesIn(&directive);
  const Variables own = privateVariablesOf(directive);
  for (const VarDecl *variable : uses.named) {
    const QualType type = variable->getType().getNonReferenceType();
    if (!own.contains(variable) && (!ApiContext::isScalar(type) || isListed(*variable, directive) ||
                                    (isDeclaredForDevice(*variable) && !type->isPointerType())))
      continue;
    const ByteRange host{api_.addressOf(*variable), api_.dynamicSizeOf(type)};
    api_.setLocation(directive.getBeginLoc());
    if (!uses.modified.contains(variable)) api_.touch(host.address, host.size, AccessKind::Read);
    if (own.contains(variable)) continue;
    // Compilers differ on whether what a reference names is mapped.
    if (!uses.modified.contains(variable) || !isOnlyResult(*variable, &directive) ||
        variable->getType()->isReferenceType()) {
      byValue.insert(variable);
      continue;
    }
    const Term copy = api_.allocate(Space::Device, variable->getName(), host.size, Fill::Data);
    api_.emit(Mirror{host, copy});
    bindings.bind(*variable, copy);
  }
  return byValue;
}

std::size_t Targets::launch(const Directive &directive, const RegionText &text) {
  Layout layout(directive, text, api_);
  Bindings results(api_);
  const Variables byValue = copyScalars(directive, results);
  api_.setLocation(directive.getBeginLoc());
  layout.launch.kernel = declareRegion(api_, directive, api_.currentFunction());
  layout.launch.site = api_.here();
  for (const VarDecl *variable : byValue)
    if (const QualType type = variable->getType(); type->isIntegerType())
      layout.launch.arguments.push_back(
          {variable->getNameAsString(),
           api_.peek(api_.addressOf(*variable), api_.scalarType(type))});
  return api_.runKernel(layout.launch, {}, [&] {
    Bindings copies(api_);
    for (const VarDecl *variable : byValue) copies.makeCopy(*variable, false);
    Region region(api_, layout);
    const llvm::SaveAndRestore running(region_, &region);
    api_.scoped([&] { region.run(directive); });
  });
}

void Targets::executeRegion(const Directive &directive) {
  const RegionText &text = texts_.try_emplace(&directive, directive, api_).first->second;
  const Term device = deviceOf(directive);
  const auto run = [&](bool isOnDevice) {
    const std::vector<MapItem> items =
        isOnDevice ? mapItemsOf(directive, device) : std::vector<MapItem>();
    TargetTask task = tasks_.start(directive);
    for (const VarDecl *variable : isOnDevice ? text.globals : Variables())
      declareGlobal(variable, device);
    data_.enter(device, items, task);
    const std::size_t index = launch(directive, text);
    if (isOnDevice) data_.redirect(device, index);
    task.add({.name = "the target region", .launch = index});
    data_.exit(device, items, task);
  };
  api_.branch(conditionOf(directive), [&] { run(true); }, [&] { run(false); });
}

void Targets::executeDataRegion(const Directive &directive, Term device, Term condition) {
  const std::vector<MapItem> items = mapItemsOf(directive, device);
  api_.branch(condition, [&] {
    TargetTask task = tasks_.start(directive);
    data_.enter(device, items, task);
  });
  const unsigned deferred = tasks_.deferred();
  {
    Bindings bindings(api_);
    std::vector<const Expr *> translated = itemsOf<OMPUseDevicePtrClause>(directive);
    llvm::append_range(translated, itemsOf<OMPUseDeviceAddrClause>(directive));
    for (const Expr *item : translated) {
      const VarDecl *variable = baseVariableOf(item);
      if (!variable) continue;
      const Term address = api_.addressOf(*variable);
      if (!variable->getType().getNonReferenceType()->isPointerType()) {
        bindings.bind(*variable, data_.deviceAddress(device, address));
        continue;
      }
      const Term pointer = data_.deviceAddress(device, api_.peek(address, PointerType));
      api_.poke(bindings.makePrivate(*variable), pointer, PointerType);
    }
    api_.scoped([&] { api_.execute(bodyOf(directive)); });
  }
  api_.setLocation(directive.getBeginLoc());
  if (tasks_.deferred() != deferred) tasks_.mayWait(directive);
  api_.branch(condition, [&] {
    TargetTask task = tasks_.start(directive);
    data_.exit(device, items, task);
  });
}

void Targets::executeData(const Directive &directive) {
  const Term device = deviceOf(directive);
  const Term condition = conditionOf(directive);
  if (isa<OMPTargetDataDirective>(directive))
    return executeDataRegion(directive, device, condition);
  TargetTask task = tasks_.start(directive);
  const auto update = [&](const std::vector<const Expr *> &items, bool toDevice) {
    for (const Expr *item : items) {
      declareGlobal(baseVariableOf(item), device);
      data_.update(device, {evaluateItem(api_, item), toDevice}, task);
    }
  };
  api_.branch(sharesMemory_ ? api_.constant(0) : condition, [&] {
    if (isa<OMPTargetEnterDataDirective>(directive))
      data_.enter(device, mapItemsOf(directive, device), task);
    if (isa<OMPTargetExitDataDirective>(directive))
      data_.exit(device, mapItemsOf(directive, device), task);
    noteMappers<OMPToClause>(api_, directive);
    noteMappers<OMPFromClause>(api_, directive);
    update(itemsOf<OMPToClause>(directive), true);
    update(itemsOf<OMPFromClause>(directive), false);
  });
  task.finish();
}

} // namespace hetcheck::openmp
