// What all of SYCL's classes have in common: handles, enumerations and property lists.
#include "Sycl.h"

#include <clang/AST/DeclTemplate.h>
#include <fmt/format.h>

namespace hetcheck::sycl {
using namespace clang;
namespace {

class SyclApi final : public Api {
public:
  explicit SyclApi(ApiContext &api) : api_(api) {}
  void survey(const FunctionDecl &function) override {
    surveyKernels(api_, function);
    if (const std::optional<std::size_t> index = declareFunctor(api_, function);
        index && !function.isTemplated() && !function.isInvalidDecl())
      functors_.emplace_back(*index, cast<CXXMethodDecl>(&function));
  }

  void finish() override {
    std::set<std::size_t> launched;
    for (const Launch &launch : api_.program().launches) launched.insert(launch.kernel);
    for (const auto &[index, body] : functors_)
      if (!launched.contains(index) && !api_.wasEntered(*body))
        runUnseenFunctor(api_, runtime_, index, *body);
    // One that a kernel calls was checked as a part of it.
    for (const auto &[index, body] : functors_)
      if (!launched.contains(index)) api_.kernel(index).isHelper = true;
    for (const Launch &launch : api_.program().launches)
      api_.kernel(launch.kernel).isHelper = false;
  }

  Runtime &runtime() { return runtime_; }

private:
  ApiContext &api_;
  Runtime runtime_;
  /// The call operators of the classes that are kernels, with their indices.
  std::vector<std::pair<std::size_t, const CXXMethodDecl *>> functors_;
};

// A property list is one word, with a bit for each Property.
Outcome constructPropertyList(Call &call) {
  const auto bit = [&](StringRef name, Property property) {
    return call.find(name) ? Int(1) << static_cast<unsigned>(property) : 0;
  };
  call.api.poke(call.self,
                call.api.constant(bit("sycl::property::queue::in_order", Property::InOrder) |
                                  bit("sycl::property::reduction::initialize_to_identity",
                                      Property::InitializeToIdentity)));
  return Done;
}

// The library's own bodies count references and patch pointers, which means nothing here.
Outcome copyHandle(Call &call) {
  call.api.poke(call.self, call.api.peek(call.address(0), PointerType), PointerType);
  return call.self;
}

} // namespace

Term handleIn(ApiContext &api, Term object) {
  const Term handle = api.peek(object, PointerType);
  const std::vector<Target> targets = targetsOf(handle);
  if (targets.size() != 1 || targets[0].object == 0) return handle;
  return targets[0].offset + baseOf(targets[0].object);
}

bool isForeign(ApiContext &api, Term handle) {
  const std::vector<Target> targets = targetsOf(handle);
  return targets.empty() || llvm::any_of(targets, [&](const Target &target) {
           return target.object == 0 || target.object >= api.program().objects.size() ||
                  api.object(target.object).space == Space::Unknown;
         });
}

bool returnsReference(const Call &call) { return call.callee->getReturnType()->isReferenceType(); }

Term resultPlace(Call &call) {
  if (call.result) return call.result;
  ApiContext &api = call.api;
  return api.allocateTyped(api.localSpace(), "temporary", call.resultType, Fill::Undefined);
}

Outcome giveHandle(Call &call, Term handle) {
  if (call.result) call.api.poke(call.result, handle, PointerType);
  return Done;
}

std::string nameOfConstructed(Call &call, StringRef otherwise) {
  const MemoryObject *object = call.api.objectOf(call.self);
  const bool isVariable = object && object->space == Space::Stack && object->size &&
                          object->size.is(call.api.sizeOf(call.selfType)) &&
                          !object->name.empty() && object->name != "temporary";
  return isVariable ? object->name : otherwise.str();
}

Term hasProperty(Call &call, Property property) {
  ApiContext &api = call.api;
  const std::optional<std::size_t> list = call.find("sycl::property_list");
  if (!list) return api.constant(0);
  return truth(bitAnd(api.peek(call.address(*list)),
                      api.constant(Int(1) << static_cast<unsigned>(property))));
}

Runtime &addSycl(ApiContext &api) {
  auto model = std::make_unique<SyclApi>(api);
  Runtime &runtime = model->runtime();
  api.add(std::move(model));
  api.on("sycl::property_list::(constructor)", constructPropertyList);
  for (const StringRef name :
       {"sycl::queue", "sycl::event", "sycl::property_list", "sycl::accessor",
        "sycl::host_accessor", "sycl::local_accessor", "celerity::buffer", "celerity::accessor",
        "celerity::local_accessor"}) {
    api.on((name + "::(copy) " + name + "::(assign)").str(), copyHandle);
    api.on((name + "::(destructor)").str(), [](Call &) { return Done; });
  }
  for (const std::string name : {"sycl::accessor::", "sycl::host_accessor::"}) {
    api.on(fmt::format("{0}(copy) {0}(assign)", name), [](Call &call) {
      countHostAccessor(call.api, call.address(0), call.selfType, 1);
      if (call.name == "(assign)") countHostAccessor(call.api, call.self, call.selfType, -1);
      return Outcome();
    });
    api.on(name + "(destructor)", [](Call &call) {
      return countHostAccessor(call.api, call.self, call.selfType, -1), Done;
    });
  }
  addValues(api);
  addIndices(api);
  addItems(api, runtime);
  addGroupFunctions(api, runtime);
  addHierarchy(api, runtime);
  addAtomics(api);
  addAccessors(api);
  addBuffers(api, runtime);
  addQueues(api, runtime);
  addMemoryCommands(api, runtime);
  addLaunches(api, runtime);
  return runtime;
}

} // namespace hetcheck::sycl
