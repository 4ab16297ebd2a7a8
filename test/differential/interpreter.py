"""The truth about a generated kernel, from running every thread."""

import operator
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from generator import ELEMENTS


class UndefinedError(Exception):
    """The kernel overflows or leaves its arrays, so it has no right verdict."""


def quotient(a, b):
    return abs(a) // b * (1 if a >= 0 else -1)


OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": quotient,
    "%": lambda a, b: a - quotient(a, b) * b,
    "^": operator.xor,
    "&": operator.and_,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "u<": lambda a, b: a % 2**32 < b % 2**32,
    "&&": lambda a, b: a and b,
    "||": lambda a, b: a or b,
}


@dataclass
class Inputs:
    blocks: int
    threads: int
    n: int
    p: int
    data: Callable[[int], int]


class Thread:
    def __init__(self, kernel, inputs, block, thread):
        self.data = inputs.data
        self.values = {
            "t": thread,
            "b": block,
            "B": inputs.threads,
            "G": inputs.blocks,
            "n": inputs.n,
            "p": inputs.p,
            "w": 0,
        }
        self.barriers = []
        self.accesses = set()
        self.run(kernel.body, ())

    def value(self, expression):
        if not isinstance(expression, tuple):
            return self.values.get(expression, expression)
        if expression[0] == "d":
            return self.data(self.value(expression[1]))
        result = OPERATORS[expression[0]](self.value(expression[1]), self.value(expression[2]))
        if abs(result) >= ELEMENTS // 2:
            raise UndefinedError
        return result

    def run(self, statements, position):
        """Returns "break" or "continue" if one of them ended the statements."""
        for number, (kind, *parts) in enumerate(statements):
            here = (*position, number)
            if kind in ("break", "continue"):
                return kind
            if kind == "barrier":
                self.barriers.append(here)
            elif kind == "assign":
                self.values[parts[0]] = self.value(parts[1])
            elif kind == "if":
                arm = 1 if self.value(parts[0]) else 2
                if jump := self.run(parts[arm], (*here, arm)):
                    return jump
            elif kind == "for":
                self.loop(here, *parts)
            else:
                self.accesses.add((parts[0], self.value(parts[1]), kind, len(self.barriers)))
        return None

    def loop(self, position, name, first, test, step, body):
        self.values[name] = self.value(first)
        iteration = 0
        while self.value(test) and self.run(body, (*position, iteration)) != "break":
            self.values[name] = self.value(step)
            iteration += 1


def have_race(accesses):
    """Of (block, thread, kind, interval), all to one element."""
    return any(
        a[:2] != b[:2] and (a[2] != b[2] or a[2] == "store") and (a[0] != b[0] or a[3] == b[3])
        for a in accesses
        if a[2] != "load"
        for b in accesses
    )


def is_faulty(kernel, inputs, may_leave=False):
    """Whether the kernel has a divergent barrier or a race.

    With `may_leave`, a thread that ends counts as arriving at its block's later barriers.
    """
    blocks = [[Thread(kernel, inputs, b, t) for t in range(inputs.threads)] for b in range(inputs.blocks)]
    users = defaultdict(list)
    for block, threads in enumerate(blocks):
        barriers = max((thread.barriers for thread in threads), key=len)
        for number, thread in enumerate(threads):
            if thread.barriers != (barriers[: len(thread.barriers)] if may_leave else barriers):
                return True
            for array, index, kind, interval in thread.accesses:
                users[array, block if array == "s" else None, index].append(
                    (block, number, kind, interval)
                )
    return any(map(have_race, users.values()))
