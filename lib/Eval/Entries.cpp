// Chooses and runs the entry points of a unit, within the limits on work.
#include "Assignments.h"
#include "Linker.h"
#include "hetcheck/Eval/Evaluator.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck {
using namespace clang;
namespace {

constexpr std::uint64_t MaxEntrySteps = 5'000'000;
constexpr std::uint64_t MaxKernelSteps = 500'000;
/// A model of this many terms takes about half a gigabyte. From there on only small kernels are
/// followed to their end, so that a file with hundreds of large instances stays within memory.
constexpr std::size_t CrowdedModel = 2'000'000;
constexpr std::uint64_t MaxKernelStepsWhenCrowded = 10'000;

bool isDeviceCode(const FunctionDecl &function) {
  return function.hasAttr<CUDAGlobalAttr>() || function.getASTContext().getLangOpts().OpenCL ||
         (function.hasAttr<CUDADeviceAttr>() && !function.hasAttr<CUDAHostAttr>());
}

/// A pointer or reference to numbers that the function may store to.
bool isOutput(QualType type) {
  const QualType pointee = type->getPointeeType();
  return !pointee.isNull() && !pointee.isConstQualified() && pointee->isArithmeticType();
}

/// Whether a loop that `argc` has a say in hands work to a queue that was lost.
bool losesQueueInLoop(const Program &program, const HostRun &run) {
  return llvm::any_of(run.events, [&](const HostEvent &event) {
    const auto *command = std::get_if<Command>(&event.what);
    if (!command || !command->queue || event.counters.empty() || run.defaults.empty() ||
        !contains(event.guard, run.defaults.front().first))
      return false;
    return llvm::any_of(targetsOf(command->queue), [&](const Target &target) {
      return target.object >= program.objects.size() ||
             program.objects[target.object].space == Space::Unknown;
    });
  });
}

/// Whether a loop over the devices, too long to be run one by one, gives them work.
///   for (int i = 0; i < deviceCount; ++i)
///     cudaMemcpyAsync(plans[i].onDevice, plans[i].onHost, bytes, toDevice, plans[i].stream);
bool loopsOverDevices(const HostRun &run) {
  return run.deviceCount && llvm::any_of(run.events, [&](const HostEvent &event) {
           return std::holds_alternative<Command>(event.what) && !event.counters.empty() &&
                  llvm::any_of(conjuncts(event.guard), [&](Term test) {
                    return test.has(trait::Counter) && contains(test, run.deviceCount);
                  });
         });
}

} // namespace

Evaluator::Evaluator(Unit &unit, Program &program, const AnalysisOptions &options,
                     OtherFiles *files)
    : machine_(*this, program), unit_(&unit), options_(options) {
  linker_ = std::make_unique<Linker>(unit, files, [this](const Linker::Source &source) {
    const llvm::SaveAndRestore there(unit_, source.unit);
    for (const FunctionDecl *function : source.survey.functions)
      for (const auto &api : apis_) api->surveyLinked(*function);
  });
  assignments_ = std::make_unique<Assignments>(*linker_);
}

Evaluator::~Evaluator() = default;

void Evaluator::spend() {
  // A step costs more under a long condition.
  const unsigned cost =
      1 + (control_.state().path ? std::min(control_.state().path.size() / 64, 256U) : 0);
  steps_ += cost;
  if (unit_ != linker_->sources().front().unit) {
    // A library has many more entry points than a program, and they have fewer values to pass on.
    const unsigned weight = machine_.run().isMain ? 1 : 4;
    linkedSteps_ += std::uint64_t{cost} * weight;
    linkedStepsOfRun_ += std::uint64_t{cost} * weight;
    if (!machine_.launch()) linkedHostSteps_ += cost;
  }
  if (machine_.launch()) {
    const std::uint64_t own = control_.countStep();
    if (own > MaxKernelSteps) throw LimitReached("the limit of 500,000 steps in a kernel");
    if (own > MaxKernelStepsWhenCrowded && machine_.terms().size() > CrowdedModel)
      throw LimitReached("the limit of 2 million terms in the file's model");
  } else if (steps_ > stepLimit_) {
    throw LimitReached("the limit of 5 million steps from one entry point");
  } else if (budgetEnd_ != 0 && steps_ > budgetEnd_) {
    throw OverBudget();
  }
}

double Evaluator::entryShare() const {
  return static_cast<double>(steps_ + MaxEntrySteps - stepLimit_) / MaxEntrySteps;
}

const Site *Evaluator::siteAt(SourceLocation location, Frame *frame) {
  // What a library does on the program's behalf is placed at the program's call.
  for (; frame && frame->isLibrary && frame->parent; frame = frame->parent)
    location = frame->callLocation;
  // The program's functor is the kernel, even if a library's code runs around it.
  const Frame *outer = frame;
  while (outer && !outer->isKernel && outer->parent && outer->parent->isLibrary)
    outer = outer->parent;
  const bool isCalled =
      frame && frame->function && frame->parent && frame->parent->function && !outer->isKernel;
  if (isCalled && !frame->callSite) frame->callSite = siteAt(frame->callLocation, frame->parent);
  const Site *caller = frame ? frame->callSite : nullptr;
  const FunctionDecl *function = frame ? frame->function : nullptr;
  Unit *unit = frame ? frame->unit : unit_;
  const Site *&site = sites_[{unit, location.getRawEncoding(), caller, function}];
  if (site) return site;
  std::string name;
  if (function) name = isLambdaCallOperator(function) ? "a lambda" : function->getNameAsString();
  return site = &control_.program().sites.emplace_back(
             Site{location.isValid() ? unit->place(location) : Place(), caller, std::move(name)});
}

const Site *Evaluator::here() { return siteAt(location_, frame_); }

std::size_t Evaluator::declareKernel(StringRef name, SourceLocation location) {
  const Place place = unit_->place(location);
  const auto [entry, isNew] = kernelsByPlace_.try_emplace(place, control_.program().kernels.size());
  if (isNew) control_.program().kernels.push_back({name.str(), place, {}});
  return entry->second;
}

void Evaluator::within(Unit &other, llvm::function_ref<void()> body) {
  const llvm::SaveAndRestore unit(unit_, &other);
  const llvm::SaveAndRestore location(location_, SourceLocation());
  linker_->add(other);
  Frame root;
  root.unit = unit_;
  const llvm::SaveAndRestore frame(frame_, &root);
  body();
}

void Evaluator::detached(const FunctionDecl *function, const Site *caller,
                         llvm::function_ref<void()> body) {
  const llvm::SaveAndRestore unit(unit_, function ? &unitOf(*function) : unit_);
  Frame own;
  own.function = function;
  own.unit = unit_;
  own.callSite = caller;
  own.guard = machine_.guard();
  own.cleanups = cleanups_.size();
  const llvm::SaveAndRestore frame(frame_, &own);
  const llvm::SaveAndRestore location(location_);
  budgetEnd_ = 0;
  scoped(body);
}

void Evaluator::runThread(llvm::function_ref<void()> body, std::size_t firstApi) {
  if (firstApi < apis_.size())
    return apis_[firstApi]->runThread([&] { runThread(body, firstApi + 1); });
  const llvm::SaveAndRestore handlers(tryBlocks_, {});
  const State before = control_.state();
  scoped(body);
  if (!machine_.isLive()) control_.state() = before;
}

Argument Evaluator::inputArgument(const ParmVarDecl &parameter, Fill fill) {
  const QualType type = parameter.getType().getNonReferenceType().getUnqualifiedType();
  const std::string name = parameter.getNameAsString();
  if (!isScalar(type) || parameter.getType()->isReferenceType()) {
    const Term address = allocateTyped(Space::Unknown, name, type, fill);
    return {address, type, true};
  }
  const ScalarType scalar = scalarType(type);
  if (scalar.isPointer()) {
    const Term pointer = fill == Fill::Input ? machine_.input(name, scalar)
                                             : machine_.allocate(Space::Unknown, name, {}, fill);
    if (MemoryObject *object = machine_.objectOf(pointer); object && type->isPointerType())
      object->elementSize = static_cast<std::uint32_t>(sizeOf(elementOf(type->getPointeeType())));
    return {pointer, type};
  }
  if (pinned_ && scalar.kind == ScalarType::Kind::Integer)
    return {machine_.constant(pinned_->number), type};
  return {machine_.unknowns().symbol(name, scalar.range(),
                                     fill == Fill::Input ? trait::Input : trait::HostLost),
          type};
}

void Evaluator::runEntry(std::string name, llvm::function_ref<void()> body) {
  control_.beginRun(std::move(name));
  machine_.run().isConcrete = pinned_ != nullptr;
  globals_.clear();
  mutableGlobals_.clear();
  externalsAreUnknown_ = internalsAreUnknown_ = true;
  stepLimit_ = steps_ + MaxEntrySteps;
  budgetEnd_ = 0;
  linkedStepsOfRun_ = linkedHostSteps_ = 0;
  skipsLinkedKernels_ = false;
  started_.clear();
  disturbed_.clear();
  given_.clear();
  Frame root;
  root.unit = unit_;
  const llvm::SaveAndRestore frame(frame_, &root);
  for (const auto &api : apis_) api->beginEntry();
  try {
    scoped(body);
  } catch (const LimitReached &limit) {
    machine_.run().isComplete = false;
    control_.program().gaps.push_back("'" + machine_.run().entry + "' reached " + limit.what());
  }
  for (const auto &api : apis_) api->endEntry();
  machine_.run().endLaunch = control_.program().launches.size();
  machine_.run().endObject = static_cast<ObjectId>(control_.program().objects.size());
}

void Evaluator::runFunction(const FunctionDecl &function, Fill inputs) {
  runEntry(function.getNameAsString(), [&] {
    location_ = function.getLocation();
    machine_.run().place = unit_->place(location_);
    const auto *method = dyn_cast<CXXMethodDecl>(&function);
    const Term self = method && method->isInstance() ? objectFor(*method, inputs) : Term();
    std::vector<Argument> arguments;
    for (const ParmVarDecl *parameter : function.parameters()) {
      arguments.push_back(inputArgument(*parameter, inputs));
      if (inputs != Fill::Input) continue;
      for (const auto &api : apis_) api->noteInput(arguments.back());
      if (!isOutput(parameter->getType())) continue;
      machine_.watch(arguments.back().term);
      machine_.run().outputs.push_back(machine_.objectIdOf(arguments.back().term));
    }
    const QualType type = function.getReturnType();
    const Term record = type->isRecordType() ? temporary(type) : Term();
    const Term value = enter(function, self, arguments, record);
    // The caller reads what it is given back.
    //   float *sums = (float *)calloc(rows, sizeof(float));   ...   return sums;
    location_ = function.getEndLoc();
    if (record || (value && type->isPointerType()))
      for (const Term address : machine_.reachableFrom(std::array{record ? record : value}))
        if (const MemoryObject &object = *machine_.objectOf(address);
            object.space == Space::Pageable && !object.isFilled && object.size)
          machine_.touch(address, object.size, AccessKind::Read);
  });
}

void Evaluator::runMain(const FunctionDecl &function) {
  bool hasNoArguments = false;
  bool hasTwoDevices = false;
  const auto body = [&] {
    machine_.run().isMain = true;
    machine_.run().hasTwoDevices = hasTwoDevices;
    machine_.run().place = unit_->place(function.getLocation());
    externalsAreUnknown_ = internalsAreUnknown_ = false;
    startUp(*unit_);
    location_ = function.getLocation();
    std::vector<Argument> arguments;
    for (const ParmVarDecl *parameter : function.parameters()) {
      Term value;
      if (!arguments.empty()) {
        value = machine_.allocate(Space::Unknown, parameter->getNameAsString(), {}, Fill::Input);
      } else if (pinned_ || hasNoArguments) {
        value = machine_.constant(pinned_ ? pinned_->argumentCount : 1);
      } else {
        value = machine_.unknowns().symbol("argc", {1, 1024}, trait::Input);
        machine_.run().defaults.emplace_back(value, 1);
      }
      arguments.push_back({value, parameter->getType()});
    }
    enter(function, {}, arguments);
  };
  runEntry("main", body);
  if (pinned_) return;
  // A table of streams or buffers is lost if its length is an input, but not at one short length.
  hasNoArguments = !function.param_empty() && losesQueueInLoop(control_.program(), machine_.run());
  hasTwoDevices = loopsOverDevices(machine_.run());
  if (hasNoArguments || hasTwoDevices) runEntry("main", body);
}

void Evaluator::evaluateUnit() {
  const Survey &survey = linker_->sources().front().survey;
  for (const FunctionDecl *function : survey.functions)
    for (const auto &api : apis_) api->survey(*function);

  std::vector<const FunctionDecl *> candidates;
  for (const FunctionDecl *function : survey.functions)
    if (!function->isTemplated() && !function->isInvalidDecl() && !isDeviceCode(*function) &&
        (isRelevant(*function) || (function->isMain() && linker_->mayLeadToDevice(*function))))
      candidates.push_back(function);
  const auto start = [&](const FunctionDecl &function, Fill inputs) {
    if (entered_.contains(&function)) return;
    const auto once = [&] {
      function.isMain() ? runMain(function) : runFunction(function, inputs);
      if (!machine_.run().isComplete) noteEscape(function);
    };
    if (concreteChoices_.empty()) return once();
    // If no choice gives a complete run, the first that got anywhere is kept.
    std::optional<std::pair<HostRun, std::vector<std::string>>> kept;
    const std::vector<std::string> gaps = control_.program().gaps;
    for (const PinnedInputs &choice : concreteChoices_) {
      const llvm::SaveAndRestore pinning(pinned_, &choice);
      once();
      if (machine_.run().isComplete && !machine_.run().events.empty()) return;
      if (!kept || (kept->first.events.empty() && !machine_.run().events.empty()))
        kept.emplace(std::move(machine_.run()), control_.program().gaps);
      control_.program().runs.pop_back();
      control_.program().gaps = gaps;
    }
    control_.program().runs.push_back(std::move(kept->first));
    control_.program().gaps = std::move(kept->second);
  };
  for (const FunctionDecl *function : candidates)
    if (function->isMain()) start(*function, Fill::Input);
  for (const FunctionDecl *function : candidates)
    if (!survey.named.contains(function->getCanonicalDecl()) && !isLambdaCallOperator(function))
      start(*function, Fill::Input);
  // What remains is called in ways that were not followed, so its arguments are not free but lost.
  // Callers usually stand after their callees, and go first.
  const bool isWhole = llvm::all_of(control_.program().runs, std::mem_fn(&HostRun::isComplete));
  // Its owner went past it, as a dispatch on a tensor's type goes past the other types.
  const auto isDead = [&](const FunctionDecl *function) {
    while (function && !entered_.contains(function))
      function = survey.calledInPlace.lookup(function);
    return function && isWhole;
  };
  for (const bool lambdas : {false, true})
    for (const FunctionDecl *function : llvm::reverse(candidates))
      if (isLambdaCallOperator(function) == lambdas && concreteChoices_.empty() &&
          !isDead(function))
        start(*function, Fill::Lost);
  for (const auto &api : apis_) api->finish();
  nameByPlaces();
}

} // namespace hetcheck
