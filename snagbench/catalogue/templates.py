"""`{{ ... }}` in a scenario: seeded stand-ins and a little arithmetic.

An expression is walked, never evaluated by Python, so a scenario can't run code on the host.
"""

import ast
import operator
import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache, partial
from typing import Any

from faker import Generator
from faker.providers.lorem.en_US import Provider as Lorem

from snagbench.errors import unknown
from snagbench.support.yaml_document import MAX_TEXT

MAX_TEXTS = 300_000
MAX_EXPRESSION = 300

Value = str | int
# Braces that never close take the rest of their line, or each pair in it would search it again.
_FIELD = re.compile(r"\{\{(?:(.+?)\}\}|.*)")
_OPERATORS: dict[type, Callable[[Any, Any], Value]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


class TemplateError(Exception):
    pass


@cache
def _parse(source: str) -> ast.expr:
    try:
        if len(source) <= MAX_EXPRESSION:
            return ast.parse(source.strip(), mode="eval").body
    except (SyntaxError, ValueError):
        pass
    raise TemplateError(f"can't read {{{{{source[:60]}}}}}; for plain braces write {{{{ '{{{{' }}}}")


class Templates:
    def __init__(self, seed: str, *, sketch: bool = False) -> None:
        """Start filling in templates from a seed.

        A sketch finds the same mistakes without making up filler, which is most of the cost.
        """
        self.sketch = sketch
        generator = Generator()
        generator.seed_instance(seed)
        self._lorem = Lorem(generator)
        self._random = generator.random
        self._left = MAX_TEXT
        self._texts = 0
        self._values: dict[str, Value] = {"i": 0}
        self._fresh: dict[str, Callable[[], Value]] = {
            "word": self._identifier,
            "sentence": lambda: self._lorem.sentence(9),
            "paragraph": lambda: self._lorem.paragraph(5),
            "pid": lambda: self._random.randint(300, 99_999),
            "duration": lambda: f"{self._random.uniform(0.01, 9):.2f}s",
        }
        self._functions: dict[str, Callable[..., Value]] = {
            "number": self._random.randint,
            "cycle": lambda *options: options[self.round % len(options)],
            "code": partial(self._many, self._statement),
            "prose": partial(self._many, partial(self._lorem.sentence, 12)),
        }

    @property
    def round(self) -> int:
        return int(self._values["i"])

    @round.setter
    def round(self, value: int) -> None:
        self._values["i"] = value

    def define(self, name: str, template: str) -> None:
        if name in self._fresh or name in self._values:
            raise TemplateError(f"the name {name!r} is built in or already in use")
        self._values[name] = self.fill(template)

    def fill(self, template: str) -> str:
        self._texts += 1
        if self._texts > MAX_TEXTS:
            raise TemplateError(f"the scenario expands to more than the limit of {MAX_TEXTS} texts")
        self._spend(len(template))
        return _FIELD.sub(self._field, template) if "{{" in template else template

    def _field(self, match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0]
        try:
            text = str(self._value(_parse(match[1])))
        except (TypeError, ValueError, ArithmeticError) as error:
            raise TemplateError(f"can't work out {match[0]}: {error}") from None
        self._spend(len(text))
        return text

    def _spend(self, size: int) -> None:
        self._afford(size)
        self._left -= size

    def _afford(self, size: int) -> None:
        if size > self._left:
            raise TemplateError(f"the scenario expands to more than the limit of {MAX_TEXT >> 20} MB")

    def _value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(value=str() | int() as value):
                return value
            case ast.Name(id=name):
                return self._fresh[name]() if name in self._fresh else self._named(name)
            case ast.BinOp(op=op) if type(op) in _OPERATORS:
                return self._combine(op, self._value(node.left), self._value(node.right))
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                if name not in self._functions:
                    raise TemplateError(unknown("function", name, list(self._functions)))
                return self._functions[name](*map(self._value, node.args))
        raise TemplateError(
            f"{ast.unparse(node)} isn't allowed: a template has names, numbers, text, + - * // % and functions"
        )

    def _combine(self, op: ast.operator, left: Value, right: Value) -> Value:
        if isinstance(op, ast.Mod) and isinstance(left, str):
            raise TypeError("% needs numbers")
        if isinstance(op, ast.Mult):
            for text, times in ((left, right), (right, left)):
                if isinstance(text, str) and isinstance(times, int):
                    self._spend(len(text) * max(times, 0))
        if isinstance(left, str) and isinstance(right, str):
            self._afford(len(left) + len(right))
        return _OPERATORS[type(op)](left, right)

    def _named(self, name: str) -> Value:
        """Any other name stands for a made-up identifier, the same one throughout the file."""
        if name not in self._values:
            if close := get_close_matches(name, [*self._values, *self._fresh], n=1, cutoff=0.87):
                raise TemplateError(f"{name!r} is so like {close[0]!r} that one may be a typo; rename one")
            self._values[name] = self._identifier()
        return self._values[name]

    def _identifier(self) -> str:
        return "_".join(self._lorem.words(2, unique=True)).lower()

    def _statement(self) -> str:
        target, function, argument = self._lorem.words(3)
        return f"    {target} = {function}({argument}, {self._random.randint(0, 999)});"

    def _many(self, line: Callable[[], str], count: int) -> str:
        self._spend(max(count, 0) * 1000)  # Making up a line costs far more time than copying one.
        return "\n".join(line() for _ in range(min(count, 1) if self.sketch else count))
