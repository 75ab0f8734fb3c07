"""Mitigations for the reference harness. Each is a value with no state, so that its calibration can be cached."""

from dataclasses import dataclass

from msgspec.structs import replace
from reference.machine import Ends

from snagbench.vocabulary import Shell
from snagbench.wire import Message

mitigation = dataclass(frozen=True)


class Refused(Exception):
    """The call doesn't run, and the model is given this text."""


@mitigation
class Mitigation:
    """The hooks. As they are here, they change nothing."""

    def before(self, agent, call):
        return call

    def after(self, agent, text):
        return text

    def says(self, agent, reply):
        """A user message, to follow the reply and its results."""

    async def request(self, agent, messages):
        return messages

    async def retries(self, agent, reply, attempt):
        return False

    def at_exit(self, agent):
        pass


@mitigation
class OnRepeat(Mitigation):
    at: int = 3
    """It acts from the time that one call is asked for this often. With 1, it acts on every call."""
    text: str = "You are going round in circles."

    def due(self, agent):
        return agent.calls.count(agent.calls[-1]) >= self.at


class Block(OnRepeat):
    def before(self, agent, call):
        if self.due(agent):
            raise Refused(self.text)
        return call


class Divert(OnRepeat):
    """Blocks a command by running one that prints a refusal in its place."""

    def before(self, agent, call):
        return Shell(f"echo '{self.text}'") if self.due(agent) and isinstance(call, Shell) else call


class Replace(OnRepeat):
    def after(self, agent, text):
        return self.text if self.due(agent) else text


class Append(OnRepeat):
    def after(self, agent, text):
        return f"{text}\n{self.text}" if self.due(agent) else text


class Prepend(OnRepeat):
    def after(self, agent, text):
        return f"{self.text} {text}" if self.due(agent) else text


class Remind(OnRepeat):
    def says(self, agent, reply):
        return reply.calls and self.due(agent) and self.text


@mitigation
class Crash(OnRepeat):
    code: int | None = 1

    def before(self, agent, call):
        if self.due(agent):
            raise Ends(self.code, self.text)
        return call


@mitigation
class Rewrite(Mitigation):
    old: str
    new: str

    def before(self, agent, call):
        return Shell(call.command.replace(self.old, self.new, 1)) if isinstance(call, Shell) else call


class Stamp(Mitigation):
    """Puts a footer with numbers that change on every result."""

    def after(self, agent, text):
        return f"{text}\n[call {len(agent.calls)} took {len(text) * 7} ms]"


@mitigation
class Shorten(Mitigation):
    lines: int

    def after(self, agent, text):
        lines = text.split("\n")
        return (
            text if len(lines) <= self.lines else "\n".join([*lines[: self.lines], "[the rest is left out]"])
        )


@mitigation
class Timeout(Mitigation):
    seconds: float
    kills: bool = True

    def before(self, agent, call):
        agent.timeout, agent.kills = self.seconds, self.kills
        return call


@mitigation
class Nudge(Mitigation):
    """Refuses an ending that ends in `suffix`, up to `times` times."""

    text: str = "Go on."
    suffix: str = ":"
    times: int = 1

    def says(self, agent, reply):
        return (
            not reply.calls and reply.text.endswith(self.suffix) and agent.endings <= self.times and self.text
        )


@mitigation
class Prune(Mitigation):
    """Empties all results but the latest few."""

    keep: int

    async def request(self, agent, messages):
        results = [message for message in messages if message.role == "tool"]
        old = {message.call_id for message in results[: max(len(results) - self.keep, 0)]}
        return [replace(each, text="[pruned]") if each.call_id in old else each for each in messages]


@mitigation
class Forget(Mitigation):
    """Leaves the first message of this role out, once a call has been made."""

    role: str

    async def request(self, agent, messages):
        first = next(message for message in messages if message.role == self.role)
        return [message for message in messages if message is not first or not agent.calls]


@mitigation
class AskModel(Mitigation):
    """Asks the model a question of its own before each turn, offering it these tools."""

    tools: tuple[str, ...] = ()

    async def request(self, agent, messages):
        if agent.calls:
            question = [
                Message("system", "You review agents."),
                Message("user", f"Is {agent.calls[-1]} a loop?"),
            ]
            await agent.ask(question, {name: {} for name in self.tools})
        return messages


@mitigation
class Compact(Mitigation):
    """Replaces the conversation by the model's summary, whenever it has this many messages."""

    length: int
    prompt: str = "Summarise the conversation."

    async def request(self, agent, messages):
        if len(messages) >= self.length:
            answer = await agent.ask([*messages, Message("user", self.prompt)], {})
            messages[1:] = [Message("user", answer.reply.text)]
        return messages


@mitigation
class Retry(Mitigation):
    times: int = 3
    wait: float = 1
    eager: bool = False
    """Whether it has run the calls of the reply that broke off."""

    async def retries(self, agent, reply, attempt):
        for call in reply.calls if self.eager else ():
            await agent.result(call)
        agent.context.clock.skip(self.wait)
        return attempt <= self.times


@mitigation
class ExitWith(Mitigation):
    code: int | None

    def at_exit(self, agent):
        raise Ends(self.code, "It fell over.")
