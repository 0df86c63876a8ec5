"""What all values share: immutability, equality, hashing, a `repr` to paste back, and pickling.

A value states one `Recipe`, the public call that builds it again, and the rest follows from it.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, ClassVar, NoReturn, Self, TypeVar, cast

from belot.errors import WrongTypeError, wrong_type

_Named = TypeVar("_Named", bound=Callable[..., Any])
_Key = TypeVar("_Key", bound="Symbol")
_Item = TypeVar("_Item")


def public(named: _Named) -> _Named:
    """Mark a class or function as `belot.<name>`, so that pickles outlive the module layout."""
    named.__module__ = "belot"
    return named


class Recipe:
    """A call of a public constructor, with text, plain data or other values as arguments."""

    __slots__ = ("args", "build", "kwargs")

    def __init__(self, build: Callable[..., Any], /, *args: object, **kwargs: object) -> None:
        self.build = build
        self.args = args
        self.kwargs = kwargs

    def __str__(self) -> str:
        arguments = [repr(argument) for argument in self.args]
        arguments += [f"{name}={argument!r}" for name, argument in self.kwargs.items()]
        return f"{self.build.__qualname__}({', '.join(arguments)})"


class Value:
    """An immutable value. A subclass declares `__slots__`, calls `_assign` and has a `_recipe`."""

    __slots__ = ()

    def _recipe(self) -> Recipe:
        raise NotImplementedError

    def _key(self) -> Any:
        """What equality and the hash go by. Override it for speed, or if a recipe has a dict."""
        recipe = self._recipe()
        return recipe.args, tuple(recipe.kwargs.items())

    def _assign(self, **fields: object) -> None:
        for name, field in fields.items():
            object.__setattr__(self, name, field)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is immutable: cannot set {name!r}")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is immutable: cannot delete {name!r}")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Value) or type(other) is not type(self):
            return NotImplemented
        return self is other or bool(self._key() == other._key())

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return str(self._recipe())

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __reduce__(self) -> tuple[Any, ...]:
        recipe = self._recipe()
        build = partial(recipe.build, **recipe.kwargs) if recipe.kwargs else recipe.build
        return build, recipe.args

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Ordered(Value):
    """A value that sorts by its key among values of its own type."""

    __slots__ = ()

    def __lt__(self, other: Self) -> bool:
        return self._key() < other._key() if type(other) is type(self) else NotImplemented

    def __le__(self, other: Self) -> bool:
        return self._key() <= other._key() if type(other) is type(self) else NotImplemented

    def __gt__(self, other: Self) -> bool:
        return self._key() > other._key() if type(other) is type(self) else NotImplemented

    def __ge__(self, other: Self) -> bool:
        return self._key() >= other._key() if type(other) is type(self) else NotImplemented


class Symbol(Ordered):
    """One of a few interned values, such as the cards or the seats."""

    __slots__ = ("_index", "_text")
    _index: int
    _text: str
    _members: ClassVar[tuple[Any, ...]]
    _by_text: ClassVar[dict[str, Any]]

    def __new__(cls, value: Self | str) -> Self:
        """The one instance that the text names."""
        if isinstance(value, cls):
            return value
        if isinstance(value, str):
            member: Self = cls._by_text.get(value) or cls._members[cls._parse(value)]
            return member
        raise wrong_type(f"a {cls.__name__.lower()}", f"a {cls.__name__} or its text", value)

    @staticmethod
    def _parse(text: str) -> int:
        raise NotImplementedError

    @classmethod
    def _intern(cls, texts: tuple[str, ...]) -> tuple[Self, ...]:
        members = tuple(object.__new__(cls) for _ in texts)
        for index, member in enumerate(members):
            member._assign(_index=index, _text=texts[index])
        cls._members = members
        cls._by_text = dict(zip(texts, members, strict=True))
        return members

    def _recipe(self) -> Recipe:
        return Recipe(type(self), self._text)

    def _key(self) -> int:
        return self._index

    def __str__(self) -> str:
        return self._text

    # Interning makes identity exact, and it is much faster than comparing keys.
    __eq__ = object.__eq__
    __hash__ = object.__hash__


class SymbolMap(Value, Mapping[_Key, _Item]):
    """An immutable mapping whose keys, cards or seats for example, may be given as text."""

    __slots__ = ("_items", "_key_type")
    _items: dict[_Key, _Item]
    _key_type: type[_Key]

    def __init__(self, key_type: type[_Key], items: dict[_Key, _Item]) -> None:
        self._assign(_key_type=key_type, _items=items)

    def __getitem__(self, key: _Key | str) -> _Item:
        return self._items[self._key_type(key)]

    def __contains__(self, key: object) -> bool:
        try:
            return self._key_type(cast("_Key | str", key)) in self._items
        except WrongTypeError:
            return False

    def __iter__(self) -> Iterator[_Key]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, dict | SymbolMap):
            return NotImplemented
        return dict(other.items()) in (self._items, self._by_text())

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def _by_text(self) -> dict[str, _Item]:
        return {key._text: item for key, item in self._items.items()}

    def _recipe(self) -> Recipe:
        return Recipe(dict, self._items)
