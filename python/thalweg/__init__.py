"""River networks whose flow conserves water, and their exports for game engines.

    project = thalweg.open("rivers.gpkg", dem="dem.tif")
    project.edit({"edit": "add-obstacle", "at": [500300, 5000002], "radius": 2})
    project.bake("out", preset="godot")

Places are in the project's CRS, and units are SI. Ctrl+C stops any call, and leaves the project and earlier exports as they were.
"""

import json
import os
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._core import Error, UsageError

__all__ = ["Error", "Project", "ThalwegWarning", "UsageError", "open"]
__version__ = _core.version

_core.set_preset_folder(str(Path(__file__).parent / "presets"))

File = str | os.PathLike[str]


class ThalwegWarning(UserWarning):
    """Something that a bake or a run did, and that you may not have meant."""


def _warn(message: str) -> None:
    warnings.warn(message, ThalwegWarning, stacklevel=3)


def _items(value: object) -> list[Any]:
    return list(value) if isinstance(value, (list, tuple, np.ndarray)) else [value]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return ",".join(os.fspath(item) if isinstance(item, os.PathLike) else str(item) for item in _items(value))


def _words(options: Mapping[str, object]) -> list[str]:
    """Returns keyword arguments as the command line's flags. A list of numbers is one value, and any other list is several."""
    words = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        items = [] if value is None else _items(value)
        for item in [items] if len(items) > 1 and np.issubdtype(type(items[0]), np.number) else items:
            words += [flag, *map(_text, item)] if isinstance(item, (list, tuple)) else [f"{flag}={_text(item)}"]
    return words


def _plain(value: object) -> object:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    raise TypeError(f"An edit cannot hold a {type(value).__name__}.")


class Project:
    """Rivers, their terrain and all that has been done to them. `thalweg.open` makes one.

    A call that raises an `Error` has changed nothing.
    """

    def __init__(self, own: _core.Project) -> None:
        self._own = own

    def set(self, name: str, value: object) -> None:
        """Changes a parameter, such as "export.pixel_size". `thalweg nodes` lists them."""
        self._own.change([f"--set={name}={_text(value)}"], "null")

    def add(self, node_type: str) -> None:
        """Adds a node, such as "pebbles", in its usual place."""
        self._own.change(_words({"add": node_type}), "null")

    def edit(self, edit: Mapping[str, object]) -> None:
        """Makes one of the edits in the manual's edits.md. Its points may be NumPy arrays."""
        try:
            text = json.dumps(dict(edit), default=_plain, allow_nan=False)
        except ValueError as error:
            raise UsageError("An edit's numbers must be finite.") from error
        self._own.change([], text)

    def save(self, path: File) -> None:
        """Writes a project that the editor opens. Its name must end in .thalweg."""
        self._own.save(os.fspath(path))

    def info(self) -> dict[str, Any]:
        """Returns what `thalweg info --json` prints: the CRS, the outlets, the problems, the nodes and more."""
        return dict(json.loads(self._own.describe()))

    def bake(self, folder: File, preset: str | None = None, *, node: str | None = None,
             progress: Callable[[float], object] | None = None, **settings: object) -> dict[str, Any]:
        """Exports into a folder, and returns the export's manifest.

        The preset and the settings, such as `pixel_size=0.5`, are parameters of the export node, and hold for this bake alone.
        `node` names one export node of several. `progress` is called with a fraction from 0 to 1, first for any simulation
        that has not been run, and then for the export. It can raise an exception to stop them.
        """
        chosen = settings | ({} if preset is None else {"preset": preset})
        assignments = [f"{node or 'export'}.{name}={_text(value)}" for name, value in chosen.items()]
        self._own.bake(os.fspath(folder), node or "", assignments, progress)
        return dict(json.loads((Path(folder) / "manifest.json").read_bytes()))

    def velocity(self, xy: ArrayLike) -> NDArray[np.float64]:
        """Maps an N × 2 array of places to the current at each, in m/s east and north. It is 0 on land."""
        places = np.asarray(xy, dtype=np.float64)
        if places.shape[-1:] != (2,):
            raise UsageError(f"The places must be an N × 2 array, and their shape is {places.shape}.")
        return self._own.velocity(places.reshape(-1, 2)).reshape(places.shape)


def open(*files: File, dem: File | list[File] | None = None, **options: object) -> Project:
    """Opens a .thalweg project, or imports GIS files, or adds those files to that project.

    The options are the flags of `thalweg import`, such as `crs="EPSG:32632"`, `width_field="W"`, `rocks=["a.glb", "b.glb"]` and
    `origin=(500000, 5000000, 0)`. To find the rivers of a bare terrain, give `add="extract"`.
    """
    return Project(_core.Project([*_words({"dem": dem, **options}), *(os.path.abspath(file) for file in files)]))
