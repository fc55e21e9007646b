import sys

from tests.ui.monkey import Monkey


def test_a_short_spell_of_the_monkey(tmp_path, monkeypatch):
    hook = sys.excepthook
    monkey = Monkey(seed=1, folder=tmp_path)
    try:
        for _ in range(400):
            monkeypatch.setattr(
                sys, "excepthook", hook
            )  # the window's own would show an exception, and hide it from us
            monkey.act()
    finally:
        monkey.close()
    assert monkey.checked >= 400
