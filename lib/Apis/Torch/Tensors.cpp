#include "Tensors.h"

namespace hetcheck::torch {
using namespace clang;
namespace {

constexpr Int MaxStep = 1 << 20;
constexpr Int MaxDeviceIndex = 15;

} // namespace

void Tensors::beginEntry() {
  entries_.clear();
  lists_.clear();
  made_.clear();
  tables_.clear();
  currentStream_ = {};
  outside_ = api_.here();
}

std::optional<Argument> Tensors::subjectOf(Call &call) {
  if (!call.self)
    return call.size() > 0 && isTensor(api_, call.arguments[0].type)
               ? std::optional(call.arguments[0])
               : std::nullopt;
  if (!isTensor(api_, call.selfType) || call.name == "(constructor)") return std::nullopt;
  return Argument{call.self, call.selfType, true, call.expression};
}

Tensor Tensors::unknown(Source source, Term storage) {
  const auto ask = [&](const char *what, Interval range) {
    return source.unknown(api_, what, range);
  };
  const Options options{ask("device().type()", {Cpu, LastDevice}),
                        ask("get_device()", {-1, MaxDeviceIndex}),
                        ask("scalar_type()", {0, LastScalarType})};
  return {.shape = std::make_shared<Shape>(api_, source),
          .step = ask("stride(-1)", {1, MaxStep}),
          .hasGivenLayout = true,
          .storage = storage,
          .offset = api_.constant(0),
          .options = options};
}

Tensor Tensors::lost(const std::string &name) {
  return unknown({name, trait::HostLost, api_.varying()},
                 api_.allocate(Space::Unknown, name, {}, Fill::Data));
}

ShapeRef Tensors::lostShape(const std::string &name, Term count, std::string member) {
  return std::make_shared<Shape>(api_, Source{name, trait::HostLost, api_.varying()},
                                 std::move(member), count);
}

ShapeRef Tensors::shapeOf(std::vector<Term> sizes) {
  return std::make_shared<Shape>(api_, std::move(sizes));
}

Tensors::Entry &Tensors::entryAt(const Target &target) {
  const Term base = api_.constant(baseOf(target.object));
  const Term handle = base + target.offset;
  if (const auto found = entries_.find(handle); found != entries_.end()) return found->second;
  const MemoryObject *object = api_.objectOf(base);
  if (!object) return entries_[handle] = {lost("tensor")};
  // The object behind a word of a variable is named after both.
  StringRef name = object->name;
  while (name.consume_back("@0")) {
  }
  const bool isGiven =
      api_.peek(base, BoolType).has(trait::Input) && !target.offset.has(trait::HostLost);
  Source source{name.str(), isGiven ? trait::Input : trait::HostLost};
  const auto madeBefore = [&](Term storage) {
    if (isGiven) api_.objectOf(storage)->site = outside_;
    return storage;
  };
  if (target.offset.isConstant())
    return entries_[handle] = {unknown(source, madeBefore(api_.input(source.name, PointerType)))};
  // Two tensors of a table may be the same one, or overlap.
  source.dependencies = {target.offset};
  Term &memory = tables_[target.object];
  if (!memory) memory = madeBefore(api_.allocate(Space::Unknown, source.name, {}, Fill::Input));
  const Term place = source.unknown(api_, "data_ptr()", {0, Int(1) << (AddressBits - 4)});
  return entries_[handle] = {unknown(source, memory + place)};
}

Term Tensors::ask(const Argument &tensor, llvm::function_ref<Term(Tensor &)> query) {
  const Uses uses = survey_.of(tensor.expression);
  Term result;
  const auto add = [&](Term condition, Tensor &one) {
    one.shape->expect(uses);
    const Term value = query(one);
    if (value) result = result ? ite(condition, value, result) : value;
  };
  const auto targetsIn = [&](Term address) {
    return targetsOf(assuming(api_.peek(address, PointerType), api_.guard()));
  };
  const std::vector<Target> targets = targetsIn(tensor.term);
  for (const Target &target : targets) {
    Entry &entry = entryAt(target);
    const std::vector<Target> later =
        entry.successor ? targetsIn(entry.successor) : std::vector<Target>();
    if (later.size() != 1 || !later[0].condition.is(1)) add(target.condition, entry.tensor);
    for (const Target &next : later)
      add(both(target.condition, next.condition), entryAt(next).tensor);
  }
  if (targets.empty()) {
    // An undefined tensor has no elements and no memory.
    Tensor none = unknown({"tensor", trait::HostLost}, api_.constant(0));
    none.shape = shapeOf({api_.constant(0)});
    add(api_.constant(1), none);
  }
  return result;
}

Tensor Tensors::only(const Argument &tensor) {
  std::vector<Tensor> all;
  ask(tensor, [&](Tensor &one) { return all.push_back(one), Term(); });
  return all.size() == 1 ? all[0] : lost("tensor");
}

Term Tensors::add(Tensor tensor) {
  const Term handle = api_.allocate(Space::Unknown, "tensor", {}, Fill::Lost);
  // Code that is given the handle and is not followed reaches the elements.
  api_.poke(handle + WordType.bytes, tensor.storage, PointerType);
  entries_[handle] = {std::move(tensor)};
  return handle;
}

void Tensors::replace(const Argument &tensor, Term handle) {
  for (const Target &target :
       targetsOf(assuming(api_.peek(tensor.term, PointerType), api_.guard()))) {
    Entry &entry = entryAt(target);
    if (!entry.successor) entry.successor = api_.allocate(Space::Unknown, "tensor", {}, Fill::Zero);
    api_.branch(target.condition, [&] { api_.poke(entry.successor, handle, PointerType); });
  }
}

Tensor Tensors::make(const std::string &name, ShapeRef shape, Options options, Fill fill) {
  if (!options.device) options.device = api_.constant(Cpu);
  if (!options.dtype) options.dtype = api_.constant(Float);
  const auto holds = [&](Term condition) {
    return condition && assuming(truth(condition), api_.guard()).is(1);
  };
  const Space space = holds(options.isPinned)                         ? Space::Pinned
                      : holds(eq(options.device, api_.constant(Cpu))) ? Space::Pageable
                                                                      : Space::Device;
  const Term storage = api_.allocate(space, name, {}, fill);
  api_.objectOf(storage)->watched = true;
  made_[api_.objectIdOf(storage)] = {shape->count()};
  const bool isPermuted = options.isPermuted && !holds(negation(options.isPermuted));
  options.isPermuted = {};
  return {.shape = std::move(shape),
          .strides = isPermuted ? lostShape(name, {}, "stride") : nullptr,
          .step = api_.constant(1),
          .storage = storage,
          .offset = api_.constant(0),
          .options = options};
}

Term Tensors::stride(Tensor &tensor, Term dimension) {
  if (!tensor.strides && tensor.hasGivenLayout && tensor.shape->uses().admitsPermutation()) {
    const Source *source = tensor.shape->source();
    tensor.strides = source ? std::make_shared<Shape>(api_, *source, "stride")
                            : lostShape("tensor", {}, "stride");
  }
  if (!tensor.strides)
    return assuming(tensor.step, api_.guard()) * tensor.shape->denseStride(dimension);
  const std::optional<int> number = tensor.shape->numberOf(dimension);
  return number ? tensor.strides->at(*number) : tensor.strides->at(dimension);
}

std::optional<std::vector<Term>> Tensors::stridesOf(Tensor &tensor) {
  const std::optional<Int> rank = tensor.shape->rank().constant();
  if (!rank) return std::nullopt;
  std::vector<Term> strides(static_cast<std::size_t>(*rank));
  for (const auto [dimension, value] : llvm::enumerate(strides))
    value = stride(tensor, api_.constant(Int(dimension)));
  return strides;
}

Term Tensors::dataOf(const Tensor &tensor, Term bytes) {
  if (!bytes) bytes = itemSize(api_, tensor.options.dtype);
  const ObjectId id = api_.objectIdOf(tensor.storage);
  if (const auto made = made_.find(id); made != made_.end()) {
    if (!bytes.isConstant()) {
      forgetSize(tensor);
    } else if (bytes.value() > made->second.width) {
      made->second.width = bytes.value();
      api_.object(id).size = made->second.count * bytes;
    }
  }
  if (MemoryObject *object = api_.objectOf(tensor.storage); object && bytes.isConstant())
    object->elementSize = std::max(object->elementSize, static_cast<std::uint32_t>(bytes.value()));
  return tensor.storage + tensor.offset * bytes;
}

void Tensors::forgetSize(const Tensor &tensor) {
  const ObjectId id = api_.objectIdOf(tensor.storage);
  if (made_.erase(id) != 0) api_.object(id).size = {};
}

Term Tensors::listOf(Tensor &tensor, bool isOfStrides) {
  const Term array = api_.allocate(Space::Unknown, "sizes", {}, Fill::Lost);
  const Int length = tensor.shape->rank().constant().value_or(tensor.shape->uses().leading);
  for (Int index = 0; index < length; ++index) {
    const Term dimension = api_.constant(index);
    api_.poke(array + index * WordType.bytes,
              isOfStrides ? stride(tensor, dimension) : tensor.shape->at(dimension));
  }
  lists_[array] = {tensor, isOfStrides};
  return array;
}

Tensors::List *Tensors::listAt(Term address) {
  const auto found = lists_.find(address);
  return found == lists_.end() ? nullptr : &found->second;
}

ShapeRef Tensors::shapeIn(const Argument &list, const std::string &name) {
  const std::optional<Elements> elements = itemsOf(api_, list);
  if (!elements || !elements->type->isIntegerType()) return lostShape(name);
  if (const List *whole = listAt(elements->address);
      whole && !whole->isOfStrides &&
      assuming(eq(elements->count, whole->tensor.shape->rank()), api_.guard()).is(1))
    return whole->tensor.shape;
  const std::optional<Int> length = assuming(elements->count, api_.guard()).constant();
  if (!length || *length < 0 || *length > 2 * MaxRank) return lostShape(name);
  const ScalarType type = api_.scalarType(elements->type);
  std::vector<Term> sizes(static_cast<std::size_t>(*length));
  for (const auto [index, size] : llvm::enumerate(sizes))
    size = api_.peek(elements->address + Int(index) * type.bytes, type);
  return shapeOf(std::move(sizes));
}

Term Tensors::currentStream() {
  if (!currentStream_) currentStream_ = api_.newState("the current stream");
  return currentStream_;
}

std::string nameOfResult(Call &call) {
  const MemoryObject *holder = call.api.objectOf(call.result);
  const bool isVariable = holder && holder->space == Space::Stack && !holder->name.empty() &&
                          holder->name != "temporary";
  return isVariable ? holder->name : "tensor";
}

} // namespace hetcheck::torch
