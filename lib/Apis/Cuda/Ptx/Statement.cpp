// Runs inline PTX: its operands, its predicates and its jumps.
#include "Statement.h"

#include "Cuda/Cuda.h"
#include "Lanes.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>

namespace hetcheck::ptx {
using namespace clang;
namespace {

/// Whether a macro that nothing defines stands among its strings, and has been left out.
///   asm volatile("bar.sync 1, " THREADS ";");
bool lacksText(ApiContext &api, const GCCAsmStmt &assembly) {
  const ASTContext &context = api.context();
  const SourceManager &sources = context.getSourceManager();
  const SourceLocation end =
      assembly.getNumOutputs() > 0  ? assembly.getOutputConstraintExpr(0)->getBeginLoc()
      : assembly.getNumInputs() > 0 ? assembly.getInputConstraintExpr(0)->getBeginLoc()
                                    : assembly.getRParenLoc();
  const StringRef written = Lexer::getSourceText(
      CharSourceRange::getCharRange(sources.getSpellingLoc(assembly.getAsmLoc()),
                                    sources.getSpellingLoc(end)),
      sources, context.getLangOpts());
  return llvm::any_of(api.launch()->premises, [&](const Premise &premise) {
    return premise.kind == Premise::Kind::Name && written.contains(premise.key);
  });
}

/// The instructions that may hold a thread back, or let others go on, without naming an address.
constexpr StringRef Ordering = "bar barrier bra brx call clusterlaunchcontrol cp exit fence "
                               "mbarrier membar ret tcgen05 wgmma";

class InlinePtx : public Api {
public:
  explicit InlinePtx(ApiContext &api) : api_(api) {}

  bool execute(const Stmt &statement) override {
    const auto *assembly = dyn_cast<GCCAsmStmt>(&statement);
    const LangOptions &language = api_.context().getLangOpts();
    if (!assembly || !api_.launch() || !language.CUDA || language.HIP) return false;
    const auto isScalar = [](const Stmt *operand) {
      return isa<Expr>(operand) && ApiContext::isScalar(cast<Expr>(operand)->getType());
    };
    if (!llvm::all_of(assembly->outputs(), isScalar) || !llvm::all_of(assembly->inputs(), isScalar))
      return false;
    if (lacksText(api_, *assembly)) return false;
    const std::string text = withoutComments(assembly->getAsmString());
    Statement(api_, *assembly).run(parse(text));
    return true;
  }

private:
  ApiContext &api_;
};

} // namespace

Statement::Statement(ApiContext &api, const GCCAsmStmt &statement)
    : api_(api), statement_(statement), predicate_(api.constant(1)) {
  unsigned number = 0;
  const auto add = [&](Term value, QualType type) {
    registers_["%" + std::to_string(number++)] = {value, api.scalarType(type)};
  };
  for (const auto [index, output] : llvm::enumerate(statement.outputs())) {
    const QualType type = statement.getOutputExpr(index)->getType();
    outputs_.push_back(api.evaluate(statement.getOutputExpr(index)));
    // Code that stores to `=r` under a predicate means it to keep its value.
    add(statement.isOutputPlusConstraint(index) ? api.load(outputs_.back(), api.scalarType(type))
        : api.isOwn(api.objectIdOf(outputs_.back()))
            ? api.peek(outputs_.back(), api.scalarType(type))
            : api.lost(api.scalarType(type)),
        type);
  }
  for (const Expr *input : statement.inputs()) add(api.value(input), input->getType());
  api.setLocation(statement.getAsmLoc());
}

// A jump must be known to be taken or not, as those of a loop around a wait are once that has
// ended.
void Statement::run(ArrayRef<Instruction> instructions) {
  const auto targetOf = [&](const Instruction &jump) {
    return llvm::find_if(instructions, [&](const Instruction &each) {
      return llvm::is_contained(each.labels, jump.operand(0));
    });
  };
  for (const Instruction *next = instructions.begin(); next != instructions.end(); ++next) {
    predicate_ = next->predicate.empty() ? api_.constant(1) : truth(read(next->predicate).value);
    isInLoop_ = std::any_of(next, instructions.end(), [&](const Instruction &later) {
      return later.name() == "bra" && targetOf(later) <= next;
    });
    if (next->name() == "bra" && predicate_.is(1) && targetOf(*next) > next &&
        targetOf(*next) != instructions.end())
      next = targetOf(*next) - 1;
    else if (!next->name().empty())
      api_.branch(predicate_, [&] { perform(*next); });
  }
  for (const auto [index, output] : llvm::enumerate(outputs_)) {
    const ScalarType type = api_.scalarType(statement_.getOutputExpr(index)->getType());
    const Register last = registers_["%" + std::to_string(index)];
    const bool fits = type.isReal() ? last.type == type : last.isInteger();
    api_.store(output, type,
               fits ? last.value : api_.unknowns().havoc(type, std::array{last.value}));
  }
}

void Statement::perform(const Instruction &instruction) {
  for (const auto model : {compute, exchange, accessMemory, synchronise, multiplyInShared})
    if (model(*this, instruction)) return;
  const bool touchesMemory = llvm::any_of(
      instruction.operands, [](StringRef operand) { return operand.starts_with('['); });
  api_.gap("the PTX instruction '" + instruction.opcode.str() + "'",
           touchesMemory || llvm::is_contained(llvm::split(Ordering, ' '), instruction.name()));
  if (!instruction.operand(0).starts_with('[')) scramble(instruction, trait::Lost);
}

Register Statement::special(StringRef name) {
  const Launch &launch = *api_.launch();
  const auto [base, field] = name.split('.');
  const std::size_t axis = field.size() == 1 ? StringRef("xyz").find(field[0]) : StringRef::npos;
  Term value;
  if (name == "laneid") value = laneOf(api_);
  if (name == "lanemask_lt") value = pow2(laneOf(api_)) - 1;
  if (name == "lanemask_le") value = pow2(laneOf(api_) + 1) - 1;
  if (name == "lanemask_eq") value = pow2(laneOf(api_));
  if (name == "cluster_ctarank") value = api_.clusterRank();
  if (name == "cluster_nctarank") value = blocksInCluster(api_);
  if (axis != StringRef::npos) {
    if (base == "tid") value = api_.localId(axis);
    if (base == "ntid") value = launch.blockSize[axis];
    if (base == "ctaid") value = api_.groupId(axis);
    if (base == "nctaid") value = launch.gridSize[axis];
    if (base == "cluster_nctaid") value = api_.clusterSize()[axis];
    if (base == "cluster_ctaid") value = floorMod(api_.groupId(axis), api_.clusterSize()[axis]);
    if (base == "clusterid") value = floorDiv(api_.groupId(axis), api_.clusterSize()[axis]);
    if (base == "nclusterid") value = floorDiv(launch.gridSize[axis], api_.clusterSize()[axis]);
  }
  return value ? Register{value, UnsignedType} : Register{api_.lost(WordType)};
}

Register Statement::read(StringRef operand) {
  operand = operand.trim(" \t\r\n[]()");
  if (operand.consume_front("!")) {
    const Register inner = read(operand);
    return {negation(inner.value), inner.isInteger() ? std::optional(BoolType) : std::nullopt};
  }
  if (const auto [left, right] = operand.split('+'); !right.empty()) {
    const Register base = read(left);
    const Register offset = read(right);
    return {base.value + offset.value, offset.isInteger() ? base.type : std::nullopt};
  }
  if (const auto found = registers_.find(operand); found != registers_.end()) return found->second;
  const bool isNegative = operand.consume_front("-");
  if (std::uint64_t number = 0; !operand.rtrim('U').getAsInteger(0, number))
    return {api_.constant(isNegative ? -Int(number) : Int(number)), WordType};
  // A real number.
  if (!operand.empty() && llvm::isDigit(operand.front())) return {api_.constant(0)};
  return special(operand.ltrim('%'));
}

Term Statement::integer(StringRef operand) {
  const Register contents = read(operand);
  return contents.isInteger() ? contents.value : api_.lost(WordType);
}

void Statement::write(StringRef operand, Register contents) {
  Register &own = registers_.try_emplace(operand, contents).first->second;
  const bool staysKnown =
      predicate_.is(1) || (own.isInteger() && contents.isInteger()) || own.type == contents.type;
  own = {api_.choose(predicate_, contents.value, own.value),
         staysKnown ? contents.type : std::nullopt};
}

std::optional<ScalarType> Statement::typeOfOutput(StringRef operand) {
  unsigned index = 0;
  if (!operand.consume_front("%") || operand.getAsInteger(10, index) || index >= outputs_.size())
    return std::nullopt;
  return api_.scalarType(statement_.getOutputExpr(index)->getType());
}

Term Statement::digest(const Instruction &instruction, std::size_t first) {
  std::vector<Term> sources;
  for (std::size_t index = first; index < instruction.operands.size(); ++index)
    for (const StringRef part : partsOf(instruction.operands[index]))
      sources.push_back(read(part).value);
  return sources.size() == 1 ? sources[0] : api_.unknowns().havoc(WordType, sources);
}

void Statement::scramble(const Instruction &instruction, Traits traits) {
  const Term source = traits != 0 ? api_.unknowns().dependingOn("register", WordType.range(),
                                                                traits, api_.varying())
                                  : digest(instruction, 1);
  for (const StringRef part : partsOf(instruction.operand(0)))
    write(part, {api_.unknowns().havoc(WordType, std::array{source})});
}

std::optional<ScalarType> integerType(StringRef word) {
  if (word == "pred") return BoolType;
  std::uint8_t bits = 0;
  if (word.empty() || !StringRef("bus").contains(word[0]) ||
      word.drop_front().getAsInteger(10, bits) || bits < 8 || bits > 64)
    return std::nullopt;
  return ScalarType{ScalarType::Kind::Integer, static_cast<std::uint8_t>(bits / 8), word[0] == 's'};
}

Scope scopeOf(const Instruction &instruction) {
  return instruction.has("cta") ? Scope::WorkGroup : Scope::Device;
}

} // namespace hetcheck::ptx

namespace hetcheck {

void addPtx(ApiContext &api) {
  api.add(std::make_unique<ptx::InlinePtx>(api));
  api.on("__cvta_generic_to_shared __nvvm_get_smem_pointer",
         inKernels([](Call &call) { return call.api.sharedAddressOf(call.value(0)); }));
  api.on("__cvta_shared_to_generic",
         inKernels([](Call &call) { return call.api.pointerAt(call.value(0)); }));
  api.on("__cvta_generic_to_global __cvta_global_to_generic",
         inKernels([](Call &call) { return call.value(0); }));
}

} // namespace hetcheck
