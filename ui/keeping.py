"""A cache for all visitors, bounded in bytes."""

import threading
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from ui import turns
from ui.footprint import remembered_footprint

P = ParamSpec("P")
T = TypeVar("T")

LEAST_ENTRY_SHARE = 1 / 256
"""Even a small entry counts for this much of its cache, since it grows as its frames are derived."""


def kept(megabytes: float, key: Callable[..., Hashable]) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Visitors who ask for one thing at once wait for one making of it.

    What is too large to keep, or was pushed out, is still found for as long as a session holds it.
    """
    most = megabytes * 2**20

    def decorate(make: Callable[P, T]) -> Callable[P, T]:
        recent: LRUCache[Hashable, tuple[T, float]] = LRUCache(most, lambda entry: entry[1])
        alive: WeakValueDictionary[Hashable, T] = WeakValueDictionary()
        making: set[Hashable] = set()
        changed = threading.Condition()

        @wraps(make)
        def fetch(*args: P.args, **kwargs: P.kwargs) -> T:
            name = key(*args, **kwargs)
            while True:
                with changed:
                    if changed.wait_for(lambda: name not in making, turns.WAIT_SECONDS):
                        if (found := recent[name][0] if name in recent else alive.get(name)) is not None:
                            return found
                        making.add(name)
                        break
                turns.tell("Working…")
            try:
                value = make(*args, **kwargs)
                size = max(remembered_footprint(value), most * LEAST_ENTRY_SHARE)
                with changed:
                    alive[name] = value
                    if size <= most:
                        recent[name] = value, size
                return value
            finally:
                with changed:
                    making.remove(name)
                    changed.notify_all()

        return fetch

    return decorate
