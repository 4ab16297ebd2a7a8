"""Compare hetcheck's verdicts on random protocols with a search of all their interleavings.

Fails if a proof, or the conditions of one, admit a fault; if no interleaving shows a certain finding;
and when so few kernels are decided that the comparison would say little.
"""

import sys
from multiprocessing import Pool

from interleavings import Machine, TooManyStatesError
from protocols import HELPERS, generate, spell
from verdicts import compare, from_command_line, verdicts

MIN_DECIDED = 0.75
TILES = range(8)


def truth(protocol, conditions):
    bounds = [condition for condition in conditions if condition.startswith("n ")]
    # Two copies to one cell read the same input, which the search does not tell from a race.
    if "stores of one value do not race" in conditions:
        return "unexplored"
    try:
        for tiles in [protocol.tiles] if protocol.tiles else TILES:
            if all(eval(bound, {"n": tiles}) for bound in bounds) and Machine(protocol, tiles, conditions).is_faulty():
                return "faulty"
    except TooManyStatesError:
        return "unexplored"
    return "correct"


def main():
    hetcheck, protocols = from_command_line(__doc__, generate)
    verdict = verdicts(hetcheck, [spell(protocol) for protocol in protocols], HELPERS)
    with Pool() as pool:
        truths = pool.starmap(truth, [(each, verdict[each.name][1]) for each in protocols], 5)
    runs = [(protocol.name, outcome, spell(protocol))
            for protocol, outcome in zip(protocols, truths, strict=True)]
    return compare(verdict, runs, MIN_DECIDED)


if __name__ == "__main__":
    sys.exit(main())
