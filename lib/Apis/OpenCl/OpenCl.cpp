// Platforms, devices, contexts and the queries about them.
#include "OpenCl.h"

#include "hetcheck/Frontend/OtherFiles.h"

#include <clang/Basic/IdentifierTable.h>

namespace hetcheck {
using namespace clang;
namespace opencl {

void storeIfSet(ApiContext &api, Term pointer, ScalarType type, Term value) {
  api.branch(api.isSet(pointer), [&] { api.store(pointer, type, value); });
}

Term created(Call &call, Term object) {
  storeIfSet(call.api, call.value(call.size() - 1), IntType, call.api.constant(0));
  return object;
}

Term sizeAt(ApiContext &api, Term array, unsigned index) {
  const Term address = array + Int(index) * WordType.bytes;
  return api.named(api.load(address, WordType), address, WordType);
}

namespace {

constexpr Int DeviceMaxWorkGroupSize = 0x1004;
constexpr Int KernelWorkGroupSize = 0x11B0;

/// A number that the machine chooses.
Term property(ApiContext &api, std::string_view name, Interval range, Int usual) {
  const Term value = api.unknowns().symbol(name, range, trait::Input);
  api.run().defaults.emplace_back(value, usual);
  return value;
}

/// The last two arguments are the places for a list of handles and for its length.
Outcome listHandles(Call &call) {
  if (call.size() < 2) return {};
  ApiContext &api = call.api;
  const Term list = call.value(call.size() - 2);
  if (!list.is(0)) {
    api.setContents(list, call.value(call.size() - 3) * PointerType.bytes, Fill::Lost);
    storeIfSet(api, list, PointerType, api.newHandle("device"));
  }
  if (const Term count = call.value(call.size() - 1); !count.is(0))
    storeIfSet(api, count, UnsignedType, property(api, "devices", {1, 16}, 1));
  return api.constant(0);
}

/// The last four arguments are the question, the room for the answer, and the places for the
/// answer and its size.
Outcome query(Call &call) {
  if (call.size() < 4) return {};
  ApiContext &api = call.api;
  const Term question = call.value(call.size() - 4);
  const Term answer = call.value(call.size() - 2);
  if (question.is(DeviceMaxWorkGroupSize) || question.is(KernelWorkGroupSize))
    storeIfSet(api, answer, WordType, property(api, "group limit", {1, 1024}, 256));
  else
    api.setContents(answer, call.value(call.size() - 3), Fill::Lost);
  if (const Term size = call.value(call.size() - 1); !size.is(0))
    storeIfSet(api, size, WordType, api.lost(WordType));
  return api.constant(0);
}

/// Whether the unit includes OpenCL's header, or names its calls without one.
bool usesOpenCl(ASTContext &context) {
  IdentifierInfoLookup *precompiled = context.Idents.getExternalIdentifierLookup();
  return llvm::any_of(std::array{"cl_mem", "cl_program", "cl_command_queue"}, [&](StringRef name) {
    return context.Idents.find(name) != context.Idents.end() ||
           (precompiled && precompiled->get(name));
  });
}

void addPlatforms(ApiContext &api) {
  api.on("clGetPlatformIDs clGetDeviceIDs clCreateSubDevices", listHandles);
  api.on("clCreateContext clCreateContextFromType clCreateSampler "
         "clCreateSamplerWithProperties",
         [](Call &call) { return created(call, call.api.newHandle("object")); });
  api.on("clGetPlatformInfo clGetDeviceInfo clGetContextInfo clGetCommandQueueInfo "
         "clGetMemObjectInfo clGetImageInfo clGetSamplerInfo clGetProgramInfo "
         "clGetProgramBuildInfo clGetKernelInfo clGetKernelArgInfo clGetKernelWorkGroupInfo "
         "clGetEventInfo clGetEventProfilingInfo",
         query);
  // A release takes effect once the commands that use the object have ended, and waits for none.
  std::string harmless = "clFlush clUnloadCompiler clUnloadPlatformCompiler";
  for (const char *object :
       {"Device", "Context", "CommandQueue", "MemObject", "Sampler", "Program", "Kernel", "Event"})
    harmless += std::string(" clRetain") + object + " clRelease" + object;
  api.on(harmless, [](Call &call) { return call.api.constant(0); });
}

/// The C++ bindings are thin wrappers of the C calls, so their bodies are followed.
void addBindings(ApiContext &api) {
  api.follow("cl cl::detail::Wrapper cl::Buffer cl::CommandQueue cl::Context cl::Device "
             "cl::EnqueueArgs cl::Event cl::Kernel cl::KernelFunctor cl::Memory cl::NDRange "
             "cl::Platform cl::Program cl::UserEvent");
  api.on(
      "cl::Buffer::* cl::CommandQueue::* cl::Event::* cl::Kernel::* cl::KernelFunctor::* "
      "cl::Program::* cl::copy",
      [](Call &) { return Outcome(); }, Relevance::Relevant);
}

} // namespace
} // namespace opencl

void addOpenCl(ApiContext &api) {
  // Following text costs time, which other programs are spared.
  if (!opencl::usesOpenCl(api.context()) &&
      !(api.otherFiles() && api.otherFiles()->mayLeadToOpenCl(api.unit())))
    return;
  opencl::addPlatforms(api);
  opencl::addQueues(api);
  opencl::addBuffers(api);
  opencl::addPrograms(api);
  opencl::addBindings(api);
}

} // namespace hetcheck
