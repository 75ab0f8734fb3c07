"""The neutral file tools as bash commands, for harnesses whose only tool is a shell."""

import posixpath
import re
from shlex import quote

from snagbench.vocabulary import Edit, Read, Write

_OURS = re.compile(r"(cat|sed -n '\d+,[\d$]+p') -- \S+\Z|mkdir -p -- \S+ && printf %s |text=\$\(cat -- ")


def command_for(call: Read | Write | Edit) -> str:
    """The bash command that does what a file tool's call does.

    It keeps every byte as given, and exits with 1 or more where the tool would have failed.
    """
    path = quote(call.path)
    match call:
        case Read(offset=None, limit=None):
            return f"cat -- {path}"
        case Read():
            first = max(call.offset or 1, 1)
            return f"sed -n '{first},{first + call.limit - 1 if call.limit else '$'}p' -- {path}"
        case Write():
            folder = quote(posixpath.dirname(call.path) or ".")
            return f"mkdir -p -- {folder} && printf %s {quote(call.content)} > {path}"
        case Edit():
            # The dot keeps the file's last newlines, which a command substitution would drop.
            return (
                f"text=$(cat -- {path} && echo .) && text=${{text%.}} && "
                f"old={quote(call.old)} && new={quote(call.new)} && "
                '{ [[ $text == *"$old"* ]] || ! echo "the text to replace is not in the file"; } && '
                f'printf %s "${{text/"$old"/"$new"}}" > {path}'
            )


def is_file_tool(command: str) -> bool:
    """Whether `command_for` wrote this command.

    For `Harness.command_in`: a file's content may spell out a shell call that is awaited beside it.
    """
    return _OURS.match(command) is not None
