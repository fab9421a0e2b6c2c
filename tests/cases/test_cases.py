import subprocess
import sys
from pathlib import Path

import pytest

from tools.cases.runner import failure_of, read

HERE = Path(__file__).parent
CASES = [case for path in sorted(HERE.glob("*/*.toml")) for case in read(path)]
SHOT = {
    "board": ["a.s"],
    "models": {"a": "sergeant east", "s": "stealer west"},
    "dice": [6, 1],
    "play": ["a fire s"],
}
RAID_SHOT = {
    "rules": "raid",
    "board": ["a.p"],
    "models": {"a": "commissar", "p": "cultist"},
    "dice": [3, 2],
    "play": ["a shoot p"],
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_rule(case):
    assert failure_of(case) is None


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"dice": [6]}, "more than the 1 listed dice"),
        ({"dice": [6, 1, 1]}, "1 of the listed dice were not rolled"),
        ({"expect": {"dead": []}}, "dead is ['s'], not []"),
        ({"expect": {"daed": []}}, "unknown key"),
        ({"play": ["!a fire s"]}, "was allowed"),
        ({"play": ["a step n"]}, "was refused"),
        ({"play": ["a dance"]}, "no command"),
    ],
)
def test_a_wrong_case_fails_with_its_reason(change, reason):
    assert reason in failure_of(SHOT | change)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"rules": "chess"}, "rules is 'chess'"),
        ({"expect": {"sound": {"a": 1}}}, "sound is {'a': 2}, not {'a': 1}"),
        ({"draws": ["exit 1"]}, "'exit 1' was never drawn"),
        ({"models": {"a": "comissar"}}, "no profile 'comissar'"),
        ({"play": ["a shoot p with spoon"]}, "no weapon 'spoon'"),
        ({"play": ["until round 3"]}, "the raid ended before 'round 3'"),
        ({"weapons": {"plasma_pistol": {"S": "high"}}}, "The field S of the weapon"),
    ],
)
def test_a_wrong_raid_case_fails_with_its_reason(change, reason):
    assert reason in failure_of(RAID_SHOT | change)


def test_the_command_counts_cases_and_fails_on_an_unreadable_file(tmp_path):
    files = [HERE / "mission" / "assault.toml", tmp_path / "missing.toml"]
    done = subprocess.run(
        [sys.executable, "-m", "tools.cases", *files], capture_output=True, text=True, cwd=HERE.parents[1]
    )
    summary = f"{len(read(files[0]))} passed, 1 failed"
    assert (done.returncode, done.stdout.splitlines()[-1], done.stderr) == (1, summary, "")
