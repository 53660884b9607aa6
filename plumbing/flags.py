"""Records of settings. Each field is a flag, and the comment beside or below it is its help."""

import sys
from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, ClassVar, Self, dataclass_transform, get_args

import msgspec
import tyro

from plumbing.errors import InputError


@dataclass(frozen=True)
class Within:
    """Marks a field whose numbers must lie in a range."""

    least: float
    most: float = sys.maxsize


Count = Annotated[int, Within(0)]
Positive = Annotated[int, Within(1)]
Share = Annotated[float, Within(0, 1)]
POSITIONAL, HIDDEN = tyro.conf.Positional, tyro.conf.Suppress


def shown_as(metavar: str) -> Any:
    return tyro.conf.arg(metavar=metavar)


def described(metavar: str, meaning: str) -> Any:
    """For a help that is worked out, and so cannot be a comment."""
    return tyro.conf.arg(metavar=metavar, help=meaning)


def one_of(names: Collection[str], meaning: str) -> Any:
    """The help of a field that names an entry of a registry."""
    return described("NAME", f"{meaning}: {', '.join(names)}.")


def require_one_of(names: Collection[str], field_name: str, name: str | None) -> None:
    if name is not None and name not in names:
        raise InputError(f"{flag_name(field_name)} takes {', '.join(names)}; not {name!r}")


def flag_name(field_name: str) -> str:
    return "--" + field_name.replace("_", "-")


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Flags:
    """Subclasses are frozen dataclasses. A field may be another, to group its flags in --help."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)

    def __post_init__(self) -> None:
        for field in fields(self):
            name, value = flag_name(field.name), getattr(self, field.name)
            if not isinstance(value, Flags):
                _check_type(name, value, field.type)
            if value == () != field.default:
                raise InputError(f"{name} needs at least one value")
            for limits in get_args(field.type):
                if isinstance(limits, Within) and value is not None:
                    _check_range(name, value if isinstance(value, tuple) else (value,), limits)

    def flat(self) -> dict[str, Any]:
        """Every setting by its name, those of inner records too."""
        flat: dict[str, Any] = {}
        for field in fields(self):
            value = getattr(self, field.name)
            flat |= value.flat() if isinstance(value, Flags) else {field.name: value}
        return flat

    def changed(self, **flat: Any) -> Self:
        """A copy with other values for some of the names in `flat()`."""
        records = {}
        for name, record in vars(self).items():
            if isinstance(record, Flags):
                own = {inner: flat.pop(inner) for inner in record.flat() if inner in flat}
                records[name] = record.changed(**own)
        return replace(self, **records, **flat)


def _check_type(name: str, value: object, kind: Any) -> None:
    """Settings also come from files, which get edited."""
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise InputError(f"{name} cannot be {value!r}") from error


def _check_range(name: str, numbers: tuple[float, ...], limits: Within) -> None:
    for number in numbers:
        if not limits.least <= number <= limits.most:
            bound = f"most {limits.most:,}" if number > limits.most else f"least {limits.least:,}"
            raise InputError(f"{name} must be at {bound}, not {number}")
