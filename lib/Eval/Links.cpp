// Calls and variables that lead into another source of the program.
#include "Linker.h"
#include "hetcheck/Eval/Evaluator.h"

#include <clang/AST/Attr.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck {
using namespace clang;
namespace {

/// How many members and pointers deep two sources' views of a type are compared.
constexpr unsigned MaxDepth = 3;
/// Steps in other sources, from one entry point and from all. Each source has its own check too.
constexpr double MaxStepsOfRun = 400'000, MaxSteps = 1'000'000;
/// The steps of host code that a `main` follows there, whatever its kernels have taken.
constexpr std::uint64_t MaxHostSteps = 1'000'000;

const RecordDecl *recordBehind(QualType type) {
  while (!type->getPointeeType().isNull()) type = type->getPointeeType();
  const RecordDecl *record = Evaluator::elementOf(type)->getAsRecordDecl();
  return record ? record->getDefinition() : nullptr;
}

} // namespace

Unit &Evaluator::unitOf(const Decl &declaration) { return linker_->unitOf(declaration); }
OtherFiles *Evaluator::otherFiles() { return linker_->files(); }
std::vector<Unit *> Evaluator::units() const {
  const auto all = llvm::make_second_range(linker_->units());
  return {all.begin(), all.end()};
}
bool Evaluator::isLinked(const Decl &declaration) {
  return &unitOf(declaration) != linker_->sources().front().unit;
}

// A macro or a missing header can make two sources lay one struct out differently.
//   struct Mesh { real *cells; real spacing; int rows; };     // `real` is declared in only one
bool Evaluator::agree(const RecordDecl *one, const RecordDecl *other, unsigned depth) {
  if (!one || !other || depth > MaxDepth) return true;
  const std::tuple key(one, other, depth);
  if (const auto known = agreements_.find(key); known != agreements_.end()) return known->second;
  const auto isSame = [&](const FieldDecl *a, const FieldDecl *b) {
    return a->getName() == b->getName() && offsetOf(*a) == offsetOf(*b) &&
           agree(recordBehind(a->getType()), recordBehind(b->getType()), depth + 1);
  };
  return agreements_[key] =
             sizeOf(typeOf(*one)) == sizeOf(typeOf(*other)) &&
             (isLibrary(*one) || llvm::equal(one->fields(), other->fields(), isSame));
}

bool Evaluator::agree(const FunctionDecl &declaration, const FunctionDecl &definition) {
  const auto fit = [&](QualType one, QualType other) {
    return isScalar(one) == isScalar(other) && agree(recordBehind(one), recordBehind(other));
  };
  const auto *method = dyn_cast<CXXMethodDecl>(&declaration);
  return (!method || agree(method->getParent(), cast<CXXMethodDecl>(definition).getParent())) &&
         fit(declaration.getReturnType(), definition.getReturnType()) &&
         (!declaration.hasPrototype() ||
          llvm::equal(declaration.parameters(), definition.parameters(),
                      [&](const ParmVarDecl *one, const ParmVarDecl *other) {
                        return fit(one->getType(), other->getType());
                      }));
}

const FunctionDecl *Evaluator::definitionOf(const FunctionDecl &function) {
  if (function.hasAttr<CUDAGlobalAttr>() && skipsLinkedKernels_ &&
      (!function.hasBody() || isLinked(function))) {
    noteLinkedLimit();
    // The kernel keeps the verdicts that these give it for any arguments.
    for (const Frame *frame = frame_; frame; frame = frame->parent)
      if (frame->function) noteUnfollowed(*frame->function);
    return nullptr;
  }
  if (function.hasBody()) return function.getDefinition();
  if (isLibrary(function) || function.isPureVirtual() || unitOf(function).isStandIn(function))
    return nullptr;
  if (const auto known = definitions_.find(&function); known != definitions_.end())
    return known->second;
  const auto *definition = dyn_cast_or_null<FunctionDecl>(linker_->find(function));
  if (definition && !agree(function, *definition)) definition = nullptr;
  return definitions_[&function] = definition;
}

const FunctionDecl *Evaluator::exportedKernel(StringRef name) {
  std::vector<const ValueDecl *> kernels = linker_->findByName(name, *unit_);
  std::erase_if(kernels, [](const ValueDecl *each) {
    return !each->hasAttr<CUDAGlobalAttr>() || !cast<FunctionDecl>(each)->isExternC();
  });
  return kernels.size() == 1 ? cast<FunctionDecl>(kernels.front()) : nullptr;
}

const VarDecl *Evaluator::definitionOf(const VarDecl &variable) {
  if (variable.hasDefinition() != VarDecl::DeclarationOnly || variable.getAnyInitializer() ||
      isLibrary(variable) || unitOf(variable).isStandIn(variable))
    return &variable;
  const auto *found = dyn_cast_or_null<VarDecl>(linker_->find(variable));
  return found && agree(recordBehind(variable.getType()), recordBehind(found->getType()))
             ? found
             : &variable;
}

double Evaluator::linkedShare() const {
  return std::max(static_cast<double>(linkedStepsOfRun_) / MaxStepsOfRun,
                  static_cast<double>(linkedSteps_) / MaxSteps);
}

void Evaluator::noteLinkedLimit() {
  machine_.noteHostGap("'" + machine_.run().entry +
                       "' reached the limit of steps in other sources");
}

// What was invented for such a function would cast doubt on every launch after it, and a call that
// is not followed costs less, unless the run rests on the same inventions anyway.
//   void logStep(int step) { Logger::get().write(LEVEL_INFO, step); }     // with no logger.h
bool Evaluator::isBetterLeftOut(const FunctionDecl &definition) {
  if (machine_.launch() || !isLinked(definition) || isLibrary(definition)) return false;
  // Kernels take most of the steps. Without them a program still shows what it copies and reads.
  const bool startsNoKernel =
      !isRelevant(definition) || definition.getASTContext().getLangOpts().CUDA;
  if (machine_.run().isMain && startsNoKernel ? linkedHostSteps_ >= MaxHostSteps
                                              : linkedShare() >= 1)
    return noteLinkedLimit(), true;
  skipsLinkedKernels_ |= linkedShare() >= 1 && isRelevant(definition);
  return !isRelevant(definition) &&
         llvm::any_of(unitOf(definition).premisesOf(definition), [&](const Premise &premise) {
           return premise.isInvention() && !machine_.run().premises.contains(premise);
         });
}

void Evaluator::noteUnfollowed(const FunctionDecl &function) {
  if (!isLibrary(function) && (!function.hasBody() || isLinked(function)))
    control_.program().unfollowed.insert(Linker::nameOf(function).name);
}

std::vector<Argument> Evaluator::carryOver(const FunctionDecl &function,
                                           std::span<const Argument> arguments) {
  std::vector<Argument> carried(arguments.begin(), arguments.end());
  for (const auto [argument, parameter] : llvm::zip(carried, function.parameters())) {
    const QualType type = parameter->getType().getNonReferenceType().getUnqualifiedType();
    if (!argument.term || isScalar(type) != isScalar(argument.type)) continue;
    if (isScalar(type) && !(argument.isAddress && parameter->getType()->isReferenceType())) {
      const ScalarType from = scalarType(argument.type);
      const Term given = argument.isAddress ? machine_.peek(argument.term, from) : argument.term;
      const llvm::SaveAndRestore there(unit_, &unitOf(function));
      argument = {machine_.arithmetic().convert(given, from, scalarType(type))};
    }
    argument = {argument.term, type, argument.isAddress};
  }
  return carried;
}

void Evaluator::startUp(Unit &unit) {
  const Linker::Source *source = linker_->sourceOf(unit);
  if (!source || !machine_.run().isMain || !started_.insert(&unit).second) return;
  for (const ValueDecl *declaration : source->survey.startUp) {
    if (const auto *variable = dyn_cast<VarDecl>(declaration))
      global(*variable);
    else
      initialiseStatic(cast<FunctionDecl>(declaration)->getBody(), [&] {
        enter(*cast<FunctionDecl>(declaration), {}, {});
        return machine_.constant(0);
      });
  }
  // What the checkout lacks may define more objects.
  //   Field::Field() : slot(fieldCount++) {}
  if (!unit.errors().empty() || !unit.mendedErrors().empty())
    for (const VarDecl *variable : source->survey.knownToConstructors)
      machine_.setContents(global(*variable), {}, Fill::Lost);
  // It may hold the constructor too, which can name any count that is not `static`.
  //   int fieldCount = 0;   Field density, pressure;
  const auto isOfMissingClass = [&](const VarDecl *variable) {
    const auto *record = variable->getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    return record && unit.isStandIn(*record);
  };
  if (llvm::none_of(source->survey.variables, isOfMissingClass)) return;
  for (const VarDecl *variable : source->survey.variables)
    if (variable->getType()->isIntegerType() && !variable->getType().isConstQualified() &&
        variable->isExternallyVisible() && !variable->isTemplated())
      machine_.setContents(global(*variable), {}, Fill::Lost);
}

} // namespace hetcheck
