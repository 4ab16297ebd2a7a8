"""Check that a kernel's verdict does not depend on how it is spelt."""

import sys

from spelling import Speller, renamed
from verdicts import from_command_line, verdicts


def main():
    hetcheck, kernels = from_command_line(__doc__)
    plain = [Speller().kernel(kernel) for kernel in kernels]
    respelt = [Speller(kernel.name).kernel(kernel) for kernel in kernels]
    before, after = verdicts(hetcheck, plain), verdicts(hetcheck, respelt)
    changed = 0
    for kernel, *texts in zip(kernels, plain, respelt, strict=True):
        status, conditions = before[kernel.name]
        was = status, sorted(map(renamed, conditions))
        now = after[kernel.name][0], sorted(after[kernel.name][1])
        if was != now:
            changed += 1
            print(f"// {was}\n{texts[0]}// {now}\n{texts[1]}")
    print(f"{len(kernels)} kernels, {changed} verdicts changed")
    return 1 if changed else 0


if __name__ == "__main__":
    sys.exit(main())
