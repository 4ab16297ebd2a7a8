// Runs inline PTX, and the conversions that give it addresses in shared memory.
#include "Cuda.h"
#include "Lanes.h"
#include "PtxText.h"

#include <llvm/ADT/StringExtras.h>

namespace hetcheck {
using namespace clang;
namespace {

using ptx::Effect;
using ptx::Instruction;

/// An address in shared memory has 32 bits, too few to name an object as a pointer does. So the
/// objects take turns in these windows.
class SharedWindows {
public:
  Term narrow(Evaluator &evaluator, Term pointer) {
    const ObjectId object = evaluator.objectIdOf(pointer);
    if (object == 0) return evaluator.lost(UnsignedType);
    auto *window = llvm::find(objects_, object);
    if (window == objects_.end()) *(window = &objects_[next_++ % objects_.size()]) = object;
    return pointer - baseOf(object) + (window - objects_.begin() + 1) * WindowBytes;
  }

  /// Leaves a pointer as it is.
  Term widen(Evaluator &evaluator, Term address) const {
    if (evaluator.objectIdOf(address) != 0) return address;
    const Int window = (address.value() + WindowBytes / 2) / WindowBytes;
    if (window < 1 || window > Int(objects_.size()) || objects_[window - 1] == 0)
      return evaluator.lost(PointerType);
    return address - window * WindowBytes + baseOf(objects_[window - 1]);
  }

private:
  static constexpr Int WindowBytes = Int(1) << 20;
  std::array<ObjectId, 1000> objects_{};
  std::size_t next_ = 0;
};

/// One execution of one statement.
class Execution {
public:
  Execution(Evaluator &evaluator, SharedWindows &windows, const GCCAsmStmt &statement)
      : evaluator_(evaluator), windows_(windows), statement_(statement) {
    for (unsigned index = 0; index < statement.getNumOutputs(); ++index) {
      const Expr *output = statement.getOutputExpr(index);
      outputs_.push_back(evaluator.evaluate(output));
      operands_.push_back(
          statement.isOutputPlusConstraint(index)
              ? evaluator.load(outputs_.back(), evaluator.scalarType(output->getType()))
              : evaluator.constant(0));
    }
    for (const Expr *input : statement.inputs()) operands_.push_back(evaluator.value(input));
    sources_ = operands_;
    evaluator.setLocation(statement.getAsmLoc());
  }

  void run(ArrayRef<Instruction> instructions) {
    for (const Instruction &instruction : instructions) perform(instruction);
    const Term known = outputs_.size() == 1 ? knownResult(instructions) : Term();
    for (const auto [index, output] : llvm::enumerate(outputs_)) {
      const ScalarType type = evaluator_.scalarType(statement_.getOutputExpr(index)->getType());
      evaluator_.store(output, type, known ? known : evaluator_.unknowns().blur(type, sources_));
    }
  }

private:
  /// Of `%1`, `16` and `[%1+16]`. Lost for a register of the statement's own.
  Term valueOf(StringRef operand) {
    Term sum = evaluator_.constant(0);
    for (StringRef part : llvm::split(operand.trim("[]"), '+')) {
      part = part.trim();
      const bool isOperand = part.consume_front("%");
      unsigned number = 0;
      if (part.getAsInteger(0, number) || (isOperand && number >= operands_.size()))
        return evaluator_.lost(WordType);
      sum = sum + (isOperand ? operands_[number] : evaluator_.constant(number));
    }
    return sum;
  }

  Term addressOf(StringRef operand) { return windows_.widen(evaluator_, valueOf(operand)); }

  /// From now on the results differ by work-item, as values with `traits` do.
  void mixIn(Traits traits) {
    sources_.push_back(evaluator_.unknowns().dependingOn("register", WordType.range(), traits,
                                                         evaluator_.varying()));
  }

  void transfer(const Instruction &instruction, bool loads) {
    const Term address = addressOf(instruction.operands[loads ? 1 : 0]);
    const Term size = evaluator_.constant(instruction.bytes());
    const bool orders = instruction.has("acquire") || instruction.has("release");
    const bool isAtomic = orders || instruction.has("relaxed") || instruction.has("volatile");
    if (orders) evaluator_.fence();
    if (loads) {
      evaluator_.touch(address, size, isAtomic ? AccessKind::AtomicRead : AccessKind::Read);
      mixIn(isAtomic ? trait::Lost | trait::Polled : trait::Data);
    } else {
      const auto stored = ArrayRef(sources_).drop_front(outputs_.size());
      evaluator_.touch(address, size, isAtomic ? AccessKind::Atomic : AccessKind::Write,
                       evaluator_.unknowns().blur(WordType, stored));
    }
  }

  /// For each matrix, eight lanes give the addresses of its rows.
  void transferMatrices(const Instruction &instruction, bool loads) {
    constexpr Int Rows = 8;
    constexpr Int RowBytes = 16;
    const Int matrices = instruction.has("x4") ? 4 : instruction.has("x2") ? 2 : 1;
    const Term address = addressOf(instruction.operands[loads ? 1 : 0]);
    asOneWarp(evaluator_, instruction.words.front(), [&] {
      evaluator_.branch(lt(laneOf(evaluator_), evaluator_.constant(matrices * Rows)), [&] {
        evaluator_.touch(address, evaluator_.constant(RowBytes),
                         loads ? AccessKind::Read : AccessKind::Write);
      });
    });
    mixIn(trait::Data);
  }

  void perform(const Instruction &instruction) {
    const auto &operands = instruction.operands;
    switch (instruction.effect) {
    case Effect::Registers:
      if (llvm::any_of(operands, isSpecialRegister)) mixIn(trait::Lost);
      return;
    case Effect::WarpRegisters: return mixIn(trait::Data);
    case Effect::Load:
    case Effect::Store: return transfer(instruction, instruction.effect == Effect::Load);
    case Effect::MatrixLoad:
    case Effect::MatrixStore:
      return transferMatrices(instruction, instruction.effect == Effect::MatrixLoad);
    case Effect::Fence: return evaluator_.fence();
    case Effect::Barrier: return evaluator_.barrier("bar.sync", 0);
    case Effect::StartCopy:
      // A fourth operand shortens the source.
      return evaluator_.startCopy(addressOf(operands[0]),
                                  operands.size() == 3 ? addressOf(operands[1]) : Term(),
                                  valueOf(operands[2]));
    case Effect::CommitCopies: return evaluator_.commitCopies();
    case Effect::AwaitCopies:
      if (operands.empty()) evaluator_.commitCopies();
      return evaluator_.awaitCopies(valueOf(operands.empty() ? "0" : operands[0]));
    }
  }

  static bool isSpecialRegister(StringRef operand) {
    return operand.consume_front("%") && !operand.empty() && !llvm::isDigit(operand.front());
  }

  /// The exact result of the idioms that addresses are built from; otherwise null.
  Term knownResult(ArrayRef<Instruction> instructions) {
    if (instructions.empty() || instructions.front().operands.size() != 2) return {};
    const Instruction &first = instructions.front();
    const bool isNarrowed = instructions.size() == 2 && instructions.back().words.front() == "cvt";
    if (first.has("cvta") && first.has("to") && first.has("shared") &&
        (instructions.size() == 1 || isNarrowed))
      return windows_.narrow(evaluator_, valueOf(first.operands[1]));
    if (instructions.size() != 1 || !first.has("mov")) return {};
    const StringRef source = first.operands[1].ltrim('%');
    if (source == "laneid") return laneOf(evaluator_);
    return source == "lanemask_lt" ? pow2(laneOf(evaluator_)) - 1 : Term();
  }

  Evaluator &evaluator_;
  SharedWindows &windows_;
  const GCCAsmStmt &statement_;
  /// The addresses of the outputs, and the values of `%0`, `%1` and so on.
  std::vector<Term> outputs_, operands_;
  /// All that the outputs may be computed from.
  std::vector<Term> sources_;
};

class Ptx : public Api {
public:
  explicit Ptx(Evaluator &evaluator) : evaluator_(evaluator) {
    evaluator.on("__cvta_generic_to_shared __nvvm_get_smem_pointer", inKernels([this](Call &call) {
                   return windows_.narrow(call.evaluator, call.value(0));
                 }));
    evaluator.on("__cvta_shared_to_generic", inKernels([this](Call &call) {
                   return windows_.widen(call.evaluator, call.value(0));
                 }));
    evaluator.on("__cvta_generic_to_global __cvta_global_to_generic",
                 inKernels([](Call &call) { return call.value(0); }));
  }

  bool execute(const Stmt &statement) override {
    const auto *assembly = dyn_cast<GCCAsmStmt>(&statement);
    const LangOptions &language = evaluator_.context().getLangOpts();
    if (!assembly || !evaluator_.launch() || !language.CUDA || language.HIP) return false;
    const std::string text = assembly->getAsmString();
    const auto instructions = ptx::parse(text);
    const auto isScalar = [](const Stmt *operand) {
      return isa<Expr>(operand) && Evaluator::isScalar(cast<Expr>(operand)->getType());
    };
    if (!instructions || !llvm::all_of(assembly->outputs(), isScalar) ||
        !llvm::all_of(assembly->inputs(), isScalar))
      return false;
    Execution(evaluator_, windows_, *assembly).run(*instructions);
    return true;
  }

private:
  Evaluator &evaluator_;
  SharedWindows windows_;
};

} // namespace

void addPtx(Evaluator &evaluator) { evaluator.add(std::make_unique<Ptx>(evaluator)); }

} // namespace hetcheck
