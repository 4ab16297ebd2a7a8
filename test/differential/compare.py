"""Compare hetcheck's verdicts on random kernels with runs of those kernels on sampled inputs.

Fails if a proof, or the conditions of one, admit a faulty run; if no run shows a certain finding;
and when so few kernels are decided that the comparison would say little.
"""

import random
import sys
from collections import Counter
from itertools import islice
from multiprocessing import Pool

from conditions import holds
from interpreter import Inputs, UndefinedError, is_faulty
from spelling import Speller
from verdicts import from_command_line, verdicts

MIN_DECIDED = 0.8
# The runs that try a proof, and the samples among which they or a faulty run are looked for.
RUNS = 24
SAMPLES = 1500
SIZES = [0, 1, 2, 3, 4, 5, 8, 10, 13, 16, 20, 32, 40, 48, 64, 80, 128]


def sample_data(chance):
    low, step, salt = chance.randint(-3, 5), chance.randint(1, 3), chance.randrange(1 << 20)
    spread = chance.choice([2, 3, 6, 16, 70])
    return chance.choice(
        [
            lambda _: low,
            lambda index: index * step + low,
            lambda index: index * step + 8 * step,
            lambda index: max(index, 0) // (step + 1),
            lambda index: spread - index,
            lambda index: (index + 8) ^ step,
            lambda index: (index * (2 * salt + 1) + low) % 512,
            lambda index: hash((index, salt)) % spread,
            lambda index: hash((index, salt)) % spread + low,
        ]
    )


def samples(kernel):
    chance = random.Random(kernel.name)
    for _ in range(SAMPLES if kernel.has_data or kernel.n is None else 1):
        yield Inputs(
            kernel.blocks or chance.choice([1, 1, 2, 2, 3, 7]),
            kernel.threads or chance.choice([1, 2, 3, 4, 4, 8, 8, 12, 16, 64]),
            chance.choice(SIZES) if kernel.n is None else kernel.n,
            chance.choice(SIZES) if kernel.p is None else kernel.p,
            sample_data(chance),
        )


def runs(kernel, conditions):
    for inputs in samples(kernel):
        try:
            if all(holds(condition, inputs) for condition in conditions):
                yield inputs, is_faulty(kernel, inputs)
        except (UndefinedError, ZeroDivisionError):
            continue


def truth(kernel, status, conditions):
    """What the runs show, and the inputs of a faulty one."""
    outcome = "never run"
    for inputs, faulty in islice(runs(kernel, conditions), SAMPLES if status == "faulty" else RUNS):
        if faulty:
            return "faulty", str(inputs)
        outcome = "correct"
    return outcome, ""


def main():
    hetcheck, kernels = from_command_line(__doc__)
    verdict = verdicts(hetcheck, [Speller().kernel(kernel) for kernel in kernels])
    with Pool() as pool:
        truths = pool.starmap(truth, [(kernel, *verdict[kernel.name]) for kernel in kernels], 10)
    wrong = {("correct", "faulty"), ("faulty", "proved"), ("faulty", "conditional")}
    tally = Counter()
    for kernel, (outcome, inputs) in zip(kernels, truths, strict=True):
        status, conditions = verdict[kernel.name]
        tally[outcome, status] += 1
        if (outcome, status) in wrong:
            print(f"// {outcome}, but {status} {conditions} {inputs}\n{Speller().kernel(kernel)}")
    for (outcome, status), count in sorted(tally.items()):
        print(f"{outcome} kernels called {status}: {count}")
    decided = tally["correct", "proved"] + tally["correct", "conditional"] + tally["faulty", "faulty"]
    return 1 if wrong & set(+tally) or decided < MIN_DECIDED * len(kernels) else 0


if __name__ == "__main__":
    sys.exit(main())
