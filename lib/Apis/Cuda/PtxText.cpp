#include "PtxText.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hetcheck::ptx {
namespace {

using llvm::StringRef;

constexpr StringRef Computing =
    "abs add addc and bfe bfi bfind bmsk brev clz cnot copysign cos cvt cvta div dp2a dp4a ex2 "
    "fma fns griddepcontrol isspacep lg2 lop3 mad mad24 madc max min mov mul mul24 nanosleep neg "
    "not or pmevent popc prefetch prefetchu prmt rcp rem rsqrt sad selp set setp shf shl shr sin "
    "slct sqrt sub subc szext tanh testp vabsdiff vabsdiff2 vabsdiff4 vadd vadd2 vadd4 vavrg2 "
    "vavrg4 vmad vmax vmax2 vmax4 vmin vmin2 vmin4 vset vset2 vset4 vshl vshr vsub vsub2 vsub4 "
    "xor";

std::optional<Effect> effectOf(const Instruction &instruction) {
  const StringRef name = instruction.words.front();
  const std::size_t operands = instruction.operands.size();
  if (llvm::is_contained(llvm::split(Computing, ' '), name)) return Effect::Registers;
  if (name == "mma" || name == "movmatrix") return Effect::WarpRegisters;
  if (name == "shfl") return Effect::Shuffle;
  if (name == "membar" || name == "fence") return Effect::Fence;
  // A second operand would count the threads that take part.
  if ((name == "bar" || name == "barrier") && instruction.has("sync") && operands == 1 &&
      !instruction.has("warp"))
    return Effect::Barrier;
  if (name == "cp" && instruction.has("async") && !instruction.has("bulk")) {
    if (instruction.has("commit_group")) return Effect::CommitCopies;
    if (instruction.has("wait_all") || (instruction.has("wait_group") && operands == 1))
      return Effect::AwaitCopies;
    if ((instruction.has("ca") || instruction.has("cg")) && operands >= 3) return Effect::StartCopy;
  }
  if (operands < 2 || instruction.bytes() == 0 || instruction.has("async") ||
      instruction.has("local") || instruction.has("param") || instruction.has("const"))
    return std::nullopt;
  if (name == "ld" || name == "ldu") return Effect::Load;
  if (name == "st") return Effect::Store;
  if (name == "ldmatrix" && instruction.has("m8n8")) return Effect::MatrixLoad;
  if (name == "stmatrix" && instruction.has("m8n8")) return Effect::MatrixStore;
  return std::nullopt;
}

llvm::SmallVector<StringRef, 4> splitOperands(StringRef text) {
  llvm::SmallVector<StringRef, 4> operands;
  while (!(text = text.ltrim()).empty()) {
    const std::size_t end = text.find(',', text.starts_with('{') ? text.find('}') : 0);
    operands.push_back(text.take_front(end).rtrim());
    text = text.substr(end).substr(1);
  }
  return operands;
}

/// Splits off the text up to the first blank.
StringRef takeWord(StringRef &text) {
  const StringRef word = text.take_until(llvm::isSpace);
  text = text.substr(word.size()).ltrim();
  return word;
}

} // namespace

bool Instruction::has(StringRef word) const { return llvm::is_contained(words, word); }

unsigned Instruction::bytes() const {
  unsigned bits = 0;
  if (words.back().size() < 2 || words.back().drop_front().getAsInteger(10, bits)) return 0;
  const unsigned lanes = has("v2") ? 2 : has("v4") ? 4 : has("v8") ? 8 : 1;
  return lanes * bits / 8;
}

std::optional<llvm::SmallVector<Instruction, 2>> parse(StringRef text) {
  llvm::SmallVector<Instruction, 2> instructions;
  if (text.contains("//") || text.contains("/*")) return std::nullopt;
  for (StringRef rest : llvm::split(text, ';')) {
    rest = rest.ltrim(" \t\r\n{}");
    if (rest.empty() || rest.starts_with(".reg")) continue;
    const bool isPredicated = rest.starts_with('@');
    if (isPredicated) takeWord(rest);
    Instruction &instruction = instructions.emplace_back();
    takeWord(rest).split(instruction.words, '.');
    instruction.operands = splitOperands(rest);
    const std::optional<Effect> effect = effectOf(instruction);
    if (!effect || (isPredicated && effect != Effect::Registers)) return std::nullopt;
    instruction.effect = *effect;
  }
  return instructions;
}

} // namespace hetcheck::ptx
