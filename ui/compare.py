"""The second run of a comparison: choosing it, and its settings."""

import itertools
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from core.data.dataset import Dataset
from core.errors import InputError
from core.lesson import Lesson, Versus
from core.settings import Choice, described
from ui import cache
from ui.keeping import kept
from ui.settings_form import settings_form
from ui.widgets import select_one
from views import registry
from views.compare import PairedDeck
from views.deck import Deck
from views.rivals import comparable, inherited, rivals

MOST_RIVALS_TRIED = 3


@dataclass
class _Right:
    """The right run follows the left one's settings, but for those changed on its own side."""

    algorithm: str
    source_key: str
    changes: dict[str, Any] = field(default_factory=dict)


def compare_with(lesson: Lesson, versus: Versus | None) -> None:
    """Set the lesson's second run, or end the comparison."""
    path = registry.topic_of(lesson.algorithm).path
    _rights().pop(path, None)
    if versus:
        taken = inherited(lesson, versus.algorithm)
        wanted = {**dict.fromkeys(taken), **versus.settings}
        changes = {name: raw for name, raw in wanted.items() if raw != taken.get(name)}
        _rights()[path] = _Right(versus.algorithm, lesson.source.key, changes)


def suggested(lesson: Lesson) -> Versus:
    """The first rival that runs on this data, or else the same run, for the user to change."""
    for versus in itertools.islice(rivals(lesson, cache.settings_of(lesson)), MOST_RIVALS_TRIED):
        try:
            cache.story_of(replace(lesson, versus=versus).sides()[1])
        except InputError:
            continue
        return versus
    return Versus(lesson.algorithm, lesson.settings)


def with_versus(lesson: Lesson) -> Lesson:
    right = _rights().get(registry.topic_of(lesson.algorithm).path)
    if right is None:
        return lesson
    if right.source_key != lesson.source.key:
        # Rows and columns that were named belong to the old data.
        specs = described(registry.algorithm(right.algorithm).story.settings_type)
        right.changes = {
            name: raw for name, raw in right.changes.items() if isinstance(specs[name].kind, Choice)
        }
        right.source_key = lesson.source.key
    merged = {**inherited(lesson, right.algorithm), **right.changes}
    settings = {name: raw for name, raw in merged.items() if raw is not None}
    return replace(lesson, versus=Versus(right.algorithm, settings))


def settings_forms(lesson: Lesson, data: Dataset) -> None:
    """One form, or a tab for each run."""
    sides = lesson.sides()
    algorithm = registry.algorithm(lesson.algorithm)
    if lesson.versus is None:
        settings_form(algorithm, sides[0], data)
        return
    right = _rights()[registry.topic_of(lesson.algorithm).path]
    left_tab, right_tab = st.tabs(["Left run", "Right run"], default="Right run")
    with left_tab:
        settings_form(algorithm, sides[0], data)
    with right_tab:
        titles = {
            each.name: each.title for each in (*comparable(algorithm), registry.algorithm(right.algorithm))
        }
        select_one(
            "Compare with",
            titles,
            right.algorithm,
            key="right-algorithm",
            on_change=lambda: vars(right).update(algorithm=st.session_state["right-algorithm"], changes={}),
        )
        own = registry.algorithm(right.algorithm)
        settings_form(own, sides[1], cache.dataset_of(sides[1]), right.changes.update)


def deck_of(lesson: Lesson) -> Deck:
    return _paired_deck(lesson) if lesson.versus else cache.deck_of(lesson)


@kept(64, lambda lesson: (*(side.run_key() for side in lesson.sides()), lesson.decimals))
def _paired_deck(lesson: Lesson) -> Deck:
    left, right = lesson.sides()
    first = cache.story_of(left)
    try:
        return PairedDeck(lesson, first, cache.story_of(right))
    except InputError as error:
        error.args = (f"The right run: {error}",)
        raise


def _rights() -> dict[str, _Right]:
    """By topic."""
    rights: dict[str, _Right] = st.session_state.setdefault("compared", {})
    return rights
