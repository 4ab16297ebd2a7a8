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
  Term narrow(ApiContext &api, Term pointer) {
    const ObjectId object = api.objectIdOf(pointer);
    if (object == 0) return api.lost(UnsignedType);
    auto *window = llvm::find(objects_, object);
    if (window == objects_.end()) *(window = &objects_[next_++ % objects_.size()]) = object;
    return pointer - baseOf(object) + (window - objects_.begin() + 1) * WindowBytes;
  }

  /// Leaves a pointer as it is.
  Term widen(ApiContext &api, Term address) const {
    if (api.objectIdOf(address) != 0) return address;
    const Int window = (address.value() + WindowBytes / 2) / WindowBytes;
    if (window < 1 || window > Int(objects_.size()) || objects_[window - 1] == 0)
      return api.lost(PointerType);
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
  Execution(ApiContext &api, SharedWindows &windows, const GCCAsmStmt &statement)
      : api_(api), windows_(windows), statement_(statement) {
    for (unsigned index = 0; index < statement.getNumOutputs(); ++index) {
      const Expr *output = statement.getOutputExpr(index);
      outputs_.push_back(api.evaluate(output));
      operands_.push_back(statement.isOutputPlusConstraint(index)
                              ? api.load(outputs_.back(), api.scalarType(output->getType()))
                              : api.constant(0));
    }
    for (const Expr *input : statement.inputs()) operands_.push_back(api.value(input));
    sources_ = operands_;
    api.setLocation(statement.getAsmLoc());
  }

  void run(ArrayRef<Instruction> instructions) {
    for (const Instruction &instruction : instructions) perform(instruction);
    const Term known = outputs_.size() == 1 ? knownResult(instructions) : Term();
    for (const auto [index, output] : llvm::enumerate(outputs_)) {
      const ScalarType type = api_.scalarType(statement_.getOutputExpr(index)->getType());
      api_.store(output, type, known ? known : api_.unknowns().havoc(type, sources_));
    }
  }

private:
  /// Of `%1`, `16` and `[%1+16]`. Lost for a register of the statement's own.
  Term valueOf(StringRef operand) {
    Term sum = api_.constant(0);
    for (StringRef part : llvm::split(operand.trim("[]"), '+')) {
      part = part.trim();
      const bool isOperand = part.consume_front("%");
      unsigned number = 0;
      if (part.getAsInteger(0, number) || (isOperand && number >= operands_.size()))
        return api_.lost(WordType);
      sum = sum + (isOperand ? operands_[number] : api_.constant(number));
    }
    return sum;
  }

  Term addressOf(StringRef operand) { return windows_.widen(api_, valueOf(operand)); }

  /// From now on the results differ by work-item, as values with `traits` do.
  void mixIn(Traits traits) {
    sources_.push_back(
        api_.unknowns().dependingOn("register", WordType.range(), traits, api_.varying()));
  }

  void transfer(const Instruction &instruction, bool loads) {
    const Term address = addressOf(instruction.operands[loads ? 1 : 0]);
    const Term size = api_.constant(instruction.bytes());
    const bool orders = instruction.has("acquire") || instruction.has("release");
    const bool isAtomic = orders || instruction.has("relaxed") || instruction.has("volatile");
    if (orders) api_.fence(scopeOf(instruction));
    if (loads) {
      api_.touch(address, size, isAtomic ? AccessKind::AtomicRead : AccessKind::Read);
      mixIn(isAtomic ? trait::Lost | trait::Polled : trait::Data);
    } else {
      const auto stored = ArrayRef(sources_).drop_front(outputs_.size());
      api_.touch(address, size, isAtomic ? AccessKind::Atomic : AccessKind::Write,
                 api_.unknowns().havoc(WordType, stored));
    }
  }

  /// For each matrix, eight lanes give the addresses of its rows.
  void transferMatrices(const Instruction &instruction, bool loads) {
    constexpr Int Rows = 8;
    constexpr Int RowBytes = 16;
    const Int matrices = instruction.has("x4") ? 4 : instruction.has("x2") ? 2 : 1;
    const Term address = addressOf(instruction.operands[loads ? 1 : 0]);
    asOneWarp(api_, instruction.words.front(), [&] {
      api_.branch(lt(laneOf(api_), api_.constant(matrices * Rows)), [&] {
        api_.touch(address, api_.constant(RowBytes), loads ? AccessKind::Read : AccessKind::Write);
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
    case Effect::Shuffle: api_.tick(ShuffleClock); return mixIn(trait::Lost);
    case Effect::Load:
    case Effect::Store: return transfer(instruction, instruction.effect == Effect::Load);
    case Effect::MatrixLoad:
    case Effect::MatrixStore:
      return transferMatrices(instruction, instruction.effect == Effect::MatrixLoad);
    case Effect::Fence: return api_.fence(scopeOf(instruction));
    case Effect::Barrier:
      if (instruction.words.front() == "bar" || instruction.has("aligned"))
        return api_.barrier("bar.sync", 0);
      return unalignedBarrier(api_, "barrier.sync", valueOf(operands[0]));
    case Effect::StartCopy:
      // A fourth operand shortens the source.
      return api_.startCopy(addressOf(operands[0]),
                            operands.size() == 3 ? addressOf(operands[1]) : Term(),
                            valueOf(operands[2]));
    case Effect::CommitCopies: return api_.commitCopies();
    case Effect::AwaitCopies:
      if (operands.empty()) api_.commitCopies();
      return api_.awaitCopies(valueOf(operands.empty() ? "0" : operands[0]));
    }
  }

  static Scope scopeOf(const Instruction &instruction) {
    return instruction.has("cta") ? Scope::WorkGroup : Scope::Device;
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
      return windows_.narrow(api_, valueOf(first.operands[1]));
    if (instructions.size() != 1 || !first.has("mov")) return {};
    const StringRef source = first.operands[1].ltrim('%');
    if (source == "laneid") return laneOf(api_);
    return source == "lanemask_lt" ? pow2(laneOf(api_)) - 1 : Term();
  }

  ApiContext &api_;
  SharedWindows &windows_;
  const GCCAsmStmt &statement_;
  /// The addresses of the outputs, and the values of `%0`, `%1` and so on.
  std::vector<Term> outputs_, operands_;
  /// All that the outputs may be computed from.
  std::vector<Term> sources_;
};

class Ptx : public Api {
public:
  explicit Ptx(ApiContext &api) : api_(api) {
    api.on("__cvta_generic_to_shared __nvvm_get_smem_pointer",
           inKernels([this](Call &call) { return windows_.narrow(call.api, call.value(0)); }));
    api.on("__cvta_shared_to_generic",
           inKernels([this](Call &call) { return windows_.widen(call.api, call.value(0)); }));
    api.on("__cvta_generic_to_global __cvta_global_to_generic",
           inKernels([](Call &call) { return call.value(0); }));
  }

  bool execute(const Stmt &statement) override {
    const auto *assembly = dyn_cast<GCCAsmStmt>(&statement);
    const LangOptions &language = api_.context().getLangOpts();
    if (!assembly || !api_.launch() || !language.CUDA || language.HIP) return false;
    const std::string text = assembly->getAsmString();
    const auto instructions = ptx::parse(text);
    const auto isScalar = [](const Stmt *operand) {
      return isa<Expr>(operand) && ApiContext::isScalar(cast<Expr>(operand)->getType());
    };
    if (!instructions || !llvm::all_of(assembly->outputs(), isScalar) ||
        !llvm::all_of(assembly->inputs(), isScalar))
      return false;
    Execution(api_, windows_, *assembly).run(*instructions);
    return true;
  }

private:
  ApiContext &api_;
  SharedWindows windows_;
};

} // namespace

void addPtx(ApiContext &api) { api.add(std::make_unique<Ptx>(api)); }

} // namespace hetcheck
