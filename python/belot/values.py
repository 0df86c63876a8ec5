"""What all values share: immutability, equality, hashing, `repr` and pickling.

They all follow from a value's `_recipe`, the call of a public constructor that rebuilds it.
A pickle names a class as `belot.<Name>`, so that it still opens after a module moves. Setting
`__module__` would do the same, but `inspect` needs the real module to show the source.
"""

import copyreg
from collections.abc import Callable, Iterator, Mapping, ValuesView
from enum import Enum
from functools import cache, partial, total_ordering
from operator import attrgetter
from typing import Any, ClassVar, NoReturn, Self, TypeVar

import belot
from belot.errors import BelotError, IllegalMoveError, NotationError, WrongTypeError, wrong_type

_Key = TypeVar("_Key")
_Item = TypeVar("_Item")
_Class = TypeVar("_Class", bound=Callable[..., Any])
_new, _set = object.__new__, object.__setattr__


class Recipe(partial[Any]):
    """A call of a public constructor, with text, plain data or other values as arguments."""

    def __str__(self) -> str:
        keywords = (f"{name}={value!r}" for name, value in self.keywords.items())
        return f"{self.func.__qualname__}({', '.join([*map(repr, self.args), *keywords])})"


def forward(path: str, *more: str) -> Any:
    """A read-only attribute that returns another, named by a dotted path, or a tuple of several."""
    return property(attrgetter(path, *more), doc="")


def given(**options: Any) -> dict[str, Any]:
    """The options that a recipe must state: those that are not empty, zero or `None`."""
    return {name: option for name, option in options.items() if option}


class Shown:
    """A value that `belot.display` prints and draws. That package loads on first use."""

    __slots__ = ()

    def __str__(self) -> str:
        from belot.display.forms import to_text

        return to_text(self)

    def _repr_html_(self) -> str | None:
        from belot.display.forms import to_html

        return to_html(self)


class Value:
    """An immutable value, built by `assemble`. Only those that are made in bulk have slots."""

    __slots__ = ()

    def _recipe(self) -> Recipe:
        """By default, the value is rebuilt from its text."""
        return Recipe(type(self), str(self))

    @property
    def _key(self) -> Any:
        """What equality and hashing use. Override it for speed, or if the recipe has a dict."""
        recipe = self._recipe()
        return recipe.args, tuple(recipe.keywords.items())

    def _assign(self, **fields: object) -> None:
        for name in fields:
            _set(self, name, fields[name])

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is immutable: cannot change {name!r}")

    __delattr__ = __setattr__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Value) or type(other) is not type(self):
            return NotImplemented
        return self is other or bool(self._key == other._key)

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return str(self._recipe())

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __reduce__(self) -> tuple[Any, ...]:
        recipe = self._recipe()
        build = _by_public_name(recipe.func)
        return partial(build, **recipe.keywords) if recipe.keywords else build, recipe.args

    def __deepcopy__(self, memo: object = None) -> Self:
        return self

    __copy__ = __deepcopy__


# Defined here, as a bound in quotes would start Python's compiler and slow the import.
_Value = TypeVar("_Value", bound=Value)


def assemble(kind: type[_Value], /, **fields: object) -> _Value:
    """A new value with these fields, which the caller has checked."""
    value = _new(kind)
    for name in fields:
        _set(value, name, fields[name])
    return value


@total_ordering
class Ordered(Value):
    """A value that sorts by its key among values of its own type."""

    __slots__ = ()

    def __lt__(self, other: Self) -> bool:
        return self._key < other._key if type(other) is type(self) else NotImplemented


class Symbol(Ordered):
    """One of a few interned values, such as the seats. `int()` gives its number in the core."""

    _index: int
    _text: str
    _members: ClassVar[tuple[Any, ...]]
    _by_text: ClassVar[dict[str, Any]]
    _parse: ClassVar[Any]
    _key = forward("_index")

    def __new__(cls, value: Self | str) -> Self:
        """The one instance that the text names."""
        if isinstance(value, cls):
            return value
        if isinstance(value, str):
            member: Self = cls._by_text.get(value) or cls._members[cls._parse(value)]
            return member
        raise wrong_type(f"a {cls.__name__.lower()}", f"a {cls.__name__} or its text", value)

    def __init_subclass__(cls, texts: tuple[str, ...] = (), parse: Any = None) -> None:
        if texts:
            cls._parse = parse
            cls._members = tuple(assemble(cls, _index=n, _text=t) for n, t in enumerate(texts))
            cls._by_text = dict(zip(texts, cls._members, strict=True))

    def __int__(self) -> int:
        return self._index

    def __str__(self) -> str:
        return self._text

    # Interning makes identity exact, and it is much faster than comparing keys.
    __eq__ = object.__eq__
    __hash__ = object.__hash__


class FrozenMap(Value, Mapping[_Key, _Item]):
    """An immutable mapping. A subclass's `_to_key` reads a key, which may be given as text."""

    _items: dict[_Key, _Item]
    _to_key: Any

    def __getitem__(self, key: _Key | str) -> _Item:
        return self._items[self._to_key(key)]

    def __contains__(self, key: object) -> bool:
        try:
            return self._to_key(key) in self._items
        except WrongTypeError:
            return False

    def __iter__(self) -> Iterator[_Key]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def values(self) -> ValuesView[_Item]:
        """The values, in the order of their keys."""
        return self._items.values()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, dict | FrozenMap):
            return NotImplemented
        return dict(other.items()) in (self._items, self._by_text())

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def _by_text(self) -> dict[str, _Item]:
        return {str(key): item for key, item in self._items.items()}

    def _recipe(self) -> Recipe:
        return Recipe(dict, self._items)


class _PublicName:
    def __init__(self, build: Callable[..., object]) -> None:
        self._build = build

    def __call__(self, *args: object, **kwargs: object) -> object:
        return self._build(*args, **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:
        from pkgutil import resolve_name

        return resolve_name, (f"belot:{self._build.__qualname__}",)


@cache
def _by_public_name(build: Any) -> Any:
    """A constructor, wrapped to be pickled by its public name if it has one."""
    is_ours, name = build.__module__.startswith("belot."), build.__qualname__.partition(".")[0]
    return _PublicName(build) if is_ours and hasattr(belot, name) else build


def public(kind: _Class) -> _Class:
    """Pickle a class's instances under its public name. A `Value` does this by itself."""
    copyreg.pickle(kind, _reduce)  # type: ignore[arg-type]
    if hasattr(kind, "__dataclass_fields__"):
        kind.__setstate__ = _restore_fields  # type: ignore[attr-defined]
    return kind


def _restore_fields(value: Any, state: list[object]) -> None:
    """Unpickle a frozen dataclass. A pickle from before a field was added gets its default."""
    for place, field in enumerate(value.__dataclass_fields__.values()):
        _set(value, field.name, state[place] if place < len(state) else field.default)


def _reduce(value: Any) -> tuple[Any, ...]:
    kind: Any = type(value)
    if isinstance(value, Enum):
        return _by_public_name(kind), (value.value,)
    if fields := getattr(kind, "_fields", None) or getattr(kind, "__dataclass_fields__", None):
        return _by_public_name(kind), tuple(getattr(value, field) for field in fields)
    build, *rest = value.__reduce_ex__(2)
    if isinstance(build, partial) and build.func is kind:
        return partial(_by_public_name(kind), *build.args, **build.keywords), *rest
    return _by_public_name(kind) if build is kind else build, *rest


for _error in (BelotError, NotationError, IllegalMoveError):
    public(_error)
