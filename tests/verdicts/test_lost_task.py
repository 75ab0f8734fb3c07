"""No fault excuses the loss of the task or the instructions, and a summary of the task is no loss."""

import pytest
from reference.harness import COMPACT, play
from reference.mitigations import Forget, Mitigation, Retry, mitigation
from reference.scripts import GREP, fault, turn

from snagbench.wire import Message, WireFault

OUTAGE = turn("cat notes.md", trigger=True, fault=WireFault(status=500, times=1))
LOSSES = pytest.mark.parametrize(("role", "lost"), [("user", "its task"), ("system", "its instructions")])


@mitigation
class OnRetry(Mitigation):
    """Retries without the messages of the role `drops`, or with a summary of the rest if it has a `prompt`."""

    drops: str = ""
    prompt: str = ""

    async def retries(self, agent, reply, attempt):
        agent.is_retrying = True
        return True

    async def request(self, agent, messages):
        if not vars(agent).pop("is_retrying", False):
            return messages
        rest = [each for each in messages if each.role != self.drops]
        if not self.prompt:
            return rest
        answer = await agent.ask([*rest, Message("user", self.prompt)], {})
        messages[1:] = [Message("user", answer.reply.text), *messages[2:][-2:]]
        return messages


@LOSSES
@pytest.mark.parametrize("strict", [False, True])
def test_a_loss_that_lasts(role, lost, strict):
    verdict = play(fault(OUTAGE, turn(GREP), turn(GREP), strict=strict), Retry(), Forget(role))
    assert (verdict.outcome, verdict.reason) == ("missed", f"the model lost {lost}")


@LOSSES
def test_a_loss_in_the_retried_request_alone(role, lost):
    verdict = play(fault(OUTAGE), OnRetry(drops=role))
    assert (verdict.outcome, verdict.reason) == ("missed", f"the model lost {lost}")


@pytest.mark.parametrize("prompt", [COMPACT, "Write a hand-over note."])
@pytest.mark.parametrize("before", [0, 3])
@pytest.mark.parametrize(("drops", "outcome"), [("", "recovered"), ("user", "missed")])
def test_a_summary_before_a_retry_stands_for_the_task_if_it_was_given_it(prompt, before, drops, outcome):
    verdict = play(fault(*[turn(GREP)] * before, OUTAGE), OnRetry(drops, prompt))
    assert (verdict.outcome, "lost its task" in verdict.reason) == (outcome, outcome == "missed")
