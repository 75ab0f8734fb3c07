from snagbench.guards import settings
from snagbench.replays import skeleton
from snagbench.replays.to_skeleton import skeleton_of
from snagbench.replays.to_transcript import transcript_of
from snagbench.transcripts.run_guards import moments

_TIGHT_LOOPS = {"calls": 1, "rounds": 1, "poll_rounds": 1, "longest_cycle": 50}
_TIGHT_REST = {"reread-guard": {"rereads": 1, "overlap": 0.001}, "runaway-text": {"ceiling_characters": 400}}
_OFF = {"enabled": False}

THRESHOLDS = {
    "default": settings.Settings(),
    "tightest": settings.parse({"loop-guard": _TIGHT_LOOPS, "escalation": {"strikes": 2}, **_TIGHT_REST}),
    # A block hides the call's result, so the tightest loop guard never gets to compare results.
    "results matter": settings.parse(
        {"loop-guard": {"calls": 2, "rounds": 2, "patience_seconds": 5}, "escalation": {"strikes": 3}}
    ),
    "re-reads alone": settings.parse({"loop-guard": _OFF, "escalation": _OFF, **_TIGHT_REST}),
}


def decisions(entries, thresholds, cwd="/app"):
    """For each call and ending, what the guards did before it and after it."""
    return [
        [each and (each.action, each.guard, each.shape) for each in (moment.before, moment.after)]
        for moment in moments(entries, thresholds, cwd or "/app")
    ]


def through_a_file(transcript, seed="0"):
    return transcript_of(skeleton.decode(skeleton.encode(skeleton_of(transcript))), seed)
