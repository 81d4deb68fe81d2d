"""Which files `tgt check` reads, how it replaces them, its limits, and what it prints."""

import json
import os
import pty
import random
import resource
import signal
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

from support.binary import SANITIZED, TGT, environment, main, run

OLD = b'build(target="llvm -mcpu=znver3")\n'
NEW = b'build(target={"kind": "llvm", "mcpu": "znver3"})\n'
FIX = ("--fix", "--tvm", "0.26")


def record(target):
    return b'{"input": ["%s", "dense", [], {}], "config": {}, "result": [[0.1], 0]}\n' % target


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name).resolve()

    def write(self, name, content=OLD):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    def check(self, *args, cwd="."):
        return run("check", *args, cwd=self.root / cwd)

    def lines(self, *args, cwd="."):
        return [json.loads(line) for line in self.check("--json", *args, cwd=cwd).stdout.splitlines()]

    def files(self, *args, cwd="."):
        return [line["file"] for line in self.lines(*args, cwd=cwd)]

    def codes(self, *args):
        diagnostics = [each for line in self.lines(*args) for each in line["diagnostics"]]
        return [each["code"] for each in diagnostics if each["severity"] != "note"]

    def limited(self, limit, size, *args):
        def apply():
            resource.setrlimit(limit, (size, size))

        command = [TGT, "check", *args]
        return subprocess.run(command, cwd=self.root, env=environment(), capture_output=True, preexec_fn=apply)


class Walking(InFolder):
    def test_order_is_that_of_the_paths(self):
        names = [f"d{index % 7}/e{index % 3}/f{index}.py" for index in range(600)]
        for name in names:
            self.write(name)
        self.assertEqual(self.files(), sorted(names))

    def test_ignores_what_git_does(self):
        patterns = ["*.gen.py", "!keep*.gen.py", "/a", "b/", "!c/b", "c/**/x.py", "**/c/a", "a/**", "[xy].py", "?.py "]
        patterns += ["a/*/", "!x.py", "# x.py", "c/*", "\\#.py", "!/c/a/"]
        folders = ["", "a/", "b/", "c/", "a/b/", "a/c/", "c/a/", "c/b/", "c/a/b/", "a/c/a/"]
        for folder in folders:
            for name in ("x.py", "z.py", "#.py", "k.gen.py", "keep.gen.py"):
                self.write(folder + name)
        subprocess.run(["git", "init", "--quiet"], cwd=self.root, check=True)
        chance = random.Random(6)
        for _ in range(40):
            for file in (".gitignore", "c/.gitignore", ".git/info/exclude"):
                self.write(file, "\r\n".join(chance.sample(patterns, 3)).encode())
            listed = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard", "*.py"], cwd=self.root)
            self.assertEqual(self.files(), sorted(listed.decode().split()))

    def test_rules_above_the_folder_apply(self):
        self.write(".git/HEAD", b"")
        self.write(".gitignore", b"src/out\n")
        self.write("src/out/a.py")
        self.write("src/b.py")
        self.assertEqual(self.files(cwd="src"), ["b.py"])
        self.assertEqual(self.files("src/out/a.py"), ["src/out/a.py"])

    def test_exclude(self):
        for name in ("src/a.py", "src/a_test.py", "src/old/b.py"):
            self.write(name)
        self.assertEqual(self.files("--exclude", "*_test.py", "--exclude", "old"), ["src/a.py"])
        for pattern in ("src/old", "./src/old/", "old/*", "**/b.py"):
            self.assertEqual(self.files("src", "--exclude", pattern), ["src/a.py", "src/a_test.py"], pattern)

    def test_skips_what_is_not_the_projects_text(self):
        self.write("binary.py", b"\0" + OLD)
        self.write("picture.svg")
        self.write("env/pyvenv.cfg", b"")
        self.write("env/a.py")
        self.write(".github/a.py")
        (self.root / "loop").symlink_to(".")
        os.mkfifo(self.root / "pipe.py")
        self.assertEqual(self.files(), [".github/a.py"])
        self.assertEqual(self.files("env", "picture.svg"), ["env/a.py", "picture.svg"])

    def test_one_target_is_enough_to_have_a_file_read(self):
        sources = [
            ("py", b'build(target=\n  "cuda")'),
            ("py", b'build(host="nvidia/nvidia-t4")'),
            ("py", b'build(target="hip -mcpu=gfx950")'),
            ("py", b'run("--host=llvm")'),
            ("py", b'run("tune --target llvm")'),
            ("py", b'run("env TVM_TEST_TARGETS=llvm pytest")'),
            ("py", b'x = ("llvm "  # the kind\n f"-mcpu=znver3")'),
            ("py", b'x = "llvm\\x20-mcpu=znver3"'),
            ("py", b"x = {'arch': 'sm_80', 'kind': 'cuda'}"),
            ("py", b'from tvm.target import Target as T; T("cdua")'),
            ("py", b"from tvm import target as t; t.mali()"),
            ("cc", b'auto x = R"x(llvm -mcpu=znver3)x";'),
        ]
        # The quick look goes a block at a time, so each word gets to lie across a block's end.
        names = []
        for index, (extension, source) in enumerate(sources):
            for shift in range(64):
                names.append(f"{index}-{shift}.{extension}")
                self.write(names[-1], b"\n" * shift + source + b"\n" * 128)
        self.assertEqual(self.files(), sorted(names))

    def test_a_file_is_read_once(self):
        self.write("src/a.py")
        (self.root / "link.py").symlink_to("src/a.py")
        self.assertEqual(self.files("src", ".", "src/a.py", "link.py"), ["src/a.py"])

    def test_a_missing_file_does_not_stop_the_rest(self):
        self.write("a.py")
        result = self.check("--json", "gone.py", "a.py")
        self.assertEqual((result.returncode, json.loads(result.stdout)["file"]), (2, "a.py"))
        self.assertIn(b"No such file", result.stderr)
        self.assertIn(b"gone.py", result.stderr)

    def test_standard_input(self):
        result = run("check", "--json", "-", stdin=record(b"cuda -acrh=1") * 3)
        self.assertEqual(json.loads(result.stdout)["count"], 3)

    def test_utf16_is_named_only_if_it_holds_a_target(self):
        self.write("a.py", OLD.decode().encode("utf-16"))
        self.write("b.json", '{"name": "x"}'.encode("utf-16"))
        self.assertEqual((self.files(), self.codes()), (["a.py"], ["invalid-encoding"]))


class Replacing(InFolder):
    def test_other_encodings_and_permissions_stay(self):
        path = self.write("a.py", b"# coding: latin-1\r\nname = '\xe9'; " + OLD)
        path.chmod(0o751)
        self.assertEqual(self.check(*FIX).returncode, 0)
        self.assertEqual(path.read_bytes(), b"# coding: latin-1\r\nname = '\xe9'; " + NEW)
        self.assertEqual((path.stat().st_mode & 0o7777, os.listdir(self.root)), (0o751, ["a.py"]))

    def test_a_file_without_fixes_is_not_written(self):
        path = self.write("a.py", NEW)
        before = path.stat()
        self.check(*FIX)
        self.assertEqual((path.stat().st_ino, path.stat().st_mtime_ns), (before.st_ino, before.st_mtime_ns))

    def test_a_symbolic_link_stays_a_link(self):
        path = self.write("real/a.py")
        (self.root / "link.py").symlink_to("real/a.py")
        self.assertIn(b"--- a/real/a.py\n", self.check("--diff", "--tvm", "0.26", "link.py").stdout)
        self.check(*FIX, "link.py")
        self.assertEqual((os.readlink(self.root / "link.py"), path.read_bytes()), ("real/a.py", NEW))

    def test_a_hard_linked_file_is_reported_and_skipped(self):
        path = self.write("a.py")
        os.link(path, self.root / "b.txt")
        self.assertEqual(self.codes(*FIX), ["string-form", "hard-linked-file"])
        self.assertEqual((path.read_bytes(), path.stat().st_nlink), (OLD, 2))

    def test_a_fix_that_does_not_read_back_is_refused(self):
        content = b'`llvm -mcpu=a"llvm -mcpu=znver3 "b`\n'
        path = self.write("a.md", content)
        for mode in ("--fix", "--diff"):
            result = self.check(mode, "--unsafe-fixes", "--tvm", "0.26")
            self.assertEqual((result.returncode, path.read_bytes()), (2, content))
            self.assertIn(b"does not read back", result.stderr)

    def test_a_failed_write_leaves_the_old_file(self):
        contents = {"a.py": OLD * 1000, "a.log": record(b"llvm -target=x86_64") * 1000}
        for name, content in contents.items():
            self.write(name, content)
        result = self.limited(resource.RLIMIT_FSIZE, 4096, *FIX)
        self.assertEqual((result.returncode, result.stderr.count(b"File too large")), (2, 2))
        self.assertEqual({path.name: path.read_bytes() for path in self.root.iterdir()}, contents)

    def test_a_kill_leaves_the_old_file_or_the_new(self):
        old = record(b"llvm -target=x86_64") * 200_000
        path = self.write("a.log", old)
        with subprocess.Popen([TGT, "check", "-q", "--fix"], cwd=self.root, env=environment()) as process:
            while len(os.listdir(self.root)) == 1 and process.poll() is None:
                pass
            process.send_signal(signal.SIGKILL)
        self.assertTrue(path.read_bytes() in (old, old.replace(b"-target", b"-mtriple")))

    def test_patches_name_odd_files_so_that_git_finds_them(self):
        spread = b"".join(OLD + b"pass\n" * gap for gap in (0, 1, 5, 6, 7, 8, 20, 2))
        paths = [self.write(name, spread) for name in ("a b.py", 'q"\\.py', "line\nend.py", "é/t\tab.py")]
        result = self.check("--diff", "--tvm", "0.26", self.root)
        self.assertEqual(result.returncode, 1)
        subprocess.run(["git", "apply"], input=result.stdout, cwd=self.root, check=True)
        self.assertEqual([path.read_bytes() for path in paths], [spread.replace(OLD, NEW)] * 4)


class Limits(InFolder):
    def test_a_million_lines_give_one_diagnostic(self):
        self.write("a.log", record(b"cuda -acrh=1") * 1_000_000)
        # The log is larger than this limit on memory.
        result = self.check() if SANITIZED else self.limited(resource.RLIMIT_AS, 60 << 20)
        self.assertEqual(result.stdout.count(b"error["), 1, result.stderr)
        self.assertIn(b"'acrh' (on 1000000 lines)", result.stdout)

    def test_a_long_log_line_is_refused_and_nothing_is_written(self):
        content = record(b"llvm -target=x86_64") + b"[" * (9 << 20)
        path = self.write("a.log", content)
        self.assertEqual(self.codes("--fix", "--tvm", "0.19"), ["renamed-option", "limit-exceeded"])
        self.assertTrue(path.read_bytes() == content)

    def test_a_large_file_is_skipped_with_a_warning(self):
        os.truncate(self.write("data.json", b" " * 9000), 33 << 20)
        self.assertEqual((self.codes(), self.check().returncode), (["limit-exceeded"], 0))
        self.assertEqual(self.check("data.json").returncode, 1)

    def test_a_target_with_endless_repairs_is_left_whole(self):
        content = b'build(target="llvm%s")' % (b" -link-params=0" * 100)
        path = self.write("a.py", content)
        self.assertEqual((self.check(*FIX).returncode, path.read_bytes()), (1, content))

    def test_deep_nesting_needs_no_stack(self):
        self.write("a.py", b"import tvm\n" + b'{"kind": "cuda", "host": ' * 20_000 + b"None" + b"}" * 20_000)
        self.write("b.py", b"import tvm\n" + b"(" * 200_000 + OLD)
        self.write("c.sh", b"echo $(" * 50_000 + b" --target " + b")" * 50_000)
        self.assertEqual(self.codes("--tvm", "0.26"), ["limit-exceeded", "string-form"])


class Output(InFolder):
    def summary(self, *args):
        return self.check(*args).stdout.decode().splitlines()[-1]

    def test_the_summary_counts_fixes(self):
        self.write("a.py", OLD + b'OTHER = "cuda -arch=sm_80"\n')
        start = "Checked 2 targets in 1 file: "
        self.assertEqual(
            self.summary(),
            start + "0 errors, 0 warnings; 2 in the string form, which TVM no longer reads: "
            "migrate with `tgt check --fix --tvm 0.27`",
        )
        waits = "; 1 waits for --unsafe-fixes"
        self.assertEqual(self.summary("--tvm", "0.26"), start + "2 errors, 0 warnings; 1 fixable with --fix" + waits)
        self.assertEqual(self.summary(*FIX), start + "1 error, 0 warnings; 1 fixed" + waits)
        self.assertEqual(self.summary(*FIX, "--unsafe-fixes"), start + "0 errors, 0 warnings; 1 fixed")

    def test_every_format_points_inside_the_literal(self):
        self.write("a.py", b'pass\nbuild(target="cuda "  "-acrh=1")\n')
        self.assertIn(b"a.py:2:25", self.check().stdout)
        self.assertIn(b"file=a.py,line=2,", self.check("--format", "github").stdout)
        self.assertIn(b",col=25,", self.check("--format", "github").stdout)
        (result,) = json.loads(self.check("--format", "sarif").stdout)["runs"][0]["results"]
        region = result["locations"][0]["physicalLocation"]["region"]
        self.assertEqual((region["startLine"], region["startColumn"], region["endColumn"]), (2, 25, 29))
        self.assertEqual((self.check("-q").stdout, self.check("-q").returncode), (b"", 1))

    def test_control_characters_stay_text(self):
        name = b"a\x1b[31m\n::error::,%\xff.py"
        self.write(os.fsdecode(name), b'tvm.target.Target("cuda -a\x1b[2J\\n::error::=1")  # \x07\xff\n')
        for format in ("text", "json", "github", "sarif"):
            text = self.check("--format", format).stdout.decode()
            self.assertIn("unknown-option", text)
            self.assertNotRegex(text, r"[\x00-\x09\x0b-\x1f]|\n::error::", format)

    def test_an_unknown_tag_gets_the_nearest(self):
        self.write("a.py", b'tvm.target.Target("nvidia/tesla-t4")')
        self.assertIn("nvidia/nvidia-t4", self.lines("--tvm", "0.26")[0]["diagnostics"][0]["help"])

    def test_removed_helpers_name_their_targets(self):
        calls = {
            'arm_cpu("rasp3b")': 'use Target("arm/rasp3b")',
            'arm_cpu("rasp3b", options="-num-cores=4")': 'use Target({"tag": "arm/rasp3b", "num-cores": 4})',
            "cuda()": 'use Target("cuda")',
            'cuda("a100", "sm_80")': 'use Target({"kind": "cuda", "model": "a100", "arch": "sm_80"})',
            "rocm(options=more)": 'use Target("rocm"), with what the other arguments set',
            'hexagon("v69")': 'use Target("qcom/hexagon-v69")',
            "riscv_cpu()": 'use Target("riscv/sifive-u54")',
            'stm32("stm32F4xx")': 'use Target({"kind": "c", "keys": ["arm_cpu", "cpu"], "device": "arm_cpu", '
            '"mcpu": "cortex-m4"})',
            "create(name)": "call Target(...) instead",
        }
        self.write("a.py", "".join(f"tvm.target.{call}\n" for call in calls).encode())
        self.assertEqual([line["diagnostics"][0]["help"] for line in self.lines()], list(calls.values()))
        self.assertEqual([self.check(*flags).returncode for flags in ([], ["--strict"], ["--tvm", "0.24"])], [0, 1, 1])
        self.assertEqual(self.lines("--tvm", "0.23"), [])

    def test_a_forks_kinds_are_found_and_fixed(self):
        kinds = {"format": 1, "kinds": {"hip": {"device_type": 10, "options": {"mcpu": {"type": "string"}}}}}
        self.write("fork.kinds", json.dumps(kinds).encode())
        path = self.write("a.py", b'build(target="hip -mcpu=gfx950")')
        self.assertIn(b"--kinds", self.check().stdout)
        self.check(*FIX, "--kinds", "fork.kinds")
        self.assertEqual(path.read_bytes(), b'build(target={"kind": "hip", "mcpu": "gfx950"})')

    def test_a_long_run_shows_progress_on_a_terminal(self):
        os.mkfifo(self.root / "slow.py")
        ours, theirs = pty.openpty()
        command = [TGT, "check", "slow.py"]
        variables = environment(TERM="xterm")
        with subprocess.Popen(command, cwd=self.root, env=variables, stdout=subprocess.DEVNULL, stderr=theirs):
            os.close(theirs)
            # The run lasts until the pipe is written, which is once progress has shown or it is clear that none will.
            timer = threading.Timer(30, (self.root / "slow.py").write_bytes, [OLD])
            timer.start()
            shown = os.read(ours, 100)
            timer.cancel()
            (self.root / "slow.py").write_bytes(OLD)
        os.close(ours)
        self.assertIn(b"Checked 0 of 1 files", shown)


if __name__ == "__main__":
    main()
