"""How a model gives nothing to use. No message quotes a server, which knows the key."""

from subtopic.errors import SubtopicError, UsageError


class NoReplyError(SubtopicError):
    """This prompt got no reply. Others may."""


class UnusableReplyError(NoReplyError):
    """The reply was not what was asked for. A second try may do better."""


class LongPromptError(NoReplyError):
    """The prompt does not fit the model's context."""


class CrowdedError(LongPromptError):
    """The context is full, perhaps with the other prompts that were sent at the same time."""


class TransientError(NoReplyError):
    """The server is busy, slow or faulty."""


class SlowError(TransientError):
    """No reply came in time, perhaps because the prompt was queued behind others."""


class RejectedError(NoReplyError):
    """The server refused the request, and did not say why in any known words."""


class SetupError(NoReplyError):
    """No prompt will get a reply until the user changes something, such as the key."""


class LanguageModelError(UsageError):
    """The work needs a model that does not answer. It ends a batch."""
