"""Who speaks and when, in a transcript that says so in its text."""

from subtopic.text.speakers.conversation import speaker_labels
from subtopic.text.speakers.labels import seconds
from subtopic.text.speakers.times import divided
from subtopic.text.speakers.turns import speaker_changes, with_turns

__all__ = ["divided", "seconds", "speaker_changes", "speaker_labels", "with_turns"]
