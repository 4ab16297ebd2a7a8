// libcu++'s asynchronous copies, with the pipelines of one thread and the barriers of a whole
// block. Pipelines that threads share and barriers of part of a block are left to the default: not
// understood.
#include "Cuda.h"

#include <clang/AST/DeclTemplate.h>

namespace hetcheck {
using namespace clang;
namespace {

bool isOwnPipeline(Evaluator &evaluator, QualType type) {
  if (evaluator.className(type) != "cuda::pipeline") return false;
  const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(type->getAsRecordDecl());
  const EnumDecl *scopes =
      instance ? instance->getTemplateArgs()[0].getIntegralType()->getAsEnumDecl() : nullptr;
  return scopes && llvm::any_of(scopes->enumerators(), [&](const EnumConstantDecl *scope) {
           return scope->getName() == "thread_scope_thread" &&
                  Evaluator::integerArgument(type, 0) == scope->getInitVal().getExtValue();
         });
}

Outcome pipelineMember(Call &call) {
  Evaluator &evaluator = call.evaluator;
  if (!isOwnPipeline(evaluator, call.selfType) || !call.resultType->isVoidType()) return {};
  if (call.name == "producer_commit") evaluator.commitCopies();
  if (call.name == "consumer_wait") evaluator.awaitCopies({});
  return Done;
}

Outcome waitPrior(Call &call) {
  const TemplateArgumentList *given = call.callee->getTemplateSpecializationArgs();
  if (!given || given->get(0).getKind() != TemplateArgument::Integral) return {};
  call.evaluator.awaitCopies(call.evaluator.constant(given->get(0).getAsIntegral().getExtValue()));
  return Done;
}

class BlockBarriers {
public:
  Outcome initialise(Call &call) {
    Evaluator &evaluator = call.evaluator;
    if (call.size() < 2 || !call.arguments[0].type->isPointerType()) return {};
    const ObjectId object = evaluator.objectIdOf(call.value(0));
    const MemoryObject *barrier = evaluator.objectOf(call.value(0));
    // Of the barriers in an array, some may count others.
    if (!barrier || barrier->space != Space::Shared || !barrier->shape.empty() || !barrier->size ||
        !barrier->size.is(evaluator.sizeOf(call.arguments[0].type->getPointeeType())) ||
        call.value(1) != evaluator.launch()->groupSize() ||
        (call.size() > 2 &&
         !evaluator.className(call.arguments[2].type).ends_with("empty_completion")))
      return {};
    arrivals_.try_emplace(object);
    evaluator.touch(call.value(0), barrier->size, AccessKind::Write, call.value(1));
    return Done;
  }

  Outcome member(Call &call) {
    Evaluator &evaluator = call.evaluator;
    const auto arrival = arrivals_.find(evaluator.objectIdOf(call.self));
    const bool arrives =
        call.name == "arrive_and_wait" || (call.name == "arrive" && call.value(0).is(1));
    if (arrival == arrivals_.end() || (!arrives && call.name != "wait")) return {};
    const std::vector<Access> &accesses = evaluator.launch()->accesses;
    if (arrives) {
      evaluator.touch(call.self, evaluator.constant(1), AccessKind::Atomic);
      arrival->second = accesses.size();
    }
    if (call.name == "arrive") return Done;
    if (arrival->second != accesses.size())
      evaluator.gap("an access between a barrier's arrive() and its wait()", false);
    evaluator.commitCopies();
    evaluator.awaitCopies(evaluator.constant(0));
    evaluator.barrier(call.name.str() + "()", 0);
    return Done;
  }

  Outcome copy(Call &call) {
    Evaluator &evaluator = call.evaluator;
    if (call.size() != 4 || !call.arguments[0].type->isPointerType()) return {};
    const Argument &completion = call.arguments[3];
    if (!isOwnPipeline(evaluator, completion.type) &&
        !arrivals_.contains(evaluator.objectIdOf(completion.term)))
      return {};
    evaluator.startCopy(call.value(0), call.value(1), copySize(call, 2));
    return Done;
  }

private:
  /// For each barrier that counts the whole block: how many accesses preceded the latest arrival.
  std::map<ObjectId, std::size_t> arrivals_;
};

} // namespace

Term copySize(Call &call, std::size_t index) {
  const Argument &size = call.arguments[index];
  return Evaluator::isScalar(size.type) ? call.value(index)
                                        : call.evaluator.fieldValue(size.term, size.type, "value");
}

void addPipelines(Evaluator &evaluator) {
  const auto on = [&](StringRef names, const Handler &handler) {
    evaluator.on(names, inKernels(handler));
  };
  evaluator.follow("cuda::aligned_size_t");
  on("cuda::make_pipeline", [](Call &call) { return call.size() == 0 ? Done : std::nullopt; });
  on("cuda::pipeline::*", pipelineMember);
  on("cuda::pipeline_consumer_wait_prior", waitPrior);
  const auto barriers = std::make_shared<BlockBarriers>();
  on("cuda::init", [barriers](Call &call) { return barriers->initialise(call); });
  on("cuda::barrier::*", [barriers](Call &call) { return barriers->member(call); });
  on("cuda::memcpy_async", [barriers](Call &call) { return barriers->copy(call); });
  on("__pipeline_memcpy_async", [](Call &call) {
    call.evaluator.startCopy(call.value(0), call.value(3).is(0) ? call.value(1) : Term(),
                             call.value(2));
    return Done;
  });
  on("__pipeline_commit", [](Call &call) { return call.evaluator.commitCopies(), Done; });
  on("__pipeline_wait_prior",
     [](Call &call) { return call.evaluator.awaitCopies(call.value(0)), Done; });
}

} // namespace hetcheck
