#include "hetcheck/Model/Launch.h"

#include <algorithm>

namespace hetcheck {

Term Launch::linearLocalId() const {
  return localId[0] + blockSize[0] * (localId[1] + blockSize[1] * localId[2]);
}

Term Launch::groupSize() const { return blockSize[0] * blockSize[1] * blockSize[2]; }

bool Launch::usesGroupId(unsigned axis) const {
  return readsGroupId[axis] && (site || std::ranges::any_of(accesses, [&](const Access &access) {
                                  return contains(access.offset, groupId[axis]) ||
                                         contains(access.guard, groupId[axis]);
                                }));
}

Term Launch::clusterRank() const {
  const auto within = [&](unsigned axis) { return floorMod(groupId[axis], clusterSize[axis]); };
  return within(0) + clusterSize[0] * (within(1) + clusterSize[1] * within(2));
}

std::vector<Term> Launch::idSymbols() const {
  std::vector<Term> symbols;
  for (const Axes &ids : {localId, groupId})
    for (const Term id : ids)
      if (!id.isConstant()) symbols.push_back(id);
  return symbols;
}

} // namespace hetcheck
