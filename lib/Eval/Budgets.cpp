// Limits the work on host functions that lead to no heterogeneous work. One that costs too much is
// run again without its costly loops and calls, so that set-up code keeps its sizes and
// allocations.
#include "Reach.h"
#include "hetcheck/Eval/Evaluator.h"

#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck {
using namespace clang;
namespace {

/// What such a function, or one loop of it, may cost before its effects are lost.
constexpr std::uint64_t PlainCallSteps = 20'000;
constexpr std::uint64_t ConcreteCallSteps = 500'000;
/// What the whole of a second run may cost.
constexpr std::uint64_t SkimSteps = 200'000;

} // namespace

bool Evaluator::runWithinBudget(llvm::function_ref<void()> body) {
  if (skimEnd_ != 0 && steps_ > skimEnd_) throw OverBudget();
  Control::Checkpoint before = control_.checkpoint();
  const SourceLocation location = location_;
  const llvm::SaveAndRestore budget(budgetEnd_,
                                    steps_ + (pinned_ ? ConcreteCallSteps : PlainCallSteps));
  try {
    body();
    return true;
  } catch (const OverBudget &) {
    control_.restore(std::move(before));
    location_ = location;
    return false;
  }
}

Term Evaluator::enterWithinBudget(Call &call, const FunctionDecl &definition, Term thisAddress) {
  if (!mayRecurse(definition) || (!machine_.launch() && tooCostly_.contains(&definition)))
    return opaque(call);
  Term result;
  const auto run = [&] { result = enter(definition, thisAddress, call.arguments, call.result); };
  if (!machine_.launch() && !isLibrary(definition) && isRelevant(definition)) {
    budgetEnd_ = 0;
    run();
  } else if (machine_.launch() || budgetEnd_ != 0) {
    run();
  } else if (!runWithinBudget(run)) {
    tooCostly_.insert(&definition);
    const std::optional<Term> skimmed =
        pinned_ || isLibrary(definition) || control_.isInSummarisedLoop()
            ? std::nullopt
            : skim(call, definition, thisAddress);
    return skimmed ? *skimmed : opaque(call);
  }
  return result;
}

std::optional<Term> Evaluator::skim(Call &call, const FunctionDecl &definition, Term thisAddress) {
  Control::Checkpoint before = control_.checkpoint();
  const llvm::SaveAndRestore location(location_);
  const llvm::SaveAndRestore budget(skimEnd_, skimEnd_ != 0 ? skimEnd_ : steps_ + SkimSteps);
  Frame frame;
  frame.function = &definition;
  frame.isSkimmed = true;
  frame.self = thisAddress;
  frame.result = call.result;
  try {
    return runFrame(frame, call.arguments);
  } catch (const OverBudget &) {
    control_.restore(std::move(before));
    return std::nullopt;
  }
}

//   state = (double *)malloc(nx * nz * sizeof(double));
//   for (int k = 0; k < nz; ++k) integrate(&state[k * nx]);   // `state` and its size stay known
void Evaluator::skimLoop(const Stmt &loop) {
  const auto labels = frame_->labels;
  if (runWithinBudget([&] { scoped([&] { executeLoop(loop); }); })) return;
  frame_->labels = labels;
  const Reach reach(*this, loop);
  if (reach.isUnbounded) throw OverBudget();
  std::vector<Term> holders;
  std::vector<Term> kept;
  std::vector<Term> read;
  if (reach.usesThis) holders.push_back(thisPointer());
  for (const VarDecl *variable : reach.named) {
    // Those that the loop declares do not exist here.
    if (variable->hasLocalStorage() && !frame_->variables.contains(variable) && !captured(variable))
      continue;
    if (const QualType element = variable->getType()->getPointeeType();
        variable->getType()->isPointerType() && element.isConstQualified() &&
        element->isArithmeticType() && !reach.changed.contains(variable)) {
      read.push_back(machine_.peek(addressOf(*variable), PointerType));
      continue;
    }
    holders.push_back(addressOf(*variable));
    if (!reach.changed.contains(variable) && !variable->getType()->isReferenceType())
      kept.push_back(holders.back());
  }
  std::vector<Term> lost = machine_.reachableFrom(holders);
  // A pointer may lead to a variable that is otherwise only loaded.
  for (const Term holder : holders)
    for (const auto [index, address] : llvm::enumerate(machine_.reachableFrom(std::array{holder})))
      if (index > 0) std::erase(kept, address);
  std::erase_if(lost, [&](Term address) {
    return llvm::is_contained(kept, address) || machine_.objectOf(address)->isConstant;
  });
  location_ = loop.getBeginLoc();
  for (const Term address : read) machine_.touch(address, machine_.constant(1), AccessKind::Read);
  machine_.emit(Unfollowed{lost, false});
  for (const Term address : lost) machine_.setContents(address, {}, Fill::Lost);
}

} // namespace hetcheck
