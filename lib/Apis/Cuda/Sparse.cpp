// The generic API of cuSPARSE and hipSPARSE, whose operands are descriptors of arrays. Their other
// routines may wait, and may do anything to what they are given.
//   cusparseCreateDnVec(&result, rows, y, CUDA_R_32F);
//   cusparseSpMV(handle, plain, &one, matrix, operand, &zero, result, ...);       // writes `y`
#include "Runtime.h"
#include "Spelling.h"

#include <llvm/ADT/StringExtras.h>

namespace hetcheck {
using namespace clang;
namespace {

/// The words behind a descriptor: its arrays, and how many bytes of the first are surely used.
constexpr Int MaxArrays = 3, SureBytes = MaxArrays * WordType.bytes;

bool isDescriptor(ApiContext &api, QualType type) {
  const StringRef name = type->isPointerType() ? api.className(type->getPointeeType()) : "";
  return name.ends_with("DnVecDescr") || name.ends_with("DnMatDescr") ||
         name.ends_with("SpMatDescr");
}

/// From a name such as CUDA_C_32F; 0 if it is not known.
Int elementSizeIn(Call &call) {
  for (const auto [index, argument] : llvm::enumerate(call.arguments))
    if (const StringRef name = enumerator(argument.type, call.value(index));
        name.contains("_R_") || name.contains("_C_"))
      if (unsigned bits = 0;
          !name.drop_until(llvm::isDigit).take_while(llvm::isDigit).getAsInteger(10, bits))
        return Int(bits / 8) * (name.contains("_C_") ? 2 : 1);
  return 0;
}

Outcome describe(Call &call) {
  ApiContext &api = call.api;
  const Term descriptor = api.newHandle("descriptor");
  Int count = 0;
  for (const auto [index, argument] : llvm::enumerate(call.arguments))
    if (argument.type->isVoidPointerType() && count < MaxArrays)
      api.poke(descriptor + count++ * WordType.bytes, call.value(index), PointerType);
  // Of a dense matrix, that is its first row or column at least.
  if (call.name.contains("Dn"))
    api.poke(descriptor + SureBytes,
             (call.name.ends_with("Vec") ? call.value(1) : minimum(call.value(1), call.value(2))) *
                 elementSizeIn(call));
  giveBack(call, 0, descriptor);
  return api.constant(0);
}

Outcome replaceArray(Call &call) {
  call.api.poke(call.value(0), call.value(1), PointerType);
  return call.api.constant(0);
}

void addUses(ApiContext &api, const ByteRange &bytes, bool isWritten, Command &command) {
  if (bytes.address.is(0) || (bytes.size && bytes.size.is(0))) return;
  command.accesses.push_back({nullptr, {}, {HostUse::Kind::Read, bytes}});
  if (!isWritten) return;
  command.accesses.push_back({nullptr, {}, {HostUse::Kind::Write, bytes}});
  api.storeOnDevice([&] { api.setContents(bytes.address, bytes.size, Fill::Data); });
}

void addOperand(ApiContext &api, const Argument &argument, Term descriptor, bool isWritten,
                Command &command) {
  const StringRef kind = api.className(argument.type->getPointeeType());
  const Term sure = kind.contains("Dn") ? api.peek(descriptor + SureBytes) : api.constant(0);
  const Term first = api.peek(descriptor, PointerType);
  addUses(api, {first, sure}, isWritten, command);
  if (kind.ends_with("DnVecDescr") && !sure.is(0)) return;
  for (Int array = 0; array < (kind.contains("Dn") ? 1 : MaxArrays); ++array)
    addUses(api, {api.peek(descriptor + array * WordType.bytes, PointerType)}, isWritten, command);
}

/// The last operand is the result. A step that prepares for the routine leaves it alone.
Outcome run(Call &call) {
  ApiContext &api = call.api;
  const bool prepares = call.name.ends_with("_analysis") || call.name.ends_with("_preprocess");
  const auto isOperand = [&](const Argument &each) { return isDescriptor(api, each.type); };
  const auto result = llvm::find_if(llvm::reverse(call.arguments), isOperand);
  if (result == call.arguments.rend()) return {};
  Command command{call.name.str()};
  for (const auto [index, argument] : llvm::enumerate(call.arguments)) {
    if (isOperand(argument)) {
      const bool isResult = &argument == &*result;
      if (!prepares || !isResult) addOperand(api, argument, call.value(index), isResult, command);
    } else if (argument.type->isVoidPointerType()) {
      // A factor, which the call reads at once if it is the host's, or else the work space.
      const MemoryObject *object = api.objectOf(call.value(index));
      if (object && (object->space == Space::Stack || object->space == Space::Pageable))
        api.touch(call.value(index), api.constant(1), AccessKind::Read);
      else
        addUses(api, {call.value(index)}, !argument.type->getPointeeType().isConstQualified(),
                command);
    }
  }
  enqueue(api, streamOfHandle(call), std::move(command));
  if (prepares) waitForDevice(call, false);
  return api.constant(0);
}

Outcome askForSize(Call &call) {
  giveBack(call, call.size() - 1, call.api.lost(WordType));
  return call.api.constant(0);
}

} // namespace

void addSparseLibraries(ApiContext &api) {
  const auto on = [&](StringRef names, const Handler &model, Relevance relevance) {
    for (const StringRef name : llvm::split(names, ' '))
      onHostQuery(api, ("cusparse" + name + " hipsparse" + name).str(), model, relevance);
  };
  for (const std::string form : {"Create", "CreateConst"})
    for (const char *kind : {"DnVec", "DnMat", "Coo", "Csc", "Csr"})
      on(form + kind, describe, Relevance::Plain);
  on("DnVecSetValues DnMatSetValues", replaceArray, Relevance::Plain);
  on(
      "DestroyDnVec DestroyDnMat DestroySpMat SpMatSetAttribute",
      [](Call &call) { return call.api.constant(0); }, Relevance::Plain);
  on("SpMV_bufferSize SpMM_bufferSize SpSV_bufferSize SpSM_bufferSize", askForSize,
     Relevance::Plain);
  on("SpMV SpMV_preprocess SpMM SpMM_preprocess SpSV_analysis SpSV_solve SpSM_analysis SpSM_solve",
     run, Relevance::Relevant);
}

} // namespace hetcheck
