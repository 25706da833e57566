"""Runs the examples in a text file, or in a source's docstrings, with the student's functions."""

import ast
import builtins
import doctest
import os
import re
from collections.abc import Iterator
from typing import Any

from grader_loader import Loader
from grader_reports import TOP, Session, finish

# For the search: about how many microseconds a run costs before any line of the student's.
OVERHEAD = 3000


class Checker(doctest.OutputChecker):
    """Where an example's value is all that is wanted, what was printed on the way does not count."""

    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        if super().check_output(want, got, optionflags):
            return True
        value = vars(builtins).get("_")
        shown = f"{value!r}\n"
        return value is not None and got.endswith(shown) and super().check_output(want, shown, optionflags)


class Runner(doctest.DocTestRunner):
    """Keeps the first example that went wrong."""

    first: tuple[str, BaseException | None, str] | None = None

    def report_failure(self, out: Any, test: Any, example: doctest.Example, got: str) -> None:
        gave, wanted = (f"`{it.strip()}`" if it.strip() else "nothing" for it in (got, example.want))
        self.first = self.first or ("failed", None, f"`{example.source.strip()}` gave {gave}, and should give {wanted}.")

    def report_unexpected_exception(self, out: Any, test: Any, example: doctest.Example, exc_info: Any) -> None:
        said = f"`{example.source.strip()}` raised {exc_info[0].__name__}: {exc_info[1]}"
        self.first = self.first or ("error", exc_info[1], said)


def docstrings(node: Any, name: str, prefix: str) -> Iterator[tuple[str, str]]:
    yield name, ast.get_docstring(node) or ""
    for inner in node.body:
        if isinstance(inner, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            yield from docstrings(inner, prefix + inner.name, f"{prefix}{inner.name}.")


def main() -> int:
    session = Session()
    texts = {}
    for path in session.files:
        with open(os.path.join(TOP, path), encoding="utf-8-sig") as file:
            text, stem = file.read(), os.path.splitext(os.path.basename(path))[0]
        for name, examples in docstrings(ast.parse(text), stem, "") if path.endswith(".py") else [(stem, text)]:
            if ">>>" in examples and session.wants(f"{path}:{name}"):
                texts[f"{path}:{name}"] = (name, examples)
    words = {word for _, examples in texts.values() for word in re.findall(r"\w+", examples)}
    names = Loader(words, is_bare=False).load()
    for test, (name, examples) in texts.items():
        runner = Runner(Checker(), verbose=False, optionflags=doctest.FAIL_FAST)
        runner.run(doctest.DocTestParser().get_doctest(examples, dict(names), name, None, 0))
        outcome, error, message = runner.first or ("passed", None, "")
        session.report(test, name, outcome, error, message=message)
    return 0


if __name__ == "__main__":
    finish(main)
