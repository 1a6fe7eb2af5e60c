"""Coverage-guided fuzzing that can be stopped and resumed. All of a target's state is in one folder."""

import json
import multiprocessing
import resource
import signal
import sys
import time
import traceback
from collections import Counter
from hashlib import sha256
from pathlib import Path
from random import Random

from simulation.errors import InputError
from tests.fuzz.mutation import WORD, Mutator

MEMORY_BYTES = 2**30
"""Beyond what the process holds when its turn starts."""
_LONGEST_KEPT = 20_000
_SOURCES = tuple(str(Path(__file__).parents[2] / name) for name in ("simulation", "evolution", "bt_studio"))


def attempt(target, text):
    """Whether the text was accepted, and then used. Any exception is a find."""
    try:
        value = target.read(text)
    except InputError as error:
        str(error).encode()
        return False
    target.use(value)
    return True


class Campaign:
    def __init__(self, target, folder, seconds_an_input=10):
        self._target, self._folder, self._seconds_an_input = target, folder, seconds_an_input
        self._steps = set()
        for part in ("corpus", "finds"):
            (folder / part).mkdir(parents=True, exist_ok=True)

    def progress(self):
        path = self._folder / "progress.json"
        return Counter(json.loads(path.read_text()) if path.exists() else {})

    def finds(self):
        """Each kind's name, and its shortest input."""
        return {path.stem: path.read_bytes().decode() for path in self._folder.glob("finds/*.input")}

    def take_turn(self, seconds):
        """Fuzz in a child process, so that a hang or a bad memory access is a find like any other."""
        current = self._folder / "current"
        current.unlink(missing_ok=True)
        child = multiprocessing.get_context("fork").Process(target=self._fuzz, args=[seconds], daemon=True)
        child.start()
        child.join()
        if child.exitcode > 0 or (child.exitcode and not current.exists()):
            raise RuntimeError("the fuzzer itself failed")
        if child.exitcode:
            text, cause = current.read_bytes().decode(), signal.Signals(-child.exitcode)
            kind = "hang" if cause == signal.SIGPROF else cause.name
            self._record(f"{kind}-{_digest(text)}", text, cause.name)

    def _fuzz(self, seconds):
        samples, words = self._target.samples(), WORD.findall(self._target.words())
        kept = [path.read_bytes().decode() for path in sorted(self._folder.glob("corpus/*"))]
        held = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (held + MEMORY_BYTES,) * 2)
        finds = self.finds().values()
        known = [text for text in [*samples, *sorted(kept, key=len)] if text not in finds]
        corpus = [text for text in known if self._try(text)[1] or text in samples]
        progress = self.progress() + Counter(turns=1)
        mutator = Mutator(Random(progress["turns"]), corpus, words)
        before, started = progress["cpu_seconds"], time.process_time()
        while progress["cpu_seconds"] < before + seconds:
            _write(self._folder / "progress.json", json.dumps(progress))
            text = mutator.next()
            outcome, is_new = self._try(text)
            if is_new and outcome != "failed" and len(text) <= _LONGEST_KEPT:
                corpus.append(text)
                _write(self._folder / "corpus" / _digest(text), text)
            progress.update(["inputs", outcome])
            progress["cpu_seconds"] = before + time.process_time() - started
        _write(self._folder / "progress.json", json.dumps(progress))

    def _try(self, text):
        """What came of a text, and whether it took a step from line to line that none took before."""
        _write(self._folder / "current", text)
        known = len(self._steps)
        signal.setitimer(signal.ITIMER_PROF, self._seconds_an_input)  # Unhandled, it ends a kernel too.
        sys.settrace(self._trace)
        try:
            return "accepted" if attempt(self._target, text) else "refused", len(self._steps) > known
        except Exception as error:
            self._record(_kind(error), text, "".join(traceback.format_exception(error))[-10_000:])
            return "failed", False
        finally:
            sys.settrace(None)
            signal.setitimer(signal.ITIMER_PROF, 0)

    def _trace(self, frame, event, argument):
        file, last, add = frame.f_code.co_filename, 0, self._steps.add
        if not file.startswith(_SOURCES):
            return None

        def step(frame, event, argument):
            nonlocal last
            add((file, last, last := frame.f_lineno))
            return step

        return step

    def _record(self, kind, text, report):
        known = self.finds().get(kind)
        if known is None or len(text) < len(known):
            _write(self._folder / "finds" / f"{kind}.input", text)
            _write(self._folder / "finds" / f"{kind}.report", report.encode(errors="replace").decode())


def _kind(error):
    frames = traceback.extract_tb(error.__traceback__)
    place = next((each for each in reversed(frames) if each.filename.startswith(_SOURCES)), frames[-1])
    return f"{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}"


def _digest(text):
    return sha256(text.encode()).hexdigest()[:12]


def _write(path, text):
    """Whole or not at all, since the process may be ended at any time."""
    draft = path.with_name(".draft")
    draft.write_bytes(text.encode())
    draft.replace(path)
