"""What a game tells OpenSpiel. Its own module here has `ENCODING`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from regelwerk import Game

Tensor = NDArray[np.float32]


class Encoding(ABC):
    """Actions as numbers, which depend on neither the position nor the readings; positions as tensors."""

    # Those of `regelwerk.load` beside the readings, with their defaults.
    parameters: ClassVar[Mapping[str, str | int]] = {}
    most_players: ClassVar[int] = 2
    chance_outcomes: ClassVar[int] = 0
    actions: int
    shape: tuple[int, ...]

    @abstractmethod
    def __init__(self, game: Game[Any, Any]) -> None: ...

    @abstractmethod
    def number(self, action: Any) -> int: ...

    @abstractmethod
    def action(self, number: int) -> Any: ...

    @abstractmethod
    def observe(self, position: Any, tensor: Tensor) -> None:
        """Writes the whole position into a tensor of zeros."""
