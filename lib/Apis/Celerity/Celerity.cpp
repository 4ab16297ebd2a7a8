// Celerity's buffers and command groups, which become distributed tasks.
#include "Celerity.h"

#include <numeric>

namespace hetcheck::celerity {
using namespace clang;
using sycl::giveHandle;
using sycl::Index;
using sycl::View;
namespace {

constexpr Int MaxChunkIndex = (Int(1) << 40) - 1;
constexpr Int MaxNodes = 1024;

/// An accessor or reduction, whose mapper is applied once the task's dimensions are known.
struct Requirement {
  Term guard;
  View buffer;
  std::optional<Argument> mapper;
  DeclaredRegion region;
};

struct Group {
  std::vector<Requirement> requirements;
  Index constraint;
  unsigned splitRank = 1;
  /// Its tasks among the run's events: a hint may follow the launch.
  std::vector<std::size_t> tasks;
};

/// Whether the first access in a list that touches the buffer reads it.
template <typename Accesses, typename Describe>
bool loadsFirst(const Accesses &accesses, ObjectId buffer, Describe describe) {
  for (const auto &access : accesses)
    if (const auto [object, reads] = describe(access); object == buffer) return reads;
  return false;
}

class Tasks final : public Api {
public:
  Tasks(ApiContext &api, sycl::Runtime &runtime) : api_(api), runtime_(runtime) {}

  Outcome submit(Call &call) {
    ObjectId handler = 0;
    if (call.size() == 0 || !sycl::runCommandGroup(api_, call.arguments.back(), [&](Term address) {
          handler = api_.objectIdOf(address);
        }))
      api_.emit(Unfollowed{{}, true, true});
    groups_.erase(handler);
    return Done;
  }

  /// Makes an accessor of `buffer`. The mapper, if there is one, follows the handler.
  Outcome access(Call &call, const Argument &buffer) {
    const std::optional<std::size_t> handler = call.find("celerity::handler");
    if (!handler) return std::nullopt;
    const View view = sycl::viewIn(api_, buffer.term, buffer.type);
    sycl::nameBuffer(api_, view, buffer.expression);
    const StringRef mode = enumeratorArgument(call.resultType, 2);
    Requirement requirement{api_.guard(), view};
    requirement.region.site = api_.here();
    requirement.region.writes = mode != "read";
    requirement.region.consumes = !mode.starts_with("discard");
    const std::size_t mapper = *handler + 1;
    if (!view.shape.empty() && mapper < call.size() &&
        call.className(mapper) != "celerity::detail::access_tag") {
      requirement.mapper = keep(call.arguments[mapper]);
      requirement.region.mapper = nameOfMapper(api_, call.arguments[mapper]);
    } else if (!view.shape.empty()) {
      requirement.region.mapper = "all";
    }
    groupOf(call.address(*handler)).requirements.push_back(std::move(requirement));
    return giveHandle(call, sycl::newView(api_, view));
  }

  Outcome reduction(Call &call) {
    if (call.className(0) != "celerity::buffer") return std::nullopt;
    const Argument &buffer = call.arguments[0];
    Requirement requirement{api_.guard(), sycl::viewIn(api_, buffer.term, buffer.type)};
    DeclaredRegion &region = requirement.region;
    region.site = api_.here();
    region.writes = region.isReduction = true;
    region.consumes = sycl::hasProperty(call, sycl::Property::InitializeToIdentity).is(0);
    groupOf(call.address(1)).requirements.push_back(requirement);
    return sycl::giveReduction(call, requirement.buffer.origin,
                               api_.constant(api_.sizeOf(sycl::pointeeOf(buffer))));
  }

  Outcome hint(Call &call) {
    if (!call.className(1).ends_with("::split_2d")) return Done;
    Group &group = groupOf(call.address(0));
    group.splitRank = 2;
    std::vector<HostEvent> &events = api_.run().events;
    for (const std::size_t index : group.tasks)
      if (auto *task =
              index < events.size() ? std::get_if<DistributedTask>(&events[index].what) : nullptr)
        task->splitRank = 2;
    return Done;
  }

  Outcome constrainSplit(Call &call) {
    if (!sycl::isIndex(call.className(1))) return std::nullopt;
    groupOf(call.address(0)).constraint = sycl::readIndex(api_, call.arguments[1]);
    return Done;
  }

  Outcome parallelFor(Call &call) {
    const sycl::IndexSpace space = sycl::indexSpaceOf(call);
    DistributedTask task = newTask(call, space, false);
    task.launch = sycl::launchKernel(call, runtime_, space);
    if (task.launch) {
      const Launch &launch = api_.program().launches[*task.launch];
      task.kernel = launch.kernel;
      for (DeclaredRegion &region : task.regions)
        region.loads = loadsFirst(launch.accesses, region.buffer, [](const Access &access) {
          return std::pair(access.object, access.kind != AccessKind::Write);
        });
    }
    return emitTask(call, std::move(task));
  }

  Outcome hostTask(Call &call) {
    if (call.size() == 0) return std::nullopt;
    sycl::IndexSpace space = sycl::indexSpaceOf(call);
    const bool isCollective = call.className(0).contains("::collective_tag");
    if (isCollective)
      space = {
          {api_.unknowns().symbol("nodes", {2, MaxNodes}, trait::Size)}, {}, {api_.constant(0)}};
    DistributedTask task = newTask(call, space, isCollective);
    const std::vector<TaskAccess> accesses = runOnHost(call.arguments.back(), space);
    for (DeclaredRegion &region : task.regions)
      region.loads = loadsFirst(accesses, region.buffer, [&](const TaskAccess &access) {
        return std::pair(api_.objectIdOf(access.use.bytes.address),
                         access.use.kind == HostUse::Kind::Read);
      });
    return emitTask(call, std::move(task));
  }

  Outcome fence(Call &call) {
    if (const std::optional<std::size_t> buffer = call.find("celerity::buffer")) {
      const View view = sycl::viewIn(api_, call.address(*buffer), call.arguments[*buffer].type);
      Box box{view.offset, view.shape};
      if (const std::optional<std::size_t> part = call.find("celerity::subrange"))
        box = readSubrange(api_, call.address(*part), view.shape.size());
      DistributedTask task;
      DeclaredRegion region{api_.here(), api_.objectIdOf(view.origin), box.offset, box.range};
      region.consumes = true;
      task.regions.push_back(std::move(region));
      api_.emit(std::move(task));
    }
    if (call.result)
      api_.setContents(call.result, api_.constant(api_.sizeOf(call.resultType)), Fill::Lost);
    return Done;
  }

private:
  Group &groupOf(Term handler) { return groups_[api_.objectIdOf(handler)]; }

  /// A copy that outlives the full expression.
  Argument keep(const Argument &argument) {
    if (argument.type->isFunctionType()) return argument;
    const Term address = api_.allocateTyped(Space::Stack, "mapper", argument.type, Fill::Undefined);
    if (argument.isAddress)
      api_.copyContents(address, argument.term, api_.constant(api_.sizeOf(argument.type)));
    else
      api_.poke(address, argument.term, PointerType);
    return {address, argument.type, true};
  }

  Term granularityOf(const Group &group, const sycl::IndexSpace &space, std::size_t axis) {
    const Term local = axis < space.local.size() ? space.local[axis] : api_.constant(1);
    if (axis >= group.constraint.size()) return local;
    const Term wanted = group.constraint[axis];
    if (!wanted.isConstant() || !local.isConstant()) return wanted;
    return api_.constant(std::lcm(static_cast<std::uint64_t>(wanted.value()),
                                  static_cast<std::uint64_t>(local.value())));
  }

  DistributedTask newTask(Call &call, const sycl::IndexSpace &space, bool isCollective) {
    const Group &group = groupOf(call.self);
    DistributedTask task{space.global, space.offset};
    task.splitRank = group.splitRank;
    for (std::size_t axis = 0; axis < task.size.size(); ++axis) {
      const std::string suffix = "[" + std::to_string(axis) + "]";
      Terms &terms = api_.terms();
      task.granularity.push_back(granularityOf(group, space, axis));
      task.chunkOffset.push_back(
          terms.symbol("chunk.offset" + suffix, {0, MaxChunkIndex}, trait::Group));
      task.chunkRange.push_back(
          isCollective ? terms.constant(1)
                       : terms.symbol("chunk.range" + suffix, {1, MaxChunkIndex}, trait::Group));
    }
    for (const Requirement &requirement : group.requirements) {
      if (assuming(requirement.guard, api_.guard()).is(0)) continue;
      const View &buffer = requirement.buffer;
      const Box box = requirement.mapper
                          ? mapChunk(api_, *requirement.mapper, {task.chunkOffset, task.chunkRange},
                                     task.size, buffer.shape)
                          : Box{buffer.offset, buffer.shape};
      DeclaredRegion region = requirement.region;
      region.offset = box.offset;
      region.range = box.range;
      const std::vector<Target> targets = targetsOf(assuming(buffer.origin, api_.guard()));
      for (const Target &target : targets) {
        region.buffer = target.object;
        // Of buffers that take turns, it is not known which must be filled already.
        region.consumes &= targets.size() == 1;
        MemoryObject &object = api_.object(target.object);
        if (target.object != 0 && object.space == Space::Unknown) object.shape = buffer.shape;
        task.regions.push_back(region);
      }
    }
    return task;
  }

  /// Runs a host task as one chunk, for what it changes and for the order of its accesses.
  std::vector<TaskAccess> runOnHost(const Argument &function, const sycl::IndexSpace &space) {
    const std::vector<const CXXMethodDecl *> bodies = ApiContext::callOperators(function.type);
    if (bodies.empty() || !sycl::isFunctor(api_, function.type)) return {};
    return api_.runDeferred([&] {
      api_.scoped([&] {
        std::vector<Argument> arguments;
        for (const ParmVarDecl *parameter : bodies[0]->parameters()) {
          const QualType type = parameter->getType().getNonReferenceType().getUnqualifiedType();
          arguments.push_back({api_.temporary(type), type, true});
          setPartition(api_, arguments.back().term, {space.offset, space.global});
        }
        api_.invoke(function, arguments);
      });
    });
  }

  Outcome emitTask(Call &call, DistributedTask task) {
    for (const DeclaredRegion &region : task.regions)
      if (region.writes) api_.setContents(api_.constant(baseOf(region.buffer)), {}, Fill::Data);
    groupOf(call.self).tasks.push_back(api_.run().events.size());
    api_.emit(std::move(task));
    return Done;
  }

  ApiContext &api_;
  sycl::Runtime &runtime_;
  /// By the object of their handler.
  std::map<ObjectId, Group> groups_;
};

// Whatever comes before the range, or stands alone, is the initial contents.
Outcome constructBuffer(Call &call) {
  ApiContext &api = call.api;
  const std::optional<std::size_t> range = call.find("celerity::range");
  Index shape = range ? sycl::readIndex(api, call.arguments[*range]) : Index();
  shape.resize(sycl::viewRank(call.selfType), api.constant(0));
  const bool hasData = range ? *range > 0 && !call.value(0).is(0) : call.size() > 0;
  const View view = sycl::allocateView(api, Space::Device, sycl::nameOfConstructed(call, ""),
                                       ApiContext::typeArgument(call.selfType, 0), shape,
                                       hasData ? Fill::Data : Fill::Undefined);
  return giveHandle(call, sycl::newView(api, view));
}

// Each node has an instance of its own, so nothing is known of the one that a task sees.
Outcome constructHostObject(Call &call) {
  ApiContext &api = call.api;
  if (call.className(0) == "std::reference_wrapper")
    api.setContents(api.peek(call.address(0), PointerType), {}, Fill::Lost);
  return giveHandle(call, api.lost(PointerType));
}

Outcome sideEffectMember(Call &call) {
  if (call.name == "(constructor)") return giveHandle(call, call.api.lost(PointerType));
  return call.self ? sycl::handleIn(call.api, call.self) : Outcome();
}

} // namespace

void addCelerity(ApiContext &api, sycl::Runtime &runtime) {
  auto owned = std::make_unique<Tasks>(api, runtime);
  Tasks &tasks = *owned;
  api.add(std::move(owned));
  const auto on = [&](StringRef names, Outcome (Tasks::*model)(Call &), Relevance relevance) {
    api.on(names, [&tasks, model](Call &call) { return (tasks.*model)(call); }, relevance);
  };
  addMappers(api);
  api.on("celerity::buffer::(constructor)", constructBuffer);
  api.on("celerity::experimental::host_object::(constructor)", constructHostObject);
  api.on("celerity::experimental::side_effect::*", sideEffectMember);
  api.on("celerity::debug::set_buffer_name celerity::debug::set_task_name "
         "celerity::queue::wait celerity::distr_queue::slow_full_sync",
         [](Call &) { return Done; });
  api.on("celerity::accessor::(constructor)", [&tasks](Call &call) {
    return call.className(0) == "celerity::buffer" ? tasks.access(call, call.arguments[0])
                                                   : Outcome();
  });
  api.on("celerity::buffer::get_access",
         [&tasks](Call &call) { return tasks.access(call, {call.self, call.selfType, true}); });
  on("celerity::reduction", &Tasks::reduction, Relevance::Plain);
  on("celerity::experimental::hint", &Tasks::hint, Relevance::Plain);
  on("celerity::experimental::constrain_split", &Tasks::constrainSplit, Relevance::Plain);
  on("celerity::queue::submit celerity::distr_queue::submit", &Tasks::submit, Relevance::Relevant);
  on("celerity::handler::parallel_for", &Tasks::parallelFor, Relevance::Relevant);
  on("celerity::handler::host_task", &Tasks::hostTask, Relevance::Relevant);
  on("celerity::queue::fence celerity::distr_queue::fence celerity::experimental::fence",
     &Tasks::fence, Relevance::Relevant);
}

} // namespace hetcheck::celerity
