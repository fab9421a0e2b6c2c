from derelict.board.layout import Mode
from derelict.ui.game_scenes import tutorial_scene
from derelict.ui.play.result import ResultScene
from tools import driver

WORDS_A_SECOND = 2.5
SECONDS_AN_INPUT = 4


def follow(player, lesson):
    """Do what the lesson points at."""
    if lesson.done is None:
        player.button("Go on")
        return
    who = {"One at a time": "2", "Face the threat": "1", "Close up": "2", "To the target": "2"}
    player.press(*who.get(lesson.title, ""))
    if lesson.control:
        player.button(lesson.control)
    if facing := {"Face the threat": "north", "To the target": "south"}.get(lesson.title):
        player.drag(lesson.square, facing)
    elif lesson.square:
        player.click(lesson.square)


def test_the_tutorial_is_won_by_doing_as_it_says_within_five_minutes(player):
    tutorial = player.show(tutorial_scene(player.app, Mode.MISSION)).flow.tutorial
    seconds = sum(len(lesson.text.split()) for lesson in tutorial.lessons) / WORDS_A_SECOND
    while tutorial.lesson and seconds < 300:
        player.app.draw()
        follow(player, tutorial.lesson)
        seconds += 2 * SECONDS_AN_INPUT
    assert seconds < 300
    assert isinstance(player.app.scene, ResultScene)
    assert player.session.outcome.winner == "squad"
    assert "mission" in player.app.settings.tutorials_done
    assert "Play again" not in driver.labels(player.app)


def test_straying_is_refused_and_undo_goes_back_a_lesson(player):
    tutorial = player.show(tutorial_scene(player.app, Mode.MISSION)).flow.tutorial
    player.button("Go on")
    player.click((3, 8))
    player.press("backspace", "o")
    assert player.session.moves == 0
    follow(player, tutorial.lesson)
    assert tutorial.lesson.title == "Open the door"
    player.press("ctrl+z")
    assert tutorial.lesson.title == "Walk"
