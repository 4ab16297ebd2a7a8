#include "Thrust.h"

#include "Cuda/Runtime.h"

namespace hetcheck::thrust {
namespace {

constexpr Advice Repairs{"synchronise the stream before this, or use a policy that waits",
                         "give both one stream, or order them with an event",
                         "copy the result back before this, as with thrust::copy"};

/// It may change what its pointers lead to.
Outcome otherCall(Call &call) {
  ApiContext &api = call.api;
  if (api.launch()) return {};
  // Policies and function objects are made so, and touch no device.
  if (call.name == "(constructor)" && call.size() == 0)
    return api.setContents(call.self, api.constant(api.sizeOf(call.selfType)), Fill::Lost),
           call.self;
  for (const Argument &argument : call.arguments)
    for (const Term address :
         argument.isAddress ? api.reachableFrom(std::array{argument.term}) : std::vector<Term>())
      if (const Space space = api.objectOf(address)->space;
          space == Space::Device || space == Space::Managed)
        api.setContents(address, {}, Fill::Lost);
  return mayWait(call);
}

} // namespace

void submit(ApiContext &api, Term stream, Command command) {
  command.queue = queueOf(api, stream);
  command.advice = &Repairs;
  api.emit(std::move(command));
}

void transfer(ApiContext &api, std::string name, Term to, Term from, Term size) {
  Command command{
      .name = std::move(name), .destination = ByteRange{to, size}, .blocks = api.constant(1)};
  if (from) command.source = ByteRange{from, size};
  submit(api, {}, std::move(command));
  const auto store = [&] {
    from &&size ? api.copyContents(to, from, size) : api.setContents(to, size, Fill::Data);
  };
  const MemoryObject *object = api.objectOf(to);
  object && object->space != Space::Device ? store() : api.storeOnDevice(store);
}

void addThrust(ApiContext &api) {
  api.on("thrust::*", otherCall);
  addIterators(api);
  addVectors(api);
  addAlgorithms(api);
}

} // namespace hetcheck::thrust
