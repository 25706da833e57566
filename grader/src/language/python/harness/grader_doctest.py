"""Runs the examples in a text file, or in a source's docstrings, with the student's functions."""

import ast
import builtins
import contextlib
import doctest
import os
import re
import sys
from collections.abc import Iterator
from typing import Any

from grader_imports import text_of
from grader_loader import Loader
from grader_reports import Session, Verdict, finish

# For the search: about how many microseconds a run costs before any line of the student's.
OVERHEAD = 3000


class Runner(doctest.DocTestRunner):
    """Keeps the first example that went wrong."""

    def __init__(self, flags: int) -> None:
        super().__init__(verbose=False, optionflags=flags | doctest.FAIL_FAST)
        self.verdict = Verdict()

    def report_failure(self, out: Any, test: Any, example: doctest.Example, got: str) -> None:
        source, gave, wanted = (" ".join(it.strip().splitlines()) for it in (example.source, got, example.want))
        if got.split() == example.want.split():
            gave, wanted = (repr(it.removesuffix("\n")) for it in (got, example.want))
        said = f"`{source}` gave {f'`{gave}`' if gave else 'nothing'}, and should give {f'`{wanted}`' if wanted else 'nothing'}."
        extra = " ".join(got.removesuffix(example.want).split())
        if example.exc_msg is not None:
            did = f"gave `{gave}`" if gave else "gave nothing"
            if got.startswith("Traceback"):
                did = f"raised `{got.splitlines()[-1]}`"
            said = f"`{source}` {did}, and should raise `{example.exc_msg.strip()}`."
        elif example.want and got.endswith("\n" + example.want) and extra:
            said = f"`{source}` printed `{extra}` before the right result, and doctest counts all that is printed."
        elif any("\n" in it.strip() for it in (got, example.want)):
            said += f"\nIt gave:\n{got}It should give:\n{example.want}"
        self.verdict.fail("failed", None, message=said)

    def report_unexpected_exception(self, out: Any, test: Any, example: doctest.Example, exc_info: Any) -> None:
        said = f"`{example.source.strip()}` raised {exc_info[0].__name__}: {exc_info[1]}"
        self.verdict.fail("error", exc_info[1], message=said)


def docstrings(node: Any, name: str, prefix: str) -> Iterator[tuple[str, str]]:
    """Of a source that doctests.rs has cut down to its examples."""
    yield name, ast.get_docstring(node) or ""
    for inner in node.body:
        if isinstance(inner, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            yield from docstrings(inner, prefix + inner.name, f"{prefix}{inner.name}.")
        elif isinstance(inner, ast.Assign) and getattr(inner.targets[0], "id", "") == "__test__":
            yield from ((f"__test__.{key}", it) for key, it in ast.literal_eval(inner.value).items())


def imported(tree: ast.Module) -> dict[str, Any]:
    """The examples may use what their own file imports."""
    names: dict[str, Any] = {}
    for statement in tree.body:
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            # An example that needs the name then fails.
            with contextlib.suppress(Exception, SystemExit):
                exec(compile(ast.Module([statement], []), "", "exec"), names)  # noqa: S102
    return names


def undefined(name: str) -> Any:
    """Keeps the built-in `max` from standing in for one that the student is to write."""

    def refuse(*_arguments: object, **_keywords: object) -> None:
        raise NameError(f"name '{name}' is not defined")

    return refuse


def run_file(session: Session, path: str, own: dict[str, Any]) -> None:
    text, stem = text_of(path), os.path.splitext(os.path.basename(path))[0]
    tree = ast.parse(text if path.endswith(".py") else "")
    texts = dict(docstrings(tree, stem, "")) if path.endswith(".py") else {stem: text}
    asked = (it.name for it in tree.body if isinstance(it, ast.FunctionDef) and hasattr(builtins, it.name))
    names = {**imported(tree), **{it: undefined(it) for it in asked}, **own}
    options = re.findall(r"\w+", "".join(re.findall(r"doctest\.testmod\(optionflags=(.*)", text)))
    flags = sum(doctest.OPTIONFLAGS_BY_NAME.get(it, 0) for it in set(options))
    # doctest runs them in this order, and the module's own first.
    for name in sorted(texts, key=lambda it: (it != stem, it)):
        test = session.identify(f"{path}:{name}")
        if ">>>" in texts[name] and session.wants(test):
            runner = Runner(flags)
            session.start(test, runner)
            examples = doctest.DocTestParser().get_doctest(texts[name], names, name, None, 0)
            runner.run(examples)
            if all(it.options.get(doctest.SKIP) for it in examples.examples):
                runner.verdict.skip()
            session.report_test(test, name, runner.verdict)


def main() -> int:
    with Session() as session:
        files = [it for it in session.files if ">>>" in text_of(it)]
        words = {word for it in files for word in re.findall(r"\w+", text_of(it))}
        own = Loader(words, is_bare=False).load()
        for module in list(sys.modules.values()):
            if getattr(module, "__dict__", {}).get("__file__") in session.tampering.own_paths:
                session.state.add(module)
        for path in files:
            run_file(session, path, own)
    return 0


if __name__ == "__main__":
    finish(main)
