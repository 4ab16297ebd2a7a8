"""Small random kernels, as trees of tuples, and their CUDA text.

An expression is a number, a variable's name or (operator, left, right). No index or condition
depends on memory, so each thread can be run alone.
"""

import random
from dataclasses import dataclass

# Indices are shifted by half of this, so that negative ones stay inside the arrays.
ELEMENTS = 8192


@dataclass
class Kernel:
    name: str
    blocks: int
    threads: int
    n: int
    body: list


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.threads = self.pick([2, 3, 4, 8, 8, 12, 16, 40])
        self.variables = 0

    def chance(self, probability):
        return self.random.random() < probability

    def uniform(self, scope):
        return self.pick([self.random.randint(0, 5), "n", "B", *(v for v in scope if v[0] == "u")])

    def expression(self, scope, depth):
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
        return self.pick(
            [
                *[own] * 6,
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
    return Kernel(
        f"k{seed}",
        generator.pick([1, 1, 2, 3]),
        generator.threads,
        generator.pick([1, 4, 10, 13]),
        body,
    )


def expression_text(expression):
    if not isinstance(expression, tuple):
        return str(expression)
    operator, left, right = expression
    if operator == "u<":
        return f"(unsigned({expression_text(left)}) < unsigned({expression_text(right)}))"
    return f"({expression_text(left)} {operator} {expression_text(right)})"


def block_text(statements):
    lines = []
    for kind, *parts in statements:
        if kind in ("load", "store", "atomic"):
            element = f"{parts[0]}[{ELEMENTS // 2} + {expression_text(parts[1])}]"
            forms = {
                "load": "x += {};",
                "store": "{} = 64 * b + t;",
                "atomic": "atomicAdd(&{}, 1);",
            }
            lines.append(forms[kind].format(element))
        elif kind == "if":
            lines += [
                f"if {expression_text(parts[0])} {{",
                *block_text(parts[1]),
                "} else {",
                *block_text(parts[2]),
                "}",
            ]
        elif kind == "for":
            name, first, test, step = map(expression_text, parts[:4])
            lines += [
                f"for (int {name} = {first}; {test}; {name} = {step}) {{",
                *block_text(parts[4]),
                "}",
            ]
        elif kind == "assign":
            lines.append(f"{parts[0]} = {expression_text(parts[1])};")
        else:
            lines.append("__syncthreads();" if kind == "barrier" else f"{kind};")
    return ["  " + line for line in lines]


def text(kernel):
    return "\n".join(
        [
            f"__global__ void {kernel.name}(int *g, int n) {{",
            f"  __shared__ int s[{ELEMENTS}];",
            "  const int t = threadIdx.x, b = blockIdx.x, B = blockDim.x, G = gridDim.x;",
            "  int x = 0, w = 0;",
            *block_text(kernel.body),
            "}",
            f"void run_{kernel.name}(int *g) {{ {kernel.name}<<<{kernel.blocks}, {kernel.threads}>>>(g, {kernel.n}); }}",
            "",
        ]
    )
