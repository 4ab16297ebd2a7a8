"""Small random kernels, as trees of tuples.

An expression is a number, a variable's name, (operator, left, right) or ("d", index), an element of
the data. No kernel stores to the data, so each thread can be run alone.
"""

from __future__ import annotations

import random
from dataclasses import dataclass

# Indices are shifted by half of this, so that negative ones stay inside the arrays.
ELEMENTS = 8192


@dataclass
class Kernel:
    """A size that is None is left to a caller that is not seen."""

    name: str
    blocks: int | None
    threads: int | None
    n: int | None
    p: int | None
    has_data: bool
    body: list


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.threads = self.pick([2, 3, 4, 8, 8, 12, 16, 40])
        self.variables = 0
        self.has_data = self.chance(0.4)

    def chance(self, probability):
        return self.random.random() < probability

    def uniform(self, scope):
        return self.pick([self.random.randint(0, 5), "n", "B", *(v for v in scope if v[0] == "u")])

    def element(self, scope):
        own = ("+", ("*", "b", "B"), "t")
        return ("d", self.pick(["t", "t", own, own, ("+", own, 1), "b", self.uniform(scope)]))

    def expression(self, scope, depth):
        if depth == 0 and self.has_data and self.chance(0.2):
            return self.element(scope)
        if depth == 0:
            return self.pick(["t", "t", "b", self.uniform(scope), *scope])
        operator = self.pick("++-*/%^&")
        left = self.expression(scope, depth - 1)
        if operator in "/%":
            return (operator, left, self.pick([2, 3, 4, "B"]))
        if operator == "*":
            return (operator, left, self.uniform(scope))
        return (operator, left, self.expression(scope, self.random.randrange(depth)))

    def index(self, array, scope):
        own = "t" if array == "s" else ("+", ("*", "b", "B"), "t")
        near = self.uniform(scope)
        strided = [v for v in scope if v[0] == "v"]
        if self.has_data and self.chance(0.25):
            element = self.element(scope)
            return self.pick([element, element, ("+", element, self.pick([own, near]))])
        row = self.pick(["b", near, *scope])
        return self.pick(
            [
                *[own] * 6,
                ("+", ("*", row, "p"), self.pick(["t", *strided])),
                ("+", ("*", own, "p"), near),
                *strided * 3,
                ("+", own, near),
                ("^", own, near),
                ("%", ("+", own, near), "B"),
                ("-", ("-", "B", 1), own),
                ("+", ("*", own, 2), self.pick([0, 1])),
                ("+", own, ("*", near, ("*", "B", "G"))),
                ("+", own, ("*", ("%", near, 2), "B")),
                self.expression(scope, 2),
            ]
        )

    def condition(self, scope):
        left = self.pick(["t", "t", "b", self.uniform(scope), self.expression(scope, 1)])
        test = (self.pick(["<", "<", "==", "!=", ">=", "u<"]), left, self.uniform(scope))
        if self.has_data and self.chance(0.4):
            right = self.pick([self.uniform(scope), "t", self.element(scope)])
            test = (self.pick(["<", "==", "==", "!=", ">="]), self.element(scope), right)
        if self.chance(0.15):
            return (self.pick(["&&", "||"]), test, self.condition(scope))
        return test

    def loop(self, scope, depth):
        self.variables += 1
        u, v = f"u{self.variables}", f"v{self.variables}"
        name, first, test, step = self.pick(
            [
                (u, 0, ("<", u, self.pick([2, 3, 11, "n"])), ("+", u, 1)),
                (u, self.pick([12, "n"]), (">=", u, 1), ("-", u, self.pick([1, 2]))),
                (u, 1, ("<", u, "B"), ("*", u, 2)),
                (u, ("/", "B", 2), (">=", u, 1), ("/", u, 2)),
                (v, "t", ("<", v, self.pick(["n", ("*", "B", 10)])), ("+", v, "B")),
                (
                    v,
                    ("+", ("*", "b", "B"), "t"),
                    ("<", v, ("*", "n", 9)),
                    ("+", v, ("*", "B", "G")),
                ),
            ]
        )
        body = self.block([*scope, name], depth - 1)
        if self.chance(0.2):
            leave = (
                "if",
                self.condition([*scope, name]),
                [(self.pick(["break", "continue"]),)],
                [],
            )
            body.insert(self.random.randint(0, len(body)), leave)
        return ("for", name, first, test, step, body)

    def block(self, scope, depth):
        statements = []
        scope = list(scope)
        for _ in range(self.random.randint(1, 2 + depth)):
            kind = self.pick(["load", "load", "store", "store", "barrier", "barrier", "other"])
            array = self.pick("ssg")
            if depth > 0 and self.chance(0.35):
                if self.chance(0.5):
                    statements.append(self.loop(scope, depth))
                    continue
                otherwise = self.block(scope, 0) if self.chance(0.25) else []
                statements.append(
                    ("if", self.condition(scope), self.block(scope, depth - 1), otherwise)
                )
            elif kind == "barrier":
                statements.append((kind,))
            elif kind != "other":
                statements.append((kind, array, self.index(array, scope)))
            elif self.chance(0.4):
                statements.append(("atomic", array, self.index(array, scope)))
            elif "w" in scope:
                statements.append(
                    (
                        "assign",
                        "w",
                        self.pick([("^", "w", 1), ("+", "w", "B"), self.expression(scope, 1)]),
                    )
                )
        return statements


def generate(seed):
    generator = Generator(seed)
    body = generator.block(["w"], 2)
    blocks, threads = generator.pick([1, 1, 2, 3]), generator.threads
    n, p = generator.pick([1, 4, 10, 13]), generator.pick([1, 8, 48])
    if generator.chance(0.5):
        n = p = None
        if generator.chance(0.4):
            blocks = threads = None
    return Kernel(f"k{seed}", blocks, threads, n, p, generator.has_data, body)
