// libcu++'s pipelines of asynchronous copies: a thread's own, and those that a block shares.
#include "Cuda.h"
#include "Spelling.h"

#include <clang/AST/DeclTemplate.h>
#include <llvm/ADT/StringSwitch.h>

namespace hetcheck {
using namespace clang;
namespace {

using Kind = Sync::Kind;

/// A shared pipeline holds the address of its state, and how many stages that has.
constexpr Int StateAt = 0, StagesAt = 8;

bool isOwn(QualType pipeline) { return enumeratorArgument(pipeline, 0).ends_with("_thread"); }

// The third argument is the thread's role, or how many threads produce. With none, all do both.
Outcome makePipeline(Call &call) {
  ApiContext &api = call.api;
  if (call.size() == 0) return Done;
  const std::optional<Int> stages =
      call.size() > 1 ? ApiContext::integerArgument(call.arguments[1].type->getPointeeType(), 1)
                      : std::nullopt;
  if (!stages || !call.className(0).ends_with("::thread_block")) return {};
  Term produces = api.constant(1);
  Term consumes = produces;
  if (call.size() > 2) {
    const Term producer = enumeratorValue(api, call.arguments[2].type, "producer");
    produces = producer ? eq(call.value(2), producer) : lt(api.linearLocalId(), call.value(2));
    consumes = negation(produces);
  }
  for (const auto &[joins, kind] :
       {std::pair(produces, Kind::JoinProducers), std::pair(consumes, Kind::JoinConsumers)})
    api.branch(joins,
               [&] { api.syncAt(call.value(1), kind, "make_pipeline()", api.constant(*stages)); });
  api.barrier("make_pipeline()", 0);
  api.poke(call.result + StateAt, call.value(1), PointerType);
  api.poke(call.result + StagesAt, api.constant(*stages), UnsignedType);
  return Done;
}

Outcome pipelineMember(Call &call) {
  ApiContext &api = call.api;
  const auto kind = llvm::StringSwitch<std::optional<Kind>>(call.name)
                        .Case("producer_acquire", Kind::Acquire)
                        .Case("producer_commit", Kind::Produce)
                        .Case("consumer_wait", Kind::Consume)
                        .Case("consumer_release", Kind::Release)
                        .Default(std::nullopt);
  if (call.name == "quit") return api.lost(BoolType);
  if (!kind) return {};
  if (!isOwn(call.selfType))
    api.syncAt(api.peek(call.self + StateAt, PointerType), *kind, call.name.str() + "()",
               api.peek(call.self + StagesAt, UnsignedType));
  else if (kind == Kind::Produce)
    api.commit();
  else if (kind == Kind::Consume)
    api.finish({});
  return Done;
}

Outcome waitPrior(Call &call) {
  const Term kept = numberGivenTo(call);
  if (!kept) return {};
  return call.api.finish(kept), Done;
}

Outcome copy(Call &call) {
  if (call.size() < 4 || call.className(call.size() - 1) != "cuda::pipeline" ||
      (call.size() != 4 && (call.size() != 5 || !rankInGroup(call, 0))))
    return {};
  startCopyOf(call, call.size() - 4);
  return call.resultType->isVoidType() ? Done : call.api.constant(0);
}

} // namespace

Term numberGivenTo(Call &call) {
  const TemplateArgumentList *given = call.callee->getTemplateSpecializationArgs();
  if (!given || given->size() == 0 || given->get(0).getKind() != TemplateArgument::Integral)
    return {};
  return call.api.constant(given->get(0).getAsIntegral().getExtValue());
}

Term copySize(Call &call, std::size_t index) {
  const Argument &size = call.arguments[index];
  return ApiContext::isScalar(size.type) ? call.value(index)
                                         : call.api.fieldValue(size.term, size.type, "value");
}

void startCopyOf(Call &call, std::size_t first) {
  ApiContext &api = call.api;
  api.branch(first == 0 ? api.constant(1) : negation(rankInGroup(call, 0)), [&] {
    api.startCopy(call.value(first), call.value(first + 1), copySize(call, first + 2));
  });
}

void addPipelines(ApiContext &api) {
  const auto on = [&](StringRef names, const Handler &handler) {
    api.on(names, inKernels(handler));
  };
  api.follow("cuda::aligned_size_t");
  on("cuda::make_pipeline", makePipeline);
  on("cuda::pipeline::*", pipelineMember);
  on("cuda::pipeline::(destructor)", [](Call &) { return Done; });
  on("cuda::pipeline_consumer_wait_prior", waitPrior);
  on("cuda::memcpy_async", copy);
  on("__pipeline_memcpy_async", [](Call &call) {
    call.api.startCopy(call.value(0), call.value(3).is(0) ? call.value(1) : Term(), call.value(2));
    return Done;
  });
  on("__pipeline_commit", [](Call &call) { return call.api.commit(), Done; });
  on("__pipeline_wait_prior", [](Call &call) { return call.api.finish(call.value(0)), Done; });
}

} // namespace hetcheck
