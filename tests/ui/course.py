"""What a student does on each page of the course."""

from PySide6.QtCore import Qt


def card(lab):
    return lab.window.learning.player.card


def start_lesson(lab, number):
    lab.window.commands.menus["lessons"].aboutToShow.emit()
    lab.do(f"lesson{number}")


def press(find, times=1):
    def act(lab):
        for _ in range(times):
            widget = find(lab)
            assert widget.isVisible() and widget.isEnabled()
            lab.click(widget)

    return act


def steps(times):
    def act(lab):
        assert lab.stage.transport.isVisible()
        lab.press(Qt.Key.Key_Right, times=times)

    return act


def run(lab):
    """Until the page notices."""
    assert lab.stage.transport.isVisible()
    lab.do("speed1000")
    lab.controller.actions["runPause"].trigger()
    lab.wait_until(lambda: card(lab).task.done, seconds=20)
    lab.controller.playback.pause()
    lab.settle()


def enter(**fields):
    def act(lab):
        for name, text in fields.items():
            assert lab.find(name).isVisible()
            lab.type_into(lab.find(name), text)

    return act


def sample(*place):
    def act(lab):
        assert lab.canvas.isVisible()
        lab.click_canvas(*place)

    return act


def answer(*numbers):
    def act(lab):
        assert lab.controller.snapshot.focus.concealed and not lab.stage.tabs.isVisible()
        for field, number in zip(card(lab).answer.fields, numbers, strict=True):
            lab.type_into(field, number)
        assert card(lab).answer.verdict.property("role") == "good"

    return act


def option(right):
    """After trying every other."""

    def act(lab):
        options = [button for button in card(lab).options if button.isVisible()]
        for button in options[:right] + options[right + 1 :]:
            lab.click(button)
            assert not card(lab).task.done and card(lab).reply.isVisible()
        lab.click(options[right])

    return act


def reset(lab):
    lab.do("reset")


def many_factors(lab):
    lab.type_into(lab.stage.tabs.panel("why_log").repeat.field, "1075")


def degree_two(lab):
    assert lab.find("degree").isVisible()
    lab.choose(lab.find("degree"), 2)


next_line = press(lambda lab: lab.stage.tabs.panel("why_log").stepper.more)
SOLUTIONS = {
    1: [
        [sample(298, 599)],
        [enter(theta2="-0.01")],
        [answer("1.7")],
        [answer("0.85")],
        [sample(606, 535)],
        [enter(theta1="0.05"), enter(theta2="-0.05")],
    ],
    2: [
        [sample(6.5, 0)],
        [option(1)],
        [enter(theta0="-2"), enter(theta1="0.5")],
        [run],
        [enter(theta1="1"), enter(theta0="-5")],
    ],
    3: [[many_factors], [option(2)], [option(0)], [steps(4), steps(1)]],
    4: [[next_line], [next_line], [next_line], [next_line], [answer("-2.75")]],
    5: [[sample(8.25, 1)], [option(1)], [sample(4.5, 1)], [sample(6.5, 0)], [answer("-0.5", "1.5")]],
    6: [
        [steps(1)],
        [steps(2), steps(1)],
        [answer("-0.1", "0.3")],
        [press(lambda lab: lab.find("descending"))],
        [option(2)],
        [run],
    ],
    7: [
        [run],
        [enter(eta="2"), steps(1)],
        [enter(eta="0.15"), steps(10)],
        [run],
        [press(lambda lab: lab.stage.parameters.training.standardize), run],
    ],
    8: [[run], [enter(l2="1"), run], [degree_two, run], [run], [enter(l2="1"), reset, run], []],
}
