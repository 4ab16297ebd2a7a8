"""Formats for CI services, baselines, shards and changed files."""

import json
import os
import shutil
from pathlib import Path

from project import BY_MACRO, CORRECT, FAULTY, KERNEL, LAUNCH, Project

TWO_STORES = """__global__ void fill(int *out) {
  if (threadIdx.x == 0) out[0] = 1;
  if (threadIdx.x == 1) out[0] = 2;
}
""" + LAUNCH


class Formats(Project):
    def output(self, name):
        """Paths must start at the repository, wherever the program runs."""
        self.write({"src/a b.cu": TWO_STORES, "src/partial.cu": "#include <absent.h>"})
        self.git("init")
        return self.check(f"--format={name}", cwd="src", status=1).stdout

    def test_sarif_has_what_code_scanning_needs(self):
        log = json.loads(self.output("sarif"))
        self.assertEqual(log["version"], "2.1.0")
        (run,) = log["runs"]
        rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
        for rule in rules.values():
            self.assertTrue(rule["help"]["text"])
            for key in ("shortDescription", "fullDescription"):
                self.assertIn(len(rule[key]["text"]), range(1, 1025))
        (result,) = run["results"]
        self.assertIn(result["ruleId"], rules)
        self.assertTrue(result["partialFingerprints"]["primaryLocationLineHash"])
        first, second = (place[0]["physicalLocation"]
                         for place in (result["locations"], result["relatedLocations"]))
        self.assertEqual(first["artifactLocation"]["uri"], "src/a%20b.cu")
        self.assertEqual({first["region"]["startLine"], second["region"]["startLine"]}, {2, 3})
        self.assertIn("](1)", result["message"]["text"])
        self.assertEqual(len(run["invocations"][0]["toolExecutionNotifications"]), 1)
        # The schema is OASIS's, so it is not kept here.
        if schema := os.environ.get("HETCHECK_SARIF_SCHEMA"):
            import jsonschema
            jsonschema.validate(log, json.loads(Path(schema).read_text()))

    def test_github(self):
        lines = self.output("github").splitlines()
        self.assertRegex(lines[0], r"^::error file=src/a b.cu,line=[23],col=\d+,title=")
        self.assertRegex(lines[1], r"^::warning file=src/partial.cu,title=hetcheck::partly")
        self.assertEqual(len(lines), 3)

    def test_gitlab(self):
        (item,) = json.loads(self.output("gitlab"))
        self.assertEqual(set(item),
                         {"description", "check_name", "fingerprint", "severity", "location"})
        self.assertEqual(item["location"]["path"], "src/a b.cu")
        self.assertIn(item["location"]["lines"]["begin"], (2, 3))

    def test_a_failure_reaches_the_log_when_the_report_goes_to_a_file(self):
        self.write({"a.cu": b"\0\1"})
        done = self.check("--format=gitlab", "-o", "report.json", status=2)
        self.assertIn("a.cu: error: not checked", done.stderr)
        self.assertEqual(json.loads((self.root / "report.json").read_text()), [])

    def test_strict_fails_on_code_that_was_not_analysed(self):
        self.write({"a.cu": "#include <absent.h>", "b.cu": f"#ifdef _WIN32\n{CORRECT}#endif",
                    "c.cu": CORRECT})
        self.check(status=0)
        self.assertIn("a.cu: error: partly", self.check("--strict", "a.cu", status=1).stdout)
        self.assertIn("fill is not analysed", self.check("--strict", "b.cu", status=1).stdout)
        self.check("--strict", "c.cu", status=0)


class Baselines(Project):
    def test_hides_old_findings_wherever_they_move(self):
        self.write({"src/a.cu": FAULTY})
        self.git("init")
        self.check("--write-baseline=known.json", status=0)
        self.root = Path(shutil.move(self.root, self.root.with_name("elsewhere")))
        self.write({"src/a.cu": "\n\n" + FAULTY.replace("  ", "\t"), "src/new.cu": FAULTY})
        self.assertEqual(self.findings("--baseline=../known.json", cwd="src"), [("new.cu", 2)])

    def test_is_kept_when_a_file_fails(self):
        self.write({"a.cu": b"\0\1", "known.json": "old"})
        self.assertIn("not written", self.check("--write-baseline=known.json", status=2).stderr)
        self.assertEqual((self.root / "known.json").read_text(), "old")

    def test_a_later_version_is_refused(self):
        self.write({"known.json": '{"version": 2, "findings": []}'})
        self.assert_refused(["--baseline=known.json"], "unknown version")


class Parts(Project):
    def test_merged_shards_are_the_whole(self):
        source = '#include "fill.cuh"\n' + LAUNCH
        self.write({"fill.cuh": KERNEL % 2, "a.cu": source, "b.cu": source, "c.cu": FAULTY,
                    "d.cu": CORRECT, "alone.cuh": FAULTY, "plain.c": ""})
        parts = [f"{shard}.json" for shard in (1, 2, 3)]
        for part in parts:
            self.check(f"--shard={part[0]}/3", "--format=json", "-o", part)
        sizes = [len(json.loads((self.root / part).read_text())["files"]) for part in parts]
        self.assertEqual((sum(sizes), min(sizes)), (7, 1))
        for name in ("json", "text", "sarif"):
            self.assertEqual(self.run_bare("merge", f"--format={name}", *parts, status=1).stdout,
                             self.check(f"--format={name}").stdout)

    def test_merge_refuses_a_missing_or_repeated_shard(self):
        self.write({"a.cu": CORRECT, "b.cu": FAULTY})
        for shard in (1, 2):
            self.check(f"--shard={shard}/2", "--format=json", "-o", f"{shard}.json")
        self.assert_refused(["merge", "1.json"], "the report of shard 2/2 is missing")
        self.assert_refused(["merge", "1.json", "2.json", "1.json"], "are both shard 1/2")
        report = json.loads((self.root / "1.json").read_text())
        self.write({"odd.json": json.dumps(report | {"shard": {"index": 3, "count": 2}})})
        self.assert_refused(["merge", "odd.json"], "from 1 to the count")

    def test_merge_takes_whole_reports_and_those_with_no_shard_key(self):
        self.write({"a.cu": CORRECT, "b.cu": FAULTY})
        self.check("a.cu", "--format=json", "-o", "a.json")
        old = self.report("--shard=2/2")
        del old["shard"]
        self.write({"old.json": json.dumps(old)})
        self.assertIn("2 files", self.run_bare("merge", "a.json", "old.json", status=1).stdout)

    def test_changed_since_sees_a_header_that_a_deleted_one_hid(self):
        self.write({"src/a.cu": '#include "share.h"\n' + BY_MACRO, "src/share.h": "#define SHARE 1",
                    "include/share.h": "#define SHARE 2", "b.cu": FAULTY})
        self.commit()
        self.git("branch", "base")
        (self.root / "src/share.h").unlink()
        self.assertEqual(self.findings("--changed-since=base"), [("src/a.cu", 3)])

    def test_a_named_header_stands_for_the_sources_that_are_given_it(self):
        self.write({"a.cu": "\n" + BY_MACRO, "share.h": "#define SHARE 2"})
        self.commit()
        self.assertEqual(self.findings("share.h"), [])
        self.assertEqual(self.findings("share.h", "--", "-include", "share.h"), [("a.cu", 3)])
        self.write({"compile_commands.json": json.dumps(
            [{"directory": str(self.root), "file": "a.cu", "command": "nvcc -include share.h -c a.cu"}])})
        self.assertEqual(self.findings("share.h"), [("a.cu", 3)])

    def test_a_named_header_stands_for_the_sources_that_may_name_it_by_a_macro(self):
        self.write({"a.cu": '#include "pick.h"\n' + BY_MACRO, "share.h": "#define SHARE 2",
                    "pick.h": '#define SETTINGS "share.h"\n#  include SETTINGS', "b.cu": FAULTY})
        self.commit()
        self.assertEqual(self.findings("share.h"), [("a.cu", 3)])

    def changed(self):
        return {path for path in self.statuses("--changed-since=base") if path.endswith(".cu")}

    def test_changed_since_follows_includes(self):
        self.write({"a.cu": '#include "share.h"\n' + BY_MACRO, "share.h": "#define SHARE 1",
                    "sub/b.cu": FAULTY})
        self.commit()
        self.git("branch", "base")
        self.assertEqual(self.changed(), set())
        self.write({"share.h": "#define SHARE 2"})
        self.assertEqual(self.findings("--changed-since=base"), [("a.cu", 3)])
        (self.root / "share.h").unlink()
        self.commit()
        self.write({"né w.cu": CORRECT})
        self.assertEqual(self.changed(), {"a.cu", "né w.cu"})
        self.write({"sub/.hetcheck.yml": ""})
        self.assertIn("sub/b.cu", self.changed())
        self.assert_refused(["--changed-since=absent"], "--changed-since absent: ")
