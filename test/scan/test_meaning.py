"""Each fixed sample still parses in its language, and each target that changed means what it did."""

import json
import os
import subprocess
import unittest

from languages import changed, values
from samples import all_samples, fixed

from support.binary import json_lines, main

TVM_PYTHON = os.environ.get("TGT_TVM_PYTHON")
# `from_device` would ask a driver, and a rewrite only has to keep it.
COMPARE_IN_TVM = """
import json, sys, tvm
def build(target):
    if "from_device" in str(target):
        return json.loads(target)["from_device"] if isinstance(target, str) else target["from_device"]
    return str(tvm.target.Target(target))
print(json.dumps([[build(old), build(new)] for old, new in json.load(sys.stdin)]))
"""


def as_text(target):
    return target if isinstance(target, str) else json.dumps(target)


def meaning(target):
    """What the text says under the rules of all releases, without defaults and without asking a device."""
    (config,) = json_lines("export", "--minimal", "--", as_text(target).replace("from_device", "max_num_threads"))
    if "from_device" in as_text(target):
        config["from_device"] = config.pop("max_num_threads")
    return {key: value for key, value in config.items() if (key, value) != ("link-params", False)}


def rewrites():
    for sample in all_samples():
        text = fixed(sample, sample.source.encode(), "--unsafe-fixes").decode()
        try:
            if text != sample.source:
                yield sample, list(changed(values(sample.name, sample.source), values(sample.name, text)))
        except ModuleNotFoundError as error:
            print(f"SKIPPED {sample.name}: this Python lacks {error.name}")


class Meaning(unittest.TestCase):
    rewrites: list

    @classmethod
    def setUpClass(cls):
        cls.rewrites = list(rewrites())

    def test_the_language_reads_the_same_target(self):
        for sample, pairs in self.rewrites:
            self.assertTrue(pairs, sample.name)
            for old, new in pairs:
                with self.subTest(sample.name, old=old):
                    self.assertEqual(meaning(new), meaning(old))

    @unittest.skipUnless(TVM_PYTHON, "set TGT_TVM_PYTHON to a Python that has TVM")
    def test_tvm_builds_the_same_target(self):
        pairs = [(meaning(old), new) for sample, each in self.rewrites if "0.26" in sample.flags for old, new in each]
        # A log keeps the string form.
        pairs = [(old, new) for old, new in pairs if "-keys=" not in as_text(new)]
        self.assertGreater(len(pairs), 50)
        command = [str(TVM_PYTHON), "-c", COMPARE_IN_TVM]
        done = subprocess.run(command, input=json.dumps(pairs), capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        for (_, text), (old, new) in zip(pairs, json.loads(done.stdout), strict=True):
            self.assertEqual(new, old, text)


if __name__ == "__main__":
    main()
