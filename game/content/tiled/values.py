"""Attributes and custom properties of Tiled's XML elements."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

from ..problems import UnreadableError, plain, quote

# Each plain name with what was typed for it. Two spellings of one name may give it two values.
Properties = Mapping[str, tuple[str, ...]]
Colour = tuple[int, int, int, int]
WHITE: Colour = (255, 255, 255, 255)
_LARGEST = 2**32


def damaged(detail: str) -> UnreadableError:
    return UnreadableError(
        f"The file is damaged: {detail}.",
        "Open it in Tiled and save it again, or go back to an earlier copy.",
    )


def number(text: str, what: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = _LARGEST
    if not abs(value) < _LARGEST:
        raise damaged(f"{what} is {quote(text)}, which is not a usable number")
    return value


def real(node: Element, name: str, default: float = 0) -> float:
    text = node.get(name)
    return default if text is None else number(text, f"the {name} of <{node.tag}>")


def whole(node: Element, name: str, default: int = 0) -> int:
    return int(real(node, name, default))


def colour(node: Element, name: str) -> Colour | None:
    """Return red, green, blue and alpha, from Tiled's #AARRGGBB or #RRGGBB."""
    text = node.get(name)
    if not text:
        return None
    try:
        alpha, red, green, blue = bytes.fromhex(text.removeprefix("#").rjust(8, "f"))
    except ValueError:
        raise damaged(f"the {name} of <{node.tag}> is {quote(text)}, which is not a colour") from None
    return red, green, blue, alpha


def class_of(node: Element) -> str:
    """Tiled 1.9 writes `class`; versions before and after it write `type`."""
    return node.get("class", "").strip() or node.get("type", "").strip()


def _flat(node: Element) -> str:
    """An object reference of 0 points at nothing."""
    text = node.get("value") or node.text or ""
    return "" if node.get("type") == "object" and text == "0" else text


def _typed(node: Element) -> str:
    if node.get("type") == "list":
        return ", ".join(filter(None, map(_flat, node.findall("item"))))
    if node.get("type") == "class":
        return f"a {node.get('propertytype', '')} class"
    return _flat(node)


def properties(node: Element) -> Properties:
    """A property left empty is as good as absent."""
    found: dict[str, dict[str, None]] = {}
    for entry in node.iterfind("properties/property"):
        if text := _typed(entry).strip():
            found.setdefault(plain(entry.get("name", "")), {})[text] = None
    return {name: tuple(texts) for name, texts in found.items()}
