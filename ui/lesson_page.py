"""The page that every topic shares: data and settings in the sidebar, and the player."""

from typing import Any

import streamlit as st

from core.errors import InputError
from ui import cache, compare
from ui.course import show_note
from ui.data_picker import data_picker, show_refusal
from ui.opening import reopen, show_obstacle, take_upload
from ui.player import show_player
from ui.session import session
from ui.text import literal
from ui.turns import drawing_page
from ui.widgets import select_one
from views import registry
from views.catalogue import Algorithm, Topic
from views.deck import Deck


def lesson_page(path: str) -> Deck | None:
    """Returns the deck (a comparison's left one) for a page that adds to it, or None after an error."""
    # A permanent container, as anything that comes and goes above the player would remount it.
    messages = st.container(key="messages")
    progress = messages.container(key="progress").empty()
    # Each report is also where Streamlit abandons the work, if a setting has changed since.
    with drawing_page(progress.caption):
        deck = _draw(path, messages)
    progress.empty()
    return deck


def _draw(path: str, messages: Any) -> Deck | None:
    topic = registry.topics()[path]
    take_upload(path, _chosen(topic))
    algorithm = _choose_algorithm(topic)
    with st.sidebar:
        data_picker(algorithm)
    alone = session().lesson(algorithm)
    lesson = compare.with_versus(alone)
    with messages:
        if show_obstacle(lesson.source):
            return None
    try:
        data = cache.dataset_of(alone)
        with st.sidebar:
            compare.settings_forms(lesson, data)
        show_note(alone)
        deck = compare.deck_of(lesson)
    except InputError as error:
        with messages:
            st.subheader(literal(f"{algorithm.title} · {lesson.source.name}"), anchor=False)
            show_refusal(algorithm, error)
            if lesson.versus:
                st.button("Stop comparing", on_click=compare.compare_with, args=(alone, None))
        return None
    show_player(
        deck,
        lambda x, y: session().change(algorithm, deck.story.clicked(x, y)),
        lambda wanted: compare.compare_with(alone, compare.suggested(alone) if wanted else None),
        reopen,
    )
    return cache.deck_of(alone)


def _chosen(topic: Topic) -> Algorithm:
    return registry.algorithm(session().algorithms.get(topic.path, topic.algorithms[0].name))


def _choose_algorithm(topic: Topic) -> Algorithm:
    titles = {each.name: each.title for each in topic.algorithms}
    if len(titles) > 1:
        with st.sidebar:
            select_one(
                "Method",
                titles,
                _chosen(topic).name,
                key="algorithm",
                on_change=lambda: session().algorithms.update({topic.path: st.session_state["algorithm"]}),
            )
    return _chosen(topic)
