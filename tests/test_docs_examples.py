import doctest

from tests.support.command_line import ROOT


def test_the_library_page():
    page = str(ROOT / "docs/library.md")
    results = doctest.testfile(page, module_relative=False, encoding="utf-8", verbose=False)
    assert results.attempted and not results.failed
