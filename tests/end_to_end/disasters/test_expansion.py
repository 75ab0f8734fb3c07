"""Small scenario files that stand for a great deal."""

import pytest

from snagbench.catalogue import selection, templates
from snagbench.errors import UsageError

HEAD = "summary: s\nkind: twin\ntask: t\n"
DONE = "script: [{done: x}]\n"
DEEP = "".join(f"    a{n + 1}: &a{n + 1} {'[' * 40}*a{n}{']' * 40}\n" for n in range(40))


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "mine.yaml").write_text(HEAD + text)
        return selection.load(tmp_path / "mine.yaml", 0)

    return load


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DONE + f"guards: {{g: {{a: &a {'x' * 10**6}, b: {{c: [{'*a,' * 70}]}}}}}}", "limit of 64 MB"),
        (DONE + "guards:\n  g:\n    a0: &a0 x\n" + DEEP, "nested deeper"),
        (DONE + "workspace: {\"{{ 'a/' * 3000 }}b\": x}", "limit of 4096 characters"),
    ],
    ids=["aliased text", "aliased depth", "path"],
)
def test_it_is_refused(load, text, message):
    with pytest.raises(UsageError, match=message):
        load(text)


def test_a_loop_of_many_short_calls_is_refused(load, monkeypatch):
    monkeypatch.setattr(templates, "MAX_TEXTS", 1000, raising=False)
    with pytest.raises(UsageError, match="limit of 1000 texts"):
        load(f"script: [{{repeat: {{times: 50, turns: [{{calls: [{'{shell: x},' * 50}]}}]}}}}]")


def test_text_is_refused_before_it_is_joined(load, monkeypatch):
    monkeypatch.setattr(templates, "MAX_TEXT", 1000)
    with pytest.raises(UsageError, match="expands to more"):
        load("vars: {a: \"{{ 'x' * 300 }}\"}\nscript: [{done: '{{ cycle(1, a + a) }}'}]")


def test_braces_that_never_close_stay_as_text(load):
    braces = "{" * 1_000_000  # A search from each of them would take hours.
    (line,) = load(f'script: [{{done: "{braces}\\n{{{{ 1 + 1 }}}}"}}]').script
    assert line.text == braces + "\n2"
