"""The mutation search: from a claim's words, by mutation and deletion, to the hashes of the facts that may prove it.

It settles the words from the root down, a whole frontier of states at a time. A state is a fact's hash, its cost, and
the choices made for the words whose dependents are still open.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from naturalli.search.store import Keys

MOST_STATES = 1 << 14
Costs = NDArray[np.float32]


class Slot(NamedTuple):
    """One word of the claim. Rows are the choices for its governor, and columns its own."""

    parent: int
    edges: Keys
    path: int
    costs: Costs
    deletion: float
    """What leaving the word out costs, or infinity."""


class Frontier(NamedTuple):
    hashes: Keys
    costs: Costs
    visited: int
    """How many states the search made."""


def search(
    slots: Sequence[Slot], held: Sequence[NDArray[np.bool_]] | None, max_cost: float, most_states: int = MOST_STATES
) -> Frontier:
    """Every fact within the cost bound. ``held`` is the filter: which of each slot's edges some sentence has.

    Without it the search visits every state, and finds the same facts of the knowledge base among them.
    """
    last_use = {slot.parent: index for index, slot in enumerate(slots)}
    hashes, costs, visited = np.zeros(1, np.uint64), np.zeros(1, np.float32), 0
    choices: dict[int, NDArray[np.intp]] = {-1: np.zeros(1, np.intp)}
    for index, slot in enumerate(slots):
        # One more row and column stand for a governor that was deleted, and for the word's own deletion.
        rows, columns = slot.edges.shape
        terms = np.zeros((rows + 1, columns + 1), np.uint64)
        np.multiply(slot.edges, np.uint64(slot.path), out=terms[:rows, :columns])
        steps = np.full((rows + 1, columns + 1), np.inf, np.float32)
        np.copyto(steps[:rows, :columns], slot.costs, where=True if held is None else held[index])
        steps[:, columns] = slot.deletion
        steps[rows, columns] = 0.0
        governors = choices[slot.parent]
        totals = steps[governors] + costs[:, None]
        kept = np.flatnonzero(totals <= max_cost)
        costs = totals.ravel()[kept]
        visited += len(kept)
        if len(kept) > most_states:
            cheapest = np.argpartition(costs, most_states)[:most_states]
            kept, costs = kept[cheapest], costs[cheapest]
        states, chosen = np.divmod(kept, columns + 1)
        hashes = hashes[states] + terms[governors[states], chosen]
        if not len(kept):
            break
        choices = {word: made[states] for word, made in choices.items() if last_use[word] > index}
        if index in last_use:
            choices[index] = chosen
    return Frontier(hashes, costs, visited)
