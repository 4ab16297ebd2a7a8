"""The program links all the layers, and they share one namespace."""

import re
import unittest
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NAMESPACE = re.compile(r"^namespace ([\w:]+) \{|^\} // namespace [\w:]+"
                       r"|^(?:class|struct) (\w+)(?: final)?(?: : [^;{]*)? \{", re.MULTILINE)


class Layers(unittest.TestCase):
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
