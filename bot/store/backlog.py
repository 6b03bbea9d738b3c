"""How long new work would wait, from how much is unfinished and how fast that is shrinking."""

import time

# With less unfinished, batches are not full, so the pace says nothing of what the database can do.
_CROWD = 100
# Each crowd starts from this guess, so that neither a slow first connection nor a past outage
# turns players away.
_GUESSED_WORKS, _GUESSED_SECONDS = 500.0, 0.5
_HALF_LIFE_SECONDS = 4.0


class Backlog:
    """Each piece of work is inside `with backlog:` from its arrival to its end."""

    def __init__(self) -> None:
        self._unfinished = 0
        self._start_measuring()

    def _start_measuring(self) -> None:
        self._works, self._seconds = _GUESSED_WORKS, _GUESSED_SECONDS
        self._measured_at = time.monotonic()

    def __enter__(self) -> None:
        self._unfinished += 1
        if self._unfinished == _CROWD:
            self._start_measuring()

    def __exit__(self, *_: object) -> None:
        self._unfinished -= 1
        self._works += 1

    def expected_wait(self) -> float:
        if self._unfinished < _CROWD:
            return self._unfinished * _GUESSED_SECONDS / _GUESSED_WORKS
        now = time.monotonic()
        if now - self._measured_at > _HALF_LIFE_SECONDS:
            self._works /= 2
            self._seconds = (self._seconds + now - self._measured_at) / 2
            self._measured_at = now
        return self._unfinished * (self._seconds + now - self._measured_at) / self._works
