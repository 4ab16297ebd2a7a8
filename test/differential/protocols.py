"""Random kernels that pass tiles through a ring, by mbarriers, named barriers or batches of copies.

Each starts as a correct protocol, and most then get a slip or two. Two lanes of each warp take part.
Expressions are written so that C and Python agree on them, with `/` for the quotient.
"""

from __future__ import annotations

import random
from dataclasses import dataclass, replace

LANES = 2
FULL, EMPTY = 0, 4

HELPERS = r"""
#define AT(place) unsigned(__cvta_generic_to_shared(&place))
#define GATE(index) "r"(AT(gates[index]))
#define TILE(slot) "r"(AT(ring[slot][0]))
#define CELL(slot) "r"(AT(ring[slot][lane]))
__device__ void await(unsigned gate, unsigned parity) {
  for (unsigned done = 0; !done;)
    asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
                 : "=r"(done) : "r"(gate), "r"(parity));
}
"""

SPELLINGS = {
    "store": "ring[{0}][lane][0] = in[lane]",
    "load": "sum += ring[{0}][1 - lane][0]",
    "arrive": 'asm volatile("mbarrier.arrive.shared.b64 _, [%0];" :: GATE({0}))',
    "expect": 'asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" :: GATE({0}), "r"({1}))',
    "bulk": 'asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], 32, [%2];"'
    ' :: TILE({0}), "l"(in), GATE({1}))',
    "track": 'asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" :: GATE({0}))',
    "wait": "await(AT(gates[{0}]), {1})",
    "copy": 'asm volatile("cp.async.ca.shared.global [%0], [%1], 16;" :: CELL({0}), "l"(in))',
    "commit": 'asm volatile("cp.async.commit_group;")',
    "finish": 'asm volatile("cp.async.wait_group {0};")',
    "signal": 'asm volatile("barrier.arrive %0, %1;" :: "r"({0}), "r"({1}))',
    "meet": 'asm volatile("barrier.sync %0, %1;" :: "r"({0}), "r"({1}))',
    "syncwarp": "__syncwarp()",
    "syncthreads": "__syncthreads()",
}


@dataclass(frozen=True)
class Statement:
    kind: str
    operands: tuple = ()
    test: str = "1"


@dataclass
class Role:
    """What one warp does before its loop over the tiles, and in it."""

    prologue: list
    body: list


@dataclass
class Protocol:
    name: str
    # None if it is the parameter `n`.
    tiles: int | None
    slots: int
    # By the index of the mbarrier.
    counts: dict
    # One for each warp.
    roles: list
    # Whether `slot` and `lap` are counted up, and not worked out from `tile`.
    counts_slots: bool


def by_mbarriers(chance, slots):
    consumers = chance.choice([1, 1, 2])
    full, empty = f"{FULL} + slot", f"{EMPTY} + slot"
    fill, arrivals = chance.choice(
        [
            ([Statement("store", ("slot",)), Statement("arrive", (full,))], LANES),
            ([Statement("copy", ("slot",)), Statement("track", (full,))], LANES),
            ([Statement("expect", (full, "32")), Statement("bulk", ("slot", full))], 1),
        ]
    )
    wait = chance.choice(
        [Statement("wait", (empty, "lap ^ 1")), Statement("wait", (empty, "lap ^ 1"), f"tile >= {slots}")]
    )
    produce = [wait, *fill]
    if arrivals == 1:
        produce = [replace(each, test=f"({each.test}) & (lane == 0)") for each in produce]
    release, releases = chance.choice(
        [
            ([Statement("arrive", (empty,))], LANES),
            ([Statement("syncwarp"), Statement("arrive", (empty,), "lane == 0")], 1),
        ]
    )
    consume = [Statement("wait", (full, "lap")), Statement("load", ("slot",)), *release]
    counts = {FULL + slot: arrivals for slot in range(slots)}
    counts |= {EMPTY + slot: releases * consumers for slot in range(slots)}
    return counts, [Role([], produce), *[Role([], list(consume)) for _ in range(consumers)]]


def by_named_barriers(chance, slots):
    consumers = chance.choice([1, 1, 2])
    threads = str(32 * (consumers + 1))
    full, empty = ("1 + slot", threads), ("5 + slot", threads)
    produce = [Statement("meet", empty, f"tile >= {slots}"), Statement("store", ("slot",)), Statement("signal", full)]
    consume = [Statement("meet", full), Statement("load", ("slot",)), Statement("signal", empty, f"tile + {slots} < n")]
    return {}, [Role([], produce), *[Role([], list(consume)) for _ in range(consumers)]]


def by_batches(chance, slots):
    """One warp does it all, with the copies for all slots but one under way."""
    barrier = Statement(chance.choice(["syncthreads", "syncwarp"]))
    prologue = []
    for tile in range(slots - 1):
        prologue += [Statement("copy", (str(tile),), f"{tile} < n"), Statement("commit")]
    fetch = [Statement("copy", (f"(tile + {slots - 1}) % {slots}",), f"tile + {slots - 1} < n"), Statement("commit")]
    load = Statement("load", ("slot",))
    body = [*fetch, Statement("finish", (str(slots - 1),)), barrier, load, barrier]
    if slots > 1 and chance.random() < 0.5:
        body = [Statement("finish", (str(slots - 2),)), barrier, *fetch, load]
    return {}, [Role(prologue, body)]


def altered(chance, statement, slots):
    first, *rest = statement.operands or [None]
    if statement.kind == "wait":
        return replace(statement, operands=(first, chance.choice(["0", "1", "lap", "lap ^ 1", "tile & 1"])))
    if statement.kind == "finish":
        return replace(statement, operands=(str(chance.randrange(4)),))
    if statement.kind in ("expect", "meet", "signal"):
        return replace(statement, operands=(first, chance.choice(["32", "64", "96"])))
    if first and "slot" in first:
        return replace(statement, operands=(first.replace("slot", chance.choice(["0", f"(slot + 1) % {slots}"])), *rest))
    return statement


def slip(chance, protocol):
    body = chance.choice(protocol.roles).body
    if not body:
        return
    index = chance.randrange(len(body))
    kind = chance.choice(["drop", "swap", "alter", "alter", "test", "count"])
    if kind == "drop":
        del body[index]
    elif kind == "swap":
        body[index - 1], body[index] = body[index], body[index - 1]
    elif kind == "alter":
        body[index] = altered(chance, body[index], protocol.slots)
    elif kind == "test":
        test = chance.choice(["tile > 0", "tile > 1", "tile + 1 < n", "tile % 2 == 0"])
        body[index] = replace(body[index], test=f"({body[index].test}) & ({test})")
    elif protocol.counts:
        protocol.counts[chance.choice(list(protocol.counts))] = chance.randint(1, 4)


def generate(seed):
    chance = random.Random(seed)
    slots = chance.randint(1, 3)
    counts, roles = chance.choice([by_mbarriers, by_mbarriers, by_named_barriers, by_batches])(chance, slots)
    # Loops of more than eight rounds are summarised.
    tiles = chance.choice([None, None, 2, 4, 5, 9])
    protocol = Protocol(f"k{seed}", tiles, slots, counts, roles, chance.random() < 0.4)
    for _ in range(chance.choice([0, 0, 1, 1, 1, 2])):
        slip(chance, protocol)
    return protocol


def spell(protocol):
    def statements(block):
        return "".join(f"      if ({each.test}) {SPELLINGS[each.kind].format(*each.operands)};\n" for each in block)

    text = f"__global__ void {protocol.name}(const float *in, float *out{'' if protocol.tiles else ', int n'}) {{\n"
    text += "  __shared__ float ring[4][2][4];\n  __shared__ unsigned long long gates[8];\n"
    text += f"  const int n = {protocol.tiles};\n" if protocol.tiles else ""
    text += "  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;\n  float sum = 0;\n"
    text += "  if (threadIdx.x < 8) ring[threadIdx.x / 2][threadIdx.x % 2][0] = 0;\n"
    for index, count in protocol.counts.items():
        text += f'  if (threadIdx.x == 0) asm volatile("mbarrier.init.shared.b64 [%0], {count};" :: GATE({index}));\n'
    text += f"  __syncthreads();\n  if (lane >= {LANES}) return;\n"
    for warp, role in enumerate(protocol.roles):
        text += f"  if (warp == {warp}) {{\n{statements(role.prologue)}    int slot = 0, lap = 0;\n"
        text += "    for (int tile = 0; tile < n; ++tile) {\n"
        if not protocol.counts_slots:
            text += f"      slot = tile % {protocol.slots}, lap = tile / {protocol.slots} & 1;\n"
        text += statements(role.body)
        if protocol.counts_slots:
            text += f"      if (++slot == {protocol.slots}) slot = 0, lap ^= 1;\n"
        text += "    }\n  }\n"
    text += "  out[threadIdx.x] = sum;\n}\n"
    size = "" if protocol.tiles else ", n"
    launch = f"{protocol.name}<<<1, {32 * len(protocol.roles)}>>>(in, out{size})"
    return text + f"void run_{protocol.name}(const float *in, float *out, int n) {{ {launch}; }}\n"
