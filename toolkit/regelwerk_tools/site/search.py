"""Writes the search's index: an entry for each rule and open question, and for each other section."""

import html
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mkdocs.plugins import BasePlugin, event_priority

from regelwerk.game.spec import Reading, Rule, read_data
from regelwerk.shipped import DOCS
from regelwerk.translations import Text
from regelwerk_tools.site.content import GameContent
from regelwerk_tools.site.pages import words_in

Entry = dict[str, Any]


class Search(BasePlugin):  # type: ignore[no-untyped-call, type-arg]
    """Replaces the theme's index with the one that `assets/ranking.mjs` reads. All its text is plain."""

    def __init__(self, lang: str, games: dict[str, GameContent]) -> None:
        self.lang, self.games, self.words = lang, games, words_in(lang)

    @event_priority(-50)  # after the theme has written its index
    def on_post_build(self, *, config: Any) -> None:
        file = Path(config.site_dir, "search", "search_index.json")
        answers = [entry for game in self.games.values() for entry in self._answers(game)]
        answered = {entry["location"] for entry in answers}
        sections = (it for it in json.loads(file.read_bytes())["docs"] if it["location"] not in answered)
        index = {
            "lang": self.lang,
            "games": {name: game.spec.title for name, game in self.games.items()},
            **read_data(DOCS / "templates" / "search.toml")["languages"][self.lang],
            "entries": [*answers, *map(self._section, sections)],
        }
        file.write_text(json.dumps(index, ensure_ascii=False), encoding="utf-8")

    def _section(self, section: Entry) -> Entry:
        folder, _, page = section["location"].partition("/")
        game = folder if folder in self.games else None
        is_for_players = not page.startswith("proved") if game else folder.startswith("#") or not folder
        return {
            "kind": "page" if is_for_players else "manual",
            "location": section["location"],
            "game": game or (next(iter(self.games)) if len(self.games) == 1 else None),
            "title": _plain(section["title"]),
            "text": _plain(section["text"]),
        }

    def _answers(self, game: GameContent) -> Iterator[Entry]:
        yield from (self._rule(game, it) for it in game.spec.rules.values())
        yield from (self._reading(game, it) for it in game.spec.readings.values())

    def _rule(self, game: GameContent, rule: Rule) -> Entry:
        readings = [game.spec.readings[id] for id in rule.readings]
        settled = [
            f"{self.words['settled'].capitalize()}: {self._joined(it.question, _meaning(it))}"
            for it in readings
            if it.id in game.settled
        ]
        return {
            "kind": "rule",
            "location": f"{game.name}/rules/#{rule.id}",
            "game": game.name,
            "title": rule.title[self.lang],
            "answer": rule.statement[self.lang],
            "changes": [*self._changes(game.changes.touching(rule.id)), *settled],
            "words": self._joined(rule.words),
            "quick": {
                question[self.lang]: self.words["no" if example.refusal else "yes"]
                for question, example, answering in game.answers
                if answering == rule.id
            },
            "asked": self._asked(game, rule.id),
            "examples": [it.sentence[self.lang] for it in game.examples(rule) if it.sentence],
            "text": self._joined(rule.reason, *(it.question for it in readings), *map(_meaning, readings)),
        }

    def _reading(self, game: GameContent, reading: Reading) -> Entry:
        return {
            "kind": "reading",
            "location": f"{game.name}/questions/#{reading.id}",
            "game": game.name,
            "title": reading.question[self.lang],
            "answer": _meaning(reading)[self.lang],
            "changes": self._changes(game.house_rules_on(reading.rule)),
            "words": self._joined(reading.words),
            "asked": self._asked(game, reading.id),
            "text": f"{reading.id} {self._joined(*(it.meaning for it in reading.values.values()))}",
        }

    def _asked(self, game: GameContent, id: str) -> list[str]:
        """Ways in which players ask for a rule or a reading."""
        return re.findall(r"[^?\s][^?]*", self._joined(game.asked.get(id)))

    def _changes(self, house_rules: list[Rule]) -> list[str]:
        return [f"{self.words['house_rule']}: {it.statement[self.lang]}" for it in house_rules]

    def _joined(self, *texts: Text | None) -> str:
        return " ".join(text[self.lang] for text in texts if text)


def _meaning(reading: Reading) -> Text:
    return reading.values[reading.default].meaning


def _plain(markup: str) -> str:
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())
