#include "Trace.h"

#include <algorithm>
#include <map>

namespace hetcheck::openstream {

ObjectId objectOf(const TaskAccess &access) { return objectAt(access.use.bytes.address.value()); }

std::vector<TaskAccess> coalesce(const std::vector<TaskAccess> &accesses) {
  struct Group {
    const TaskAccess *first;
    std::vector<std::pair<Int, Int>> spans;
  };
  std::vector<Group> groups;
  std::map<std::tuple<const Site *, HostUse::Kind, bool, ObjectId, std::uint32_t>, std::size_t>
      positions;
  for (const TaskAccess &access : accesses) {
    const auto &[address, size, repeats] = access.use.bytes;
    if (!address.isConstant() || !size || !size.isConstant() || !repeats.empty()) {
      groups.push_back({&access});
      continue;
    }
    const auto [position, isNew] = positions.try_emplace(
        {access.site, access.use.kind, access.use.isPolled, objectOf(access), access.guard.id()},
        groups.size());
    if (isNew) groups.push_back({&access});
    groups[position->second].spans.emplace_back(address.value(), address.value() + size.value());
  }

  std::vector<TaskAccess> result;
  for (auto &[first, spans] : groups) {
    if (spans.empty()) result.push_back(*first);
    std::ranges::sort(spans);
    Terms &terms = first->guard.terms();
    for (auto span = spans.begin(); span != spans.end();) {
      auto [low, high] = *span;
      for (; span != spans.end() && span->first <= high; ++span)
        high = std::max(high, span->second);
      result.emplace_back(*first).use.bytes = {terms.constant(low), terms.constant(high - low)};
    }
  }
  return result;
}

} // namespace hetcheck::openstream
