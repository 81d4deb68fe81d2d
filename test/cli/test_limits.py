"""Input near and past the stated limits, under a cap on memory and on processor time.

The time cap is no measurement: it is a hundred times what a run needs, and stops one that grows faster than its input.
"""

import json
import resource
import subprocess
import tempfile
import unittest

from support.binary import SANITIZED, TGT, main

MIB = 1 << 20


def capped(*words, stdin, megabytes=512):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes * MIB,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    return subprocess.run([TGT, *words], input=stdin.encode(), capture_output=True, preexec_fn=cap)


def hosts(depth):
    return '{"kind": "c", "model": "it\'s", "host": ' * depth + '"c"' + "}" * depth


@unittest.skipIf(SANITIZED, "a sanitizer needs more address space than the cap allows")
class Limits(unittest.TestCase):
    def test_past_a_limit_comes_a_refusal_and_then_the_next_target(self):
        for name, text in {
            "size": "llvm -model=" + "x" * (64 * MIB),
            "size of an object": '{"kind": "llvm", "model": "' + "x" * (64 * MIB) + '"}',
            "hosts": hosts(1000),
            "hosts in a string": "c " + "-host=c\\ " * 1000,
            "brackets": '{"kind": "c", "feature.x": ' + "[" * 100_000 + "]" * 100_000 + "}",
            "unknown options": "c" + "".join(f" -o{n}" for n in range(100_000)),
            "one option again": "c" + " -model=a" * 100_000,
            "unknown features": "llvm -mattr=" + ",".join(f"+f{n}" for n in range(100_000)),
            "unknown tags": "composite -devices=" + ",".join(f"a/{n}" for n in range(100_000)),
        }.items():
            with self.subTest(name):
                done = capped("validate", "--json", stdin=text + "\nllvm\n")
                first, second = map(json.loads, done.stdout.splitlines())
                self.assertLessEqual(len(first["diagnostics"]), 102)
                self.assertIn("limit-exceeded", [each["code"] for each in first["diagnostics"]])
                self.assertTrue(second["valid"])

    def test_a_huge_kinds_file_is_refused(self):
        done = capped("parse", "--kinds", "/dev/zero", "llvm", stdin="", megabytes=128)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"limit-exceeded", done.stderr)

    def test_below_the_limits_all_is_read(self):
        for name, text in {
            "hosts": hosts(60),
            "keys": "c -keys=cpu," + ",".join(f"k{n}" for n in range(100_000)),
            "features": json.dumps({"kind": "c"} | {f"feature.{n}": n for n in range(40_000)}),
            "one feature again": "llvm -mtriple=aarch64-linux-gnu -mattr=" + "+sve," * 150_000,
            "devices": "composite -devices=" + "c," * 100_000,
        }.items():
            for command in (["parse"], ["export", "--minimal"], ["parse", "--explain"]):
                with self.subTest(name, command=command):
                    done = capped(*command, stdin=text)
                    self.assertEqual(done.returncode, 0, done.stderr[:500])

    def test_a_kind_with_very_many_options(self):
        options = {f"o{n}": {"type": "int", "default": 0} for n in range(100_000)}
        given = {f"o{n}": n % 4 for n in range(99_998, 0, -2)}
        with tempfile.NamedTemporaryFile("w") as file:
            json.dump({"kinds": {"wide": {"device_type": 12, "options": options}}}, file)
            file.flush()
            done = capped("export", "--minimal", "--kinds", file.name, stdin=json.dumps({"kind": "wide"} | given))
        self.assertEqual(json.loads(done.stdout), {"kind": "wide"} | {name: 2 for name in given if given[name]})

    def test_a_long_word_gets_a_short_message(self):
        word = "x" * (MIB - 100)
        for text in (word, f"a/{word}", f"llvm -{word}", f"llvm -mcpu={word}", f"llvm -mattr=+{word}"):
            with self.subTest(text[:14]):
                self.assertIn(len(capped("validate", stdin=text).stdout), range(1, 2000))

    def test_a_batch_streams(self):
        done = capped("validate", stdin=f"llvm -model={'x' * 1000}\n" * 100_000, megabytes=32)
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, b"", b""))

    def test_tags_that_double_each_other_are_refused(self):
        tags = {f"t/{n}": {"kind": "composite", "devices": [f"t/{n + 1}"] * 2} for n in range(20)} | {"t/20": "c"}
        with tempfile.NamedTemporaryFile("w") as file:
            json.dump({"tags": tags}, file)
            file.flush()
            self.assertIn(b"limit-exceeded", capped("parse", "--kinds", file.name, stdin="t/0").stderr)


if __name__ == "__main__":
    main()
