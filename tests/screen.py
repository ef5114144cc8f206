"""Run a program in a real window under Xvfb, and work it with real keys and clicks.

    with Screen() as screen:
        screen.start("-m", "demo_game", title="procgen")
        screen.hold("d", 0.5)
        screen.click(400, 300)
        screen.wait_for(lambda: is_splashing(screen.picture()), "a splash")

Positions are window pixels from the top left, as in `picture`.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time

from PIL import ImageGrab

PATIENCE = 120  # seconds; only a failing test waits this long

# What `xrdb` does: desktops keep their display scaling in this property of the root window.
SET_RESOURCES = """
import ctypes, sys
x, pointer, text = ctypes.CDLL("libX11.so.6"), ctypes.c_void_p, sys.argv[1].encode()
x.XOpenDisplay.restype = x.XDefaultRootWindow.restype = pointer
display = pointer(x.XOpenDisplay(None))
root, resource_manager, string = pointer(x.XDefaultRootWindow(display)), pointer(23), pointer(31)
x.XChangeProperty(display, root, resource_manager, string, 8, 0, text, len(text))
x.XCloseDisplay(display)
"""


def heed_ctrl_c():
    """For `preexec_fn`. Tests that are started in the background would pass on ignored signals."""
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)


class Screen:
    def __init__(self, width=1280, height=900, scale=1):
        read, write = os.pipe()
        size = f"{width}x{height}x24"
        self._server = subprocess.Popen(
            [
                "Xvfb",
                "-displayfd",
                str(write),
                "-screen",
                "0",
                size,
                "-nolisten",
                "tcp",
                "-noreset",
            ],
            pass_fds=[write],
            stderr=subprocess.DEVNULL,
        )
        os.close(write)
        with os.fdopen(read) as pipe:
            self.display = ":" + pipe.readline().strip()
        self.env = {**os.environ, "DISPLAY": self.display}
        self.env.pop("ARCADE_HEADLESS", None)
        self.program = self.window = self._log = None
        if scale != 1:
            setting = f"Xft.dpi: {round(96 * scale)}\n"
            subprocess.run([sys.executable, "-c", SET_RESOURCES, setting], env=self.env, check=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stop_program()
        self._server.terminate()
        self._server.wait()

    def start(self, *python_arguments, title=".", cwd=None, env=None):
        """Run Python, wait for a window whose title matches, and give it the keyboard."""
        self._stop_program()
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115 - closed with the program
        self.program = subprocess.Popen(
            [sys.executable, "-u", *map(str, python_arguments)],
            env=self.env | (env or {}),
            cwd=cwd,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            preexec_fn=heed_ctrl_c,
        )
        search = "search", "--onlyvisible", "--name", title
        self.window = self.wait_for(lambda: self.xdotool(*search, check=False), "a window").split()[
            -1
        ]
        self.xdotool("windowfocus", "--sync", self.window)

    def output(self):
        """All that the program has printed."""
        self._log.seek(0)
        return self._log.read()

    def wait_for(self, condition, what="the condition", patience=PATIENCE):
        """Poll until `condition()` is true and return its value; fail if the program ends first."""
        deadline = time.monotonic() + patience
        while not (value := condition()):
            assert self.program.poll() is None, f"it ended before {what}:\n{self.output()}"
            assert time.monotonic() < deadline, f"still waiting for {what}:\n{self.output()}"
            time.sleep(0.05)
        return value

    def wait_for_exit(self):
        return self.program.wait(PATIENCE)

    def corners(self):
        """The window's left, top, right and bottom, in the screen's pixels."""
        lines = self.xdotool("getwindowgeometry", "--shell", self.window).split()
        box = {name: int(value) for name, value in (line.split("=") for line in lines)}
        return box["X"], box["Y"], box["X"] + box["WIDTH"], box["Y"] + box["HEIGHT"]

    def picture(self):
        """What the window shows now, as an RGB image."""
        return ImageGrab.grab(self.corners(), xdisplay=self.display).convert("RGB")

    def press(self, *keys):
        """Tap keys, by X11 name: "a", "Escape", "ctrl+s"."""
        self.xdotool("key", *keys)

    def hold(self, key, seconds):
        self.xdotool("keydown", key, "sleep", seconds, "keyup", key)

    def move(self, x, y):
        self.xdotool("mousemove", "--window", self.window, round(x), round(y))

    def click(self, x, y, button=1, seconds=0.05):
        """Press a button for `seconds`. Buttons 4 and 5 are the wheel."""
        self.move(x, y)
        self.xdotool("mousedown", button, "sleep", seconds, "mouseup", button)

    def drag(self, start, end, button=1, steps=6):
        self.move(*start)
        self.xdotool("mousedown", button)
        for step in range(1, steps + 1):
            time.sleep(0.03)
            self.move(*(a + (b - a) * step / steps for a, b in zip(start, end, strict=True)))
        self.xdotool("mouseup", button)

    def xdotool(self, *arguments, check=True):
        command = ["xdotool", *map(str, arguments)]
        done = subprocess.run(command, env=self.env, capture_output=True, text=True, check=check)
        return done.stdout.strip()

    def _stop_program(self):
        if self.program is not None:
            self.program.kill()
            self.program.wait()
            self._log.close()
