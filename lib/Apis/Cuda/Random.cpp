// The host API of cuRAND and hipRAND. A generator fills the device's memory by a command on its
// stream, unless it was made for the host.
#include "Runtime.h"
#include "Spelling.h"

namespace hetcheck {
namespace {

/// The words behind a generator.
constexpr Int Stream = 0, IsForHost = WordType.bytes;

void create(Call &call) {
  const Term generator = call.api.newHandle("generator");
  call.api.poke(generator + IsForHost, call.api.constant(call.name.contains("Host")));
  giveBack(call, 0, generator);
}

void generate(Call &call) {
  ApiContext &api = call.api;
  const Term isForHost = api.peek(call.value(0) + IsForHost);
  if (!isForHost.isConstant()) return void(api.opaque(call));
  const ByteRange output{call.value(1),
                         call.value(2) * api.sizeOf(call.arguments[1].type->getPointeeType())};
  if (isForHost.is(0)) {
    const Term stream = api.peek(call.value(0) + Stream, PointerType);
    // The first call after a new seed sets the state up, and may wait for that.
    waitForDevice(call, false);
    Command command{apiName(call)};
    command.accesses.push_back({nullptr, api.guard(), {HostUse::Kind::Write, output}});
    enqueue(api, stream, std::move(command));
  } else {
    api.touch(output.address, output.size, AccessKind::Write);
  }
  api.setContents(output.address, output.size, Fill::Data);
}

} // namespace

void addCudaRandom(ApiContext &api) {
  for (const std::string library : {"curand", "hiprand"}) {
    const auto on = [&](std::initializer_list<const char *> names,
                        const std::function<void(Call &)> &model, Relevance relevance) {
      for (const char *name : names) onHostCall(api, library + name, model, relevance);
    };
    on({"CreateGenerator", "CreateGeneratorHost"}, create, Relevance::Plain);
    on(
        {"SetStream"},
        [](Call &call) { call.api.poke(call.value(0) + Stream, call.value(1), PointerType); },
        Relevance::Plain);
    on(
        {"SetPseudoRandomGeneratorSeed", "SetGeneratorOffset", "SetGeneratorOrdering",
         "SetQuasiRandomGeneratorDimensions"},
        [](Call &) {}, Relevance::Plain);
    on({"Generate", "GenerateLongLong", "GenerateUniform", "GenerateUniformDouble",
        "GenerateNormal", "GenerateNormalDouble", "GenerateLogNormal", "GenerateLogNormalDouble",
        "GeneratePoisson"},
       generate, Relevance::Relevant);
  }
}

} // namespace hetcheck
