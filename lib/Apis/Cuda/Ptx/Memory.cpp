// PTX's loads, stores, atomics and copies.
#include "Cuda/Cuda.h"
#include "Lanes.h"
#include "Statement.h"

namespace hetcheck::ptx {
using llvm::StringRef;
namespace {

using Change = Atomicity::Change;

bool isAtomic(const Instruction &instruction) {
  return instruction.name() == "atom" || instruction.name() == "red" ||
         llvm::any_of(std::array{"acquire", "release", "relaxed"},
                      [&](StringRef word) { return instruction.has(word); });
}

/// That of its one scalar; nothing for a vector, and for a real with no variable to say which.
std::optional<ScalarType> scalarOf(Statement &statement, const Instruction &instruction,
                                   StringRef operand) {
  std::optional<ScalarType> type = statement.typeOfOutput(operand);
  if (!type || type->bytes != instruction.bytes()) type = integerType(instruction.words.back());
  return type && type->bytes == instruction.bytes() ? type : std::nullopt;
}

void transferAtomically(Statement &statement, const Instruction &instruction) {
  ApiContext &api = statement.api();
  const bool gives = !instruction.operand(0).starts_with('[');
  const bool loads = instruction.name() == "ld";
  const Term address = statement.pointer(instruction.operand(gives ? 1 : 0));
  const AccessKind kind = loads                    ? AccessKind::AtomicRead
                          : instruction.has("cas") ? AccessKind::CompareSwap
                                                   : AccessKind::Atomic;
  const std::optional<ScalarType> type = scalarOf(statement, instruction, instruction.operand(0));
  if (!type) {
    api.touch(address, api.constant(instruction.bytes()), kind);
    return gives ? statement.scramble(instruction, trait::Lost | trait::Polled) : void();
  }
  const bool doesBoth = instruction.has("acq_rel");
  const Atomicity atomicity{
      instruction.has("add")                                  ? Change::Add
      : instruction.name() == "st" || instruction.has("exch") ? Change::Set
                                                              : Change::Unknown,
      loads ? Term() : statement.integer(instruction.operand(gives ? 2 : 1)),
      doesBoth || instruction.has("acquire"), doesBoth || instruction.has("release")};
  const Term old = api.atomic(address, *type, kind, scopeOf(instruction), atomicity);
  if (gives) statement.write(instruction.operand(0), {old, type});
}

void load(Statement &statement, const Instruction &instruction) {
  ApiContext &api = statement.api();
  const Term address = statement.pointer(instruction.operand(1));
  if (const auto type = scalarOf(statement, instruction, instruction.operand(0)))
    return statement.write(instruction.operand(0),
                           {api.load(address, *type, instruction.has("volatile")), type});
  api.touch(address, api.constant(instruction.bytes()), AccessKind::Read);
  statement.scramble(instruction, trait::Data);
}

void store(Statement &statement, const Instruction &instruction) {
  ApiContext &api = statement.api();
  const Term address = statement.pointer(instruction.operand(0));
  const Term size = api.constant(instruction.bytes());
  if (const Register source = statement.read(instruction.operand(1));
      source.type && source.type->bytes == instruction.bytes())
    return api.store(address, *source.type, source.value);
  api.touch(address, size, AccessKind::Write, statement.digest(instruction, 1));
  if (api.isOwn(api.objectIdOf(address))) api.setContents(address, size, Fill::Lost);
}

/// For each matrix, eight lanes give the addresses of its rows.
void transferMatrices(Statement &statement, const Instruction &instruction) {
  constexpr Int Rows = 8;
  constexpr Int RowBytes = 16;
  ApiContext &api = statement.api();
  const bool loads = instruction.name() == "ldmatrix";
  const Int matrices = instruction.has("x4") ? 4 : instruction.has("x2") ? 2 : 1;
  const Term address = statement.pointer(instruction.operand(loads ? 1 : 0));
  asOneWarp(api, instruction.name(), [&] {
    api.branch(lt(laneOf(api), api.constant(matrices * Rows)), [&] {
      api.touch(address, api.constant(RowBytes), loads ? AccessKind::Read : AccessKind::Write);
    });
  });
  if (loads) statement.scramble(instruction, trait::Data);
}

bool copyInBulk(Statement &statement, const Instruction &instruction) {
  if (instruction.has("prefetch")) return true;
  if (instruction.has("reduce") || instruction.hasPrefix("cta_group::2")) return false;
  const bool isMapped = instruction.has("tensor");
  const bool isBatched = instruction.has("bulk_group");
  const auto addressIn = [&](std::size_t index) {
    const Operands parts = partsOf(instruction.operand(index));
    return parts.empty() ? StringRef() : parts.front();
  };
  BulkCopy copy;
  if (isMapped) copy.map = statement.integer(addressIn(isBatched ? 0 : 1));
  if (!isMapped || !isBatched) copy.destination = statement.pointer(addressIn(0));
  if (!isMapped || isBatched) copy.source = statement.pointer(addressIn(1));
  if (!isMapped) copy.size = statement.integer(instruction.operand(2));
  const std::size_t barrier = isMapped ? 2 : 3;
  if (!isBatched) copy.barrier = statement.pointer(instruction.operand(barrier));
  if (instruction.hasPrefix("multicast"))
    copy.peers =
        statement.integer(instruction.operand(barrier + 1 + instruction.hasPrefix("im2col")));
  start(statement.api(), copy);
  return true;
}

bool copy(Statement &statement, const Instruction &instruction) {
  ApiContext &api = statement.api();
  const bool isBulk = instruction.has("bulk");
  if (instruction.has("mbarrier")) {
    api.syncAt(statement.pointer(instruction.operand(0)), Sync::Kind::Track, instruction.opcode,
               api.constant(instruction.has("noinc")));
  } else if (instruction.has("commit_group")) {
    isBulk ? commitBulkCopies(api) : api.commit();
  } else if (instruction.has("wait_all")) {
    api.commit();
    api.finish(api.constant(0));
  } else if (instruction.has("wait_group")) {
    const Term kept = statement.integer(instruction.operand(0));
    isBulk ? finishBulkCopies(api, kept, instruction.has("read")) : api.finish(kept);
  } else if (isBulk) {
    return copyInBulk(statement, instruction);
  } else {
    // A fourth operand may shorten the source.
    api.startCopy(statement.pointer(instruction.operand(0)),
                  instruction.operands.size() == 3 ? statement.pointer(instruction.operand(1))
                                                   : Term(),
                  statement.integer(instruction.operand(2)));
  }
  return true;
}

} // namespace

bool accessMemory(Statement &statement, const Instruction &instruction) {
  ApiContext &api = statement.api();
  const StringRef name = instruction.name();
  if (name == "cp") return instruction.has("async") && copy(statement, instruction);
  if (instruction.operands.size() < 2 || instruction.bytes() == 0 || instruction.has("local") ||
      instruction.has("param") || instruction.has("const"))
    return false;
  const auto transfer = [&] { (name == "st" ? store : load)(statement, instruction); };
  if (instruction.has("async")) {
    if (name != "st" || instruction.operands.size() != 3) return false;
    api.startBulkCopy(statement.pointer(instruction.operand(0)), {},
                      api.constant(instruction.bytes()), statement.pointer(instruction.operand(2)));
  } else if (name == "ldmatrix" || name == "stmatrix") {
    if (!instruction.has("m8n8")) return false;
    transferMatrices(statement, instruction);
  } else if (!llvm::is_contained({"ld", "ldu", "st", "atom", "red"}, name)) {
    return false;
  } else if (isAtomic(instruction)) {
    transferAtomically(statement, instruction);
  } else if (instruction.has("volatile") || instruction.has("cg") || instruction.has("cv")) {
    api.asVolatile(transfer);
  } else {
    transfer();
  }
  return true;
}

} // namespace hetcheck::ptx
