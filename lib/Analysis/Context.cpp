#include "hetcheck/Analysis/Context.h"

#include "BlockSize.h"
#include "hetcheck/Analysis/HappensBefore.h"

#include <algorithm>

namespace hetcheck {

Context::Context(Program &program, SolverCache &cache)
    : program_(program), solver_(program.terms, trait::Parameter, &cache) {}

Context::~Context() = default;

HappensBefore &Context::orderOf(const Launch &launch) {
  if (!order_ || &order_->launch() != &launch)
    order_ = std::make_unique<HappensBefore>(*this, launch);
  return *order_;
}

const std::array<Int, 3> &Context::plausibleBlockOf(const Launch &launch) {
  const auto [block, isNew] = plausibleBlocks_.try_emplace(&launch);
  if (isNew) block->second = plausibleBlockSize(launch, program_.objects);
  return block->second;
}

Term Context::twinOf(Term symbol) {
  Term &twin = twins_[symbol];
  if (!twin)
    twin = terms().symbol(symbol.declaration().name + "'", symbol.range(), symbol.traits());
  return twin;
}

Term Context::positionOf(Term id) {
  Term &position = positions_[id];
  if (!position) position = terms().symbol("position", {0, Unbounded}, trait::Item | trait::Group);
  return position;
}

const HostRun &Context::runOf(const Launch &launch) const {
  for (const HostRun &run : program_.runs)
    for (std::size_t index = run.firstLaunch; index < run.endLaunch; ++index)
      if (&program_.launches[index] == &launch) return run;
  return program_.runs.back();
}

//   for (int level = 1; level <= depth; ++level) walk<<<4, 256>>>(level);   // has room for 5
//   levels
Term Context::anyRoundOf(const Launch &launch) const {
  const HostRun &run = runOf(launch);
  for (std::size_t index = run.firstLaunch; index < run.endLaunch; ++index)
    if (const Launch &first = program_.launches[index];
        first.site == launch.site && first.kernel == launch.kernel && !first.hostGuard.is(0))
      return keepConjuncts(launch.hostGuard, [all = conjuncts(first.hostGuard)](Term test) {
        return std::ranges::count(all, test) != 0;
      });
  return launch.hostGuard;
}

std::vector<std::uint32_t> Context::keyOf(const Launch &launch) const {
  constexpr std::uint32_t MaxRelatedSize = 64;
  std::vector<std::uint32_t> key{
      static_cast<std::uint32_t>(launch.kernel), static_cast<std::uint32_t>(launch.gaps.size()),
      static_cast<std::uint32_t>(std::ranges::count_if(launch.premises, &Premise::isInvention)),
      launch.isConjectured, launch.isCooperative};
  Term parameters = launch.facts;
  const auto add = [&](Term term) {
    key.push_back(term ? term.id() + 1 : 0);
    if (term && term.has(trait::Parameter | trait::Counter) && !launch.hostGuard.is(1) &&
        term.size() < MaxRelatedSize)
      parameters = bitXor(parameters, term);
  };
  add(launch.facts);
  for (const Axes &sizes : {launch.blockSize, launch.gridSize, launch.clusterSize})
    std::ranges::for_each(sizes, add);
  std::map<ObjectId, std::uint32_t> numbers;
  for (const Access &access : launch.accesses) {
    const auto [number, isNew] = numbers.try_emplace(access.object, numbers.size());
    key.insert(key.end(), {number->second, static_cast<std::uint32_t>(access.kind),
                           static_cast<std::uint32_t>(access.scope)});
    if (const MemoryObject &memory = object(access.object); isNew)
      key.insert(key.end(), {static_cast<std::uint32_t>(memory.space), memory.isAlias,
                             memory.size ? memory.size.id() + 1 : 0});
    for (const Term term :
         {access.guard, access.offset, access.size, access.peer, access.atomicity.operand})
      add(term);
    // Work-items may all store the same value only if that does not vary between them.
    if (access.kind == AccessKind::Write)
      key.push_back(access.value && !access.value.has(trait::Varying));
    for (const Term clock : access.clocks) key.push_back(clock.id());
  }
  for (const Barrier &barrier : launch.barriers) add(barrier.guard);
  for (const Sync &sync : launch.syncs)
    for (const Term term : {sync.guard, sync.amount, sync.offset, sync.peer, sync.initial})
      add(term);
  for (const Fence &fence : launch.fences) add(fence.guard);
  for (const Ticket &ticket : launch.tickets)
    key.insert(key.end(), {ticket.mayWrap, ticket.startsAtZero});
  for (const WarpOp &op : launch.warpOps)
    for (const Term term : {op.guard, op.mask}) add(term);
  for (const Operation &operation : launch.operations)
    key.insert(key.end(), {operation.left.id(), operation.right.id()});
  for (const Indexing &indexing : launch.indexings)
    for (const std::vector<Term> *terms : {&indexing.indices, &indexing.extents})
      for (const Term term : *terms) key.push_back(term ? term.id() + 1 : 0);
  key.push_back(relatedPart(launch.hostGuard, parameters).id());
  return key;
}

} // namespace hetcheck
