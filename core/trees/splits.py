"""The ways to split a node on one attribute, each with the sums of its branches."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.ties import TOLERANCE
from core.trees.criteria import Criterion

MISSING, UNSEEN = -1, -2
EVERY_SUBSET_UP_TO = 12
MOST_ORDERINGS = 4


@dataclass(frozen=True)
class Split:
    attribute: int
    cuts: tuple[float, ...] = ()
    """For a number, the upper end of each branch but the last. A value on a cut goes left."""
    groups: tuple[tuple[int, ...], ...] = ()
    """For categories, the values of each branch."""

    def __len__(self) -> int:
        return len(self.groups) or len(self.cuts) + 1

    def branches_of(self, values: Floats) -> Ints:
        """Each value's branch, or MISSING or UNSEEN."""
        if not self.groups:
            return np.where(np.isnan(values), MISSING, np.searchsorted(self.cuts, values))
        known = np.fmax(values, MISSING).astype(np.intp)
        lookup = np.full(max(known.max(initial=0), *map(max, self.groups)) + 2, UNSEEN)
        lookup[-1] = MISSING
        for branch, group in enumerate(self.groups):
            lookup[list(group)] = branch
        return lookup[known]


@dataclass(frozen=True, eq=False)
class Scan:
    """All of one attribute's candidate splits at a node."""

    drops: Floats
    """By how much each lowers impurity × weight, over the rows whose value is known."""
    candidate: Callable[[int], tuple[Split, Floats]]
    """A candidate's split, and its sums with a column for each branch."""
    exact: bool = True
    """False where a better split may be among those not tried."""


def tidy_between(low: float, high: float) -> float:
    """The midpoint without floating-point dust, so that the threshold shown is the one used."""
    middle = low / 2 + high / 2
    for digits in range(8, 18):
        if low <= (rounded := float(f"{middle:.{digits}g}")) < high:
            return rounded
    return low


def thresholds(
    attributes: Sequence[int], values: Floats, sums: Floats, criterion: Criterion, fewest: int
) -> Iterator[Scan]:
    """A cut between each two neighbouring values. `values` has a line for each of the attributes."""
    order = values.argsort(axis=1)
    lines = np.arange(len(values))
    ordered = values[lines[:, None], order]
    left = sums.take(order, axis=1)
    np.cumsum(left, axis=2, out=left)
    # Missing values sort last, so the running sums at the last known value are those of all known rows.
    known = left[:, lines, (~np.isnan(ordered)).sum(axis=1) - 1, None]
    right = known - left
    drops = criterion(known) - criterion(left) - criterion(right)
    allowed = (ordered[:, :-1] < ordered[:, 1:]) & _enough(np.minimum(left[0], right[0]), fewest)[:, :-1]

    def scan(line: int) -> Scan:
        places = allowed[line].nonzero()[0]

        def candidate(number: int) -> tuple[Split, Floats]:
            at = places[number]
            cut = tidy_between(*ordered[line, at : at + 2].tolist())
            return Split(attributes[line], (cut,)), np.array([left[:, line, at], right[:, line, at]]).T

        return Scan(drops[line][places], candidate)

    return map(scan, range(len(values)))


def multiway(
    split: Split, values: Floats, sums: Floats, criterion: Criterion, fewest: int, two_suffice: bool
) -> Scan:
    """The one split with a branch for each value or bin. `two_suffice` branches of `fewest` rows in C4.5."""
    parts = _summed(split.branches_of(values), sums, len(split))
    large, filled = _enough(parts[0], fewest).sum(), np.count_nonzero(parts[0])
    allowed = large >= 2 and (two_suffice or large == filled)
    drop = criterion(parts.sum(axis=1)) - criterion(parts).sum()
    return Scan(np.array([drop] if allowed else []), lambda _: (split, parts))


def subsets(
    attributes: Sequence[int],
    values: Floats,
    sums: Floats,
    criterion: Criterion,
    fewest: int,
    has_classes: bool,
) -> Iterator[Scan]:
    """Divisions of the values in two. The value that the node's rows bring first is always on the left."""
    levels, counts, totals = _levels_met(values, sums)

    def scans(lines: Ints, count: int) -> Iterator[Scan]:
        parts, tries_all = totals[:, lines, :count], count <= EVERY_SUBSET_UP_TO
        members, exact = (
            (_every_subset(count), True) if tries_all else _ordered_subsets(parts[:, 0], has_classes)
        )
        left, right = parts @ members.T, parts @ ~members.T
        drops = criterion(parts.sum(axis=2, keepdims=True)) - criterion(left) - criterion(right)
        allowed = _enough(np.minimum(left[0], right[0]), fewest)

        def scan(own: int, line: int) -> Scan:
            places, met = allowed[own].nonzero()[0], levels[line, :count]

            def candidate(number: int) -> tuple[Split, Floats]:
                at = places[number]
                groups = tuple(met[members[at]].tolist()), tuple(met[~members[at]].tolist())
                return Split(attributes[line], groups=groups), np.array(
                    [left[:, own, at], right[:, own, at]]
                ).T

            return Scan(drops[own][places], candidate, tries_all or (exact and drops[own].argmax() in places))

        return itertools.starmap(scan, enumerate(lines.tolist()))

    # Attributes with as many values have the same subsets, unless those come from an order of their own.
    for count in np.unique(counts).tolist():
        alike = np.flatnonzero(counts == count)
        for lines in [alike] if count <= EVERY_SUBSET_UP_TO else alike[:, None]:
            yield from scans(lines, count)


def _levels_met(values: Floats, sums: Floats) -> tuple[Ints, Ints, Floats]:
    """For each line of `values`: its levels as the rows bring them, how many they bring, and their sums."""
    lines, rows = values.shape
    codes = np.fmax(values, MISSING).astype(np.intp) - MISSING
    width = int(codes.max()) + 1
    cells = (codes + width * np.arange(lines)[:, None]).ravel()
    firsts = np.full(lines * width, rows)
    np.minimum.at(firsts, cells, np.tile(np.arange(rows), lines))
    firsts = firsts.reshape(lines, width)[:, 1:]
    levels = firsts.argsort(axis=1)
    totals = np.array([np.bincount(cells, line, lines * width) for line in np.tile(sums, lines)], float)
    totals = totals.reshape(-1, lines, width)[:, :, 1:]
    return levels, (firsts < rows).sum(axis=1), np.take_along_axis(totals, levels[None], axis=2)


@cache
def _every_subset(count: int) -> Bools:
    others = [rest for size in range(count - 1) for rest in itertools.combinations(range(1, count), size)]
    members = np.zeros((len(others), count), dtype=bool)
    for line, rest in zip(members, others, strict=True):
        line[[0, *rest]] = True
    return members


def _ordered_subsets(parts: Floats, has_classes: bool) -> tuple[Bools, bool]:
    """Sort the values by mean or by a class's share, and cut that order.

    For a mean or two classes, the best subset is among these cuts. With more classes it may not be.
    """
    totals = parts[1:].sum(axis=1)
    exact = not has_classes or np.count_nonzero(totals) <= 2
    commonest = np.argsort(-totals, kind="stable")[: min(MOST_ORDERINGS, int(np.count_nonzero(totals)))]
    keys = parts[1 + commonest[: 1 if exact else None]] if has_classes else parts[1:2]
    ranks = (keys / parts[0]).argsort(axis=1, kind="stable").argsort(axis=1)
    count = parts.shape[1]
    members = (ranks[:, None, :] < np.arange(1, count)[:, None]).reshape(-1, count)
    members = members == members[:, :1]
    return np.array(list({line.tobytes(): line for line in members}.values())), bool(exact)


def _summed(branches: Ints, sums: Floats, count: int) -> Floats:
    shifted = branches - UNSEEN
    return np.array([np.bincount(shifted, line, count - UNSEEN)[-UNSEEN:] for line in sums])


def _enough(weights: Floats, fewest: int) -> Bools:
    return weights >= fewest * (1 - TOLERANCE)
