"""Reads case files and hands each case to its rules."""

import tomllib
from pathlib import Path
from typing import Any

from derelict.core.dice import OutOfDiceError
from derelict.core.errors import InputError

from . import mission, raid
from .failure import CaseFailedError

Case = dict[str, Any]
_RULES = {"mission": mission.Play, "raid": raid.Play}


def read(path: Path) -> list[Case]:
    document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    cases = document.get("case")
    if not isinstance(cases, list) or not all(isinstance(case, dict) for case in cases):
        raise ValueError("it holds no [[case]]")
    return [{"rules": document.get("rules", "mission"), **case} for case in cases]


def failure_of(case: Case) -> str | None:
    """Return why the case fails; None if it passes."""
    rules = case.get("rules", "mission")
    if not isinstance(rules, str) or rules not in _RULES:
        return f"rules is '{rules}', not 'mission' or 'raid'"
    try:
        _RULES[rules](case).run(case)
    except (CaseFailedError, InputError, OutOfDiceError) as failure:
        return str(failure)
    except (LookupError, ValueError, TypeError, AttributeError) as error:
        return f"the case cannot be run as written ({type(error).__name__}: {error})"
    return None
