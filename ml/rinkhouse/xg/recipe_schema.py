"""The fields of a recipe. docs/recipes.md describes each one."""

from typing import Annotated, Any, Literal

import msgspec

Settings = dict[str, int | float | str]


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    features: Annotated[list[str], msgspec.Meta(min_length=1)]
    description: str = ""
    identity: list[Literal["shooter_id", "goalie_id"]] = []
    attempts: Literal["unblocked", "all"] = "unblocked"
    learner: str = "booster"
    sweeps: Annotated[int, msgspec.Meta(ge=1)] = 6
    params: dict[str, Any] = {}
    monotone: dict[str, Literal[-1, 1]] = {}
    window: Annotated[int, msgspec.Meta(ge=1)] = 3
    exclude_seasons: list[int] = []
    season_decay: Annotated[float, msgspec.Meta(gt=0, le=1)] = 1.0
    holdout: Literal["games", "last-season"] = "games"
    calibrator: Literal["platt", "isotonic", "none"] = "platt"
    top_up: Settings | None = None
    on_request: bool = False
    """Whether `compare` runs it only when it is named."""
    learner_source: str | msgspec.UnsetType = msgspec.UNSET
    """The source of the user's file that defines `learner`, as it was when the recipe loaded."""

    @property
    def inputs(self) -> list[str]:
        """The fct_shot columns that the model uses as predictors."""
        return [*self.features, *self.identity]

    def serialize_settings(self) -> bytes:
        """Return canonical JSON of the name and of every field that affects a fit."""
        fields = msgspec.to_builtins(self)
        del fields["description"], fields["on_request"]
        return msgspec.json.encode(fields, order="sorted")

    def has_same_settings(self, other: "Recipe") -> bool:
        """Return whether `other` fits the same model under the same name."""
        return self.serialize_settings() == other.serialize_settings()

    def __post_init__(self) -> None:
        if unknown := sorted(set(self.monotone) - set(self.features)):
            raise ValueError(f"monotone names {', '.join(unknown)}, which is not in features")
        for settings in (self.params, self.top_up or {}):
            if "scale_pos_weight" in settings:
                raise ValueError("scale_pos_weight would make xG no longer a probability")
            for name in ("rounds", "patience", "max_bin"):
                if not isinstance(settings.get(name, 0), int):
                    raise ValueError(f"{name} must be an integer")
