from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

version: str


class Error(Exception):
    """A failure that you can act on. Its message names the file, the cause and the cure."""


class UsageError(Error, ValueError):
    """A name that does not exist, or a value that is out of range."""


def set_preset_folder(folder: str) -> None:
    ...


class Project:
    def __init__(self, words: list[str]) -> None:
        ...

    def change(self, words: list[str], edit: str) -> None:
        ...

    def describe(self) -> str:
        ...

    def bake(self, folder: str, node: str, assignments: list[str], progress: Callable[[float], object] | None) -> None:
        ...

    def velocity(self, places: NDArray[np.float64]) -> NDArray[np.float64]:
        ...

    def save(self, path: str) -> None:
        ...
