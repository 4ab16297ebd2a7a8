#include "Apis/Cuda/Ptx/Text.h"

extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size) {
  using namespace hetcheck::ptx;
  const std::string text = withoutComments({data, size});
  for (const Instruction &instruction : parse(text)) {
    if (instruction.words.empty() || instruction.bytes() > size * (1U << 16)) __builtin_trap();
    for (const llvm::StringRef operand : instruction.operands)
      if (partsOf(operand).size() > operand.size() + 1) __builtin_trap();
  }
  return 0;
}
