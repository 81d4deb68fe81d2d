"""`validate` beside what TVM's wheel does when it compiles."""

import os
import re
import unittest
from typing import Any

from codegen.judges import TVM_PYTHON, compile_with_tvm, complaints, replaced
from codegen.seeded import seeded_targets
from support.binary import main, needs

COUNT = int(os.environ.get("TGT_SEEDED_TARGETS", "400"))
SEED = int(os.environ.get("TGT_SEED", "1"))
BEST_FIRST = ["compiles", "wrong-abi", "complains", "fails"]


def llvm(triple, **options):
    return {"kind": "llvm", "mtriple": triple} | options


# Each goes wrong with the wheel, in a way that the seeded ones seldom or never do.
FAULTS = [
    "arm/rasp3b",
    "arm/rasp4b",
    llvm("riscv64-linux-gnu"),
    llvm("x86_64-linux-gnu", mcpu="pentium4"),
    llvm("x86_64-linux-gnu", mattr=["avx2"]),
    llvm("x86_64-linux-gnu", mattr=["+avx2", ""]),
    llvm("x86_64-linux-gnu", mcpu="pentium44"),
    llvm("x86_64-linux-gnu", **{"cl-opt": ["-unroll-threshold=100"]}),
    llvm("x86_64-linux-gnu", **{"cl-opt": ["-unroll-threshold:string=100"]}),
    llvm("x86_64-linux-gnu", **{"cl-opt": ["-x86-asm-syntax=intel"]}),
    llvm("riscv64-unknown-elf", mattr=["+zvl256b"]),
    llvm("riscv64-unknown-elf", mattr=["+zvl256"]),
    llvm("riscv64-unknown-elf", mcpu="rocket"),
    llvm("riscv64-unknown-elf", mattr=["+f", "+zfinx"]),
    llvm("wasm32-wasi", mattr=["+simd"]),
    llvm("mips-linux-gnu", mabi="n64"),
    llvm("nvptx64-nvidia-cuda", mcpu="sm_80"),
    *(llvm(f"{name}-unknown-elf") for name in ("m68k", "xtensa", "xcore", "bpfel", "r600", "amdgcn", "spirv64")),
    {"kind": "llvm", "mcpu": "cortex-a76"},
    {"kind": "llvm", "mattr": ["+sve"]},
    {"kind": "hexagon", "mtriple": "hexagon", "mcpu": "hexagonv69"},
]


def outcome_of(target, result):
    """An object whose float ABI is not that of its triple's libraries has a `wrong-abi`, unless one was named."""
    if result["outcome"] != "compiles":
        return result["outcome"]
    triple = target.get("mtriple", "") if isinstance(target, dict) else "arm-linux-gnueabihf"
    if triple.endswith("eabihf"):
        is_right = result["float_abi"] == "hard"
    elif triple.endswith(("gnueabi", "androideabi")):
        is_right = result["float_abi"] == "soft"
    else:
        is_right = not re.match("riscv.*linux", triple) or result["float_abi"] == "double" or "mabi" in target
    return "compiles" if is_right else "wrong-abi"


def outcomes_of(targets):
    configs = [{"tag": target} if isinstance(target, str) else target for target in targets]
    as_judged = ["" if isinstance(target, str) or "tag" in target else target for target in targets]
    return [outcome_of(*pair) for pair in zip(as_judged, compile_with_tvm(configs), strict=True)]


@needs(TVM_PYTHON, "TVM")
class AgainstTheWheel(unittest.TestCase):
    targets: list[Any]
    outcomes: list[str]
    verdicts: list[tuple[str, list[Any]]]

    @classmethod
    def setUpClass(cls):
        cls.targets = [*FAULTS, *seeded_targets(COUNT, SEED)]
        cls.outcomes = outcomes_of(cls.targets)
        cls.verdicts = complaints(cls.targets)

    def test_each_fault_is_real_and_is_reported(self):
        for target, outcome, (_, found) in zip(FAULTS, self.outcomes, self.verdicts, strict=False):
            self.assertNotEqual(outcome, "compiles", target)
            self.assertTrue(found, target)

    def test_a_clean_target_compiles_with_the_right_abi(self):
        rows = list(zip(self.outcomes, self.verdicts, strict=True))[len(FAULTS) :]
        bad = [(text, found) for outcome, (text, found) in rows if outcome != "compiles"]
        missed = [text for text, found in bad if not found]
        good = [found for outcome, (_, found) in rows if outcome == "compiles"]
        print(f"{len(bad) - len(missed)} of {len(bad)} bad targets are reported")
        print(f"{sum(map(bool, good))} of {len(good)} that compile are reported")
        self.assertGreater(len(bad), COUNT / 5)
        self.assertLessEqual(len(missed), len(bad) // 200, missed)

    def test_a_target_that_compiles_is_clean_or_cannot_pass_floats_as_it_says(self):
        """test_link.py shows that the second kind computes wrongly."""
        rows = zip(self.outcomes, self.verdicts, strict=True)
        good = [(text, found) for outcome, (text, found) in rows if outcome == "compiles"]
        alarms = [text for text, found in good if any(each["code"] != "abi-mismatch" for each in found)]
        self.assertLessEqual(len(alarms), len(good) // 100, alarms)
        self.assertGreater(sum(not found for _, found in good), len(good) * 0.9)

    def test_a_replacement_removes_its_diagnostic_and_leaves_tvm_no_worse_off(self):
        cases = [
            (each, outcome, replaced(text, each))
            for outcome, (text, found) in zip(self.outcomes, self.verdicts, strict=True)
            for each in found
            if "replacement" in each
        ]
        self.assertGreater(len(cases), COUNT / 10)
        mended = [target for *_, target in cases]
        for (diagnostic, before, _), after, (text, found) in zip(
            cases, outcomes_of(mended), complaints(mended), strict=True
        ):
            with self.subTest(text):
                self.assertNotIn(diagnostic["message"], [each["message"] for each in found])
                self.assertLessEqual(BEST_FIRST.index(after), BEST_FIRST.index(before))


if __name__ == "__main__":
    main()
