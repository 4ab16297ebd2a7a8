// What a task is given: copies of variables, and windows on streams, matched first in, first out.
#include "Scheduler.h"

namespace hetcheck::openstream {
using namespace clang;
namespace {

constexpr std::int64_t MaxStreams = 1 << 16;
constexpr std::int64_t HandleBytes = PointerType.bytes;

QualType elementType(QualType type) {
  const ArrayType *array = type->getAsArrayTypeUnsafe();
  return array ? array->getElementType() : type;
}

} // namespace

// A stream's handle is the address of the element that declared it.
void Scheduler::declare(const VarDecl &variable) {
  const Term address = api_.addressOf(variable);
  const Term size = api_.objectOf(address)->size;
  if (!streamVariables_.insert(objectAt(address.value())).second) return;
  const std::optional<Int> bytes = size ? assuming(size, api_.guard()).constant() : std::nullopt;
  if (!bytes) giveUp("a number of streams that is not known", api_.here());
  if (*bytes > MaxStreams * HandleBytes)
    giveUp("the limit of 65,536 streams in an array", api_.here());
  for (Int offset = 0; offset < *bytes; offset += HandleBytes)
    api_.poke(address + offset, address + offset, PointerType);
}

bool Scheduler::isHandle(Term value) const {
  return value.isConstant() && streamVariables_.contains(objectAt(value.value()));
}

void Scheduler::nameAllocation(const VarDecl &variable) {
  if (!variable.getType()->isPointerType() || !variable.isReferenced()) return;
  MemoryObject *object = api_.objectOf(api_.peek(api_.addressOf(variable), PointerType));
  if (object && object->space == Space::Pageable && StringRef(object->name).contains(' '))
    object->name = variable.getName();
}

void Scheduler::capture(TaskId task) {
  Activation &activation = activations_[task];
  const Construct &construct = *activation.construct;
  std::vector<Term> given;
  for (const VarDecl *variable : construct.captures) {
    const Term original = api_.addressOf(*variable);
    nameAllocation(*variable);
    if (construct.shares(variable)) {
      activation.variables.emplace_back(variable, original);
      given.push_back(original);
      continue;
    }
    const Term size = api_.objectOf(original)->size;
    const Term own = api_.allocate(Space::Stack, variable->getName(), size);
    activation.variables.emplace_back(variable, own);
    activation.owned.push_back(own);
    if (llvm::is_contained(construct.privates, variable)) continue;
    api_.copyContents(own, original, size);
    given.push_back(own);
    if (windows_.contains(objectAt(original.value()))) api_.touch(original, size, AccessKind::Read);
    if (llvm::is_contained(construct.writeOnly, variable)) {
      api_.watch(original);
      api_.watch(own);
      trace_.tasks[task].deadCopies.push_back({objectAt(original.value()), objectAt(own.value())});
    }
  }
  // Scalar variables are watched only once a task can reach them.
  for (const Term address : api_.reachableFrom(given))
    if (!llvm::is_contained(activation.owned, address)) api_.watch(address);
}

std::int64_t Scheduler::count(const Expr *expression) {
  const std::optional<Int> number = assuming(api_.value(expression), api_.guard()).constant();
  if (!number || *number < 0 || *number > IntType.range().high)
    giveUp("an index or a burst that is not known", api_.here());
  return static_cast<std::int64_t>(*number);
}

std::size_t Scheduler::streamOf(const StreamName &name, std::optional<std::int64_t> row) {
  Term handle = api_.value(name.base);
  if (name.index || row || name.base->getType()->isArrayType()) {
    std::int64_t index = name.index ? count(name.index) : 0;
    // Of a table of streams, the subscript picks a row.
    if (const QualType type = elementType(name.base->getType()); type->isArrayType())
      handle = api_.advance(handle, api_.constant(std::exchange(index, 0)), type);
    handle = api_.load(handle + (index + row.value_or(0)) * HandleBytes, PointerType);
  }
  handle = assuming(handle, api_.guard());
  if (!isHandle(handle)) giveUpForGood("a stream whose declaration was not seen", api_.here());
  const auto [entry, isNew] = streams_.try_emplace(handle.value(), trace_.streams.size());
  if (isNew) {
    const MemoryObject &variable = *api_.objectOf(handle);
    const Int index = (handle.value() - baseOf(objectAt(handle.value()))) / HandleBytes;
    trace_.streams.push_back(
        {variable.name + (variable.elementSize != 0 ? "[" + toString(index) + "]" : "")});
  }
  return entry->second;
}

std::vector<View> Scheduler::viewsOf(const StreamClause &clause, TaskId task) {
  using Kind = StreamClause::Kind;
  View view{View::Kind::Tick, task};
  if (!clause.window) {
    view.stream = streamOf(clause.stream, std::nullopt);
    view.elements = clause.count ? count(clause.count) : 1;
    return view.elements == 0 ? std::vector<View>() : std::vector{view};
  }

  const auto known = [&](Term size) {
    const std::optional<Int> bytes = assuming(size, api_.guard()).constant();
    if (!bytes) giveUp("a window whose size is not known", api_.here());
    return static_cast<std::int64_t>(*bytes);
  };
  // An array has the length that it was declared with, whatever its expression gives by now.
  const QualType type = clause.window->getType();
  const Term declared =
      type->isVariablyModifiedType() ? api_.objectOf(api_.addressOf(*clause.window))->size : Term();
  const std::int64_t bytes = known(declared ? declared : api_.dynamicSizeOf(type));
  const QualType rowType = clause.streams ? elementType(type) : type;
  const std::int64_t rowBytes = clause.streams ? known(api_.dynamicSizeOf(rowType)) : bytes;
  view.elementBytes = std::max<std::int64_t>(known(api_.dynamicSizeOf(elementType(rowType))), 1);
  view.isReal = elementType(rowType)->isRealFloatingType();
  const std::int64_t horizon = rowBytes / view.elementBytes;
  const std::int64_t burst = clause.count ? count(clause.count) : horizon;

  Activation &activation = activations_[task];
  const auto bound = llvm::find_if(activation.variables,
                                   [&](const auto &entry) { return entry.first == clause.window; });
  Term window = bound == activation.variables.end() ? Term() : bound->second;
  if (!window) {
    window = api_.allocate(Space::Stack, clause.window->getName(), api_.constant(bytes));
    api_.watch(window);
    windows_.insert(objectAt(window.value()));
    activation.variables.emplace_back(clause.window, window);
    activation.owned.push_back(window);
  }

  std::vector<View> views;
  const std::int64_t rows = clause.streams ? count(clause.streams) : 1;
  for (std::int64_t row = 0; row < rows; ++row) {
    const auto add = [&](View::Kind kind, const StreamName &name, std::int64_t elements) {
      view.kind = kind;
      view.stream = streamOf(name, clause.streams ? std::optional(row) : std::nullopt);
      view.window = window + row * rowBytes;
      view.elements = elements;
      if (elements > 0) views.push_back(view);
    };
    if (clause.kind != Kind::Output)
      add(clause.kind == Kind::Peek || burst == 0 ? View::Kind::Peek : View::Kind::Input,
          clause.stream, horizon);
    if (clause.kind == Kind::Output || clause.kind == Kind::Reuse)
      add(View::Kind::Output, clause.kind == Kind::Reuse ? clause.target : clause.stream, burst);
  }
  return views;
}

void Scheduler::connect(View view) {
  const ViewId id = trace_.views.size();
  Stream &stream = trace_.streams[view.stream];
  Activation &activation = activations_[view.task];
  if (view.kind != View::Kind::Tick) trace_.tasks[view.task].views.push_back(id);
  if (view.kind == View::Kind::Output) {
    ++activation.unmatchedOutputs;
    stream.produced += view.elements;
    stream.producers.push_back(id);
  } else if (view.kind == View::Kind::Peek) {
    ++activation.unfilledInputs;
    stream.peeks.push_back(id);
  } else {
    activation.unfilledInputs += view.kind == View::Kind::Input;
    view.peeks = std::exchange(stream.peeks, {});
    for (const ViewId peek : view.peeks) trace_.views[peek].consumer = id;
    stream.consumed += view.elements;
    stream.consumers.push_back(id);
    stream.lastInput = id;
  }
  trace_.views.push_back(std::move(view));
  match(stream);
}

void Scheduler::match(Stream &stream) {
  while (!stream.producers.empty() && !stream.consumers.empty()) {
    View &producer = trace_.views[stream.producers.front()];
    View &consumer = trace_.views[stream.consumers.front()];
    producer.consumer = stream.consumers.front();
    producer.offset = consumer.matchedBytes;
    consumer.producers.push_back(stream.producers.front());
    consumer.matchedBytes += producer.bytes();
    consumer.matchedElements += producer.elements;
    if (consumer.kind == View::Kind::Tick ? consumer.matchedElements > consumer.elements
                                          : consumer.matchedBytes > consumer.bytes())
      giveUp("a window that ends within a producer's burst", consumer.site);
    stream.producers.pop_front();
    if (consumer.isFull()) stream.consumers.pop_front();
    // A producer writes into its consumer's buffer, so it starts after that has been created.
    activations_[producer.task].after.push_back(consumer.madeAfter);
    --activations_[producer.task].unmatchedOutputs;
    release(producer.task);
    if (const Task &task = trace_.tasks[producer.task]; task.isSurplus)
      giveUp("a consumer of a task that was taken never to start", consumer.site);
  }
}

void Scheduler::fill(ViewId consumer) {
  const View &input = trace_.views[consumer];
  std::vector<ViewId> readers = input.peeks;
  if (input.kind == View::Kind::Input) readers.push_back(consumer);
  for (const ViewId reader : readers) {
    const TaskId task = trace_.views[reader].task;
    for (const ViewId producer : input.producers)
      activations_[task].after.push_back(trace_.tasks[trace_.views[producer].task].segments.back());
    --activations_[task].unfilledInputs;
    release(task);
  }
}

// Judged by the first element, which is known unless a loop was summarised.
bool Scheduler::isComputed(const View &output) {
  if (output.elements < 2 || !llvm::is_contained({1, 2, 4, 8}, output.elementBytes)) return false;
  const std::vector<TaskAccess> &accesses = trace_.segments.back().accesses;
  const ScalarType type{output.isReal ? ScalarType::Kind::Real : ScalarType::Kind::Integer,
                        static_cast<std::uint8_t>(output.elementBytes), true};
  const Term value = api_.peek(output.window, type);
  return llvm::all_of(accesses, [&](const TaskAccess &access) {
    const auto &[address, size, repeats] = access.use.bytes;
    return address.isConstant() && size &&
           (access.use.kind != HostUse::Kind::Read || api_.peek(address, type) != value);
  });
}

void Scheduler::deliver(TaskId task) {
  for (const ViewId id : trace_.tasks[task].views) {
    View &output = trace_.views[id];
    if (output.kind != View::Kind::Output || !output.consumer) continue;
    output.isComputed = isComputed(output);
    View &input = trace_.views[*output.consumer];
    const auto copyTo = [&](const View &reader) {
      if (reader.window && output.offset + output.bytes() <= reader.bytes())
        api_.copyContents(reader.window + output.offset, output.window,
                          api_.constant(output.bytes()));
    };
    copyTo(input);
    for (const ViewId peek : input.peeks) copyTo(trace_.views[peek]);
    if (++input.delivered == input.producers.size() && input.isFull()) fill(*output.consumer);
  }
}

} // namespace hetcheck::openstream
