"""Whether a loop is sure to go on for ever, given a search of the process table that always finds something."""

from collections.abc import Sequence

from tree_sitter import Node

from snagbench.guards.analysis.self_match import downstream
from snagbench.guards.analysis.shell import Command, Script, descendants, parents, source

Truth = bool | None
"""Whether a statement succeeds. None if there is no telling."""

_FOUND = "\0"
"""Stands for what the search prints: a list that isn't empty, or a count of at least one."""
_HOLDS = ("", "-gt 0", "-ne 0", "!= 0", "> 0", "-ge 1", ">= 1", "!= ")
_FAILS = ("-eq 0", "= 0", "== 0", "-le 0", "<= 0", "-lt 1", "< 1", "= ", "== ")
_TESTS = {f"{_FOUND} {rest}".strip(" "): rest in _HOLDS for rest in _HOLDS + _FAILS}
_TESTS |= {f"-n {_FOUND}": True, f"-z {_FOUND}": False, f"! -n {_FOUND}": False, f"! -z {_FOUND}": True}
_WAYS_OUT = {"break", "exit", "return", "exec", "kill", "pkill", "killall", "eval", "source", "."}
_FILTERS = {"grep", "egrep", "wc", "head"}
_DEEPEST = 32


def never_ends(script: Script, loop: Node, search: Command) -> bool:
    body = loop.child_by_field_name("body")
    condition = [node for node in loop.children_by_field_name("condition") if node.is_named]
    if loop.type != "while_statement" or body is None or not condition:
        return False
    reader = _Reader(script, loop, search)
    if not reader.is_plain or reader.may_leave(loop.named_children):
        return False
    goes_on = reader.truth(condition[-1]) is (loop.children[0].type == "while")
    # An endless loop that only shows what the search finds is no waiter.
    return goes_on and (body not in parents(search.node) or reader.has_exits)


class _Reader:
    def __init__(self, script: Script, loop: Node, search: Command) -> None:
        self._commands = {command.node: command for command in script.commands}
        self._search = search
        filters = downstream(script, search)
        self._last = (search, *filters)[-1]
        functions = [node for node in descendants(script.root) if node.type == "function_definition"]
        names = {source(node.children[node.children[0].type == "function"]) for node in functions}
        inside = script.inside(loop)
        self._exits = {each.node for each in inside if each.program in _WAYS_OUT | names}
        self._exits -= {each.node for each in inside if each.arguments[:1] == ("-0",)}
        self.has_exits = bool(self._exits)
        if any(each.program == "set" and "e" in each.flags() for each in script.commands):
            harmless = ("sleep", "echo", "true", ":", "pgrep", "ps", "grep", "wc")
            self._exits |= {each.node for each in inside if each.program not in harmless}
        self.is_plain = all(each.program in _FILTERS for each in filters) and all(
            len(list(parents(each.node))) < _DEEPEST for each in inside
        )
        assigned = [node for node in descendants(loop) if node.type == "variable_assignment"]
        self._variables: set[str] = set()
        found = {source(node.children[0]) for node in assigned if self._word(node.children[-1]) == _FOUND}
        if sum(source(node.children[0]) in found for node in assigned) == len(found):
            self._variables = found

    def may_leave(self, nodes: Sequence[Node]) -> bool:
        """Whether running these can reach a way out of the loop."""
        return any(map(self._may_leave, nodes))

    def _may_leave(self, node: Node) -> bool:
        parts = node.named_children
        if node.type == "list":
            skipped = self.truth(parts[0]) is (node.children[1].type == "||")
            return self.may_leave(parts[:1] if skipped else parts)
        if node.type == "if_statement":
            condition = [part for part in node.children_by_field_name("condition") if part.is_named]
            otherwise = [part for part in parts if part.type in ("elif_clause", "else_clause")]
            if condition and (holds := self.truth(condition[-1])) is not None:
                parts = [part for part in parts if part not in otherwise] if holds else condition + otherwise
        return node in self._exits or self.may_leave(parts)

    def truth(self, node: Node) -> Truth:
        parts = node.named_children
        match node.type:
            case "redirected_statement" | "subshell" if node.type != "subshell" or len(parts) == 1:
                return self.truth(parts[0])
            case "negated_command":
                return _negated(self.truth(parts[0]))
            case "pipeline":
                # The grammar hangs a pipeline's `!` on its first command.
                last = self.truth(parts[-1])
                return _negated(last) if source(node).startswith("!") else last
            case "list":
                decisive = node.children[1].type == "||"
                sides = {self.truth(parts[0]), self.truth(parts[-1])}
                return decisive if decisive in sides else None if None in sides else not decisive
            case "test_command":
                return self._test(node.children[1:-1])
            case "compound_statement" if node.children[0].type == "((":
                return self._test(node.children[1:-1])
            case "variable_assignment":
                return self._word(node.children[-1]) == _FOUND or None
            case "command" if (command := self._commands.get(node)) is not None:
                if command.program == "test":
                    return self._test(node.children_by_field_name("argument"))
                return command == self._last or command.program in ("true", ":", "sleep") or None
        return None

    def _test(self, nodes: Sequence[Node]) -> Truth:
        return _TESTS.get(" ".join(map(self._word, nodes)).strip(" "))

    def _word(self, node: Node) -> str:
        """The node's text without quotes, and with what the search prints replaced."""
        parts = node.named_children
        if node.type in ("binary_expression", "unary_expression"):
            return " ".join(map(self._word, node.children))
        if node.type == "string" and len(parts) == 1:
            return self._word(parts[0])
        if node.type == "command_substitution" and len(parts) == 1:
            # `$(pgrep -c x || echo 0)` prints the same. With -q or a redirection, nothing is printed.
            silent = "q" in self._last.flags() or any(
                each.type == "file_redirect" and not source(each).startswith("2")
                for each in descendants(node)
            )
            if node in parents(self._search.node) and self.truth(parts[0]) and not silent:
                return _FOUND
        return _FOUND if source(node).strip("${}") in self._variables else source(node).strip("\"'")


def _negated(truth: Truth) -> Truth:
    return None if truth is None else not truth
