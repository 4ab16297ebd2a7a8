#include "Offloads.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclOpenMP.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck::directives {
using namespace clang;
namespace {

/// Whether a clause says how the region gets the variable itself.
bool isListed(const VarDecl &variable, const Directive &directive) {
  const bool isPointer = variable.getType().getNonReferenceType()->isPointerType();
  return llvm::any_of(directive.mappings,
                      [&](const Mapping &mapping) {
                        return variableIn(mapping.item) == &variable &&
                               !(isPointer && (mapping.isImplicit || directive.privatisesScalars));
                      }) ||
         (!isPointer &&
          (directive.mapsScalars || resultVariablesOf(directive).contains(&variable)));
}

void noteMappers(ApiContext &api, const Directive &directive) {
  for (const Mapping &mapping : directive.mappings)
    if (mapping.hasMapper)
      api.emit(Unfollowed{
          api.reachableFrom(std::array{evaluateItem(api, mapping.item).bytes.address}), false});
}

/// Whether a parallel loop of the region computes the variable, which a compiler may then reduce.
bool isResultOfLoop(const VarDecl &variable, const Directive &directive) {
  bool isFound = directive.isIndependent;
  walk(directive, [&](const Stmt &part) {
    const std::optional<Directive> inner = directiveOf(&part);
    isFound |= inner && inner->isIndependent && usesIn(*inner).modified.contains(&variable);
  });
  return isFound;
}

std::size_t declareRegion(ApiContext &api, const Directive &directive,
                          const FunctionDecl *function) {
  return api.declareKernel(
      !function || isLambdaCallOperator(function) ? "lambda" : function->getNameAsString(),
      directive.location());
}

} // namespace

Offloads::Offloads(ApiContext &api, Scheduler &scheduler, bool sharesMemory)
    : api_(api), scheduler_(scheduler), data_(api), defaultDevice_(api.constant(0)),
      sharesMemory_(sharesMemory) {}

void Offloads::declare(const Directive &directive, const FunctionDecl &function) {
  const std::size_t index = declareRegion(api_, directive, &function);
  std::string &reason = api_.kernel(index).whyNotAnalysed;
  if (!function.isTemplated())
    reason = "no path that was followed reaches it";
  else if (reason.empty())
    reason = "it is in a template with no instance";
}

Term Offloads::deviceOf(const Directive &directive) {
  return directive.device ? api_.value(directive.device) : defaultDevice_;
}

Term Offloads::conditionOf(const Directive &directive) {
  return directive.condition ? truth(api_.value(directive.condition)) : api_.constant(1);
}

bool Offloads::isResident(const VarDecl &variable) const {
  const auto kind = OMPDeclareTargetDeclAttr::isDeclareTargetDeclaration(&variable);
  return (kind && *kind != OMPDeclareTargetDeclAttr::MT_Link) ||
         residents_.contains(variable.getCanonicalDecl());
}

void Offloads::declareGlobal(const VarDecl *variable, Term device) {
  if (!variable || sharesMemory_ || !isResident(*variable) ||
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
void Offloads::addUnmappedPointees(const Directive &directive, Term device,
                                   std::vector<MapItem> &items) {
  for (const Mapping &mapping : directive.mappings) {
    const VarDecl *variable =
        mapping.mapsNothing || mapping.isImplicit ? nullptr : variableIn(mapping.item);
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

// Mapping both ways for the length of one kernel has the effect of using the host's own bytes. That
// is how it is taken where several deferred regions may share the mapping.
std::vector<MapItem> Offloads::mapItemsOf(const Directive &directive, Term device) {
  std::vector<MapItem> items;
  if (sharesMemory_) return items;
  noteMappers(api_, directive);
  for (const Mapping &mapping : directive.mappings) {
    if (mapping.mapsNothing) continue;
    declareGlobal(baseVariableOf(mapping.item), device);
    for (const Item &item : evaluateRows(api_, mapping.item)) {
      items.push_back({item, mapping.copiesTo, mapping.copiesFrom, mapping.always, mapping.deletes,
                       mapping.isPresent, mapping.clears});
      if (mapping.dropsPointee && !isa<ArraySectionExpr>(mapping.item->IgnoreParenImpCasts()) &&
          item.type->isPointerType()) {
        const Term pointee = api_.peek(item.bytes.address, PointerType);
        MapItem dropped{{{pointee, api_.constant(1)}, item.type->getPointeeType()}};
        dropped.deletes = mapping.deletes;
        items.push_back(dropped);
      }
    }
  }
  if (directive.isOffloaded && !directive.privatisesScalars)
    addUnmappedPointees(directive, device, items);
  if (!directive.isOffloaded || !directive.isDeferred) return items;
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
Variables Offloads::copyScalars(const Directive &directive, Term device, Bindings &bindings) {
  Variables byValue;
  const Uses uses = usesIn(directive);
  const Variables own = privateVariablesOf(directive);
  for (const VarDecl *variable : uses.named) {
    const QualType type = variable->getType().getNonReferenceType();
    if (!own.contains(variable) && (!ApiContext::isScalar(type) || isListed(*variable, directive) ||
                                    (directive.privatisesScalars && !type->isPointerType() &&
                                     data_.hasCopy(device, api_.addressOf(*variable))) ||
                                    (isResident(*variable) && !type->isPointerType())))
      continue;
    const ByteRange host{api_.addressOf(*variable), api_.dynamicSizeOf(type)};
    api_.setLocation(directive.location());
    if (!uses.modified.contains(variable)) api_.touch(host.address, host.size, AccessKind::Read);
    if (own.contains(variable)) continue;
    // Compilers differ on whether what a reference names is mapped.
    if (!uses.modified.contains(variable) || !isOnlyResult(*variable, directive.body) ||
        directive.returnsScalars || isResultOfLoop(*variable, directive) ||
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

std::size_t Offloads::launch(const Directive &directive, const RegionText &text, Term device) {
  Layout layout(directive, text, api_);
  Bindings results(api_);
  const Variables byValue = copyScalars(directive, device, results);
  api_.setLocation(directive.location());
  layout.launch.kernel = declareRegion(api_, directive, api_.currentFunction());
  layout.launch.site = api_.here();
  for (const VarDecl *variable : byValue)
    if (const QualType type = variable->getType(); type->isIntegerType())
      layout.launch.arguments.push_back(
          {variable->getNameAsString(),
           api_.peek(api_.addressOf(*variable), api_.scalarType(type))});
  const std::size_t index = api_.runKernel(layout.launch, {}, [&] {
    Bindings copies(api_);
    for (const VarDecl *variable : byValue) copies.makeCopy(*variable, false);
    Region region(api_, layout);
    const llvm::SaveAndRestore running(region_, &region);
    api_.scoped([&] { region.run(directive); });
  });
  Variables changed = directive.privatisesScalars ? usesIn(directive).modified : Variables();
  changed.remove_if([&](const VarDecl *variable) {
    return !byValue.contains(variable) ||
           !(directive.returnsScalars ||
             (isOnlyResult(*variable, directive.body) && isResultOfLoop(*variable, directive)));
  });
  loseOwnValues(api_, changed);
  return index;
}

void Offloads::executeRegions(std::span<const Directive> regions) {
  const Directive &directive = regions.front();
  const Term device = deviceOf(directive);
  const auto run = [&](bool isOnDevice) {
    const std::vector<MapItem> items =
        isOnDevice ? mapItemsOf(directive, device) : std::vector<MapItem>();
    Work work = scheduler_.start(directive);
    const auto textOf = [&](const Directive &region) -> const RegionText & {
      return texts_.try_emplace(region.body, region, api_).first->second;
    };
    for (const Directive &region : regions)
      for (const VarDecl *variable : isOnDevice ? textOf(region).globals : Variables())
        declareGlobal(variable, device);
    data_.enter(device, items, work);
    for (const Directive &region : regions) {
      const std::size_t index = launch(region, textOf(region), device);
      if (isOnDevice) data_.redirect(device, index);
      work.add({.name = region.privatisesScalars ? "the compute region" : "the target region",
                .launch = index});
    }
    data_.exit(device, items, work);
  };
  api_.branch(conditionOf(directive), [&] { run(true); }, [&] { run(false); });
}

bool Offloads::executeOnDevice(const Stmt &statement) {
  if (!api_.launch()) return false;
  const std::optional<Directive> directive = directiveOf(&statement);
  if (!directive) {
    const auto *loop = dyn_cast<ForStmt>(&statement);
    return loop && region_ && region_->executeWithSharedCounter(*loop);
  }
  api_.scoped([&] { region_ ? region_->execute(*directive) : api_.execute(directive->body); });
  return true;
}

void Offloads::executeDataRegion(const Directive &directive, Term device, Term condition) {
  const std::vector<MapItem> items = mapItemsOf(directive, device);
  api_.branch(condition, [&] {
    Work work = scheduler_.start(directive);
    data_.enter(device, items, work);
  });
  scheduler_.runDataRegion(directive, [&] {
    Bindings bindings(api_);
    for (const Expr *item : directive.translated) {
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
    api_.scoped([&] { api_.execute(directive.body); });
    api_.setLocation(directive.location());
  });
  api_.branch(condition, [&] {
    Work work = scheduler_.start(directive);
    data_.exit(device, items, work);
  });
}

void Offloads::executeData(const Directive &directive) {
  const Term device = deviceOf(directive);
  const Term condition = conditionOf(directive);
  if (directive.kind == Directive::Kind::Data)
    return executeDataRegion(directive, device, condition);
  Work work = scheduler_.start(directive);
  if (condition.is(0))
    for (const MapItem &item : mapItemsOf(directive, device))
      if (MemoryObject *host = api_.objectOf(item.bytes.address)) host->isKeptApart = true;
  api_.branch(condition, [&] {
    const std::vector<MapItem> items = mapItemsOf(directive, device);
    if (directive.kind == Directive::Kind::EnterData) return data_.enter(device, items, work);
    if (directive.kind == Directive::Kind::ExitData) return data_.exit(device, items, work);
    for (const MapItem &item : items) data_.update(device, item, work);
  });
  work.finish();
}

} // namespace hetcheck::directives
