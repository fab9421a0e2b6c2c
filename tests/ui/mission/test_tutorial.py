from derelict.ui.mission.tutorial import MissionTutorial
from derelict.ui.play.result import ResultScene
from tools import driver

WORDS_A_SECOND = 2.5
SECONDS_AN_INPUT = 4


def follow(hands, lesson):
    """Do what the lesson points at."""
    if lesson.done is None:
        hands.button("Go on")
        return
    who = {"One at a time": "2", "Face the threat": "1", "Close up": "2", "To the target": "2"}
    hands.press(*who.get(lesson.title, ""))
    if lesson.control:
        hands.button(lesson.control)
    if facing := {"Face the threat": "north", "To the target": "south"}.get(lesson.title):
        hands.drag(lesson.square, facing)
    elif lesson.square:
        hands.click(lesson.square)


def test_the_tutorial_is_won_by_doing_as_it_says_within_five_minutes(hands):
    coach = hands.show(MissionTutorial(hands.app)).coach
    seconds = sum(len(lesson.text.split()) for lesson in coach.lessons) / WORDS_A_SECOND
    while coach.lesson and seconds < 300:
        hands.app.draw()
        follow(hands, coach.lesson)
        seconds += 2 * SECONDS_AN_INPUT
    assert seconds < 300
    assert isinstance(hands.app.scene, ResultScene)
    assert hands.session.outcome.winner == "squad"
    assert "mission" in hands.app.settings.tutorials_done
    assert "Play again" not in driver.labels(hands.app)


def test_straying_is_refused_and_undo_goes_back_a_lesson(hands):
    coach = hands.show(MissionTutorial(hands.app)).coach
    hands.button("Go on")
    hands.click((3, 8))
    hands.press("backspace", "o")
    assert hands.session.moves == 0
    follow(hands, coach.lesson)
    assert coach.lesson.title == "Open the door"
    hands.press("ctrl+z")
    assert coach.lesson.title == "Walk"
