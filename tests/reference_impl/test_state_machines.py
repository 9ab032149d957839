"""Hypothesis plays both games. The invariants read the notation as a player would, and call no rule."""

import pickle
import re
from collections import Counter
from typing import ClassVar

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

import drawn_games
import regelwerk
from regelwerk import IllegalAction


class Play(RuleBasedStateMachine):
    def seen(self, state):
        pairs = (part.split("=") for part in self.game.format_position(state).split())
        return {key: [] if value == "-" else value.split(",") for key, value in pairs}

    def play(self, action):
        after = self.game.apply(self.state, action)
        self.check_action(self.seen(self.state), self.game.format_action(action), self.seen(after))
        self.reached.update(self.events(action, after))
        self.state = after

    def events(self, action, after):
        won = {"win"} if self.game.winner(after) else set()
        return won | self.events_of(self.seen(self.state), self.game.format_action(action), self.seen(after))

    @rule(data=st.data())
    def play_any_legal_action(self, data):
        if legal := self.game.legal_actions(self.state):
            self.play(data.draw(st.sampled_from(legal)))

    @rule(data=st.data())
    def play_an_eventful_action(self, data):
        """Chance alone seldom captures or wins."""
        legal = self.game.legal_actions(self.state)[:40]
        eventful = [action for action in legal if self.events(action, self.game.apply(self.state, action))]
        if legal:
            self.play(data.draw(st.sampled_from(eventful or legal)))

    @rule(data=st.data())
    def try_any_action(self, data):
        text = data.draw(self.actions(self.game, self.state))
        action = self.game.parse_action(text)
        assert self.game.format_action(action) == text
        if action in self.game.legal_actions(self.state):
            self.play(action)
            return
        with pytest.raises(IllegalAction) as refused:
            self.game.apply(self.state, action)
        assert self.game.spec.rules[refused.value.rule].refuses
        # The blamed rule is what refuses: without it, the action is legal or another rule is blamed.
        blamed = self.game.spec.rules[refused.value.rule]
        if blamed.droppable and not self.is_outside_the_action_space(action):
            lax = regelwerk.load(
                self.game.name, self.game.readings, board=self.game.board_content(), without=[blamed.id]
            )
            assert lax.refusal(self.state, action) != blamed.id
            self.reached["refusal lifted"] += 1
        assert all(
            self.game.explain(self.state, action, refused.value.rule).text[lang] for lang in ("en", "de")
        )
        self.reached["refusal"] += 1

    def is_outside_the_action_space(self, action):
        """No change of rules allows such an action, so the rule that refuses it stays the same."""
        return action not in self.game.rules.code.actions_to_try(self.game.setting, self.state)

    @invariant()
    def the_position_is_valid_and_survives_its_notation(self):
        again = self.game.parse_position(self.game.format_position(self.state))
        assert again == self.state == pickle.loads(pickle.dumps(self.state))
        assert hash(again) == hash(self.state)

    @invariant()
    def the_tables_list_what_no_rule_refuses(self):
        legal = self.game.legal_actions(self.state)
        assert list(legal) == self.game.legal_by_refusal(self.state)
        assert bool(legal) == (self.game.winner(self.state) is None)
        assert all(self.game.parse_action(self.game.format_action(action)) == action for action in legal[:20])


def squares(text):
    return [(ord(file) - ord("a") + 1, int(rank)) for file, rank in re.findall(r"([a-z])(\d+)", text)]


class Dyade(Play):
    reached: ClassVar = Counter()
    actions = staticmethod(drawn_games.dyade_actions)

    @initialize(drawn=drawn_games.dyade_games())
    def begin(self, drawn):
        self.game, self.state = drawn

    @invariant()
    def feet_keep_their_colour_and_their_distance(self):
        seen, feet, blocks = self.seen(self.state), [], []
        for parity, side in enumerate(("silver", "black")):
            for (file, rank), (other_file, other_rank) in map(squares, seen[side]):
                assert (file + rank) % 2 == (other_file + other_rank) % 2 == parity
                assert abs(file - other_file) == other_rank - rank == 1
                feet += [(file, rank), (other_file, other_rank)]
                blocks.append((min(file, other_file), rank))
        assert len(set(feet)) == len(feet)
        assert len(set(blocks)) == len(blocks), "two chains cross"

    def check_action(self, before, action, after):
        (mover,), (enemy,) = before["turn"], after["turn"]
        assert mover != enemy
        assert len(after[mover]) == len(before[mover])
        assert set(after[enemy]) <= set(before[enemy])
        assert len(before[enemy]) - len(after[enemy]) <= action.count("-")

    def events_of(self, before, action, after):
        taken = set(before[after["turn"][0]]) - set(after[after["turn"][0]])
        happened = {
            "capture": taken,
            "gold taken": any(dyade.endswith("G") for dyade in taken),
            "exchange": action.endswith("=G"),
            "capture by two steps": taken and "+" in action,
        }
        return {event for event, did in happened.items() if did}


class Diabolo(Play):
    reached: ClassVar = Counter()
    actions = staticmethod(drawn_games.diabolo_actions)

    @initialize(drawn=drawn_games.diabolo_games())
    def begin(self, drawn):
        self.game, self.state = drawn
        self.paint = drawn_games.paint_of(self.game)

    def check_action(self, before, action, after):
        def stones(seen):
            return len({*seen["bridges"], *seen["barriers"]}) + sum(map(int, seen["hands"]))

        assert stones(after) == stones(before)
        assert all(len(after[colour]) == len(before[colour]) for colour in self.game.colours)
        if ":" not in action and action != "pass":
            path = action.split("-")
            assert before["next"] == [f"move{len(path) - 1}"]
            assert not set(path[1:-1]) & set(before["barriers"])
            assert all(self.paint.get(field) != "G" or field in before["bridges"] for field in path)

    def events_of(self, before, action, after):
        happened = {
            "capture": any(
                after[colour].count("start") > before[colour].count("start") for colour in self.game.colours
            ),
            "barrier taken": after["next"] == ["put"],
            "bridge crossed": after["crossed"] and not before["crossed"],
            "shift": action.startswith("shift"),
            "setup finished": before["next"] == ["setup"] and after["next"] == ["roll"],
        }
        return {event for event, did in happened.items() if did}


REFUSALS = ("refusal", "refusal lifted")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("machine", "wanted"),
    [
        (Dyade, {"capture", "gold taken", "exchange", "capture by two steps", "win", *REFUSALS}),
        (
            Diabolo,
            {"capture", "barrier taken", "bridge crossed", "shift", "setup finished", "win", *REFUSALS},
        ),
    ],
)
def test_play_keeps_the_invariants_and_reaches_the_rare_events(machine, wanted):
    # Hypothesis also draws on the constants of whatever modules are loaded, so even seeded runs vary.
    run_state_machine_as_test(
        machine, settings=settings(stateful_step_count=25, max_examples=3 * settings().max_examples)
    )
    print(dict(machine.reached))
    assert {event for event in wanted if machine.reached[event] < 3} == set()
