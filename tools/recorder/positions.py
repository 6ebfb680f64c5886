"""Choose the positions at which a picture is recorded, and move its controls to them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import ipywidgets as ipw

from gnb_core.widgets.live import Live
from tools.recorder.recording import Control, Position, Setting

MOST = 3_000  # positions of one picture, above which its sliders take coarser steps
# By lesson, a lower number. In these pictures nearly everything moves, so each frame is large.
FEWER = {"05": 1_000}
LIMIT = 4 * MOST  # above which, even in the coarsest steps, it is refused
STRIDES = [times * 10**power for power in range(7) for times in (1, 2, 5)]
SLIDERS = (ipw.IntSlider, ipw.FloatSlider)


class Positions:
    """The positions of a live picture's controls.

    They form a whole grid, so that no control ever moves because another did, unless it does so in
    the notebook too. A `sample` has two settings of each control.
    """

    def __init__(
        self, live: Live, named: Mapping[str, Sequence[Any]], sample: bool = False, most: int = MOST
    ) -> None:
        self.live, self.sample, self.most = live, sample, most
        self.named = [named.get(name, []) for name in live.controls]
        self.controls = list(live.controls.values())
        self.start = [control.value for control in self.controls]
        # Sliders with the same range share their steps, so that they can be made equal.
        self.strides = {_range(c): 1 for c in self.controls if isinstance(c, SLIDERS)}
        for control in self.controls:
            control.unobserve(live.redraw, "value")
        if not sample:
            self._coarsen()

    def all(self) -> list[Position]:
        """Every position to record. The last control changes fastest."""
        found = list(islice(self._walk(), LIMIT + 1))
        if len(found) > LIMIT:
            raise ValueError(
                f"The controls have more than {LIMIT:,} positions, even in the coarsest steps. "
                "Give the picture fewer controls, or shorter lists."
            )
        return found

    def go(self, values: Sequence[Any]) -> None:
        """Set the controls in their order, without drawing."""
        for control, value in zip(self.controls, values, strict=True):
            self._set(control, value)
        if not all(map(_same, values, (control.value for control in self.controls))):
            raise ValueError("A control's options may depend only on the controls before it.")

    def at_start(self) -> list[Control]:
        """Go back to where the notebook starts, and describe the controls there."""
        self.go(self.start)
        described = []
        for place, (name, control) in enumerate(self.live.controls.items()):
            settings = self._settings(place)
            start = next(label for label, value in settings if _same(value, self.start[place]))
            labels = [setting.label for setting in settings]
            described.append(Control(control.description or name, _kind(control), labels, start))
        return described

    @property
    def fewer(self) -> bool:
        """Whether a full recording leaves out positions that the notebook offers."""
        typed = any(isinstance(control, ipw.Text) for control in self.controls)
        return typed or any(stride > 1 for stride in self.strides.values())

    def _set(self, control: Any, value: Any) -> None:
        control.value = value
        if self.live.settle:
            self.live.settle()

    def _walk(self, chosen: Position = (), hold_sliders: bool = False) -> Iterator[Position]:
        if len(chosen) == len(self.controls):
            yield chosen
            return
        control, settings = self.controls[len(chosen)], self._settings(len(chosen))
        for setting in settings[:1] if hold_sliders and _kind(control) == "slider" else settings:
            self._set(control, setting.value)
            yield from self._walk((*chosen, setting), hold_sliders)

    def _coarsen(self) -> None:
        """Lengthen the steps of whichever slider has most, until there are few enough positions."""
        others = sum(1 for _ in islice(self._walk(hold_sliders=True), LIMIT))
        self.go(self.start)
        sliders = [control for control in self.controls if isinstance(control, SLIDERS)]
        while others * math.prod(len(self._steps(slider)) for slider in sliders) > self.most:
            fine = [slider for slider in sliders if self.strides[_range(slider)] < STRIDES[-1]]
            if not fine:
                return
            longest = _range(max(fine, key=lambda slider: len(self._steps(slider))))
            self.strides[longest] = STRIDES[STRIDES.index(self.strides[longest]) + 1]

    def _settings(self, place: int) -> list[Setting]:
        """What is recorded of one control, given those before it."""
        control, start = self.controls[place], self.start[place]
        if isinstance(control, SLIDERS):
            settings = [Setting(_readout(control, value), value) for value in self._steps(control)]
        elif isinstance(control, ipw.Checkbox):
            settings = [Setting("no", False), Setting("yes", True)]
        elif isinstance(control, ipw.Text):
            lines = dict.fromkeys([start, *(v for v in self.named[place] if isinstance(v, str))])
            settings = [Setting(line or "(nothing)", line) for line in lines]
        elif isinstance(getattr(control, "index", None), int):
            settings = [*map(Setting, control._options_labels, control._options_values)]
        else:
            raise ValueError(
                f"A {type(control).__name__} cannot be recorded. "
                "Use a slider, a list, a tick box or a line of text."
            )
        if not self.sample:
            return settings
        here = next((i for i, setting in enumerate(settings) if _same(setting.value, start)), 0)
        return settings[here : here + 2] if here + 1 < len(settings) else settings[-2:]

    def _steps(self, slider: Any) -> list[Any]:
        """A slider's round values, with its ends, its start and those that the course names."""
        low, high, step = own = _range(slider)
        twins = [
            i for i, c in enumerate(self.controls) if _kind(c) == "slider" and _range(c) == own
        ]
        starts = [round(self.start[i], 10) for i in twins]
        named = {value for i in twins for value in self.named[i]}
        steps = [round(low + i * step, 10) for i in range(int((high - low) / step + 1e-6) + 1)]
        stride = self.strides.get(own, 1)
        kept = [v for v in steps if round(v / step) % stride == 0 or v in named]
        return sorted({steps[0], steps[-1], *kept, *(v for v in starts if low <= v <= high)})


def _range(slider: Any) -> tuple[Any, ...]:
    return tuple(round(number, 10) for number in (slider.min, slider.max, slider.step))


def _kind(control: Any) -> Any:
    if isinstance(control, SLIDERS):
        return "slider"
    return "tick box" if isinstance(control, ipw.Checkbox) else "list"


def _readout(slider: Any, value: float) -> str:
    """The value to as many places as the slider's steps have, or more if it lies between two."""
    places = max(
        len(f"{number:.10f}".rstrip("0").partition(".")[2]) for number in (slider.step, value)
    )
    return f"{value:.{places}f}"


def _same(one: Any, other: Any) -> bool:
    return math.isclose(one, other, abs_tol=1e-10) if isinstance(one, float) else one == other
