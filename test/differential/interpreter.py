"""The truth about a generated kernel, from running every thread."""

import operator
from collections import defaultdict
from itertools import combinations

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
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "u<": lambda a, b: a % 2**32 < b % 2**32,
    "&&": lambda a, b: a and b,
    "||": lambda a, b: a or b,
}


class Thread:
    def __init__(self, kernel, block, thread):
        self.values = {
            "t": thread,
            "b": block,
            "B": kernel.threads,
            "G": kernel.blocks,
            "n": kernel.n,
            "w": 0,
        }
        self.barriers = []
        self.accesses = set()
        self.run(kernel.body, ())

    def value(self, expression):
        if not isinstance(expression, tuple):
            return self.values.get(expression, expression)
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


def is_faulty(kernel):
    """Whether the kernel has a divergent barrier or a race."""
    threads = {
        (b, t): Thread(kernel, b, t) for b in range(kernel.blocks) for t in range(kernel.threads)
    }
    if any(thread.barriers != threads[block, 0].barriers for (block, _), thread in threads.items()):
        return True
    users = defaultdict(list)
    for (block, number), thread in threads.items():
        for array, index, kind, interval in thread.accesses:
            users[array, block if array == "s" else None, index].append(
                (block, number, kind, interval)
            )
    return any(
        a[:2] != b[:2] and (a[2] != b[2] or a[2] == "store") and (a[0] != b[0] or a[3] == b[3])
        for accesses in users.values()
        if any(access[2] != "load" for access in accesses)
        for a, b in combinations(accesses, 2)
    )
