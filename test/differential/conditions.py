"""Evaluates the conditions of a `provedIf` as a C programmer reads them."""

import re
from itertools import pairwise

from interpreter import OPERATORS

LEVELS = [["||"], ["&&"], ["==", "!="], ["<", "<=", ">", ">="], ["+", "-"], ["*", "/", "%"]]
ON_DATA = {
    "distinct(d)": lambda values: len(set(values)) == len(values),
    "sorted(d)": lambda values: all(a <= b for a, b in pairwise(values)),
    "nonnegative(d)": lambda values: min(values) >= 0,
}
# The indices that the kernels usually read.
SPAN = range(-8, 400)


class Reader:
    def __init__(self, text, names):
        self.tokens = [*re.findall(r"[\w.]+|[<>=!]=|&&|\|\||\S", text), None]
        self.names = names

    def choice(self):
        test = self.binary(0)
        if self.tokens[0] != "?":
            return test
        self.tokens.pop(0)
        then = self.choice()
        assert self.tokens.pop(0) == ":"
        otherwise = self.choice()
        return then if test else otherwise

    def binary(self, level):
        if level == len(LEVELS):
            return self.operand()
        left = self.binary(level + 1)
        while self.tokens[0] in LEVELS[level]:
            left = OPERATORS[self.tokens.pop(0)](left, self.binary(level + 1))
        return left

    def operand(self):
        token = self.tokens.pop(0)
        if token == "-":
            return -self.operand()
        if token == "(":
            inner = self.choice()
            assert self.tokens.pop(0) == ")"
            return inner
        return int(token) if token.isdigit() else self.names[token]


def holds(condition, inputs):
    if condition in ON_DATA:
        return ON_DATA[condition]([inputs.data(index) for index in SPAN])
    names = {"n": inputs.n, "p": inputs.p, "blockDim.x": inputs.threads, "gridDim.x": inputs.blocks}
    reader = Reader(condition, names)
    value = reader.choice()
    assert reader.tokens == [None], condition
    return bool(value)
