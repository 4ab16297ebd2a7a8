#include "Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hetcheck::ptx {
namespace {

using llvm::StringRef;

constexpr StringRef BlanksAndBraces = " \t\r\n{}";

Operands splitList(StringRef text, StringRef separators) {
  Operands operands;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t index = 0; index <= text.size(); ++index) {
    const bool isEnd = index == text.size();
    if (!isEnd)
      depth +=
          int(StringRef("{[").contains(text[index])) - int(StringRef("}]").contains(text[index]));
    if (!isEnd && (depth > 0 || !separators.contains(text[index]))) continue;
    if (const StringRef operand = text.slice(start, index).trim(); !operand.empty())
      operands.push_back(operand);
    start = index + 1;
  }
  return operands;
}

/// Splits off the text up to the first blank or bracket.
StringRef takeWord(StringRef &text) {
  const StringRef word = text.take_front(text.find_first_of(" \t\r\n[{"));
  text = text.substr(word.size()).ltrim();
  return word;
}

/// Empty if the text starts with none.
StringRef takeLabel(StringRef &text) {
  const StringRef label = text.take_while(
      [](char each) { return llvm::isAlnum(each) || StringRef("_$%=").contains(each); });
  const StringRef rest = text.substr(label.size()).ltrim();
  if (label.empty() || !rest.starts_with(':') || rest.starts_with("::")) return {};
  text = rest.drop_front().ltrim(BlanksAndBraces);
  return label;
}

} // namespace

bool Instruction::has(StringRef word) const { return llvm::is_contained(words, word); }

bool Instruction::hasPrefix(StringRef start) const {
  return llvm::any_of(words, [&](StringRef word) { return word.starts_with(start); });
}

StringRef Instruction::operand(std::size_t index) const {
  return index < operands.size() ? operands[index] : "";
}

unsigned Instruction::bytes() const {
  const unsigned lanes = has("v2") ? 2 : has("v4") ? 4 : has("v8") ? 8 : 1;
  for (StringRef word : llvm::reverse(llvm::drop_begin(words))) {
    const unsigned packed = word.consume_back("x2") ? 2 : 1;
    std::uint8_t bits = 0;
    if ((word.consume_front("bf") || word.consume_front("b") || word.consume_front("u") ||
         word.consume_front("s") || word.consume_front("f")) &&
        !word.getAsInteger(10, bits))
      return lanes * packed * bits / 8;
  }
  return 0;
}

std::string withoutComments(StringRef text) {
  std::string result;
  while (!text.empty()) {
    if (text.starts_with("//")) {
      text = text.drop_until([](char each) { return each == '\n'; });
    } else if (text.consume_front("/*")) {
      text = text.split("*/").second;
    } else {
      result += text.front();
      text = text.drop_front();
    }
  }
  return result;
}

llvm::SmallVector<Instruction, 2> parse(StringRef text) {
  llvm::SmallVector<Instruction, 2> instructions;
  Instruction next;
  for (StringRef rest : llvm::split(text, ';')) {
    rest = rest.ltrim(BlanksAndBraces);
    for (StringRef label; !(label = takeLabel(rest)).empty();) next.labels.push_back(label);
    if (rest.empty() || rest.starts_with(".reg") || rest.starts_with(".pragma")) continue;
    if (rest.consume_front("@")) next.predicate = takeWord(rest);
    next.opcode = takeWord(rest);
    next.opcode.split(next.words, '.');
    next.operands = splitList(rest, ",");
    instructions.push_back(std::exchange(next, {}));
  }
  next.words.emplace_back();
  if (!next.labels.empty()) instructions.push_back(std::move(next));
  return instructions;
}

Operands partsOf(StringRef operand) {
  if (operand.starts_with('{') || operand.starts_with('['))
    operand = operand.slice(1, operand.size() - 1);
  return splitList(operand, ",|");
}

} // namespace hetcheck::ptx
