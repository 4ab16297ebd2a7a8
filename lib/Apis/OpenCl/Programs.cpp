// Programs, kernel objects, their arguments and their launches.
#include "OpenCl.h"
#include "OpenClC/OpenClC.h"
#include "Sources.h"
#include "hetcheck/Frontend/OtherFiles.h"

namespace hetcheck::opencl {
using namespace clang;
namespace {

constexpr Int MaxStrings = 4096;

// A kernel object keeps its arguments in its own memory, so that branches and loops merge them.
constexpr Int MaxArguments = 256;
constexpr Int SlotSize = 4096;
/// Within a slot: the argument's size, its value as a named integer, and its bytes.
constexpr Int SizeField = 0, IntegerField = 8, BytesField = 16;

struct ProgramObject {
  Text source, options;

  /// The program's own memory holds the position in here, from 1, of its latest build.
  std::vector<const Build *> builds;
};

struct KernelObject {
  const Build *build = nullptr;
  const FunctionDecl *function = nullptr;
};

class Programs : public Api {
public:
  explicit Programs(ApiContext &api);
  void finish() override { sources_.finish(); }

private:
  Term createProgram(Call &call);
  Term buildProgram(Call &call);
  const Build *buildOf(Term program);
  const Build *buildByName(Term program, const std::string &kernel);
  Term newKernel(KernelObject kernel);
  Term createKernel(Call &call);
  Term setArgument(Call &call);
  Argument argumentFor(const ParmVarDecl &parameter, Term slot);
  WorkSizes workSizes(const Call &call);
  void launch(Call &call, Term kernel);

  ApiContext &api_;
  Texts texts_;
  Sources sources_;
  std::map<ObjectId, ProgramObject> programs_;
  std::map<ObjectId, KernelObject> kernels_;
};

Term Programs::createProgram(Call &call) {
  const Term count = call.value(1);
  const Term lengths = call.value(3);
  const bool isListed = count.isConstant() && count.value() <= MaxStrings;
  Text source = isListed ? Text() : Text::unknown();
  for (unsigned index = 0; isListed && index < count.value(); ++index) {
    const Text part =
        texts_.at(api_.peek(call.value(2) + Int(index) * PointerType.bytes, PointerType));
    const Term length = lengths.is(0) ? lengths : sizeAt(api_, lengths, index);
    source += length.is(0) ? part : part.cutTo(length);
  }
  const Term program = api_.newHandle("program");
  programs_[api_.objectIdOf(program)].source = std::move(source);
  return created(call, program);
}

Term Programs::buildProgram(Call &call) {
  const Term program = call.value(0);
  if (const auto found = programs_.find(api_.objectIdOf(program)); found != programs_.end()) {
    std::vector<const Build *> &builds = found->second.builds;
    found->second.options = texts_.at(call.value(3));
    const Build *build = sources_.build(found->second.source, found->second.options);
    if (!llvm::is_contained(builds, build)) builds.push_back(build);
    api_.poke(program, api_.constant(llvm::find(builds, build) - builds.begin() + 1));
  }
  return api_.constant(0);
}

const Build *Programs::buildOf(Term program) {
  const auto found = programs_.find(api_.objectIdOf(program));
  if (found == programs_.end()) return nullptr;
  const std::vector<const Build *> &builds = found->second.builds;
  const Int latest =
      builds.size() == 1 ? 1 : assuming(api_.peek(program), api_.guard()).constant().value_or(0);
  const Build *build = latest > 0 && latest <= Int(builds.size()) ? builds[latest - 1] : nullptr;
  return build && build->whyNotAnalysed.empty() ? build : nullptr;
}

// Where the text was not followed, it is taken to be that of the file which has this kernel.
//   program = clCreateProgramWithSource(context, 1, loadResource(id), NULL, NULL);
//   kernel = clCreateKernel(program, "invert", NULL);
const Build *Programs::buildByName(Term program, const std::string &kernel) {
  const auto found = programs_.find(api_.objectIdOf(program));
  const ProgramObject known =
      found == programs_.end() ? ProgramObject{Text::unknown(), Text::unknown()} : found->second;
  const std::string file = api_.otherFiles() && !known.source.isComplete()
                               ? api_.otherFiles()->kernelFileWith(kernel, api_.unit())
                               : "";
  if (file.empty()) return nullptr;
  const Text text = Text::ofFile(file);
  const Build *build = sources_.build(known.source.hasFile() ? text : known.source.filledWith(text),
                                      known.builds.size() > 1 ? Text::unknown() : known.options);
  return build && build->whyNotAnalysed.empty() ? build : nullptr;
}

Term Programs::newKernel(KernelObject kernel) {
  const Term handle =
      api_.allocate(Space::Stack, "kernel", api_.constant(MaxArguments * SlotSize), Fill::Zero);
  if (kernel.function && !kernel.function->isInvalidDecl())
    kernels_[api_.objectIdOf(handle)] = kernel;
  return handle;
}

Term Programs::createKernel(Call &call) {
  const std::string name = texts_.at(call.value(1)).str();
  KernelObject kernel{buildOf(call.value(0))};
  if (!kernel.build) kernel.build = buildByName(call.value(0), name);
  if (kernel.build)
    for (const FunctionDecl *function : kernel.build->kernels())
      if (function->getName() == name) kernel.function = function;
  if (kernel.function) api_.within(*kernel.build->unit, [] {});
  return created(call, newKernel(kernel));
}

Term Programs::setArgument(Call &call) {
  const Term kernel = call.value(0);
  const Term index = call.value(1);
  const bool isPointer = call.size() == 3;
  const Term size = isPointer ? api_.constant(PointerType.bytes) : call.value(2);
  const Term source = isPointer ? call.address(2) : call.value(3);
  if (!index.isConstant() || index.value() < 0 || index.value() >= MaxArguments) {
    // Which kernel uses which memory is no longer known.
    api_.emit(Unfollowed{api_.reachableFrom(std::array{kernel, source}), false});
    api_.setContents(kernel, {}, Fill::Lost);
    return api_.constant(0);
  }
  const Term slot = kernel + index * SlotSize;
  api_.poke(slot + SizeField, size);
  if (source.is(0)) {
    api_.poke(slot + BytesField, source, PointerType);
  } else if (!size.isConstant() || size.value() > SlotSize - BytesField) {
    api_.setContents(slot + BytesField, api_.constant(SlotSize - BytesField), Fill::Lost);
  } else {
    api_.touch(source, size, AccessKind::Read);
    api_.copyContents(slot + BytesField, source, size);
    if (size.is(IntType.bytes) || size.is(WordType.bytes)) {
      const ScalarType type = size.is(IntType.bytes) ? IntType : WordType;
      api_.poke(slot + IntegerField, api_.named(api_.peek(source, type), source, type), type);
    }
  }
  return api_.constant(0);
}

// Runs within the kernel's unit.
Argument Programs::argumentFor(const ParmVarDecl &parameter, Term slot) {
  const QualType type = parameter.getType().getUnqualifiedType();
  const Term size = api_.peek(slot + SizeField);
  const bool isSet = !size.is(0);
  if (type->isPointerType() && type->getPointeeType().getAddressSpace() == LangAS::opencl_local)
    return {isSet ? size : Term(), type};
  if (!isSet) return api_.inputArgument(parameter, Fill::Lost);
  if (!ApiContext::isScalar(type)) return {slot + BytesField, type, true};
  const ScalarType scalar = api_.scalarType(type);
  const bool isNamed = type->isIntegerType() && scalar.bytes >= IntType.bytes;
  const Term value = api_.peek(slot + (isNamed ? IntegerField : BytesField), scalar);
  if (MemoryObject *object = type->isPointerType() ? api_.objectOf(value) : nullptr) {
    if (object->name == UnnamedBuffer) object->name = parameter.getName();
    if (object->elementSize == 0)
      object->elementSize = static_cast<std::uint32_t>(api_.sizeOf(type->getPointeeType()));
  }
  return {value, type};
}

WorkSizes Programs::workSizes(const Call &call) {
  WorkSizes sizes;
  if (call.name == "clEnqueueTask") {
    sizes.rank = 1;
    sizes.global[0] = sizes.local[0] = api_.constant(1);
    return sizes;
  }
  const Int rank = call.value(2).constant().value_or(0);
  if (rank < 1 || rank > 3) return sizes;
  sizes.rank = static_cast<unsigned>(rank);
  for (const auto &[index, axes] :
       {std::pair(3, &sizes.offset), std::pair(4, &sizes.global), std::pair(5, &sizes.local)})
    for (unsigned axis = 0; axis < sizes.rank && !call.value(index).is(0); ++axis)
      (*axes)[axis] = sizeAt(api_, call.value(index), axis);
  return sizes;
}

void Programs::launch(Call &call, Term kernel) {
  Command command;
  const auto found = kernels_.find(api_.objectIdOf(kernel));
  if (found == kernels_.end()) {
    // A kernel that was lost may be any of those that are known.
    if (const MemoryObject *object = api_.objectOf(kernel);
        !object || object->space == Space::Unknown)
      for (const auto &[handle, known] : kernels_) api_.noteUnfollowed(*known.function);
    command.mayTouch = api_.reachableFrom(std::array{kernel});
    std::erase(command.mayTouch, kernel);
    for (const Term memory : command.mayTouch) api_.setContents(memory, {}, Fill::Data);
  } else {
    const FunctionDecl &function = *found->second.function;
    const Site *site = api_.here();
    const WorkSizes sizes = workSizes(call);
    api_.within(*found->second.build->unit, [&] {
      std::vector<Argument> arguments;
      for (const ParmVarDecl *parameter : function.parameters())
        arguments.push_back(argumentFor(*parameter, kernel + Int(arguments.size()) * SlotSize));
      command.launch = evaluateOpenClLaunch(api_, function, site, sizes, arguments);
    });
  }
  enqueue(call, std::move(command));
}

Programs::Programs(ApiContext &api) : api_(api), texts_(api), sources_(api) {
  const auto on = [&](StringRef names, const Handler &handler) {
    api.on(names, handler, Relevance::Relevant);
  };
  on("clCreateProgramWithSource", [this](Call &call) { return createProgram(call); });
  on("clBuildProgram clCompileProgram", [this](Call &call) { return buildProgram(call); });
  on("clCreateProgramWithBinary clCreateProgramWithIL clCreateProgramWithBuiltInKernels",
     [](Call &call) { return created(call, call.api.newHandle("program")); });
  on("clLinkProgram", [this](Call &call) {
    return created(call, call.value(4).is(1) ? api_.peek(call.value(5), PointerType)
                                             : api_.newHandle("program"));
  });
  on("clCreateKernel", [this](Call &call) { return createKernel(call); });
  on("clCloneKernel", [this](Call &call) {
    const auto found = kernels_.find(api_.objectIdOf(call.value(0)));
    const Term clone = newKernel(found == kernels_.end() ? KernelObject() : found->second);
    api_.copyContents(clone, call.value(0), api_.constant(MaxArguments * SlotSize));
    return created(call, clone);
  });
  on("clSetKernelArg clSetKernelArgSVMPointer", [this](Call &call) { return setArgument(call); });
  on("clSetKernelExecInfo", [](Call &call) { return call.api.constant(0); });
  on("clEnqueueNDRangeKernel clEnqueueTask", [this](Call &call) {
    const Term kernel = assuming(call.value(1), api_.guard());
    for (const Target &target : targetsOf(kernel))
      api_.branch(target.condition, [&] { launch(call, target.offset + baseOf(target.object)); });
    return api_.constant(0);
  });
}

} // namespace

void addPrograms(ApiContext &api) { api.add(std::make_unique<Programs>(api)); }

} // namespace hetcheck::opencl
