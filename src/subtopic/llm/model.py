"""A server or a function as one model, which is asked a few questions at a time."""

import hashlib
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from time import time
from typing import TYPE_CHECKING, Any, TypeVar

from subtopic.errors import UsageError
from subtopic.llm.batch import BATCH, Replies
from subtopic.llm.failures import (
    CrowdedError,
    LanguageModelError,
    LongPromptError,
    NoReplyError,
    RejectedError,
    SetupError,
    SlowError,
    TransientError,
    UnusableReplyError,
)
from subtopic.llm.lines import estimate_tokens
from subtopic.llm.question import Question, json_object
from subtopic.llm.threads import in_threads

if TYPE_CHECKING:
    from subtopic.llm.client import ChatServer

T = TypeVar("T")
Item = TypeVar("Item")

DEFAULT_CONTEXT = 4096  # tokens: what Ollama and LM Studio give a model unless told otherwise
SMALLEST_CONTEXT = 500
PARALLEL_VARIABLE = "SUBTOPIC_LLM_PARALLEL"
DEFAULT_PARALLEL = 4
TRIES = 2  # for a reply that can be used
PATIENCE = 4  # prompts that fail in a row before the server is left alone
REST = 60.0  # and for how many seconds


@dataclass
class _Health:
    """How the server has done lately, so that one that is down is not asked over and over."""

    answers: int = 0
    failures: int = 0  # in a row
    last_failure: NoReplyError | None = None
    rests_until: float = 0.0
    is_overloaded: bool = False  # by prompts that were sent together

    def sent(self, server: "ChatServer", question: Question[Any]) -> str:
        if self.last_failure and time() < self.rests_until:
            raise self.last_failure.at()
        try:
            reply = server.ask(question.prompt, question.schema)
        except (SetupError, TransientError) as error:
            self.failures += PATIENCE if isinstance(error, SetupError) else 1
            self.last_failure = error
            if self.failures >= PATIENCE:
                self.rests_until = time() + REST
            raise
        self.answers, self.failures = self.answers + 1, 0
        return reply


@dataclass(frozen=True)
class LanguageModel:
    backend: "ChatServer | Callable[[str], str]"
    context: int  # in tokens
    parallel: int  # prompts that are sent at once
    replies: Replies | None = None
    health: _Health = field(default_factory=_Health, compare=False)

    @property
    def address(self) -> str:
        """The server's scheme, host and port. The rest of its address may hold a key."""
        return "" if callable(self.backend) else "/".join(self.backend.endpoint.split("/")[:3])

    def check(self) -> None:
        """Send a prompt with no text, and raise `LanguageModelError` if the server is unusable."""
        schema = json_object(ready={"type": "boolean"})
        question = Question('Reply with JSON alone: {"ready": true}', schema, str)
        replace(self, replies=None).ask([question], is_needed=True)

    def ask(
        self, questions: Sequence[Question[T]], *, is_needed: bool = False
    ) -> list[T | NoReplyError]:
        """Return each question's answer, or why it has none.

        Raises:
            LanguageModelError: The model `is_needed`, and its server is wrong or down.
        """
        health, answers_before = self.health, self.health.answers
        if is_needed:  # the user may have mended the server since
            health.rests_until = 0.0
        answers = self._answers(questions)
        is_silent = health.answers == answers_before
        is_down = is_silent and (not answers_before or health.failures >= PATIENCE)
        fatal = (SetupError, TransientError, RejectedError) if is_down else SetupError
        for answer in answers if is_needed else ():
            if isinstance(answer, fatal):
                template = "The language model cannot be used: {cause}."
                raise LanguageModelError("llm_failed", template, cause=answer)
        return answers

    def ask_in_parts(
        self,
        items: Sequence[Item],
        split: Callable[[Item, int], Sequence[tuple[Item, Question[T]]]],
        join: Callable[[list[tuple[Item, T | NoReplyError]]], T],
        *,
        is_needed: bool = False,
    ) -> list[T]:
        """Answer for each item, such as a stretch of text, however long it is.

        `split` gives the parts of an item that fit a context, each with its question, and `join`
        makes one answer of theirs. A part that proves too long for the server is split again.
        """
        groups = [split(item, self.context) for item in items]
        parts = [part for group in groups for part in group]
        answers = self.ask([question for _, question in parts], is_needed=is_needed)
        again = [at for at, answer in enumerate(answers) if isinstance(answer, LongPromptError)]
        longest = max((estimate_tokens(parts[at][1].prompt) for at in again), default=0)
        if (context := min(longest, self.context) * 2 // 3) >= SMALLEST_CONTEXT:
            smaller, rest = replace(self, context=context), [parts[at][0] for at in again]
            retried = smaller.ask_in_parts(rest, split, join, is_needed=is_needed)
            for at, answer in zip(again, retried, strict=True):
                answers[at] = answer
        upcoming = iter(answers)
        return [join([(part, next(upcoming)) for part, _ in group]) for group in groups]

    def _answers(self, questions: Sequence[Question[T]]) -> list[T | NoReplyError]:
        """Send them together. A small server that cannot take that then gets one at a time."""
        health = self.health
        threads = 1 if health.is_overloaded else min(self.parallel, len(questions))
        with BATCH.get().progress(len(questions)) as advance:
            answers = in_threads(self._answer, questions, threads, advance)
        overload = (CrowdedError, SlowError) if health.answers else CrowdedError
        again = [at for at, answer in enumerate(answers) if isinstance(answer, overload)]
        if again and threads > 1:
            health.is_overloaded, health.failures, health.rests_until = True, 0, 0.0
            retried = self._answers([questions[at] for at in again])
            for at, answer in zip(again, retried, strict=True):
                answers[at] = answer
        return answers

    def _answer(self, question: Question[T]) -> T | NoReplyError:
        for _ in range(TRIES):
            try:
                if callable(self.backend):
                    return question.read(_call(self.backend, question.prompt))
                return self._kept_or_sent(self.backend, question)
            except NoReplyError as error:
                failure = error
            if not isinstance(failure, UnusableReplyError):
                break
        return failure

    def _kept_or_sent(self, server: "ChatServer", question: Question[T]) -> T:
        replies = {} if self.replies is None else self.replies
        request = ascii((server.endpoint, server.model, question.prompt))
        key = hashlib.sha256(request.encode()).hexdigest()
        if kept := replies.get(key):
            with suppress(UnusableReplyError):
                return question.read(kept)
        try:
            reply = self.health.sent(server, question)
        except (SetupError, TransientError):
            replies[key] = ""
            raise
        answer = question.read(reply)
        replies[key] = reply
        return answer


def connect(
    llm: "str | Callable[[str], str] | LanguageModel",
    llm_model: str | None = None,
    llm_context: int | None = None,
    *,
    threads: bool = False,
    replies: Replies | None = None,
) -> LanguageModel:
    """Return the model that these options name. Nothing is sent until it is asked.

    A function may not be thread-safe, so it gets one prompt at a time unless `threads` is set.
    """
    if llm_context is not None and llm_context < SMALLEST_CONTEXT:
        template = "{--llm-context} must be at least {least}: the instructions take half of that."
        raise UsageError("small_context", template, least=SMALLEST_CONTEXT)
    if isinstance(llm, LanguageModel):
        return replace(llm, context=llm_context or llm.context)
    context = llm_context or DEFAULT_CONTEXT
    if callable(llm):
        return LanguageModel(llm, context, _parallel() if threads else 1)
    from subtopic.llm.client import ChatServer

    replies = BATCH.get().replies if replies is None else replies
    return LanguageModel(ChatServer.at(llm, llm_model), context, _parallel(), replies)


def _call(function: Callable[[str], str], prompt: str) -> str:
    try:
        reply = function(prompt)
    except Exception as error:  # Its message may hold a key.
        template = "the function given as llm raised {kind}"
        raise NoReplyError("llm_raised", template, kind=type(error).__name__) from None
    return reply if isinstance(reply, str) else ""


def _parallel() -> int:
    given = os.environ.get(PARALLEL_VARIABLE, "").strip() or str(DEFAULT_PARALLEL)
    if not (given.isdecimal() and 1 <= int(given) <= 64):
        template = "{variable} must be a whole number from 1 to 64."
        raise UsageError("wrong_parallel", template, variable=PARALLEL_VARIABLE)
    return int(given)
