"""The part of the guards' shim that is the same for both, whatever their hooks are called."""

import json

from snagbench.vocabulary import Call, Edit, Write

from ..command_hooks.dialect import Json
from ..command_hooks.relay import Relay, other


class FamilyRelay(Relay):
    def is_unattended(self) -> bool:
        options = {word.partition("=")[0] for word in self.harness_arguments()}
        lasting = {"--input-format", "--acp", "--experimental-acp"}
        return bool(options & {"-p", "--prompt"}) and not options & lasting


def file_call(name: str, arguments: Json, *, edit: str) -> Call:
    """A write, an edit, or a call with no neutral form."""
    match arguments:
        case {"file_path": str(path), "content": str(content)} if name == "write_file":
            return Write(path, content)
        case {"file_path": str(path), "old_string": str(old), "new_string": str(new)} if name == edit:
            return Edit(path, old, new)
    return other(name, arguments)


def text_of(content: object) -> str:
    """A result or a message, which is text, a part, or a list of either."""
    match content:
        case str(text) | {"text": str(text)}:
            return text
        case list(parts):
            return "\n".join(map(text_of, parts))
        case {"functionResponse": {"response": dict(response)}}:
            return text_of(response.get("error") or response.get("output"))
    # Two pictures of one file may differ while the words round them don't.
    return "" if content is None else f"[data {hash(json.dumps(content))}]"
