"""Gives the theme's search box our own worker, `search.js`, and tells its index what answers a player."""

import html
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mkdocs.plugins import BasePlugin, event_priority

from regelwerk.translations import Text
from regelwerk_tools.site.content import GameContent

_THEMES_WORKER = re.compile(r"assets/javascripts/workers/search\.\w+\.min\.js")
# What a match counts, against one in a rule or an open question.
_FOR_PLAYERS, _FOR_OTHERS = 0.5, 0.15


class Search(BasePlugin):  # type: ignore[no-untyped-call, type-arg]
    def __init__(self, lang: str, games: dict[str, GameContent]) -> None:
        self.lang, self.games = lang, games

    def on_post_page(self, output: str, /, *, page: Any, **_: Any) -> str:
        folder = page.url.partition("/")[0]
        here = f"&folder={folder}" if folder in self.games else ""
        return _THEMES_WORKER.sub(f"assets/search.js?lang={self.lang}{here}", output)

    @event_priority(-50)  # after the theme has written the index
    def on_post_build(self, *, config: Any) -> None:
        file = Path(config.site_dir, "search", "search_index.json")
        index = json.loads(file.read_bytes())
        answers = dict(it for game in self.games.values() for it in self._answers(game))
        for entry in index["docs"]:
            folder, _, page = entry["location"].partition("/")
            game = self.games.get(folder)
            is_for_players = folder in ("", "play") or (game and not page.startswith("proved"))
            entry["boost"] = _FOR_PLAYERS if is_for_players else _FOR_OTHERS
            if game:
                entry["game"] = html.escape(game.spec.title)
            if game and not page:  # its name alone leads to its lesson
                entry |= {"words": entry["game"], "boost": 1}
            entry |= answers.get(entry["location"], {})
        file.write_text(json.dumps(index, ensure_ascii=False), encoding="utf-8")

    def _answers(self, game: GameContent) -> Iterator[tuple[str, dict[str, object]]]:
        def entry(answer: Text, words: Text | None) -> dict[str, object]:
            return {
                "answer": html.escape(answer[self.lang]),
                "words": words[self.lang] if words else "",
                "boost": 1,
            }

        for rule in game.spec.rules.values():
            yield f"{game.name}/rules/#{rule.id}", entry(rule.statement, rule.words)
        for reading in game.spec.readings.values():
            meaning = reading.values[reading.default].meaning
            yield f"{game.name}/questions/#{reading.id}", entry(meaning, reading.words)
