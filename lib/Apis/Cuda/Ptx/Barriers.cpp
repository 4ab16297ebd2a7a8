// PTX's barriers and fences.
#include "Cuda/Cuda.h"
#include "Statement.h"

namespace hetcheck::ptx {
using llvm::StringRef;
namespace {

using Kind = Sync::Kind;

bool useMbarrier(Statement &statement, const Instruction &instruction) {
  ApiContext &api = statement.api();
  const StringRef verb = instruction.words.size() > 1 ? instruction.words[1] : "";
  const std::size_t at = instruction.operand(0).starts_with('[') ? 0 : 1;
  const std::string name = "mbarrier." + verb.str();
  if (verb == "inval") return true;
  if (!instruction.operand(at).starts_with('[')) return false;
  const Term barrier = statement.pointer(instruction.operand(at));
  const auto amount = [&] {
    return Arithmetic::exact(statement.integer(instruction.operand(at + 1)), UnsignedType);
  };
  if (verb == "init" || verb == "expect_tx") {
    api.syncAt(barrier, verb == "init" ? Kind::Initialise : Kind::Expect, name, amount());
  } else if (verb == "arrive" || verb == "arrive_drop") {
    const bool expects = instruction.has("expect_tx");
    if (expects) api.syncAt(barrier, Kind::Expect, name, amount());
    api.syncAt(barrier, verb == "arrive" ? Kind::Arrive : Kind::Drop, name,
               expects || instruction.operand(at + 1).empty() ? api.constant(1) : amount());
    if (at != 0) statement.scramble(instruction, trait::Lost);
  } else if (verb == "try_wait" || verb == "test_wait") {
    const auto wait = [&] {
      api.syncAt(barrier, Kind::Wait, name, instruction.has("parity") ? amount() : Term());
    };
    if (statement.isInLoop()) wait();
    statement.write(instruction.operand(0),
                    {statement.isInLoop() ? api.constant(1) : api.tryWait(wait), BoolType});
  } else {
    return false;
  }
  return true;
}

bool useBarrier(Statement &statement, const Instruction &instruction) {
  ApiContext &api = statement.api();
  if (instruction.has("cluster")) {
    api.sync(instruction.has("wait") ? Kind::ClusterWait : Kind::ClusterArrive, instruction.opcode);
    return true;
  }
  if (instruction.has("warp"))
    return synchroniseWarp(api, "bar.warp.sync", statement.integer(instruction.operand(0))), true;
  // `bar.red` has a result first, and a vote last.
  const bool reduces = instruction.has("red");
  const Term number = statement.integer(instruction.operand(reduces ? 1 : 0));
  const bool isCounted = instruction.operands.size() == (reduces ? 4 : 2);
  const Term threads = isCounted ? statement.integer(instruction.operand(reduces ? 2 : 1)) : Term();
  const bool waits = !instruction.has("arrive");
  const std::string name = instruction.name().str() + (waits ? ".sync" : ".arrive");
  if (!threads && number.is(0) && (instruction.name() == "bar" || instruction.has("aligned")))
    api.barrier(name, 0);
  else
    api.numberedBarrier(name, number, threads, waits);
  if (reduces)
    statement.write(instruction.operand(0),
                    {api.uniform(UnsignedType, threads ? api.launch()->warpSize : 0,
                                 statement.read(instruction.operands.back()).value.traits()),
                     UnsignedType});
  return true;
}

} // namespace

bool synchronise(Statement &statement, const Instruction &instruction) {
  const StringRef name = instruction.name();
  if (name == "mbarrier") return useMbarrier(statement, instruction);
  if (name == "bar" || name == "barrier") return useBarrier(statement, instruction);
  if (name != "fence" && name != "membar") return false;
  if (!instruction.has("proxy") && !instruction.has("mbarrier_init"))
    statement.api().fence(scopeOf(instruction));
  return true;
}

} // namespace hetcheck::ptx
