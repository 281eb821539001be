"""Pictures of results, for terminals and browsers. They are drawn from ``to_dict()`` alone, so all forms agree."""

from typing import Any


class Drawn:
    """A result that a notebook shows as a picture."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        from naturalli.render.html import embedded

        return embedded(self.to_dict())
