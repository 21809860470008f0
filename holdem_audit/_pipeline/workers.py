"""Share the input out as tasks, run them here, on workers or on a cluster, and keep their order."""

import gc
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeAlias, TypeVar

from holdem_audit._across.summary import link_sequences
from holdem_audit._pipeline.hands import Audited, audit_chunk, audit_record
from holdem_audit._pipeline.reading import cut_source, unreadable_file
from holdem_audit._pipeline.results import Result, Settings, own_texts, result_of
from holdem_audit._sources.chunks import CHUNK_BYTES, Chunk
from holdem_audit._sources.paths import Source
from holdem_audit._values.batches import batches
from holdem_audit._values.frozen import replace

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_T = TypeVar("_T")
_Done: TypeAlias = list[tuple[Result, _T]]
_MOST_FILES = 200
_SHARE_OF_INPUT = 16
_ENOUGH_FOR_ANY_TASK = 2**20
_WORTH_WORKERS_BYTES = 2**21
_TASKS_AHEAD_PER_WORKER = 4
_MOST_WORKERS_ON_WINDOWS = 61  # it waits on 63 handles at most, and the pool needs two
_CONNECT_SECONDS = 10


class Batched(Generic[_T]):
    """A function of one hand, made from one that is quicker when it is given many at once."""

    def __init__(self, of_each: Callable[[Sequence[Audited]], list[_T]]) -> None:
        self.of_each = of_each

    def __call__(self, audited: Audited) -> _T:
        return self.of_each([audited])[0]


class Task(NamedTuple):
    parts: tuple[Source | Chunk, ...]
    size: int  # bytes of input, for progress


def plan(sources: Iterable[Source], forced: str | None, for_workers: bool) -> Iterator[Task]:
    """The chunks do not depend on the number of workers, so neither does the output.

    For workers, tasks grow with the input: small ones share out evenly, and large ones cost the
    main process less.
    """
    batch: list[Source | Chunk] = []
    size = planned = 0
    for part in _parts(sources, forced, by_span=for_workers):
        batch.append(part)
        size += part.size
        grown = min(planned // _SHARE_OF_INPUT, _ENOUGH_FOR_ANY_TASK) if for_workers else 0
        if size >= max(grown, CHUNK_BYTES) or len(batch) >= _MOST_FILES:
            yield Task(tuple(batch), size)
            batch, size, planned = [], 0, planned + size
    if batch:
        yield Task(tuple(batch), size)


def _parts(
    sources: Iterable[Source], forced: str | None, by_span: bool
) -> Iterator[Source | Chunk]:
    for source in sources:
        if 0 <= source.size <= CHUNK_BYTES:
            yield source
        else:
            yield from cut_source(source, forced, by_span)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A task makes millions of short-lived tuples and no cycles, so collecting only costs time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def run_task(task: Task, function: Callable[[Audited], _T], settings: Settings) -> _Done[_T]:
    done: _Done[_T] = []
    with _collector_paused():
        for part in task.parts:
            chunks = cut_source(part, settings.input_format) if isinstance(part, Source) else [part]
            for chunk in chunks:
                done += _run_chunk(chunk, function, settings)
    return done


def _run_chunk(chunk: Chunk, function: Callable[[Audited], _T], settings: Settings) -> _Done[_T]:
    hands: Iterable[Audited] = audit_chunk(chunk, settings.house, settings.with_steps)
    texts: list[str] = []
    if settings.with_text and (hands := list(hands)):
        texts = own_texts([audited.record for audited in hands], hands[0].lines)
    done = list(chain.from_iterable(map(partial(_run_batch, function, settings), batches(hands))))
    link_sequences([result.summary for result, _ in done if result.summary])
    for at, text in enumerate(texts):
        done[at] = replace(done[at][0], text=text), done[at][1]
    return done


def _run_batch(
    function: Callable[[Audited], _T], settings: Settings, batch: list[Audited]
) -> _Done[_T]:
    results = [result_of(audited, settings) for audited in batch]
    values = function.of_each(batch) if isinstance(function, Batched) else map(function, batch)
    return list(zip(results, values, strict=True))


class Workers(NamedTuple):
    jobs: int | None = 1  # None: one for each core
    scheduler: str | None = None  # a Dask scheduler's address
    on_progress: Callable[[int], None] | None = None  # told of the bytes that each task covered
    on_notice: Callable[[str], None] | None = None  # told when a worker dies


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def usable_jobs(wanted: int | None) -> int:
    if sys.platform in ("emscripten", "wasi"):  # a browser has no processes
        return 1
    jobs = wanted or available_cores()
    return min(jobs, _MOST_WORKERS_ON_WINDOWS) if sys.platform == "win32" else jobs


def run_tasks(
    sources: Iterable[Source],
    function: Callable[[Audited], _T],
    settings: Settings,
    workers: Workers,
) -> Iterator[tuple[Result, _T]]:
    for task, done in _finished(sources, function, settings, workers):
        yield from done
        if workers.on_progress:
            workers.on_progress(task.size)


def _finished(
    sources: Iterable[Source],
    function: Callable[[Audited], _T],
    settings: Settings,
    workers: Workers,
) -> Iterator[tuple[Task, _Done[_T]]]:
    jobs = usable_jobs(workers.jobs)
    tasks = plan(sources, settings.input_format, for_workers=jobs > 1 or bool(workers.scheduler))
    if workers.scheduler:
        with connect(workers.scheduler) as (executor, threads):
            yield from _Dispatcher(lambda: executor, threads, function, settings, workers).run(
                tasks
            )
        return
    opening: list[Task] = []
    while jobs > 1 and (task := next(tasks, None)):
        opening.append(task)
        if sum(task.size for task in opening) > _WORTH_WORKERS_BYTES:
            try:
                pool = _Dispatcher(lambda: _process_pool(jobs), jobs, function, settings, workers)
            except (ImportError, NotImplementedError, OSError):  # a sandbox with no semaphores
                break
            yield from pool.run(chain(opening, tasks))
            return
    for task in chain(opening, tasks):
        yield task, run_task(task, function, settings)


def _process_pool(jobs: int) -> "Executor":
    from concurrent.futures import ProcessPoolExecutor

    return ProcessPoolExecutor(jobs, initializer=_prepare_worker)


def _prepare_worker() -> None:
    import signal
    from threading import Thread

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C for everyone
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed tells nobody, and the pool's workers would wait for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


class _Dispatcher(Generic[_T]):
    """Keeps a few tasks ahead of the reader, so that memory does not grow with the input."""

    def __init__(
        self,
        start: Callable[[], "Executor"],
        width: int,
        function: Callable[[Audited], _T],
        settings: Settings,
        workers: Workers,
    ) -> None:
        self.start = start
        self.width = width
        self.function = function
        self.settings = settings
        self.notify = workers.on_notice or (lambda _: None)
        self.executor = start()
        self.pending: deque[tuple[Task, Future[_Done[_T]] | None]] = deque()

    def run(self, tasks: Iterable[Task]) -> Iterator[tuple[Task, _Done[_T]]]:
        try:
            for task in tasks:
                self.pending.append((task, self._submit(task)))
                if len(self.pending) >= self.width * _TASKS_AHEAD_PER_WORKER:
                    yield self._oldest()
            while self.pending:
                yield self._oldest()
        finally:
            for _, future in self.pending:
                if future:
                    future.cancel()
            self.executor.shutdown()

    def _submit(self, task: Task) -> "Future[_Done[_T]] | None":
        try:
            return self.executor.submit(run_task, task, self.function, self.settings)
        except RuntimeError:  # the pool is already broken, which `_oldest` deals with
            return None

    def _oldest(self) -> tuple[Task, _Done[_T]]:
        task, future = self.pending.popleft()
        if (results := _outcome(future)) is not None:
            return task, results
        self.notify(f"a worker died; auditing its share again, from {task.parts[0].name}")
        self._restart()
        # Alone this time, so that a second death can only be this task's doing.
        if (results := _outcome(self._submit(task))) is None:
            lost = map(_lost, task.parts)
            results = [(result_of(one, self.settings), self.function(one)) for one in lost]
            self._restart()
        self.pending = deque((waiting, self._submit(waiting)) for waiting, _ in self.pending)
        return task, results

    def _restart(self) -> None:
        fresh = self.start()
        if fresh is not self.executor:
            self.executor.shutdown(wait=False)
        self.executor = fresh


def _outcome(future: "Future[_Done[_T]] | None") -> _Done[_T] | None:
    if future is None:
        return None
    try:
        return future.result()
    except Exception:  # a task itself raises nothing, and each executor has its own errors
        return None


def _lost(part: Source | Chunk) -> Audited:
    line = part.first_line if isinstance(part, Chunk) else 1
    cause = "the hands from here on were not audited: their worker died twice"
    return audit_record(part.name, unreadable_file(line, cause), None)


class ClusterError(Exception):
    """The cluster cannot be used; the message says why."""


@contextmanager
def connect(address: str) -> Iterator[tuple["Executor", int]]:
    """An executor on the scheduler's workers, and how many tasks they can run at once."""
    try:
        from distributed import Client
    except ImportError:
        raise ClusterError("--scheduler needs Dask: install holdem-audit's 'dask' extra") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ClusterError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError:
            raise ClusterError(f"the Dask scheduler at {address} has no workers") from None
        threads = sum(client.nthreads().values())  # type: ignore[no-untyped-call]
        yield client.get_executor(pure=False), threads  # type: ignore[no-untyped-call]
