// The names that shared memory has besides pointers: addresses of 32 bits, and those of a peer.
//
// 32 bits are too few to name an object as a pointer does, so each object gets a window of them.
// Within its window it starts where no other lies in theirs, so that the low bits alone find it
// too.
#include "hetcheck/Machine/Machine.h"

#include <llvm/ADT/STLExtras.h>

namespace hetcheck {
namespace {

constexpr Int WindowBytes = Int(1) << 20;
/// More than any device has for one group.
constexpr Int SharedBytes = Int(1) << 18;
/// The most that an instruction asks for.
constexpr Int Alignment = 1024;

} // namespace

Term Machine::sharedAddressOf(Term pointer) {
  const std::vector<Target> targets = resolve(pointer);
  Term address;
  for (const Target &target : targets) {
    if (target.object == 0) return lost(UnsignedType);
    auto &windows = kernel_.windows;
    auto window = llvm::find_if(windows, [&](auto each) { return each.first == target.object; });
    if (window == windows.end()) {
      // Dynamic memory starts at the bottom, and the variables go down from the top.
      Int start = SharedBytes;
      for (const auto &[object, other] : windows)
        if (other != 0) start = std::min(start, other);
      const Term size = program_.objects[target.object].size;
      const bool isDynamic =
          kernel_.dynamicShared && kernel_.dynamicShared.is(baseOf(target.object));
      start = isDynamic || !size || !size.isConstant()
                  ? 0
                  : std::max<Int>(start - size.value(), 0) / Alignment * Alignment;
      window = windows.insert(window, {target.object, start});
    }
    const Term own =
        target.offset + ((window - windows.begin() + 1) * WindowBytes + window->second);
    address = address ? ite(target.condition, own, address) : own;
  }
  return address ? address : constant(0);
}

Term Machine::pointerAt(Term sharedAddress) {
  if (llvm::any_of(resolve(sharedAddress), [](const Target &each) { return each.object != 0; }))
    return sharedAddress;
  // No address wraps around.
  for (const auto &[coefficient, part] : summandsOf(sharedAddress))
    if (part.op() == Op::Mod && part.operand(1).is(Int(1) << 32))
      return pointerAt(sharedAddress + (part.operand(0) - part) * coefficient);
  for (const Summand &summand : summandsOf(sharedAddress))
    if (const Term choice = summand.monomial;
        choice.op() == Op::Ite && choice.range().high >= WindowBytes / 2 &&
        std::max(choice.operand(1).value(), choice.operand(2).value()) >= WindowBytes / 2)
      return ite(choice.operand(0),
                 pointerAt(substitute(sharedAddress, {{choice, choice.operand(1)}})),
                 pointerAt(substitute(sharedAddress, {{choice, choice.operand(2)}})));
  const Int window = (sharedAddress.value() + WindowBytes / 2) / WindowBytes;
  if (window < 1 || window > Int(kernel_.windows.size())) return lost(PointerType);
  const auto [object, start] = kernel_.windows[static_cast<std::size_t>(window - 1)];
  return sharedAddress - (window * WindowBytes + start) + baseOf(object);
}

Term Machine::pointerAtLowBits(Term bits) {
  const Int lowest = boundsOf(bits, guard()).low;
  const std::pair<ObjectId, Int> *nearest = nullptr;
  for (const auto &window : kernel_.windows)
    if (window.second <= std::max(lowest, bits.value()) &&
        (!nearest || window.second > nearest->second))
      nearest = &window;
  return nearest && !bits.has(trait::Lost) ? bits - nearest->second + baseOf(nearest->first)
                                           : Term();
}

Axes Machine::clusterSize() {
  if (!launch_->clusterSize[0]) {
    gap("clusters whose size is not known", true);
    return {constant(1), constant(1), constant(1)};
  }
  return launch_->clusterSize;
}

Term Machine::clusterRank() {
  const Axes size = clusterSize();
  if (!launch_->clusterSize[0]) return constant(0);
  for (unsigned axis = 0; axis < 3; ++axis) launch_->readsGroupId[axis] |= !size[axis].is(1);
  return launch_->clusterRank();
}

Term Machine::inPeer(Term address, Term rank) {
  splitPeer(address);
  if (rank == clusterRank() || !launch_->clusterSize[0]) return address;
  if (!peer_) peer_ = &terms().function("peer", {0, 1}, 0);
  return address + terms().apply(*peer_, std::array{rank});
}

Term Machine::splitPeer(Term &offset) {
  if (!peer_) return {};
  const auto isMark = [&](Term part) {
    return part.op() == Op::Apply && &part.declaration() == peer_;
  };
  Term rank;
  for (const auto &[coefficient, monomial] : summandsOf(offset)) {
    if (coefficient != 1 || !isMark(monomial) || rank) continue;
    rank = monomial.operand(0);
    offset = offset - monomial;
  }
  bool isHidden = false;
  visit(offset, [&](Term part) {
    isHidden |= isMark(part);
    return part.op() != Op::Apply;
  });
  if (isHidden) gap("a pointer that may lead into several blocks of a cluster", true);
  return rank;
}

//   sum = peer[threadIdx.x];                     // and the peer returns with no cluster.sync()
void Machine::endGroup() {
  std::set<ObjectId> visited;
  for (const Access &access : launch_->accesses)
    if (access.peer && !isAtomic(access.kind)) visited.insert(access.object);
  for (const ObjectId object : visited) {
    const Term size = program_.objects[object].size;
    Access end{step(), AccessKind::Write, object, constant(0), size ? size : constant(SharedBytes)};
    end.clocks = clocksFor(object);
    end.endsGroup = true;
    launch_->accesses.push_back(std::move(end));
  }
}

} // namespace hetcheck
