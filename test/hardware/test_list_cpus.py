"""tgt list-cpus."""

import unittest

from support import binary


class ListCpus(unittest.TestCase):
    def test_takes_an_architecture_or_a_triple(self):
        listing = binary.run("list-cpus", "aarch64").stdout
        self.assertEqual(binary.run("list-cpus", "arm64-apple-macos").stdout, listing)
        self.assertRegex(listing, rb"\naarch64 +neoverse-v1 +\S*,sve,")
        self.assertNotIn(b"skylake", listing)

    def test_lists_every_architecture_by_default(self):
        rows = {(row["architecture"], row["name"]): row for row in binary.json_lines("list-cpus", "--json")}
        self.assertIn("avx", rows["x86", "haswell"]["features"])
        self.assertEqual(
            rows["aarch64", "apple-m1"], rows["aarch64", "apple-a14"] | {"name": "apple-m1", "alias_of": "apple-a14"}
        )

    def test_suggests_a_name(self):
        result = binary.run("list-cpus", "aarch46")
        self.assertEqual((result.returncode, result.stdout), (2, b""))
        self.assertIn(b"did you mean 'aarch64'?", result.stderr)


if __name__ == "__main__":
    binary.main()
