"""Reads the transcripts that harnesses leave, into one neutral form."""

from snagbench.transcripts.detection import Reading, read
from snagbench.transcripts.transcript import Compaction, Entry, Exchange, Prompt, Transcript

__all__ = ["Compaction", "Entry", "Exchange", "Prompt", "Reading", "Transcript", "read"]
