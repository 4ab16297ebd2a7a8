"""Compare hetcheck's verdicts on kernels that take a flat index apart with all their small runs.

Each kernel divides the index of a grid-stride loop into coordinates, and puts those together again
in another order. Some use a wrong size on the way. Fails if a proof, or the conditions of one, admit
a run in which two threads store to one element, and if few kernels are decided.
"""

import random
import sys
from dataclasses import dataclass
from itertools import product

from conditions import Reader
from verdicts import compare, from_command_line, verdicts

MIN_DECIDED = 0.5
THREADS, MAX_BLOCKS = 4, 3
# What the host may pass for a size, from its own inputs.
FORMULAS = ["{0}", "{0}", "{0} / 2 + 1", "({0} + 2) / 3", "2 * {0}"]


@dataclass
class Kernel:
    name: str
    # By the kernel's name for a size: the host's formula.
    sizes: dict[str, str]
    index: str

    def count(self):
        return " * ".join(self.sizes)

    def text(self):
        parameters = ", ".join(f"int {size}" for size in self.sizes)
        inputs = [size.upper() for size in self.sizes]
        return f"""__global__ void {self.name}(int *out, {parameters}) {{
  for (int i = blockIdx.x * {THREADS} + threadIdx.x; i < {self.count()}; i += gridDim.x * {THREADS})
    out[{self.index}] = i;
}}
void start_{self.name}(int *out, {", ".join(f"int {each}" for each in inputs)}) {{
  if ({" || ".join(f"{each} < 1" for each in inputs)}) return;
  const int {", ".join(f"{size} = {formula}" for size, formula in self.sizes.items())};
  const int blocks = ({self.count()} + {THREADS - 1}) / {THREADS};
  {self.name}<<<blocks < {MAX_BLOCKS} ? blocks : {MAX_BLOCKS}, {THREADS}>>>(out, {", ".join(self.sizes)});
}}
"""


def coordinate(chance, inner, size):
    """The coordinate along `size`, in one of the usual spellings. `inner` vary faster."""
    if not inner:
        return f"(i % {size})"
    below = " * ".join(inner)
    return chance.choice([f"(i / ({below}) % {size})", f"(i / {' / '.join(inner)} % {size})",
                          f"(i % ({below} * {size}) / ({below}))"])


def generate(seed):
    chance = random.Random(seed)
    names = list("abcde")[: chance.randint(2, 5)]
    axes = [[coordinate(chance, names[:at], size), size] for at, size in enumerate(names)]
    if chance.random() < 0.5:
        axes[-1][0] = f"(i / ({' * '.join(names[:-1])}))"
    slip = chance.choice(["none", "none", "stride", "divisor", "padding"])
    at = chance.randrange(len(names))
    if slip == "stride":
        axes[at][1] = chance.choice(names)
    elif slip == "divisor":
        axes[at][0] = coordinate(chance, chance.sample(names, at), chance.choice(names))
    elif slip == "padding":
        axes[at][1] = f"({names[at]} {chance.choice('+-')} 1)"
    chance.shuffle(axes)
    index = axes[0][0]
    for value, size in axes[1:]:
        index = f"({index}) * {size} + {value}"
    sizes = {size: chance.choice(FORMULAS).format(size.upper()) for size in names}
    return Kernel(f"flat{seed}", sizes, index)


def is_faulty(kernel, conditions):
    """Whether any small inputs that meet the conditions make two threads store to one element."""
    index = compile(kernel.index.replace("/", "//"), "index", "eval")
    for inputs in product(range(1, 7 if len(kernel.sizes) < 4 else 4), repeat=len(kernel.sizes)):
        names = dict(zip(map(str.upper, kernel.sizes), inputs, strict=True))
        names |= {size: Reader(formula, names).choice() for size, formula in kernel.sizes.items()}
        count = Reader(kernel.count(), names).choice()
        blocks = min((count + THREADS - 1) // THREADS, MAX_BLOCKS)
        names |= {"gridDim.x": blocks, "blockDim.x": THREADS}
        if not all(Reader(condition, names).choice() for condition in conditions):
            continue
        writers = {}
        for i in range(count):
            thread = i % (blocks * THREADS)
            if writers.setdefault(eval(index, {"i": i}, names), thread) != thread:
                return True
    return False


def main():
    hetcheck, kernels = from_command_line(__doc__, generate)
    verdict = verdicts(hetcheck, [kernel.text() for kernel in kernels], helpers="")
    truths = [(kernel.name, "faulty" if is_faulty(kernel, verdict[kernel.name][1]) else "correct",
               kernel.text()) for kernel in kernels]
    return compare(verdict, truths, MIN_DECIDED)


if __name__ == "__main__":
    sys.exit(main())
