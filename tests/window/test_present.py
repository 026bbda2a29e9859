import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication

from id3_desktop.explain.beats import Beat
from id3_desktop.window.present_frames import make_frame
from id3_desktop.window.theme import colours


def said(user):
    return user.space.presenter.accessibleDescription()


def frame(user):
    return user.space.presenter.frame


def titles(user):
    return [entry.caption.title for entry in frame(user).plate.figure.entries]


def test_the_beats_reveal_nothing_early(tennis):
    tennis.click_button("Present")
    assert tennis.space.presenter.isFullScreen()
    tennis.press("PgDown")
    texts = [getattr(mark, "text", "") for mark in frame(tennis).side]
    assert texts.count("Sunny") == 5 and "0.247" not in texts
    assert titles(tennis) == ["?"] and "Outlook" not in said(tennis)
    tennis.press("PgDown")
    rows = frame(tennis).slide.scores.rows
    assert [row.name for row in rows] == ["Outlook", "Temperature", "Humidity", "Wind"]
    assert rows[0].figures == ["0.694", "0.247"] and not any(row.mark or row.is_taken for row in rows)
    assert titles(tennis) == ["?"] and "Outlook" not in said(tennis)
    tennis.press("PgDown")
    assert "Split the root on Outlook" in said(tennis)
    tennis.press("PgUp")
    assert (tennis.space.presenter.beat, tennis.state.stage.step) == (Beat.SCORES, 0)


def test_every_clicker_key_and_the_mouse(tennis):
    tennis.press("F5", "G")
    for forward, back in ("PgDown", "PgUp"), ("Right", "Left"), ("Down", "Up"), ("Space", "Backspace"):
        assert tennis.press(forward).state.stage.step == 1
        assert tennis.press(back).state.stage.step == 0
    assert tennis.press("Return", "F5", "Shift+F5", "Ctrl+Z").state.stage.step == 1
    assert tennis.click(tennis.space.presenter).state.stage.step == 2
    assert tennis.click(tennis.space.presenter, button=Qt.MouseButton.RightButton).state.stage.step == 1
    assert "14 of 14" in said(tennis.press("End", "Right"))
    assert "The start" in said(tennis.press("Home", "Left"))


@pytest.mark.parametrize("key", ["B", "."])
def test_a_blank_screen_comes_back_where_it_was(tennis, key):
    presenter = tennis.press("F5", "G", key).space.presenter
    assert presenter.grab().toImage().pixelColor(5, 5).name() == "#000000"
    tennis.press("Right")
    assert presenter.grab().toImage().pixelColor(5, 5).name() == colours().wash
    assert tennis.state.stage.step == 0


def test_escape_returns_to_the_same_step(tennis):
    assert "Step 1" in said(tennis.press("Right", "F5"))
    tennis.press("Right", "Right", "Right", "Right", "Esc")
    assert not tennis.space.presenter.isVisible()
    assert "Step 2: Split Outlook = Sunny on Humidity" in tennis.sentence
    assert QApplication.focusWidget() is tennis.space.tree.view


def test_a_hand_made_step_is_replayed_without_being_told_first(tennis):
    tennis.click_gain("Wind").press("Ctrl+Return", "F5", "Home", "Right", "Right")
    assert "Wind" not in said(tennis) and not any(row.is_taken for row in frame(tennis).slide.scores.rows)
    assert "Split the root on Wind" in said(tennis.press("Right"))


def test_pruning_is_asked_then_counted_then_done(user):
    user.open_sample("pruning").press(*["Right"] * 5, "F5", "Right")
    assert "Would more validation rows be right without the split on Texture" in said(user)
    rows = frame(user.press("Right")).slide.scores.rows
    assert [(row.figures[0], row.is_taken) for row in rows] == [("3", False), ("4", False)]
    assert "Pruned the split on Texture" in said(user.press("Right"))


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_the_tree_and_rows_fit_in_type_that_grows_with_the_screen(user, size):
    state = user.open_sample("watermelon-3").press("Right").state
    for beat in Beat.TAKEN, Beat.ROWS, Beat.SCORES:
        made = make_frame(state.givens, state.selected, beat, QSize(*size), colours(), lambda _: None)
        assert made.plate.width <= made.screen.room.width() + 1
        assert made.plate.scale * made.scale >= size[1] / 768
        assert all(mark.top < made.screen.room.height() for mark in made.side or ())


def test_it_ends_with_its_table_its_language_or_its_window(tennis):
    def is_presenting():
        return any(widget.isFullScreen() and widget.isVisible() for widget in QApplication.topLevelWidgets())

    for change in (
        lambda: tennis.open_sample("loan"),
        lambda: tennis.click_button("Practice").click_button("Leave"),
        lambda: tennis.menu("View", "Language / 语言", "简体中文"),
        tennis.window.close,
    ):
        tennis.press("F5")
        assert is_presenting()
        change()
        tennis.settle()
        assert not is_presenting()
