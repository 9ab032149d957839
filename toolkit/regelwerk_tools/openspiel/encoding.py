"""What a game tells OpenSpiel."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from regelwerk.game.game import AnyGame

Tensor = NDArray[np.float32]


class Encoding(ABC):
    """Actions as numbers, which depend on neither the position nor the readings; positions as tensors."""

    chance_outcomes: ClassVar[int] = 0
    actions: int
    shape: tuple[int, ...]

    @abstractmethod
    def __init__(self, game: AnyGame) -> None: ...

    @abstractmethod
    def number(self, action: Any) -> int: ...

    @abstractmethod
    def action(self, number: int) -> Any: ...

    @abstractmethod
    def observe(self, position: Any, tensor: Tensor) -> None:
        """Writes the whole position into a tensor of zeros."""
