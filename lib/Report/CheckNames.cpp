#include "hetcheck/Report/CheckNames.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/GlobPattern.h>

#include <algorithm>

namespace hetcheck {

CheckSet allChecks() { return {checkNames.begin(), checkNames.end()}; }

llvm::Expected<CheckSet> selectChecks(std::string_view list, CheckSet inherited) {
  llvm::SmallVector<llvm::StringRef> items;
  llvm::SplitString(list, items, ", \t\r\n");
  if (items.empty()) return llvm::createStringError("the list of checks is empty");
  CheckSet checks = items.front().starts_with("-") ? std::move(inherited) : CheckSet();
  for (llvm::StringRef item : items) {
    const bool removes = item.consume_front("-");
    const auto glob = llvm::expectedToOptional(llvm::GlobPattern::create(item));
    bool matched = false;
    for (const std::string_view name : checkNames) {
      if (!glob || !glob->match(name)) continue;
      matched = true;
      if (removes)
        checks.erase(std::string(name));
      else
        checks.emplace(name);
    }
    if (!matched) return llvm::createStringError(unknownName("check", item, checkNames));
  }
  return checks;
}

std::string unknownName(std::string_view what, std::string_view name,
                        std::span<const std::string_view> known) {
  const auto nearest = std::ranges::min_element(known, {}, [&](llvm::StringRef candidate) {
    return std::pair(!candidate.contains(name), candidate.edit_distance(name));
  });
  return fmt::format("unknown {} '{}'; did you mean '{}'?", what, name, *nearest);
}

} // namespace hetcheck
