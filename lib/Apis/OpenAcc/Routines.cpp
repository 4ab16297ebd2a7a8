#include "Routines.h"

#include "Spelling.h"

namespace hetcheck::openacc {
using namespace clang;
using directives::Offloads;
namespace {

/// An `_async` form has the queue as its last argument.
Term queueOf(Call &call) {
  return call.name.ends_with("_async") ? call.value(call.size() - 1) : call.api.constant(NoQueue);
}

/// Of the array that the first argument points to.
QualType elementOf(Call &call) {
  const Expr *given = call.size() > 0 ? call.arguments[0].expression : nullptr;
  const QualType type = given ? given->IgnoreParenCasts()->getType() : call.api.context().CharTy;
  return {type->getPointeeOrArrayElementType(), 0};
}

/// For a call that relates its first two arguments in a way that is not followed.
Outcome expose(Call &call) {
  call.api.emit(Unfollowed{{call.value(0), call.value(1)}, false});
  return {};
}

/// `acc_copyin`, `acc_delete_finalize_async`, `acc_update_self` and their like.
Outcome map(Call &call, Queues &queues, Offloads &offloads) {
  const Term device = offloads.defaultDevice();
  const directives::MapItem item{{{call.value(0), call.value(1)}, elementOf(call)},
                                 call.name.contains("copyin") || call.name.contains("device"),
                                 call.name.contains("copyout") || call.name.contains("self"),
                                 false,
                                 call.name.contains("finalize")};
  directives::Work work = queues.start(queueOf(call));
  if (offloads.sharesMemory()) return item.bytes.address;
  if (call.name.contains("update"))
    offloads.data().update(device, item, work);
  else if (item.copiesFrom || call.name.contains("delete"))
    offloads.data().exit(device, {&item, 1}, work);
  else
    offloads.data().enter(device, {&item, 1}, work);
  return call.resultType->isVoidType() ? Done
                                       : offloads.data().deviceAddress(device, item.bytes.address);
}

Outcome copy(Call &call, Queues &queues) {
  const ByteRange to{call.value(0), call.value(2)};
  const ByteRange from{call.value(1), to.size};
  call.api.copyContents(to.address, from.address, to.size);
  queues.start(queueOf(call)).add({.name = call.name.str(), .source = from, .destination = to});
  return Done;
}

/// Its addresses are the host's, and its fourth and fifth arguments say whose copies are meant.
Outcome copyBetweenDevices(Call &call, Queues &queues, Offloads &offloads) {
  const ByteRange to{offloads.data().deviceAddress(call.value(3), call.value(0)), call.value(2)};
  const ByteRange from{offloads.data().deviceAddress(call.value(4), call.value(1)), to.size};
  // Regions are evaluated on the host's addresses.
  call.api.setContents(call.value(0), to.size, Fill::Data);
  queues.start(queueOf(call)).add({.name = call.name.str(), .source = from, .destination = to});
  return Done;
}

Outcome wait(Call &call, Queues &queues) {
  const bool isForAll = call.name.contains("_all");
  const std::vector<Term> numbers(isForAll ? 0 : 1, call.value(0));
  if (call.name.contains("_test")) return queues.test(call.name, numbers), call.api.lost(IntType);
  const Term waiter = call.name.contains("_all_async") || call.name.contains("wait_async")
                          ? call.value(isForAll ? 0 : 1)
                          : call.api.constant(NoQueue);
  return queues.wait(call.name, numbers, waiter), Done;
}

} // namespace

void addRoutines(ApiContext &api, Queues &queues, Offloads &offloads) {
  const auto onHost = [&](StringRef names, const Handler &handler) {
    api.on(
        names, [handler](Call &call) { return call.api.launch() ? Outcome() : handler(call); },
        Relevance::Relevant);
  };
  onHost("acc_copyin* acc_pcopyin acc_present_or_copyin acc_create* acc_pcreate "
         "acc_present_or_create acc_copyout* acc_delete* acc_update_device* acc_update_self*",
         [&](Call &call) { return map(call, queues, offloads); });
  onHost("acc_memcpy_to_device* acc_memcpy_from_device* acc_memcpy_device*",
         [&](Call &call) { return copy(call, queues); });
  onHost("acc_wait acc_wait_async acc_wait_all* acc_wait_device* acc_async_wait* acc_async_test*",
         [&](Call &call) { return wait(call, queues); });
  onHost("acc_wait_any*",
         [&](Call &call) { return queues.test(call.name, {}), call.api.lost(IntType); });
  onHost("acc_malloc", [](Call &call) {
    const Term address = call.api.allocate(Space::Device, "the allocation", call.value(0));
    call.api.objectOf(address)->elementSize = call.value(0).tag().unitBytes;
    return call.api.watch(address), address;
  });
  onHost("acc_free",
         [](Call &call) { return call.api.release(call.value(0), HostUse::Kind::Free), Done; });
  onHost("acc_deviceptr", [&](Call &call) {
    return offloads.data().deviceAddress(offloads.defaultDevice(), call.value(0));
  });
  onHost("acc_is_present", [&](Call &call) {
    return offloads.sharesMemory()
               ? call.api.constant(1)
               : offloads.data().isPresent(offloads.defaultDevice(), call.value(0));
  });
  onHost("acc_map_data", [&](Call &call) {
    const directives::MapItem item{{{call.value(0), call.value(2)}, elementOf(call)}};
    return !offloads.sharesMemory() &&
                   offloads.data().associate(offloads.defaultDevice(), item, call.value(1))
               ? Done
               : expose(call);
  });
  onHost("acc_unmap_data", [&](Call &call) {
    directives::MapItem item{{{call.value(0), Term()}, elementOf(call)}};
    item.deletes = true;
    directives::Work work = queues.start(queueOf(call));
    return offloads.data().exit(offloads.defaultDevice(), {&item, 1}, work), Done;
  });
  onHost("acc_memcpy_d2d*", [&](Call &call) { return copyBetweenDevices(call, queues, offloads); });
  onHost("acc_hostptr", expose);
  onHost("acc_attach* acc_detach* acc_init* acc_shutdown* acc_set_device_type",
         [](Call &) { return Done; });
  api.on("acc_set_device_num",
         [&](Call &call) { return offloads.setDefaultDevice(call.value(0)), Done; });
  api.on("acc_get_default_async", [&](Call &) { return queues.defaultNumber(); });
  api.on("acc_set_default_async",
         [&](Call &call) { return queues.setDefaultNumber(call.value(0)), Done; });
  api.on("acc_on_device", [&](Call &call) -> Outcome {
    const StringRef kind = call.size() > 0 ? enumerator(call.arguments[0].type, call.value(0)) : "";
    if (kind != "acc_device_host" && kind != "acc_device_not_host") return call.api.lost(IntType);
    return call.api.constant((kind == "acc_device_host") == (offloads.region() == nullptr));
  });
}

} // namespace hetcheck::openacc
