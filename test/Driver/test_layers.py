"""What each layer may know of the others: docs/architecture.md."""

import re
import unittest
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NAMESPACE = re.compile(r"^namespace ([\w:]+) \{|^\} // namespace [\w:]+"
                       r"|^(?:class|struct) (\w+)(?: final)?(?: : [^;{]*)? \{", re.MULTILINE)
INCLUDE = re.compile(r'^#include [<"]([^>"]+)', re.MULTILINE)
# What a layer may include directly. It may also include what those may.
USES = {
    "Symbolic": ["llvm"],
    "Geometry": [],
    "Model": ["Symbolic", "Geometry"],
    "Machine": ["Model", "llvm"],
    "Frontend": ["Model", "llvm", "clang"],
    "Eval": ["Machine", "Frontend"],
    "Apis": ["Eval"],
    "Analysis": ["Model"],
    "Verdict": ["Analysis"],
    "Checks": ["Verdict"],
    "Report": ["Model", "llvm"],
    "Runtime": ["Geometry"],
    "Repair": ["Frontend", "Report"],
    "Driver": ["Apis", "Checks", "Repair"],
}


def sources(layer):
    paths = [*ROOT.glob(f"lib/{layer}/**/*"), *ROOT.glob(f"include/hetcheck/{layer}/**/*")]
    return [p for p in paths if p.suffix in (".h", ".cpp") and "builtin" not in p.parts]


def allowed(layer):
    return {layer}.union(*map(allowed, USES.get(layer, [])))


def layer_of(name):
    match = re.match(r"hetcheck/(\w+)/|(llvm|clang)/", name)
    return match and match[match.lastindex]


def reached(path, seen):
    """Adds the public headers that a file includes, directly or not."""
    for name in set(INCLUDE.findall(path.read_text())) - seen:
        if (header := ROOT / "include" / name).is_file():
            seen.add(name)
            reached(header, seen)
    return seen


def matching(layer, pattern):
    return [str(p.relative_to(ROOT)) for p in sources(layer) if re.search(pattern, p.read_text())]


class Layers(unittest.TestCase):
    def test_each_layer_includes_only_those_below_it(self):
        self.assertEqual({path.name for path in ROOT.glob("lib/*/") if path.is_dir()}, set(USES))
        for layer in USES:
            forbidden = {*USES, "llvm", "clang"} - allowed(layer)
            for path in sources(layer):
                used = set(map(layer_of, INCLUDE.findall(path.read_text())))
                self.assertEqual(used & forbidden, set(), path)

    def test_models_of_libraries_cannot_reach_the_interpreter(self):
        headers = set()
        for path in sources("Apis"):
            reached(path, headers)
        self.assertIn("hetcheck/Eval/ApiContext.h", headers)
        self.assertNotIn("hetcheck/Eval/Evaluator.h", headers)
        self.assertNotIn("hetcheck/Machine/Control.h", headers)

    def test_only_the_judge_names_a_confidence_or_a_status(self):
        named = r"\b(Confidence|KernelStatus)::"
        self.assertEqual(matching("Verdict", named), ["lib/Verdict/Ledger.cpp"])
        for layer in ("Machine", "Eval", "Apis", "Analysis", "Checks"):
            self.assertEqual(matching(layer, named), [])

    def test_no_two_headers_define_one_class(self):
        """The linker would merge their inline members in silence."""
        places = defaultdict(list)
        for header in [*ROOT.glob("include/hetcheck/**/*.h"), *ROOT.glob("lib/**/*.h")]:
            if {"builtin", "Runtime"} & set(header.relative_to(ROOT).parts):
                continue
            scopes = []
            for match in NAMESPACE.finditer(header.read_text()):
                if match[1]:
                    scopes.append(match[1])
                elif match[2]:
                    places["::".join([*scopes, match[2]])].append(str(header.relative_to(ROOT)))
                else:
                    scopes = scopes[:-1]
        self.assertIn("hetcheck::Report", places)
        self.assertEqual({name: found for name, found in places.items() if len(found) > 1}, {})
