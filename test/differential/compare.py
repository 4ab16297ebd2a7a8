"""Compare hetcheck's verdicts on random kernels with runs of those kernels on sampled inputs.

Fails if a proof, or the conditions of one, admit a faulty run; if no run shows a certain finding;
and when so few kernels are decided that the comparison would say little.
"""

import random
import sys
from itertools import islice
from multiprocessing import Pool

from conditions import holds
from interpreter import Inputs, UndefinedError, is_faulty
from spelling import Speller
from verdicts import compare, from_command_line, verdicts

MIN_DECIDED = 0.8
# The runs that try a proof, and the samples among which they or a faulty run are looked for.
RUNS = 24
SAMPLES = 1500
SAMPLES_FOR_A_FINDING = 30_000
MAY_LEAVE = "barriers do not wait for threads that have returned"
SIZES = [0, 1, 2, 3, 4, 5, 8, 10, 13, 16, 20, 32, 40, 48, 64, 80, 128]


def sample_data(chance, sizes):
    low, step, salt = chance.randint(-3, 5), chance.randint(1, 3), chance.randrange(1 << 20)
    spread, far = chance.choice([2, 3, 6, 16, 70]), chance.randrange(4000)
    return chance.choice(
        [
            lambda _: low,
            lambda _: far,
            lambda index: sizes[hash((index, salt)) % len(sizes)],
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


def samples(kernel, count):
    chance = random.Random(kernel.name)
    for _ in range(count if kernel.has_data or kernel.n is None else 1):
        threads = kernel.threads or chance.choice([2, 4, 4, 8, 8, 64, *range(1, 17)])
        blocks = kernel.blocks or chance.choice([*[1, 2] * 4, 3, 3, 7, 128 // threads])
        n = chance.choice(SIZES) if kernel.n is None else kernel.n
        p = chance.choice(SIZES) if kernel.p is None else kernel.p
        yield Inputs(blocks, threads, n, p, sample_data(chance, [0, threads, n]))


def runs(kernel, conditions, count):
    for inputs in samples(kernel, count):
        try:
            if all(holds(condition, inputs) for condition in conditions if condition != MAY_LEAVE):
                yield inputs, is_faulty(kernel, inputs, MAY_LEAVE in conditions)
        except (UndefinedError, ZeroDivisionError):
            continue


def truth(kernel, status, conditions):
    """What the runs show, and the inputs of a faulty one."""
    outcome = "never run"
    if status == "faulty":
        tried = runs(kernel, conditions, SAMPLES_FOR_A_FINDING)
    else:
        tried = islice(runs(kernel, conditions, SAMPLES), RUNS)
    for inputs, faulty in tried:
        if faulty:
            return "faulty", str(inputs)
        outcome = "correct"
    return outcome, ""


def main():
    hetcheck, kernels = from_command_line(__doc__)
    verdict = verdicts(hetcheck, [Speller().kernel(kernel) for kernel in kernels])
    with Pool() as pool:
        truths = pool.starmap(truth, [(kernel, *verdict[kernel.name]) for kernel in kernels], 10)
    runs = [(kernel.name, outcome, f"// {inputs}\n{Speller().kernel(kernel)}")
            for kernel, (outcome, inputs) in zip(kernels, truths, strict=True)]
    return compare(verdict, runs, MIN_DECIDED)


if __name__ == "__main__":
    sys.exit(main())
