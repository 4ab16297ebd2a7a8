// Puts a command in order: gives a launch its stream, or has the host wait.
#include "HostCalls.h"
#include "Proposer.h"

#include <fmt/format.h>

namespace hetcheck::repair {
using namespace clang;
namespace {

using Library = Advice::Library;

/// The launch must be on the default stream.
void giveStream(Editor &editor, const Spot &spot, const CallExpr &call, const std::string &stream) {
  const Source &source = *spot.source;
  const auto *launch = dyn_cast<CUDAKernelCallExpr>(&call);
  const std::vector<const Expr *> arguments = argumentsOf(launch ? *launch->getConfig() : call);
  if (launch && arguments.size() < 4)
    return void(editor.replace(source.passageOf(*arguments.back()).finish(),
                               (arguments.size() == 2 ? ", 0, " : ", ") + stream));
  const auto given =
      launch ? arguments.end() - 1
             : llvm::find_if(arguments, [](const Expr *each) { return isQueue(each->getType()); });
  if (given != arguments.end() && isNull({*given, spot}))
    editor.replace(source.passageOf(**given), stream);
}

//   void decode(const float *in, float *out, cudaStream_t stream) {
//     decodeBoxes<<<blocks, 256>>>(in, out);
void useCallersStream(Proposer &proposer, const HostCall &work) {
  if (!work.spot() || !work.call()) return;
  for (const VarDecl *variable : work.spot().variables()) {
    if (!isa<ParmVarDecl>(variable) || !isQueue(variable->getType())) continue;
    // Its launches and fills keep their order only if all move.
    const Source &source = *work.spot().source;
    Editor editor;
    for (const CallExpr *call : nodesIn<CallExpr>(work.spot().path.front()))
      if (call == work.call() || isa<CUDAKernelCallExpr>(call))
        giveStream(editor, work.spot(), *call, variable->getNameAsString());
      else if (calleeNameOf(*call) == work.prefix() + "Memset" && call->getNumArgs() == 3)
        editor.replace(source.passageOf(*call->getCallee()).finish(), "Async")
            .replace(source.passageOf(*call->getArg(2)).finish(),
                     ", " + variable->getNameAsString());
    proposer.offer(editor, fmt::format("launch on '{}'", variable->getName().str()),
                   Effect::Changes);
  }
}

void shareStream(Proposer &proposer, const HostCall &moved, const HostCall &other) {
  if (!isa_and_nonnull<CUDAKernelCallExpr>(moved.call())) return;
  const std::string stream = other.queueAt(moved.spot()).passage().text();
  if (stream.empty()) return;
  Editor editor;
  giveStream(editor, moved.spot(), *moved.call(), stream);
  proposer.offer(editor, fmt::format("launch on '{}'", stream), Effect::Changes);
}

/// Empty if the code there has no means to wait. With `forAll`, it waits for the whole device.
std::string waitAt(const Spot &scope, const HostCall &work, bool forAll) {
  const Value queue = forAll ? Value() : work.queueAt(scope);
  const std::string name = queue.passage().text();
  const auto finish = [&](StringRef prefix, StringRef function) {
    return checked(scope, prefix, fmt::format("{}{}({})", prefix.str(), function.str(), name));
  };
  switch (work.library()) {
  case Library::Gpu: {
    const std::string prefix = work.prefix();
    return finish(prefix, queue            ? "StreamSynchronize"
                          : prefix == "cu" ? "CtxSynchronize"
                                           : "DeviceSynchronize");
  }
  case Library::OpenCl:
    if (!queue) return "";
    return classNameOf(queue.expression->getType()) == "CommandQueue" ? memberOf(queue, "finish();")
                                                                      : finish("cl", "Finish");
  case Library::UnifiedRuntime:
    if (!queue) return "";
    return finish(classNameOf(queue.expression->getType()) == "_pi_queue" ? "pi" : "ur",
                  "QueueFinish");
  case Library::Sycl: return queue ? memberOf(queue, "wait();") : "";
  case Library::OpenMp: return "#pragma omp taskwait";
  case Library::OpenAcc: return "#pragma acc wait";
  case Library::Kokkos: return "Kokkos::fence();";
  }
  return "";
}

} // namespace

void propose(Proposer &proposer, const remedy::Wait &remedy) {
  const HostCall work(proposer.code, *remedy.command);
  if (!remedy.later) return useCallersStream(proposer, work);
  if (std::holds_alternative<Command>(remedy.later->what) && work.library() == Library::Gpu) {
    const HostCall later(proposer.code, *remedy.later);
    shareStream(proposer, later, work);
    shareStream(proposer, work, later);
  }
  const auto offer = [&](const Slot &slot, bool forAll) {
    const std::string wait = waitAt(slot.statement, work, forAll);
    proposer.offer(Editor().require(!wait.empty()).insert(slot, {wait}),
                   "add " + StringRef(wait).rtrim(';').str(), Effect::Orders);
  };
  constexpr std::size_t MaxSlots = 4;
  const std::vector<Slot> slots =
      proposer.code.slotsBetween(remedy.command->site, remedy.later->site);
  for (const Slot &slot : llvm::ArrayRef(slots).take_front(MaxSlots)) offer(slot, false);
  if (!slots.empty()) offer(slots.front(), true);
  // Right after the command, its queue has a name and its device is the current one.
  for (const Site *site = remedy.command->site; site; site = site->caller)
    if (const std::vector<Spot> around = proposer.code.spotAt(site).statements(); !around.empty())
      offer({around.back(), true}, false);
}

} // namespace hetcheck::repair
