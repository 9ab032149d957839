"""Words in English and German. All that regelwerk translates is a `Text`."""

LANGUAGES = ("en", "de")


class Text(dict[str, str]):
    """The same words by language: `Text("Red", "Rot")["de"]`. English stands in for missing German.

    In TOML and JSON it is a table with the keys `en` and `de`.
    """

    def __init__(self, en: str, de: str | None = None) -> None:
        super().__init__(en=en, de=en if de is None else de)
