"""Opening a lesson in a visitor's session: from a page, a link, a lesson file or a reload."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from core.data.reading import Reading
from core.data.source import Source
from core.errors import InputError
from core.lesson import Lesson
from ui.cache import refusal
from ui.compare import compare_with
from ui.player import go_to, mark_shared, recall
from ui.session import session
from ui.text import literal, show_error
from views import lesson_file, link, registry
from views.catalogue import Algorithm
from views.lesson_file import MissingDataError


@dataclass
class _Lost:
    """An upload that the server no longer has."""

    name: str
    query: Mapping[str, str] | None = None
    """The lesson that it was in, once the browser has said."""
    instead: str = ""
    """The key of the data that the page fell back on. Choosing any other gives the lesson up."""


def open_lesson(lesson: Lesson, fine: bool = False, practise: bool = False) -> None:
    """Make this the visitor's lesson, at its position, and go to its page. Not for a widget's callback."""
    _adopt(lesson, fine, practise)
    _turn_to(lesson, None)


def follow_address(path: str) -> None:
    """On arriving at a page, open what its address names. Later runs may be sent a stale address."""
    last = st.session_state.get("page_on_show")
    st.session_state["page_on_show"] = path
    if last == path:
        return
    st.session_state.pop("lost", None)
    query = st.query_params.to_dict()
    if "lesson" in query:
        if lesson := reopen(query):
            _turn_to(lesson, path)
    elif "file" in query and all(source.name != query["file"] for source in session().own.values()):
        st.session_state["lost"] = _Lost(query["file"])


def reopen(query: Mapping[str, str], *at_hand: Source) -> Lesson | None:
    """Open a link's query. What goes wrong is kept for `show_obstacle`."""
    own = [*at_hand, *session().own.values()]
    try:
        lesson = link.lesson_in(query, own)
    except MissingDataError as error:
        st.session_state.setdefault("lost", _Lost(error.name, query))
        return None
    except InputError as error:
        st.session_state["not_opened"] = error
        return None
    if not any(lesson.source is source for source in own):
        mark_shared(lesson.source)
    _adopt(lesson, query.get("detail") == "fine", query.get("mode") == "practise")
    return lesson


def take_upload(path: str, algorithm: Algorithm) -> None:
    """The uploader takes data, lesson files, and the data that a lost lesson waits for."""
    upload: Any = st.session_state.get("upload")
    is_new = upload is not None and st.session_state.get("upload_seen") != upload.file_id
    new = [Source(upload.name, upload.getvalue())] if is_new else []
    lost, lesson = st.session_state.get("lost"), None
    if new and lesson_file.is_lesson_file(new[0].content):
        try:
            lesson = lesson_file.load(new[0].content, session().own.values())
        except InputError as error:
            st.session_state["not_opened"] = error
    elif not (lost and lost.query and reopen(lost.query, *new)) and new:
        _take_data(new[0], algorithm)
    # Only now, as a run may be abandoned in the middle of reading.
    if is_new:
        st.session_state["upload_seen"] = upload.file_id
    if lesson:
        _adopt(lesson)
        _turn_to(lesson, path)


def _take_data(source: Source, algorithm: Algorithm) -> None:
    """A file that cannot be read leaves the loaded data as it was."""
    if error := refusal(source, session().readings.get(source.key, Reading()), algorithm.shapes):
        st.session_state["upload_error"] = error
    else:
        session().choose(algorithm, source)


def show_obstacle(instead: Source) -> bool:
    """Say why a lesson did not open. Returns whether the page should stop there."""
    if error := st.session_state.pop("not_opened", None):
        show_error(error)
        st.button(literal(f"Go on with {instead.name}"))
        return True
    lost = st.session_state.get("lost")
    if lost is None or lost.instead not in ("", instead.key):
        st.session_state.pop("lost", None)
        return False
    lost.instead = instead.key
    asked = f"Upload {lost.name} again" if "." in lost.name else f"Enter “{lost.name}” again"
    st.warning(literal(f"{asked} to go on where you were. The server keeps no copy of your data."))
    st.button(literal(f"Go on with {instead.name}"), on_click=lambda: st.session_state.pop("lost", None))
    if lost.query is None:
        recall(lambda query: setattr(lost, "query", query))
    return True


def _adopt(lesson: Lesson, fine: bool = False, practise: bool = False) -> None:
    current, algorithm, source = session(), registry.algorithm(lesson.algorithm), lesson.source
    if source.sample not in algorithm.samples:
        source = replace(source, sample="")
    current.choose(algorithm, source)
    current.algorithms[registry.topic_of(algorithm.name).path] = algorithm.name
    current.readings[source.key] = lesson.reading
    current.settings[algorithm.name, source.key] = dict(lesson.settings)
    current.decimals = lesson.decimals
    st.session_state.pop("lost", None)
    compare_with(lesson, lesson.versus)
    go_to(lesson.position, fine=fine, practise=practise)


def _turn_to(lesson: Lesson, path_on_show: str | None) -> None:
    topic = registry.topic_of(lesson.algorithm)
    if topic.path != path_on_show:
        st.switch_page(topic.script)
