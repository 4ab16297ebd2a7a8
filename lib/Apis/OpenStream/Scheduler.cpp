// Cuts tasks into segments, and decides which runs next.
#include "Scheduler.h"

namespace hetcheck::openstream {
namespace {

constexpr std::size_t MaxTasks = 5000;
constexpr const char *Undecided = "a pragma that runs under a condition which is not known";

} // namespace

Scheduler::Scheduler(ApiContext &api)
    : api_(api), activations_(1), counter_(api.newHandle("directives")), facts_(api.constant(1)) {
  trace_.tasks.emplace_back();
  open();
}

void Scheduler::giveUp(const std::string &what, const Site *site) {
  hasGivenUp_ = true;
  throw LimitReached(what + at(site->place));
}

void Scheduler::giveUpForGood(const std::string &what, const Site *site) {
  metUnknownCode_ = true;
  giveUp(what, site);
}

void Scheduler::noteGap(const std::string &what, const Site *site) {
  api_.noteHostGap("'" + api_.run().entry + "' reached " + what + at(site->place));
}

void Scheduler::checkUnconditional() {
  if (api_.isTrial() || !assuming(api_.peek(counter_), api_.guard()).is(directives_))
    giveUpForGood(Undecided, lastDirective_ ? lastDirective_ : api_.here());
  api_.poke(counter_, api_.constant(++directives_));
  facts_ = api_.guard();
}

void Scheduler::open(const Site *waitSite, std::string waitName, bool isPromised) {
  trace_.tasks[current_].segments.push_back(trace_.segments.size());
  trace_.segments.push_back({current_, std::exchange(activations_[current_].after, {}), waitSite,
                             std::move(waitName), isPromised});
}

// Takes the evaluator's events into the open segment. `facts` hold on the path that is followed.
SegmentId Scheduler::close(Term facts) {
  Activation &activation = activations_[current_];
  std::vector<TaskAccess> accesses;
  const auto end = [&] {
    trace_.segments.back().accesses = coalesce(std::exchange(accesses, {}));
    activation.after = {trace_.segments.size() - 1};
  };
  bool isExcused = false;
  for (const HostEvent &event : std::exchange(api_.run().events, {})) {
    const Term guard = event.guard == facts ? api_.constant(1) : assuming(event.guard, facts);
    if (guard.is(0)) continue;
    if (const auto *use = std::get_if<HostUse>(&event.what)) {
      if (!isExcused) accesses.push_back({event.site, guard, *use});
    } else if (const auto *unfollowed = std::get_if<Unfollowed>(&event.what)) {
      if (unfollowed->reachesAll) giveUpForGood("code that was not understood", event.site);
      if (unfollowed->mayWait) noteGap("a call that was not followed", event.site);
      for (const Term address : unfollowed->reachable)
        if (windows_.contains(objectAt(address.value())))
          accesses.push_back({event.site, guard, {HostUse::Kind::Read, {address}}});
    } else if (const auto *wait = std::get_if<Wait>(&event.what);
               wait && !activation.unjoined.empty()) {
      // A function of another file, which may hold a taskwait.
      end();
      for (const TaskId child : activation.unjoined) {
        const Task &task = trace_.tasks[child];
        if (task.isDone) activation.after.push_back(task.segments.back());
        isExcused |= !task.isDone && (current_ != Control || activations_[child].construct->waits);
      }
      if (isExcused) noteGap("a call that may wait for tasks", event.site);
      open(event.site, wait->name, false);
    }
  }
  end();
  return activation.after.front();
}

void Scheduler::release(TaskId task) {
  const Activation &activation = activations_[task];
  if (activation.unfilledInputs == 0 && activation.unmatchedOutputs == 0 &&
      !trace_.tasks[task].isSurplus)
    (activation.construct->waits ? readyButWaits_ : ready_).push_back(task);
}

void Scheduler::run(TaskId task) {
  const TaskId interrupted = std::exchange(current_, task);
  Activation &activation = activations_[task];
  open();
  api_.detached(activation.function, trace_.tasks[task].site->caller, [&] {
    for (const auto &[variable, address] : activation.variables) api_.bind(*variable, address);
    api_.execute(activation.construct->body);
    if (!api_.isLive()) giveUp("the end of the program in the task", trace_.tasks[task].site);
    checkUnconditional();
  });
  close(facts_);
  trace_.tasks[task].isDone = true;
  deliver(task);
  for (const Term address : activation.owned) api_.discard(address);
  current_ = interrupted;
}

bool Scheduler::isBelow(TaskId task, TaskId ancestor) const {
  while (task != Control && trace_.tasks[task].parent != ancestor) task = trace_.tasks[task].parent;
  return task != Control;
}

bool Scheduler::runOne(bool alsoWaiting) {
  std::deque<TaskId> &queue = ready_.empty() && alsoWaiting ? readyButWaits_ : ready_;
  if (queue.empty()) return false;
  auto next = queue.begin();
  if (&queue == &readyButWaits_) {
    const auto own = llvm::find_if(queue, [&](TaskId task) { return isBelow(task, current_); });
    if (own != queue.end()) next = own;
  }
  const TaskId task = *next;
  queue.erase(next);
  run(task);
  return true;
}

// Runs a task that lacks nothing but a consumer, to see what it would have done.
bool Scheduler::runSurplus(bool onlyChildren) {
  for (TaskId id = Control + 1; id < trace_.tasks.size(); ++id) {
    Task &task = trace_.tasks[id];
    if (!task.segments.empty() || activations_[id].unfilledInputs != 0 ||
        (onlyChildren && task.parent != current_))
      continue;
    noteGap("a task that never starts, as nothing consumes its output,", task.site);
    task.isSurplus = true;
    run(id);
    return true;
  }
  return false;
}

void Scheduler::join(const std::vector<TaskId> &tasks, bool atAnyDepth, const Site *site) {
  const auto await = [&](TaskId task) {
    while (!trace_.tasks[task].isDone)
      if (!runOne(true) && !runSurplus(true))
        giveUp("a wait that never ends, as the task" + at(trace_.tasks[task].site->place) +
                   " lacks input,",
               site);
    activations_[current_].after.push_back(trace_.tasks[task].segments.back());
  };
  for (const TaskId task : tasks) await(task);
  for (TaskId task = current_ + 1; atAnyDepth && task < trace_.tasks.size(); ++task)
    if (isBelow(task, current_)) await(task);
}

TaskId Scheduler::create(const Construct &construct, const Site *site) {
  const TaskId task = trace_.tasks.size();
  if (task > MaxTasks) giveUp("the limit of 5,000 tasks", site);
  trace_.tasks.push_back({site, current_});
  activations_.push_back({&construct, api_.currentFunction()});
  activations_[current_].unjoined.push_back(task);
  capture(task);
  return task;
}

void Scheduler::execute(const Construct &construct) {
  using Kind = StreamDirective::Kind;
  const Site *site = api_.here();
  if (!construct.isValid) giveUpForGood("a pragma with a parse error", site);
  if (construct.kind == Kind::Region) api_.scoped([&] { api_.execute(construct.body); });
  if (!api_.isLive()) return;
  checkUnconditional();
  lastDirective_ = site;

  const TaskId task = construct.kind == Kind::Task ? create(construct, site) : current_;
  std::vector<View> views;
  for (const StreamClause &clause : construct.clauses)
    llvm::append_range(views, viewsOf(clause, task));
  const bool isUndeferred =
      !construct.lastprivate.empty() || (construct.condition && count(construct.condition) == 0);
  const SegmentId before = close(facts_);

  // The task is held back until all its views are counted.
  if (construct.kind == Kind::Task) {
    activations_[task].after = {before};
    ++activations_[task].unfilledInputs;
  }
  for (View &view : views) {
    view.site = site;
    view.madeAfter = before;
    connect(std::move(view));
  }
  if (construct.kind == Kind::Task) {
    --activations_[task].unfilledInputs;
    release(task);
  }

  std::string wait;
  if (isUndeferred) {
    join({task}, false, site);
    wait = "the undeferred task";
  } else if (construct.kind != Kind::Task && construct.kind != Kind::Tick) {
    join(std::exchange(activations_[current_].unjoined, {}), construct.kind != Kind::Taskwait,
         site);
    wait = construct.kind == Kind::Taskwait ? "taskwait" : "the barrier";
  }
  // Tasks run as early as they can, while all that they may use is still there.
  while (current_ == Control && runOne(false)) {
  }
  open(wait.empty() ? nullptr : site, wait);
}

Trace Scheduler::finish() {
  std::vector<HostEvent> &events = api_.run().events;
  try {
    if (hasGivenUp_ || current_ != Control) return std::move(trace_);
    // The control program's own variables outlive it as far as tasks can tell.
    const auto endsOwnVariable = [](const HostEvent &event) {
      const auto *use = std::get_if<HostUse>(&event.what);
      return use && use->kind == HostUse::Kind::ScopeEnd && !event.site->caller;
    };
    while (!events.empty() && endsOwnVariable(events.back())) events.pop_back();
    for (const HostEvent &event : events)
      if (!assuming(facts_, event.guard).is(1) && !assuming(event.guard, facts_).is(0))
        giveUpForGood(Undecided, lastDirective_);
    close(facts_);
    if (!api_.run().isComplete) return std::move(trace_);
    for (const clang::Decl *declaration : api_.unit().declarations())
      if (const auto *variable = dyn_cast<clang::VarDecl>(declaration)) nameAllocation(*variable);
    api_.assume(facts_);
    while (api_.isLive() && (runOne(true) || runSurplus(false))) {
    }
    for (const Task &task : llvm::drop_begin(trace_.tasks))
      if (!task.isDone) giveUp("the end of the program before the start of the task", task.site);
  } catch (const LimitReached &limit) {
    if (std::exchange(api_.run().isComplete, false))
      api_.noteHostGap("'" + api_.run().entry + "' reached " + limit.what());
  }
  return std::move(trace_);
}

} // namespace hetcheck::openstream
