#include "hetcheck/Machine/Control.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck {
namespace {

constexpr std::uint32_t MaxCheckSize = 100;

/// What a function's own checks say once it has returned and not ended the program. Simple ones
/// bound sizes; the others would only slow all that follows.
Term simpleChecksOf(Term path) {
  return keepConjuncts(path, [](Term part) { return part.size() <= MaxCheckSize; });
}

template <typename Records> void shrink(Records &records, std::size_t size) {
  if (size < records.size()) records.erase(records.begin() + size, records.end());
}

} // namespace

void Control::beginRun(std::string entry) {
  program().runs.push_back({std::move(entry)});
  machine_.run().firstLaunch = program().launches.size();
  machine_.run().firstObject = static_cast<ObjectId>(program().objects.size());
  machine_.state_ = {{}, machine_.constant(1)};
  machine_.enclosingPath_ = machine_.constant(1);
  machine_.initial_ = {};
  machine_.thrown_.clear();
  machine_.exposed_.clear();
  machine_.exposesDeviceMemory_ = false;
}

Control::Checkpoint Control::checkpoint() const {
  Checkpoint now{machine_.state_, machine_.escapes_, machine_.program_.launches.size(),
                 machine_.run().events.size(), machine_.thrown_.size()};
  const Launch *launch = machine_.launch_;
  if (!launch) return now;
  now.accesses = launch->accesses.size();
  now.barriers = launch->barriers.size();
  now.warpOps = launch->warpOps.size();
  now.fences = launch->fences.size();
  now.tickets = launch->tickets.size();
  now.indexings = launch->indexings.size();
  now.operations = launch->operations.size();
  now.gaps = launch->gaps.size();
  now.syncs = launch->syncs.size();
  now.loops = launch->loops.size();
  now.facts = launch->facts;
  now.exited = machine_.kernel_.exited;
  return now;
}

void Control::restore(Checkpoint to) {
  machine_.state_ = std::move(to.state);
  machine_.escapes_ = to.escapes;
  Launch *launch = machine_.launch_;
  if (!launch) {
    shrink(program().launches, to.launches);
    shrink(machine_.run().events, to.events);
    shrink(machine_.thrown_, to.thrown);
    return;
  }
  shrink(launch->accesses, to.accesses);
  shrink(launch->barriers, to.barriers);
  shrink(launch->warpOps, to.warpOps);
  shrink(launch->fences, to.fences);
  shrink(launch->tickets, to.tickets);
  shrink(launch->indexings, to.indexings);
  shrink(launch->operations, to.operations);
  shrink(launch->gaps, to.gaps);
  shrink(launch->syncs, to.syncs);
  shrink(launch->loops, to.loops);
  launch->facts = to.facts;
  machine_.kernel_.exited = to.exited;
}

void Control::trial(llvm::function_ref<void()> body) {
  const llvm::SaveAndRestore trying(machine_.trials_, machine_.trials_ + 1);
  const llvm::scope_exit undo(
      [this, start = checkpoint()]() mutable { restore(std::move(start)); });
  body();
}

void Control::jump(Arrivals &target) {
  if (!machine_.isLive()) return;
  arrive(target, machine_.state_);
  machine_.state_.path = machine_.constant(0);
}

void Control::arrive(Arrivals &target, State state) {
  machine_.merge(target.state, std::move(state));
  ++target.jumps;
  ++machine_.escapes_;
}

void Control::land(Arrivals &target) {
  admit(std::exchange(target.state, {}));
  machine_.escapes_ -= std::exchange(target.jumps, 0);
}

void Control::rejoin(const Entry &entry) {
  if (machine_.escapes_ == entry.escapes && machine_.isLive()) machine_.state_.path = entry.path;
}

void Control::raise(const void *handler) {
  if (!machine_.isLive()) return;
  machine_.thrown_.emplace_back(handler, State{machine_.state_.store, machine_.guard()});
  machine_.halt();
}

State Control::takeRaised(const void *handler) {
  State all;
  for (auto &[target, state] : machine_.thrown_)
    if (target == handler) machine_.merge(all, std::exchange(state, {}));
  if (all.isLive()) all.path = assuming(all.path, machine_.enclosingPath_);
  return all;
}

void Control::call(llvm::function_ref<void()> body) {
  const Entry entry = enter();
  Term &path = machine_.state_.path;
  {
    const llvm::SaveAndRestore enclosing(machine_.enclosingPath_, machine_.guard());
    path = machine_.constant(1);
    body();
  }
  if (machine_.isLive())
    path = machine_.escapes_ == entry.escapes ? entry.path : both(entry.path, simpleChecksOf(path));
}

void Control::initialiseStatic(llvm::function_ref<void()> body) {
  const llvm::SaveAndRestore state(machine_.state_, State{{}, machine_.constant(1)});
  const llvm::SaveAndRestore enclosing(machine_.enclosingPath_, machine_.constant(1));
  const llvm::SaveAndRestore counters(machine_.counters_, {});
  const llvm::SaveAndRestore escapes(machine_.escapes_);
  const llvm::SaveAndRestore launch(machine_.launch_, static_cast<Launch *>(nullptr));
  machine_.unknowns_.onHost(body);
  machine_.initial_.overlay(machine_.state_.store);
}

unsigned Control::answeringPolls(std::optional<unsigned> answers, llvm::function_ref<void()> body) {
  if (!launch()) return body(), 0;
  const llvm::SaveAndRestore answering(machine_.kernel_.pollAnswers, answers);
  const llvm::SaveAndRestore counting(machine_.kernel_.polls, 0U);
  body();
  return machine_.kernel_.polls;
}

std::vector<Term> Control::contentsOf(ObjectId object) {
  const ContentsRef contents = *machine_.state_.store.find(object);
  std::vector<Term> parts;
  for (const Cell &cell : contents->cells)
    if (cell.value || cell.background->kind == Background::Kind::Unknown)
      parts.push_back(cell.value ? cell.value : machine_.read(*contents, cell.offset, BoolType));
  if (contents->rest.kind == Background::Kind::Unknown)
    parts.push_back(machine_.read(*contents, 0, BoolType));
  return parts;
}

} // namespace hetcheck
