"""Each failure is a real one, met by a new process. Only macOS is played by a stand-in."""

import ctypes
import os
import signal
import subprocess
import sys
from unittest.mock import Mock

import arcade
import pyglet
import pytest

from procgen.display import NO_DISPLAY, NO_OPENGL, open_window
from tests.screen import Screen

OPEN = "import procgen; print(procgen.open_window(320, 200).size)"
HIDE_OPENGL = """
import pyglet.lib
load = pyglet.lib.load_library
pyglet.lib.load_library = lambda *names, **more: load(*(f"no-{name}" for name in names), **more)
"""


def run(program, **variables):
    environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "ARCADE_HEADLESS")}
    command = [sys.executable, "-c", program]
    return subprocess.run(command, env=environment | variables, capture_output=True, text=True)


def test_a_window_opens_where_it_can():
    assert run(OPEN, ARCADE_HEADLESS="True").stdout.splitlines()[-1] == "(320, 200)"


@pytest.mark.parametrize("variables", [{}, {"DISPLAY": "nonsense"}], ids=["unset", "unusable"])
def test_no_display_is_one_sentence(variables):
    result = run(OPEN, **variables)
    assert (result.returncode, result.stderr) == (1, NO_DISPLAY + "\n")


def test_an_old_driver_is_one_sentence():
    result = run(OPEN, ARCADE_HEADLESS="True", MESA_GL_VERSION_OVERRIDE="2.1")
    assert (result.returncode, result.stderr) == (1, NO_OPENGL + "\n")


def test_a_missing_library_is_one_sentence_though_arcade_does_not_import():
    result = run(HIDE_OPENGL + OPEN, ARCADE_HEADLESS="True")
    assert result.returncode == 1
    assert result.stderr.startswith("Cannot open a window: a system library is missing")
    assert result.stderr.count("\n") == 1


def test_the_callers_own_mistake_is_not_blamed_on_the_machine():
    result = run("import procgen; procgen.open_window(colour=1)", ARCADE_HEADLESS="True")
    assert "TypeError" in result.stderr


@pytest.fixture
def laptop(monkeypatch):
    """Stands in for a system's screen and window, as pyglet reports them."""

    def be(platform, width, height, scale):
        screen = Mock(x=0, y=0, width=width, height=height, get_scale=lambda: scale)
        display = Mock(get_default_screen=lambda: screen)
        monkeypatch.setattr(sys, "platform", platform)
        monkeypatch.setattr(arcade, "headless", False)
        monkeypatch.setattr(arcade, "Window", lambda *size, **_: Mock(size=size[:2], screen=screen))
        monkeypatch.setattr(pyglet.display, "get_display", lambda: display)

    return be


@pytest.mark.parametrize(
    ("machine", "size", "minimum"),
    [
        (("win32", 1920, 1080, 1), (1280, 800), (960, 640)),
        (("win32", 1920, 1080, 1.5), (1280, 640), (1440, 960)),
        (("win32", 1920, 1200, 1.5), (1280, 720), (1440, 960)),
        (("win32", 1366, 768, 1.25), (1092, 534), (1200, 668)),
        (("darwin", 1440, 900, 2), (1280, 800), (960, 640)),
        (("darwin", 1280, 800, 2), (1280, 720), (960, 640)),
    ],
)
def test_a_resizable_window_leaves_room_for_the_systems_bars(laptop, machine, size, minimum):
    laptop(*machine)
    window = open_window(1280, 800, resizable=True, minimum_size=(960, 640))
    assert window.size == size
    window.set_minimum_size.assert_called_once_with(*minimum)


def test_a_window_of_fixed_size_keeps_it(laptop):
    laptop("win32", 1920, 1080, 1.5)
    assert open_window(1280, 800).size == (1280, 800)


def test_on_macos_quit_becomes_on_close_and_signals_are_taken_back_from_pyglet(laptop, monkeypatch):
    loop, runtime, handlers = pyglet.app.EventLoop(), Mock(), {}
    runtime.objc_getClass = runtime.sel_registerName = lambda name: name
    laptop("darwin", 1440, 900, 2)
    monkeypatch.setattr(ctypes, "CDLL", lambda _: runtime)
    monkeypatch.setattr(pyglet.app, "event_loop", loop)
    monkeypatch.setattr(signal, "getsignal", lambda number: "pyglet's own")
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    window = open_window(graceful_exit=True)
    loop.dispatch_event("on_enter")

    owner, selector, method, _ = runtime.class_replaceMethod.call_args.args
    assert (owner, selector) == (b"NSObject", b"applicationShouldTerminate:")
    assert method(None, None, None) == 0  # NSTerminateCancel
    window.dispatch_event.assert_called_once_with("on_close")

    assert set(handlers) == {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
    handlers[signal.SIGINT](signal.SIGINT, None)
    assert loop.has_exit and handlers[signal.SIGINT] is signal.default_int_handler


SIGNAL_IN_A_FRAME = """
import signal, procgen
window = procgen.open_window(64, 64, graceful_exit=True)
@window.event
def on_update(delta_time):
    signal.raise_signal(signal.SIGHUP)
    print("the frame ends")
{before}
import pyglet
pyglet.clock.schedule_once(lambda _: print("it goes on") or window.close(), 1)
window.run()
print("saved")
"""


@pytest.mark.parametrize("before", ["", "signal.signal(signal.SIGHUP, signal.SIG_IGN)"])
def test_a_closed_terminal_ends_the_loop_between_frames_except_under_nohup(before):
    program = "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)" + SIGNAL_IN_A_FRAME
    with Screen() as screen:
        lines = run(program.format(before=before), DISPLAY=screen.display).stdout.splitlines()
    assert lines[-2:] == ["it goes on" if before else "the frame ends", "saved"]
