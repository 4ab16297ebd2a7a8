// The PTX instructions that change only the thread's own registers. Those that indices and
// predicates are made of give their exact results.
#include "Statement.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace hetcheck::ptx {
using llvm::StringRef;
namespace {

constexpr StringRef Computing =
    "abs add addc and bfe bfi bfind bmsk brev clz cnot copysign cos createpolicy cvt cvta div dp2a "
    "dp4a ex2 fma fns isspacep lg2 lop3 mad mad24 madc mapa max min mov mul mul24 neg not or popc "
    "prmt rcp rem rsqrt sad selp set setp shf shl shr sin slct sqrt sub subc szext tanh testp "
    "vabsdiff vabsdiff2 vabsdiff4 vadd vadd2 vadd4 vavrg2 vavrg4 vmad vmax vmax2 vmax4 vmin vmin2 "
    "vmin4 vset vset2 vset4 vshl vshr vsub vsub2 vsub4 xor";
/// These change nothing that a race depends on.
constexpr StringRef Idle =
    "applypriority brkpt griddepcontrol nanosleep pmevent prefetch prefetchu setmaxnreg";

std::optional<Operator> operatorNamed(StringRef name) {
  return llvm::StringSwitch<std::optional<Operator>>(name)
      .Case("add", Operator::Add)
      .Case("sub", Operator::Subtract)
      .Cases({"mul", "mad"}, Operator::Multiply)
      .Case("div", Operator::Divide)
      .Case("rem", Operator::Remainder)
      .Case("shl", Operator::ShiftLeft)
      .Case("shr", Operator::ShiftRight)
      .Case("and", Operator::BitAnd)
      .Case("or", Operator::BitOr)
      .Case("xor", Operator::BitXor)
      .Case("min", Operator::Minimum)
      .Case("max", Operator::Maximum)
      .Case("eq", Operator::Equal)
      .Case("ne", Operator::NotEqual)
      .Cases({"lt", "lo"}, Operator::Less)
      .Cases({"le", "ls"}, Operator::LessEqual)
      .Cases({"gt", "hi"}, Operator::Greater)
      .Cases({"ge", "hs"}, Operator::GreaterEqual)
      .Default(std::nullopt);
}

Term onPredicates(StringRef name, llvm::ArrayRef<Term> sources) {
  if (name == "not") return negation(sources[0]);
  if (name == "and") return both(sources[0], sources.back());
  if (name == "or") return either(sources[0], sources.back());
  return name == "xor" ? ne(truth(sources[0]), truth(sources.back())) : Term();
}

/// Null if the result is not worked out.
Term onIntegers(ApiContext &api, const Instruction &instruction, ScalarType type,
                llvm::ArrayRef<Term> sources) {
  Arithmetic &arithmetic = api.arithmetic();
  const StringRef name = instruction.name();
  const Term first = sources[0];
  if (name == "cvta" && instruction.hasPrefix("shared"))
    return instruction.has("to") ? api.sharedAddressOf(first) : api.pointerAt(first);
  if (name == "cvta") return first;
  if (name == "mapa") return api.inPeer(first, sources.back());
  if (type == BoolType) return onPredicates(name, sources);
  if (instruction.has("sat") || instruction.has("cc")) return {};
  if (name == "cvt") {
    const auto to = integerType(instruction.words[instruction.words.size() - 2]);
    return to && sources.size() == 1 ? arithmetic.convert(first, type, *to) : Term();
  }
  if (name == "neg") return -first;
  if (name == "not") return -first - 1;
  if (name == "popc") return popCount(Arithmetic::exact(first, {type.kind, type.bytes, false}));
  if (sources.size() < 2) return {};
  if (name == "bfe" && !type.isSigned && sources[1].isConstant() && sources.back().isConstant())
    return floorMod(floorDiv(Arithmetic::exact(first, type), pow2(sources[1])),
                    pow2(sources.back()));
  const std::optional<Operator> op = operatorNamed(name == "setp" ? instruction.words[1] : name);
  if (!op || (name != "setp" && instruction.has("hi"))) return {};
  if (name == "setp")
    return sources.size() == 2 ? arithmetic.binary(*op, first, sources[1], type) : Term();
  const Term result = instruction.has("wide")
                          ? Arithmetic::exact(first, type) * Arithmetic::exact(sources[1], type)
                          : arithmetic.binary(*op, first, sources[1], type);
  return name == "mad" ? result + sources.back() : result;
}

std::optional<Register> resultOf(Statement &statement, const Instruction &instruction) {
  const auto isList = [](StringRef operand) { return partsOf(operand).size() != 1; };
  if (instruction.operands.size() < 2 || instruction.words.size() < 2 ||
      llvm::any_of(instruction.operands, isList))
    return std::nullopt;
  llvm::SmallVector<Register, 3> sources;
  for (const StringRef operand : llvm::drop_begin(instruction.operands))
    sources.push_back(statement.read(operand));
  if (instruction.name() == "mov") return sources[0];
  const std::optional<ScalarType> type = integerType(instruction.words.back());
  if (!type || !llvm::all_of(sources, std::mem_fn(&Register::isInteger))) return std::nullopt;
  const auto values = llvm::map_to_vector(sources, std::mem_fn(&Register::value));
  const Term result = instruction.name() == "selp" && values.size() == 3
                          ? ite(values[2], values[0], values[1])
                          : onIntegers(statement.api(), instruction, *type, values);
  return result ? std::optional(Register{result, type}) : std::nullopt;
}

} // namespace

bool compute(Statement &statement, const Instruction &instruction) {
  const auto isIn = [&](StringRef names) {
    return llvm::is_contained(llvm::split(names, ' '), instruction.name());
  };
  if (instruction.name() == "trap") return statement.api().halt(), true;
  if (!isIn(Computing)) return isIn(Idle);
  if (const std::optional<Register> result = resultOf(statement, instruction))
    statement.write(instruction.operand(0), *result);
  else
    statement.scramble(instruction);
  return true;
}

} // namespace hetcheck::ptx
