#include "Values.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace hetcheck::build {
namespace {

using llvm::StringRef;

constexpr StringRef separators = "; \t\r\n";
/// Arms that lie deeper are not told apart.
constexpr unsigned armDepthLimit = 256;
/// Of more assignments that may hold, the earliest become unknown.
constexpr std::size_t historyLimit = 48;

/// The words that all `texts` start with, and then the others as ones that may be there.
std::string unite(const std::vector<StringRef> &texts) {
  std::vector<llvm::SmallVector<StringRef>> lists;
  for (const StringRef text : texts) lists.push_back(wordsOf(text));
  std::size_t shared = lists.front().size();
  for (const auto &list : lists)
    shared = std::min<std::size_t>(shared,
                                   std::ranges::mismatch(list, lists.front()).in1 - list.begin());
  std::string result = llvm::join(llvm::ArrayRef(lists.front()).take_front(shared), ";");
  llvm::StringSet<> seen;
  for (const auto &list : lists)
    for (const StringRef word : llvm::drop_begin(list, shared))
      if (const std::string doubtful = marked(word); seen.insert(doubtful).second)
        result.append(result.empty() ? "" : ";").append(doubtful);
  return result;
}

} // namespace

llvm::SmallVector<StringRef> wordsOf(StringRef text) {
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(text, words, separators);
  return words;
}

std::string marked(StringRef text, char mark) {
  std::string result;
  bool startsWord = true;
  for (const char byte : text) {
    const bool separates = separators.contains(byte);
    if (startsWord && !separates) result += mark;
    if (byte != mark) result += byte;
    startsWord = separates;
  }
  return result;
}

std::string plain(StringRef text) {
  std::string result = text.str();
  std::erase_if(result, [](char byte) {
    return byte == Maybe || (byte >= onlyFor(Language::C) && byte <= onlyFor(Language::OpenCl));
  });
  return result;
}

Arm Arms::open(Arm parent, Truth isTaken, Arm rival) {
  if (nodes_[parent].depth == armDepthLimit) {
    parent = nodes_[parent].parent;
    isTaken = Truth::Undecided;
  }
  const Arm arm = nodes_.size();
  nodes_.push_back({parent, rival ? nodes_[rival].first : arm, isTaken, nodes_[parent].depth + 1});
  return arm;
}

Arms::Standing Arms::standing(Arm arm, Arm from) const {
  Standing result = Standing::Always;
  while (arm != from) {
    const Node &node = nodes_[arm];
    if (node.first == nodes_[from].first) return Standing::Never;
    if (nodes_[from].depth > node.depth) {
      from = nodes_[from].parent;
      continue;
    }
    result = std::max(result, node.isTaken == Truth::Yes  ? Standing::ByDefault
                              : node.isTaken == Truth::No ? Standing::NotByDefault
                                                          : Standing::Undecided);
    if (nodes_[from].depth == node.depth) from = nodes_[from].parent;
    arm = node.parent;
  }
  return result;
}

Arm Choice::next(Truth condition) {
  const Truth isTaken = isReached_ == Truth::No || condition == Truth::No
                            ? Truth::No
                            : std::max(isReached_, condition);
  if (condition == Truth::Yes) isReached_ = Truth::No;
  if (condition == Truth::Undecided && isReached_ == Truth::Yes) isReached_ = Truth::Undecided;
  return last_ = arms_->open(around_, isTaken, last_);
}

Value Value::of(const std::string &all) {
  return {StringRef(all).contains(Maybe) ? unknown() : all, all};
}

std::string Value::inPlace(StringRef text, std::size_t start, std::size_t end) const {
  const auto separates = [&](std::size_t index) {
    return index >= text.size() || separators.contains(text[index]);
  };
  const bool startsWord =
      start == 0 || separates(start - 1) || text.take_front(start).ends_with(">:");
  const bool endsWord = separates(end) || text[end] == '>';
  if ((startsWord && endsWord) || !StringRef(all).contains(Maybe)) return all;
  // A folder that only some configurations set is still the folder.
  return !endsWord && text[end] == '/' && wordsOf(all).size() == 1 ? all : Maybe + usual;
}

void Variable::set(Value value, Arm arm, const Arms &arms) {
  for (std::string *text : {&value.usual, &value.all})
    if (text->size() > valueSizeLimit) *text = unknown();
  while (!history_.empty() && arms.holds(arm, history_.back().first)) history_.pop_back();
  history_.emplace_back(arm, std::move(value));
  if (history_.size() <= historyLimit) return;
  history_.erase(history_.begin());
  history_.front() = {0, Value::of(unknown())};
}

std::size_t Variable::size() const {
  std::size_t bytes = 0;
  for (const auto &[arm, value] : history_) bytes += value.usual.size() + value.all.size();
  return bytes;
}

Value Variable::read(Arm arm, const Arms &arms) const {
  using Standing = Arms::Standing;
  std::optional<std::string> usual;
  std::vector<StringRef> texts;
  // Where one of several values has to be picked, it is the first.
  std::vector<StringRef> unusual;
  bool isSet = false;
  for (const auto &[where, value] : llvm::reverse(history_)) {
    const Standing standing = arms.standing(where, arm);
    if (standing == Standing::Never) continue;
    if (!usual && standing != Standing::NotByDefault)
      usual = standing == Standing::Undecided ? unknown() : value.usual;
    std::vector<StringRef> &list = standing == Standing::NotByDefault ? unusual : texts;
    list.insert(list.begin(), value.all);
    isSet = standing == Standing::Always;
    if (isSet) break;
  }
  llvm::append_range(texts, unusual);
  if (texts.empty()) return Value::of(unknown());
  if (!isSet) texts.emplace_back();
  return {usual.value_or(unknown()), texts.size() == 1 ? texts.front().str() : unite(texts)};
}

} // namespace hetcheck::build
