"""What can be wrong with input. All of these are ValueErrors."""


class BadInput(ValueError):
    """Input that cannot be used. The message names the cause."""


class MalformedText(BadInput):
    """Text outside the notation, an unknown name, or input over a limit."""


class InvalidPosition(BadInput):
    """A well-formed position that breaks a condition of validity."""


class InvalidBoard(BadInput):
    """A board file that describes no valid board."""


class InvalidGame(BadInput):
    """A game's folder that cannot be loaded, or whose code fails when it runs."""


class InvalidHouseRules(BadInput):
    """A file of house rules or claims that cannot be loaded, or that fails when it runs."""


class HouseRuleWarning(UserWarning):
    """A house rule that loads, but cannot do what it evidently says."""


class OutsideLanguage(BadInput):
    """Code whose meaning the prover would have to guess."""

    def __init__(self, reason: str, file: str = "", line: int = 0) -> None:
        super().__init__(reason, file, line)
        self.reason, self.file, self.line = reason, file, line

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.reason}" if self.file else self.reason


class IllegalAction(ValueError):
    """A well-formed action that the position does not allow. `rule` is the id of the rule that refuses it."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(rule, message)
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.args[1]} ({self.rule})"
