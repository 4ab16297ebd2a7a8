// The PTX instructions by which the lanes of a warp exchange registers.
#include "Cuda/Cuda.h"
#include "Lanes.h"
#include "Statement.h"

namespace hetcheck::ptx {
using llvm::StringRef;
namespace {

/// The mask of a `.sync` form is its last operand.
std::optional<WarpOp> meet(Statement &statement, const Instruction &instruction) {
  ApiContext &api = statement.api();
  api.tick(ShuffleClock);
  if (!instruction.has("sync")) return std::nullopt;
  WarpOp op{api.step(), instruction.name().str() + ".sync",
            Arithmetic::exact(statement.integer(instruction.operands.back()), UnsignedType)};
  op.exited = api.exited();
  return op;
}

// The fourth operand has the width of a section in its second byte, and a bound in its first.
void shuffle(Statement &statement, const Instruction &instruction) {
  constexpr Int LastLane = 31;
  ApiContext &api = statement.api();
  const Shuffle kind = instruction.has("up")     ? Shuffle::Up
                       : instruction.has("down") ? Shuffle::Down
                       : instruction.has("bfly") ? Shuffle::Xor
                                                 : Shuffle::Index;
  const Register source = statement.read(instruction.operand(1));
  const Term distance = statement.integer(instruction.operand(2));
  const Int packed = statement.integer(instruction.operand(3)).constant().value_or(-1);
  const Int width = LastLane + 1 - (packed >> 8 & LastLane);
  const bool isPlain =
      packed >= 0 && (packed & (width - 1)) == (kind == Shuffle::Up ? 0 : width - 1);
  const ScalarType type = source.type.value_or(UnsignedType);
  const Term result =
      isPlain ? shuffled(api, kind, source.value, type, distance, static_cast<unsigned>(width))
              : varyingValue(api, type, source.value);
  const Operands targets = partsOf(instruction.operand(0));
  statement.write(targets.front(), {result, source.type});
  const Term lane = sourceLane(kind, laneOf(api), distance, api.constant(width));
  if (targets.size() > 1)
    statement.write(targets.back(),
                    {!isPlain                 ? api.lost(BoolType)
                     : kind == Shuffle::Index ? api.constant(1)
                                              : either(ne(lane, laneOf(api)), negation(distance)),
                     BoolType});
  std::optional<WarpOp> op = meet(statement, instruction);
  if (!op) return;
  // With a predicate, the code itself sees to the lanes that have no source.
  if (isPlain && targets.size() == 1) op->sourceLane = lane;
  op->result = result;
  op->operand = source.value;
  op->shiftsDown = kind == Shuffle::Down;
  api.add(std::move(*op));
}

void vote(Statement &statement, const Instruction &instruction) {
  ApiContext &api = statement.api();
  const Register source = statement.read(instruction.operand(1));
  const ScalarType type = integerType(instruction.words.back()).value_or(UnsignedType);
  std::optional<WarpOp> op = meet(statement, instruction);
  const bool isPerLane = instruction.name() == "match" || (op && !op->mask.isConstant());
  const Term result = isPerLane ? varyingValue(api, type, api.lost(IntType))
                                : api.uniform(type, api.launch()->warpSize, source.value.traits());
  for (const StringRef target : partsOf(instruction.operand(0)))
    statement.write(target, {result, integerType(instruction.words.back())});
  if (!op) return;
  if (instruction.has("ballot")) {
    op->result = result;
    op->operand = truth(source.value);
  }
  api.add(std::move(*op));
}

} // namespace

bool exchange(Statement &statement, const Instruction &instruction) {
  const StringRef name = instruction.name();
  if (partsOf(instruction.operand(0)).empty()) return false;
  if (name == "shfl") {
    shuffle(statement, instruction);
  } else if (name == "vote" || name == "redux" || name == "match") {
    vote(statement, instruction);
  } else if (name == "elect") {
    const Operands targets = partsOf(instruction.operand(0));
    const Term leader = electedLane(statement.api(), statement.integer(instruction.operand(1)));
    statement.write(targets.front(), {leader, UnsignedType});
    statement.write(targets.back(), {eq(laneOf(statement.api()), leader), BoolType});
  } else if (name == "mma" || name == "movmatrix") {
    statement.scramble(instruction, trait::Data);
  } else if (name == "activemask") {
    statement.scramble(instruction, trait::Lost);
  } else {
    return false;
  }
  return true;
}

} // namespace hetcheck::ptx
