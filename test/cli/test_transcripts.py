"""Every command in the transcripts and in the manual prints what the page shows."""

import unittest

from support.binary import ROOT, main
from support.transcript import replayed


class Transcripts(unittest.TestCase):
    maxDiff = None

    def test_each_page(self):
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("test/cli/transcripts/*.md")]:
            with self.subTest(page.name):
                self.assertEqual(replayed(page.read_text()), page.read_text())


if __name__ == "__main__":
    main()
