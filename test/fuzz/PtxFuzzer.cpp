#include "Apis/Cuda/PtxText.h"

extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size) {
  using namespace hetcheck::ptx;
  for (const Instruction &instruction :
       parse({data, size}).value_or(llvm::SmallVector<Instruction, 2>())) {
    const bool isTransfer =
        instruction.effect == Effect::Load || instruction.effect == Effect::Store;
    if (isTransfer && (instruction.bytes() == 0 || instruction.operands.size() < 2))
      __builtin_trap();
  }
  return 0;
}
