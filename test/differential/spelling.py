"""The CUDA text of a generated kernel, spelt plainly or in other ways that mean the same."""

import random
import re

from generator import ELEMENTS

HELPERS = """\
__device__ int load(const int *from, int at) { return from[at]; }
__device__ void store(int *to, int at, int value) { to[at] = value; }
__device__ void atomic(int *to, int at) { atomicAdd(to + at, 1); }
__device__ void barrier() { __syncthreads(); }
__device__ bool less(int left, int right) { return left < right; }
"""
OTHER_NAMES = {"g": "out", "s": "tile", "d": "keys", "n": "rows", "p": "step", "t": "i", "b": "j"}


def has(kind, statements, in_loops=True):
    return any(
        first == kind
        or (first == "if" and has(kind, parts[1] + parts[2], in_loops))
        or (first == "for" and in_loops and has(kind, parts[4]))
        for first, *parts in statements
    )


def renamed(text):
    return re.sub(r"\b\w\b", lambda name: OTHER_NAMES.get(name[0], name[0]), text)


class Speller:
    """With a seed, each place that has another spelling gets it at even odds."""

    def __init__(self, seed=None):
        self.random = None if seed is None else random.Random(seed)

    def respells(self):
        return self.random is not None and self.random.random() < 0.5

    def expression(self, expression):
        if not isinstance(expression, tuple):
            return str(expression)
        operator, *operands = expression
        if operator == "d":
            return self.element("load", "d", operands[0])
        left, right = map(self.expression, operands)
        if operator == "u<":
            return f"(unsigned({left}) < unsigned({right}))"
        others = {
            "==": f"({left} - {right} == 0)",
            "!=": f"!({right} == {left})",
            "<": f"less({left}, {right})",
            ">=": f"!({right} > {left})",
        }
        if operator in others and self.respells():
            return others[operator]
        return f"({left} {operator} {right})"

    def element(self, kind, array, index):
        at = f"{ELEMENTS // 2} + {self.expression(index)}"
        plain, by_helper = {
            "load": (f"{array}[{at}]", f"load({array}, {at})"),
            "store": (f"{array}[{at}] = 1024 * b + t", f"store({array}, {at}, 1024 * b + t)"),
            "atomic": (f"atomicAdd(&{array}[{at}], 1)", f"atomic({array}, {at})"),
        }[kind]
        return by_helper if self.respells() else plain

    def branch(self, test, then, otherwise, leave):
        test = self.expression(test)
        # A thread that has returned is not waited for, so a return before a barrier means more.
        may_leave = leave and not otherwise and (leave != "return" or not has("barrier", then))
        if may_leave and self.respells():
            return [f"if (!{test}) {leave};", *self.block(then, leave)]
        return [f"if ({test}) {{", *self.block(then), "} else {", *self.block(otherwise), "}"]

    def loop(self, name, first, test, step, body):
        first, test, step = map(self.expression, (first, test, step))
        if not has("continue", body, in_loops=False) and self.respells():
            head = [f"int {name} = {first};", f"while ({test}) {{"]
            return [*head, *self.block(body), f"  {name} = {step};", "}"]
        head = f"for (int {name} = {first}; {test}; {name} = {step}) {{"
        return [head, *self.block(body, "continue"), "}"]

    def block(self, statements, leave=None):
        """`leave` is a statement that does what the end of the block does."""
        lines = []
        for number, (kind, *parts) in enumerate(statements, 1):
            if kind in ("load", "store", "atomic"):
                lines.append(f"{'x += ' * (kind == 'load')}{self.element(kind, *parts)};")
            elif kind == "if":
                lines += self.branch(*parts, leave if number == len(statements) else None)
            elif kind == "for":
                lines += self.loop(*parts)
            elif kind == "assign":
                lines.append(f"{parts[0]} = {self.expression(parts[1])};")
            elif kind == "barrier":
                lines.append("barrier();" if self.respells() else "__syncthreads();")
            else:
                lines.append(f"{kind};")
        return ["  " + line for line in lines]

    def kernel(self, kernel):
        parameters = "int *g, const int *d, int n, int p"
        lines = [
            f"__global__ void {kernel.name}({parameters}) {{",
            f"  __shared__ int s[{ELEMENTS}];",
            "  const int t = threadIdx.x, b = blockIdx.x, B = blockDim.x, G = gridDim.x;",
            "  int x = 0, w = 0;",
            *self.block(kernel.body, "return"),
            "}",
        ]
        if kernel.threads is not None:
            sizes = "n, p" if kernel.n is None else f"{kernel.n}, {kernel.p}"
            launch = f"{kernel.name}<<<{kernel.blocks}, {kernel.threads}>>>(g, d, {sizes});"
            lines.append(f"void run_{kernel.name}({parameters}) {{ {launch} }}")
        text = "\n".join(lines) + "\n"
        return renamed(text) if self.random else text
