"""Reads case files and hands each case to its rules."""

import tomllib
from importlib import import_module
from pathlib import Path
from typing import Any

from derelict.core.dice import OutOfDiceError

from .failure import CaseFailedError

Case = dict[str, Any]


def read(path: Path) -> list[Case]:
    cases = tomllib.loads(path.read_text(encoding="utf-8-sig")).get("case")
    if not isinstance(cases, list) or not all(isinstance(case, dict) for case in cases):
        raise ValueError("it holds no [[case]]")
    return cases


def failure_of(case: Case) -> str | None:
    """Why the case fails; None if it passes."""
    rules = case.get("rules", "mission")
    if rules not in ("mission", "raid"):
        return f"rules is '{rules}', not 'mission' or 'raid'"
    try:
        import_module(f"{__package__}.{rules}").run(case)
    except (CaseFailedError, OutOfDiceError) as failure:
        return str(failure)
    except (LookupError, ValueError, TypeError, AttributeError) as error:
        return f"the case cannot be run as written ({type(error).__name__}: {error})"
    return None
