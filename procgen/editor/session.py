"""The editor's state apart from the file, and what each command does to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from procgen.config.dump import to_plain
from procgen.config.emit import flow_text
from procgen.config.watch import ConfigWatcher
from procgen.editor.controls import Handle, handles_of
from procgen.editor.document import Changes, Document, KeyPath, with_changes
from procgen.editor.preview import Preview
from procgen.errors import ConfigError, SaveError
from procgen.noise.seeds import parse_seed
from procgen.world.diagnosis.findings import Finding, warnings

NOTICE_TIME = 6.0  # seconds
SETTLE_TIME = 0.15  # seconds that a drag must rest before slow work starts


class Notice(NamedTuple):
    """A line that says what the last command did."""

    text: str
    tone: Literal["plain", "good", "bad"] = "plain"


class Session:
    """One run of the editor. The widgets read its attributes, and call its commands.

    Attributes:
        field: The field that the histogram and the sliders are for.
        shows_field: Whether the map shows that field instead of the biomes.
        rule: The name of the chosen biome, object or structure.
        handle: The key path of the chosen threshold.
        findings: The rules that do nothing.
        trouble: Why the file, as it is on the disk, cannot be loaded.
    """

    def __init__(self, document: Document, seed: int | str | None = None) -> None:
        self.document = document
        self.field = "elevation"
        self.shows_field = False
        self.rule: str | None = None
        self.handle: KeyPath | None = None
        self.findings: list[Finding] = []
        self.trouble: ConfigError | None = None
        self.notice: Notice | None = None
        self._first_seed = None if seed is None else parse_seed(seed)
        self._seeds_on = 0
        self._watcher = ConfigWatcher(document.path)
        self._dragged: Changes = {}
        self._drag_is_shown = True
        self._rest = SETTLE_TIME
        self._notice_left = 0.0
        self._diagnosed: Preview | None = None
        self.preview = Preview(document.config, self.seed, hooks=document.hooks)

    @property
    def seed(self) -> int | str:
        """The seed on show, which need not be the file's."""
        first = self.document.config.seed if self._first_seed is None else self._first_seed
        if isinstance(first, int):
            return first + self._seeds_on
        return f"{first} {self._seeds_on:+}" if self._seeds_on else first

    @property
    def handles(self) -> list[Handle]:
        """The thresholds on the chosen field."""
        return [handle for handle in handles_of(self.preview.config) if handle.field == self.field]

    @property
    def settled(self) -> bool:
        """Whether there is time for slow work: no drag is under way, or it has come to rest."""
        return self._rest >= SETTLE_TIME

    def update(self, delta_time: float) -> None:
        """Once a frame: follow the drag and the file, and look for faults when all is still."""
        self._rest += delta_time
        self._notice_left -= delta_time
        if self._notice_left <= 0:
            self.notice = None
        if not self._drag_is_shown:
            self._show_drag()
        elif not self._dragged and self.preview.has_stale_patches(self.field):
            self.preview = Preview(self.preview.config, self.seed, None, self.preview.hooks)
        elif self.settled and self._diagnosed is not self.preview:
            self.findings, self._diagnosed = warnings(self.preview.world), self.preview
        if not self._dragged and self._watcher.poll() is not None:
            self._reload()

    def drag(self, changes: Changes) -> None:
        """Show values from the next frame on. They are written once, when the drag ends."""
        if changes != self._dragged:
            self._dragged, self._drag_is_shown = changes, False

    def release(self) -> None:
        """End a drag, which is one step to undo."""
        changes, self._dragged, self._drag_is_shown = self._dragged, {}, True
        self._rest = SETTLE_TIME
        with self._telling_errors():
            self.document.change(changes)

    def set(self, changes: Changes) -> None:
        """Set values in one step."""
        self.notice = None
        self.drag(changes)
        self.release()

    def nudge(self, steps: int) -> None:
        """Move the chosen threshold by some of its smallest steps."""
        for handle in self.handles:
            if handle.key_path == self.handle:
                self.set(handle.changes(handle.nudged(steps, self.preview.field_cache)))

    def choose_field(self, name: str) -> None:
        """Turn the histogram and the sliders to a field."""
        self.field = name
        self.handle = next((one.key_path for one in self.handles if one.rule == self.rule), None)

    def step_field(self, steps: int) -> None:
        """Choose the next field, or the one before."""
        names = list(self.preview.config.fields)
        self.choose_field(names[(names.index(self.field) + steps) % len(names)])

    def choose_rule(self, name: str) -> None:
        """Choose a rule, and one of its thresholds; each time again, its next."""
        own = [handle for handle in handles_of(self.preview.config) if handle.rule == name]
        key_paths = [handle.key_path for handle in own]
        self.rule = name
        if self.handle in key_paths:
            self.choose_handle(own[(key_paths.index(self.handle) + 1) % len(own)])
        elif own:
            self.choose_handle(next((one for one in own if one.field == self.field), own[0]))
        else:
            self.handle = None

    def choose_handle(self, handle: Handle) -> None:
        """Choose a threshold, with its rule and its field."""
        self.rule, self.handle, self.field = handle.rule, handle.key_path, handle.field

    def show_field(self, shows_field: bool) -> None:
        """Make the map show the chosen field, or the biomes."""
        self.shows_field = shows_field

    def step_seed(self, steps: int) -> None:
        """Show the next seed, or the one before. The file keeps its own."""
        self._seeds_on += steps
        self._follow_document()

    def keep_seed(self) -> None:
        """Make the seed on show the file's."""
        seed, self._first_seed, self._seeds_on = self.seed, None, 0
        self.set({("seed",): seed})

    def undo(self) -> None:
        """Take back the last step."""
        with self._telling_errors():
            self._tell_values("Undone:", self.document.undo(), "Nothing to undo.")

    def redo(self) -> None:
        """Do the last undone step again."""
        with self._telling_errors():
            self._tell_values("Redone:", self.document.redo(), "Nothing to redo.")

    def save(self) -> bool:
        """Write the file, and return whether that went well, with no edit given up."""
        self.release()
        with self._telling_errors("Not saved: "):
            given_up = self.document.save()
            self.trouble = None
            self._tell(_conflict(given_up) or Notice(f"Saved {self.document.path}", "good"))
            return not given_up
        return False

    def _show_drag(self) -> None:
        self._drag_is_shown, self._rest, self.notice = True, 0, None
        try:
            self._follow_document()
        except ValueError as error:  # noise refuses some settings, though each is within its range
            self._tell(Notice(str(error), "bad"))

    def _reload(self) -> None:
        before = self.document.config
        try:
            given_up = self.document.refresh()
        except ConfigError as error:
            self.trouble = error
            return
        self.trouble = None
        if given_up or self.document.config != before:
            self._tell(_conflict(given_up) or Notice("Took up the changes made elsewhere."))
        shown = self.preview
        shown.forget_art()
        self._follow_document()
        if self.preview is shown and shown.has_own_art:  # it may be an image that was saved
            self.preview = Preview(shown.config, self.seed, shown, shown.hooks)

    def _follow_document(self) -> None:
        config = with_changes(self.document.config, self._dragged)
        if config != self.preview.config or self.seed != self.preview.seed:
            self.preview = Preview(config, self.seed, self.preview, self.preview.hooks)
        if self.field not in config.fields:
            self.choose_field("elevation")

    @contextmanager
    def running_hooks(self) -> Iterator[None]:
        """Show what a game's own stage raises under the edited rules, and carry on."""
        try:
            yield
        except Exception as error:
            if not self.preview.world.terrain.has_unlisted_stages:
                raise
            self._tell(Notice(f"{type(error).__name__}: {error}", "bad"))

    @contextmanager
    def _telling_errors(self, prefix: str = "") -> Iterator[None]:
        try:
            yield
        except ConfigError as error:
            self._tell(Notice(prefix + error.problems[0].message, "bad"))
        except SaveError as error:
            self._tell(Notice(f"{prefix}{error}", "bad"))
        self._follow_document()

    def _tell_values(self, prefix: str, values: Changes, otherwise: str) -> None:
        told = [
            f"{_named(key_path)} is {flow_text(to_plain(new))}" for key_path, new in values.items()
        ]
        self._tell(Notice(f"{prefix} {', '.join(told)}" if told else otherwise))

    def _tell(self, notice: Notice) -> None:
        self.notice, self._notice_left = notice, NOTICE_TIME * (2 if notice.tone == "bad" else 1)


def _conflict(given_up: list[KeyPath]) -> Notice | None:
    names = ", ".join(map(_named, given_up))
    return Notice(f"Changed elsewhere too, so the file wins: {names}", "bad") if names else None


def _named(key_path: KeyPath) -> str:
    return " ".join(step for step in key_path[1:] if step != "when") or key_path[0]
