"""Tries every interleaving of a protocol's threads and of their asynchronous copies.

It has no clocks and no notion of order. A race is a state in which two accesses to one cell are both
under way, and a hang is one from which nothing can move although a thread has not ended.
"""

from typing import NamedTuple

from protocols import LANES

MAX_STATES = 40_000
TILE_BYTES = 32


class TooManyStatesError(Exception):
    pass


class Gate(NamedTuple):
    parity: int = 0
    arrived: int = 0
    bytes: int = 0


class State(NamedTuple):
    positions: tuple
    # Pairs of an mbarrier's index and its Gate.
    gates: tuple
    # The (thread, position) of each copy or tracked arrival that has started and not ended.
    pending: frozenset = frozenset()
    # The (number, warp, count, waits) of each warp that has arrived at a named barrier in its current phase.
    arrivals: frozenset = frozenset()


def trace(protocol, warp, lane, tiles, in_step):
    """A thread's steps, each with the plain accesses that come before it. The last step is None."""
    role = protocol.roles[warp]
    steps, accesses = [], set()
    for block, tile in [(role.prologue, 0), *[(role.body, tile) for tile in range(tiles)]]:
        names = {"n": tiles, "lane": lane, "tile": tile, "slot": tile % protocol.slots, "lap": tile // protocol.slots % 2}
        for statement in block:
            if in_step:
                steps.append((accesses, ("syncwarp",)))
                accesses = set()
            if not eval(statement.test, names):
                continue
            operands = [eval(operand, names) for operand in statement.operands]
            if statement.kind in ("load", "store"):
                writes = statement.kind == "store"
                accesses.add(((operands[0], lane if writes else 1 - lane), writes))
            else:
                steps.append((accesses, (statement.kind, *operands)))
                accesses = set()
    return [*steps, (accesses, None)]


class Machine:
    """Leaves out the interleavings and the faults that the conditions of a proof exclude."""

    def __init__(self, protocol, tiles, conditions):
        text = " ".join(conditions)
        self.may_hang = "a whole phase late" in text
        self.comes_once = "twice in one phase" in text
        self.counts = protocol.counts
        self.traces = [
            trace(protocol, warp, lane, tiles, "keep in step" in text)
            for warp in range(len(protocol.roles))
            for lane in range(LANES)
        ]

    def step_at(self, thread, position):
        return self.traces[thread][position][1]

    def has_race(self, state):
        accesses = [
            (cell, writes, thread)
            for thread, position in enumerate(state.positions)
            for cell, writes in self.traces[thread][position][0]
        ]
        for thread, position in state.pending:
            kind, slot, *_ = self.step_at(thread, position)
            lanes = {"bulk": range(LANES), "copy": [thread % LANES], "track": []}[kind]
            accesses += [((slot, lane), True, (thread, position)) for lane in lanes]
        return any(
            cell == other and (writes or also) and who != whom
            for index, (cell, writes, who) in enumerate(accesses)
            for other, also, whom in accesses[:index]
        )

    def changed(self, state, index, arrivals=0, expected=0):
        """None if a phase gets more arrivals than it counts, which is undefined."""
        gates = dict(state.gates)
        gate = Gate(gates[index].parity, gates[index].arrived + arrivals, gates[index].bytes + expected)
        if gate.arrived > self.counts[index]:
            return None
        is_complete = gate.arrived == self.counts[index] and gate.bytes == 0
        gates[index] = Gate(1 - gate.parity) if is_complete else gate
        return state._replace(gates=tuple(gates.items()))

    def copies_before(self, state, thread, position):
        return [at for who, at in state.pending if who == thread and at < position and self.step_at(who, at)[0] == "copy"]

    def endings(self, state):
        for thread, position in state.pending:
            kind, *operands = self.step_at(thread, position)
            after = state._replace(pending=state.pending - {(thread, position)})
            if kind == "copy":
                yield after
            elif kind == "bulk":
                yield self.changed(after, operands[1], expected=-TILE_BYTES)
            elif not self.copies_before(state, thread, position):
                yield self.changed(after, operands[0], arrivals=1)

    @staticmethod
    def advanced(state, threads):
        positions = tuple(position + (thread in threads) for thread, position in enumerate(state.positions))
        return state._replace(positions=positions)

    def lanes_of(self, state, warps):
        """Those that have not ended."""
        threads = [warp * LANES + lane for warp in warps for lane in range(LANES)]
        return [thread for thread in threads if self.step_at(thread, state.positions[thread])]

    def named(self, state, warp, kind, number, count):
        if any(who == warp and what == number and waits for what, who, _, waits in state.arrivals):
            return
        earlier = {each for each in state.arrivals if each[0] == number}
        if self.comes_once and any(each[1] == warp for each in earlier):
            return
        if any(each[2] != count or each[1] == warp for each in earlier):
            yield None
            return
        present = earlier | {(number, warp, count, kind == "meet")}
        going = [] if kind == "meet" else [warp]
        if 32 * len(present) >= count:
            going += [who for _, who, _, waits in present if waits]
            present = set()
        yield self.advanced(state, self.lanes_of(state, going))._replace(arrivals=state.arrivals - earlier | present)

    def moves(self, state, thread):
        position = state.positions[thread]
        step = self.step_at(thread, position)
        kind, *operands = step
        after = self.advanced(state, [thread])
        if kind in ("syncwarp", "syncthreads", "meet", "signal"):
            warps = range(len(self.traces) // LANES) if kind == "syncthreads" else [thread // LANES]
            company = self.lanes_of(state, warps)
            if thread == company[0] and all(self.step_at(each, state.positions[each]) == step for each in company):
                yield from self.named(state, *warps, *step) if operands else [self.advanced(state, company)]
        elif kind in ("copy", "bulk", "track"):
            yield after._replace(pending=state.pending | {(thread, position)})
        elif kind in ("arrive", "expect"):
            yield self.changed(after, operands[0], 1, sum(operands[1:]))
        elif kind == "finish":
            commits = [at for at in range(position) if self.step_at(thread, at) == ("commit",)]
            closed = commits[: max(len(commits) - operands[0], 0)]
            if not closed or not self.copies_before(state, thread, closed[-1]):
                yield after
        elif kind == "commit" or dict(state.gates)[operands[0]].parity != operands[1]:
            yield after

    def is_faulty(self):
        start = State((0,) * len(self.traces), tuple((index, Gate()) for index in self.counts))
        seen, stack = {start}, [start]
        while stack:
            state = stack.pop()
            running = self.lanes_of(state, range(len(self.traces) // LANES))
            following = [*self.endings(state), *(each for thread in running for each in self.moves(state, thread))]
            if None in following or (running and not following and not self.may_hang) or self.has_race(state):
                return True
            stack += set(following) - seen
            seen.update(following)
            if len(seen) > MAX_STATES:
                raise TooManyStatesError
        return False
