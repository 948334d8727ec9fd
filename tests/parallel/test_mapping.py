import itertools
import logging
import operator
import os
import subprocess
import sys
import threading
import warnings

import pytest

from subtopic.errors import InputError, SubtopicError, SubtopicWarning, UsageError
from subtopic.parallel import map_reduce, ordered_map
from subtopic.parallel.batches import batches
from subtopic.parallel.mapping import _merge_tree

both = pytest.mark.parametrize("jobs", [1, 2])


@both
def test_results_come_in_order(jobs):
    texts = ["x" * (number * 37 % 9000) for number in range(400)]
    assert list(ordered_map(len, texts, jobs=jobs)) == list(map(len, texts))


@both
def test_an_endless_input_is_read_only_a_little_ahead(jobs):
    numbers = itertools.count()
    results = ordered_map(operator.neg, numbers, jobs=jobs)
    assert list(itertools.islice(results, 3)) == [0, -1, -2]
    results.close()
    assert next(numbers) < 200


@both
def test_what_came_before_a_failure_is_kept(jobs):
    def fail_at_30(number):
        if number == 30:
            raise InputError("thirty")
        return number

    for function, items in [(fail_at_30, range(99)), (int, map(fail_at_30, range(99)))]:
        done = []
        with pytest.raises(InputError, match="thirty"):
            for value in ordered_map(function, items, jobs=jobs):
                done.append(value)
        assert done == list(range(30))


@both
def test_warnings_and_log_messages_reach_the_caller(jobs, caplog):
    def talk(word):
        warnings.warn(word, SubtopicWarning, stacklevel=1)
        logging.getLogger("subtopic").info("100%% %s", word)

    with caplog.at_level(logging.INFO, "subtopic"), pytest.warns(SubtopicWarning) as caught:
        list(ordered_map(talk, ["a", "b"], jobs=jobs))
    assert [str(warning.message) for warning in caught] == ["a", "b"]
    assert caplog.messages == ["100% a", "100% b"]


def test_each_worker_gets_the_function_once_and_limits_its_threads(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    calls = []  # A second copy would start empty again.

    def report(_):
        calls.append(None)
        return os.getpid(), len(calls), os.environ["OPENBLAS_NUM_THREADS"]

    reports = list(ordered_map(report, range(2000), jobs=2))
    assert len({(pid, call) for pid, call, _ in reports}) == 2000
    assert os.getpid() not in {pid for pid, _, _ in reports}
    assert int(reports[0][2]) <= max(1, os.cpu_count() // 2)


def test_a_dead_worker_is_an_error_and_not_a_hang():
    with pytest.raises(SubtopicError, match="worker process died"):
        list(ordered_map(os._exit, [9], jobs=2))


def test_a_function_that_cannot_travel_is_named():
    with pytest.raises(UsageError, match="cannot be sent"):
        list(ordered_map(threading.Lock().acquire, [False], jobs=2))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setup", "forked"),
    [
        ("", sys.platform == "linux"),
        ("multiprocessing.set_start_method('spawn')", False),
        ("threading.Thread(target=threading.Event().wait, daemon=True).start()", False),
    ],
)
def test_a_script_needs_no_guard_and_forks_only_if_safe(tmp_path, english_text, setup, forked):
    script = tmp_path / "script.py"
    script.write_text(
        "import multiprocessing, threading, subtopic, subtopic.parallel as parallel\n"
        f"{setup}\n"
        "subtopic.marked = True\n"
        "print(*parallel.ordered_map(lambda _: hasattr(subtopic, 'marked'), [0], jobs=2))\n"
        "cut = subtopic.Segmenter(max_tokens=30, tokenizer=lambda text: len(text.split()))\n"
        f"texts = [{english_text!r}] * 20\n"
        "print(list(cut.segment_many(texts, jobs=2)) == list(map(cut.segment, texts)))\n"
    )
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, env=environment)
    assert (done.stdout, done.stderr) == (f"{forked}\nTrue\n", "")


@pytest.mark.slow
@both
@pytest.mark.parametrize("count", [0, 20_000])
def test_map_reduce_sees_every_item_once(jobs, count):
    assert map_reduce(list, operator.add, range(count), jobs=jobs) == list(range(count))


def test_merges_form_a_balanced_tree():
    assert _merge_tree(lambda a, b: f"({a}{b})", "abcdefg") == "(((ab)(cd))((ef)g))"


def test_batches_grow_to_a_limit():
    sizes = [len(batch) for batch in batches(["x" * 1000] * 900, first=1000, largest=20_000)]
    assert (sizes[0], max(sizes), sum(sizes)) == (1, 20, 900)


@pytest.mark.parametrize("options", [{"jobs": 0}, {"jobs": "2"}, {"jobs": 2, "scheduler": "a:1"}])
def test_wrong_options_are_refused_at_the_call(options):
    with pytest.raises(UsageError, match="`jobs`"):
        ordered_map(len, [], **options)
