// libcu++'s asynchronous copies, with the pipelines of one thread and the barriers of a whole
// block. Pipelines that threads share and barriers of part of a block are left to the default: not
// understood.
#include "Cuda.h"

#include <clang/AST/DeclTemplate.h>

namespace hetcheck {
using namespace clang;
namespace {

bool isOwnPipeline(ApiContext &api, QualType type) {
  if (api.className(type) != "cuda::pipeline") return false;
  const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(type->getAsRecordDecl());
  const EnumDecl *scopes =
      instance ? instance->getTemplateArgs()[0].getIntegralType()->getAsEnumDecl() : nullptr;
  return scopes && llvm::any_of(scopes->enumerators(), [&](const EnumConstantDecl *scope) {
           return scope->getName() == "thread_scope_thread" &&
                  ApiContext::integerArgument(type, 0) == scope->getInitVal().getExtValue();
         });
}

Outcome pipelineMember(Call &call) {
  ApiContext &api = call.api;
  if (!isOwnPipeline(api, call.selfType) || !call.resultType->isVoidType()) return {};
  if (call.name == "producer_commit") api.commitCopies();
  if (call.name == "consumer_wait") api.awaitCopies({});
  return Done;
}

Outcome waitPrior(Call &call) {
  const TemplateArgumentList *given = call.callee->getTemplateSpecializationArgs();
  if (!given || given->get(0).getKind() != TemplateArgument::Integral) return {};
  call.api.awaitCopies(call.api.constant(given->get(0).getAsIntegral().getExtValue()));
  return Done;
}

class BlockBarriers {
public:
  Outcome initialise(Call &call) {
    ApiContext &api = call.api;
    if (call.size() < 2 || !call.arguments[0].type->isPointerType()) return {};
    const ObjectId object = api.objectIdOf(call.value(0));
    const MemoryObject *barrier = api.objectOf(call.value(0));
    // Of the barriers in an array, some may count others.
    if (!barrier || barrier->space != Space::Shared || !barrier->shape.empty() || !barrier->size ||
        !barrier->size.is(api.sizeOf(call.arguments[0].type->getPointeeType())) ||
        call.value(1) != api.launch()->groupSize() ||
        (call.size() > 2 && !api.className(call.arguments[2].type).ends_with("empty_completion")))
      return {};
    arrivals_.try_emplace(object);
    api.touch(call.value(0), barrier->size, AccessKind::Write, call.value(1));
    return Done;
  }

  Outcome member(Call &call) {
    ApiContext &api = call.api;
    const auto arrival = arrivals_.find(api.objectIdOf(call.self));
    const bool arrives =
        call.name == "arrive_and_wait" || (call.name == "arrive" && call.value(0).is(1));
    if (arrival == arrivals_.end() || (!arrives && call.name != "wait")) return {};
    const std::vector<Access> &accesses = api.launch()->accesses;
    if (arrives) {
      api.touch(call.self, api.constant(1), AccessKind::Atomic);
      arrival->second = accesses.size();
    }
    if (call.name == "arrive") return Done;
    if (arrival->second != accesses.size())
      api.gap("an access between a barrier's arrive() and its wait()", false);
    api.commitCopies();
    api.awaitCopies(api.constant(0));
    // Unlike __syncthreads(), it waits for the threads that have returned too.
    api.gather(call.name.str() + "()");
    return Done;
  }

  Outcome copy(Call &call) {
    ApiContext &api = call.api;
    if (call.size() != 4 || !call.arguments[0].type->isPointerType()) return {};
    const Argument &completion = call.arguments[3];
    if (!isOwnPipeline(api, completion.type) &&
        !arrivals_.contains(api.objectIdOf(completion.term)))
      return {};
    api.startCopy(call.value(0), call.value(1), copySize(call, 2));
    return Done;
  }

private:
  /// For each barrier that counts the whole block: how many accesses preceded the latest arrival.
  std::map<ObjectId, std::size_t> arrivals_;
};

} // namespace

Term copySize(Call &call, std::size_t index) {
  const Argument &size = call.arguments[index];
  return ApiContext::isScalar(size.type) ? call.value(index)
                                         : call.api.fieldValue(size.term, size.type, "value");
}

void addPipelines(ApiContext &api) {
  const auto on = [&](StringRef names, const Handler &handler) {
    api.on(names, inKernels(handler));
  };
  api.follow("cuda::aligned_size_t");
  on("cuda::make_pipeline", [](Call &call) { return call.size() == 0 ? Done : std::nullopt; });
  on("cuda::pipeline::*", pipelineMember);
  on("cuda::pipeline_consumer_wait_prior", waitPrior);
  const auto barriers = std::make_shared<BlockBarriers>();
  on("cuda::init", [barriers](Call &call) { return barriers->initialise(call); });
  on("cuda::barrier::*", [barriers](Call &call) { return barriers->member(call); });
  on("cuda::memcpy_async", [barriers](Call &call) { return barriers->copy(call); });
  on("__pipeline_memcpy_async", [](Call &call) {
    call.api.startCopy(call.value(0), call.value(3).is(0) ? call.value(1) : Term(), call.value(2));
    return Done;
  });
  on("__pipeline_commit", [](Call &call) { return call.api.commitCopies(), Done; });
  on("__pipeline_wait_prior", [](Call &call) { return call.api.awaitCopies(call.value(0)), Done; });
}

} // namespace hetcheck
