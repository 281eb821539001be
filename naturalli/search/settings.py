"""What a search may use, and what each edit costs."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from math import isfinite
from typing import Any

from naturalli.errors import InputError
from naturalli.logic.edits import Edit

COSTS = {
    "word": 1.0,  # times the two words' distance in the lexicon
    "deletion": 0.05,  # of a dependent, or its insertion
    "operator": 0.1,  # any other edit: a determiner, a negation, a rewording
    "premise": 0.5,  # for each further sentence used
    "assumption": 0.5,  # added to a plausible step
}


@dataclass(frozen=True)
class Settings:
    """Run-time switches for the paper's extensions, the edit costs, and the limits of one search."""

    strict: bool = False
    """Refuse plausible steps."""
    relational_entailment: bool = True
    meronymy: bool = True
    shortenings: bool = True
    """Let a proof delete words of its premise."""
    evaluation_function: bool = True
    costs: Mapping[str, float] = field(default_factory=dict)
    """Changes to ``COSTS``."""
    max_cost: float = 12.0
    max_states: int = 20_000
    """How many pairs of phrases the search compares for one claim."""
    max_depth: int = 6
    """How deeply lemmas may nest in a proof from several premises."""

    def __post_init__(self) -> None:
        for name, cost in self.costs.items():
            if name not in COSTS:
                raise InputError(f'unknown cost "{name}"', f"The costs are: {', '.join(COSTS)}.")
            if not isfinite(cost) or cost < 0:
                raise InputError(f'the cost "{name}" is {cost}', "Give a number that is zero or more.")
        object.__setattr__(self, "costs", {**COSTS, **self.costs})

    def allows(self, kind: str) -> bool:
        """Whether word links of this kind are switched on."""
        if kind in ("entails", "happens-before"):
            return self.relational_entailment
        return self.meronymy or kind != "part-of"

    def price(self, edit: Edit) -> float | None:
        """What an edit costs, or None if these settings refuse it."""
        plausible = bool(edit.assumption or edit.signature.assumes(edit.relation))
        if (plausible and self.strict) or not self.allows(edit.kind):
            return None
        costs = self.costs
        base = (
            costs["word"] * edit.distance or costs["deletion" if edit.kind in ("deletion", "insertion") else "operator"]
        )
        return base + plausible * costs["assumption"]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Settings":
        names = [setting.name for setting in fields(cls)]
        for name in data.keys() - names:
            raise InputError(f'unknown setting "{name}"', f"The settings are: {', '.join(names)}.")
        return cls(**data)
