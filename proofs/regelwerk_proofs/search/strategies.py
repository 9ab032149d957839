"""The strategies of the search. Each keeps a few positions a ply, and they differ in which."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from heapq import nsmallest
from itertools import cycle
from random import Random
from typing import Any, NamedTuple

from regelwerk.game.game import Game
from regelwerk.game.players import Player, Seat, players_for
from regelwerk.game.values import Action, Position
from regelwerk.language.chance import Chance
from regelwerk_proofs.search.guide import Guide, Score
from regelwerk_proofs.symbolic.slices import seconds_left

States = tuple[Any, ...]  # a position for each game
Goal = Callable[[States, Any, States], object]
Confirm = Callable[[tuple[Any, ...]], bool]

_LONGEST = 400
_STEERING_PATIENCE = 24  # plies without a better score


class Line(NamedTuple):
    """A game from the start. `before` and `after` its last action are the first game's positions."""

    start: Any
    actions: tuple[Any, ...]
    before: Any
    after: Any


class _Node(NamedTuple):
    states: States
    parent: "_Node | None" = None
    action: Any = None
    depth: int = 0

    @property
    def has_parted(self) -> bool:
        return bool(self.states[0] != self.states[-1])

    def actions(self) -> tuple[Any, ...]:
        node, actions = self, []
        while node.parent is not None:
            actions.append(node.action)
            node = node.parent
        return tuple(reversed(actions))


class Search:
    """One search. `best` is the end of the shortest game so far, and `spent` the work done.

    `confirm` gets the actions of a game that meets the goal, and may reject it.
    """

    def __init__(
        self,
        games: Sequence[Game[Any, Any]],
        goal: Goal,
        random: Random,
        start: Any = None,
        confirm: Confirm | None = None,
    ) -> None:
        self.games, self.goal, self.random, self.confirm = games, goal, random, confirm
        self.guide: Guide[Any, Any] = games[0].plugin.part("search_guide")(games[0])
        self.root = _Node(tuple(game.start() if start is None else start for game in games))
        self.best: _Node | None = None
        self.spent = 0

    def line(self) -> Line | None:
        if self.best is None or self.best.parent is None:
            return None
        return Line(self.root.states[0], self.best.actions(), self.best.parent.states[0], self.best.states[0])

    def novelty_search(self, effort: int) -> None:
        """Goes breadth first through the positions that show something new."""
        seen: set[Hashable] = set()

        def is_new(node: _Node) -> bool:
            known, features = len(seen), self.guide.features(node.states[0])
            seen.update(((mark,) for mark in features) if node.has_parted else features)
            return len(seen) > known

        self._by_plies(lambda nodes: list(filter(is_new, nodes)), effort, breadth=40)

    def beam_search(self, score: Score, width: int, effort: int) -> None:
        """Follows the `width` positions with the lowest score, while the score keeps falling."""
        seen: set[States] = set()
        lowest, stale = float("inf"), 0

        def choose(nodes: list[_Node]) -> list[_Node]:
            nonlocal lowest, stale
            fresh = {node.states: node for node in nodes if node.states not in seen}
            # Once the games have come to different positions, they are likely to part over an action soon.
            chosen = nsmallest(width, fresh.values(), lambda it: (not it.has_parted, score(it.states[0])))
            seen.update(node.states for node in chosen)
            now = score(chosen[0].states[0]) if chosen else lowest
            lowest, stale = (now, 0) if now < lowest else (lowest, stale + 1)
            return chosen if stale <= _STEERING_PATIENCE else []

        self._by_plies(choose, effort)

    def playouts(self, effort: int, *, for_shorter: bool = False) -> None:
        """Plays whole games, in styles that change now and then, until one is found or `for_shorter` ones."""
        game, chance = self.games[0], Chance(self.random.random())
        styles = game.plugin.part("tactics").styles.items()
        seats = [Seat("greedy"), *(Seat(kind, levels.highest if levels else 0) for kind, levels in styles)]
        tables = cycle([players_for(game, dict.fromkeys(game.colours, seat), chance) for seat in seats])
        helped: Player[Position, Action] | None = None

        def choose(nodes: list[_Node]) -> list[_Node]:
            """All help one player, or else each plays for itself; now and then by chance alone."""
            nonlocal helped
            if not nodes or self.random.random() < 0.1:
                return nodes[:1]
            if self.random.random() < 0.02 or nodes[0].depth == 1:
                helped = self.random.choice([None, *players.values()])
            assert nodes[0].parent
            player = helped or players[game.turn(nodes[0].parent.states[0])]
            return [max(nodes, key=lambda node: player.worth(node.states[0]) + player.noise())]

        limit = self.spent + effort
        while (self.best is None or for_shorter) and self.spent < limit:
            players = next(tables)
            self._by_plies(choose, limit - self.spent, breadth=self.random.choice((4, 12, 24)))

    def shorten(self, effort: int) -> None:
        """Heads straight for the pieces that the goal needs, then leaves out needless actions."""
        self.beam_search(self.guide.distances(self._minimal_position())[0], 4, effort // 2)
        limit = self.spent + effort // 2
        while self.spent < limit and self._cut(limit):
            pass

    def _minimal_position(self) -> Position:
        assert self.best is not None and self.best.parent is not None
        states, action = self.best.parent.states, self.best.action
        position: Position = states[0]
        if any(state != position for state in states):
            return position

        def suffices(smaller: Position) -> bool:
            before = (smaller,) * len(self.games)
            after = self._tried(before, action)
            return any(state is not None for state in after) and bool(self.goal(before, action, after))

        while (smaller := next(filter(suffices, self.guide.thinned(position)), None)) is not None:
            position = smaller
        return position

    def _cut(self, limit: int) -> bool:
        """Leaves out a stretch of actions, or two single ones, if the rest still reaches the goal."""
        assert self.best is not None
        best, actions = self.best, self.best.actions()
        nodes = [self.root, *self.replay(self.root, actions[:-1])]
        places = range(len(actions) - 1, -1, -1)
        stretches = (
            (at, actions[at + size :]) for size in (32, 16, 12, 8, 6, 5, 4, 3, 2, 1) for at in places
        )
        pairs = ((at, _without_pair(actions[at:], gap)) for gap in (3, 5, 7, 9) for at in places)
        for cuts in (stretches, pairs):
            for at, rest in cuts:
                self.replay(nodes[at], rest)
                if self.best is not best:
                    return True
                if self.spent >= limit:
                    return False
        return False

    def replay(self, node: _Node, actions: Sequence[Any]) -> list[_Node]:
        """Plays on as far as the actions are legal."""
        nodes = []
        for action in actions:
            child = self._child(node, action, self._tried(node.states, action))
            if child is None:
                break
            nodes.append(node := child)
        return nodes

    def _tried(self, states: States, action: Action) -> States:
        return tuple(
            game.successor(state, action) if game.refusal(state, action) is None else None
            for game, state in zip(self.games, states, strict=True)
        )

    def _by_plies(
        self, choose: Callable[[list[_Node]], list[_Node]], effort: int, breadth: int | None = None
    ) -> None:
        layer, limit = [self.root], self.spent + effort
        while layer:
            children: list[_Node] = []
            for node in layer:
                if self.spent >= limit:
                    return
                children += self._children(node, breadth)
            self.random.shuffle(children)
            layer = choose([child for child in children if self._has_room(child)])

    def _has_room(self, node: _Node) -> bool:
        return node.depth + 1 < (self.best.depth if self.best else _LONGEST)

    def _children(self, node: _Node, breadth: int | None, *, is_thrown: bool = False) -> Iterator[_Node]:
        """The positions one ply on, or `breadth` of them. A throw and the action after it make one ply."""
        players = list(zip(self.games, node.states, strict=True))
        lists = [game.legal_actions(state) for game, state in players]
        self.spent += len(lists)
        shared = lists[0]
        if any(other != shared for other in lists[1:]):
            everywhere = set(shared).intersection(*lists[1:])
            for action in dict.fromkeys(a for actions in lists for a in actions if a not in everywhere):
                self._child(node, action, self._tried(node.states, action))
            shared = [action for action in shared if action in everywhere]
        # A throw may be followed by another without end, as when a tie is thrown again.
        thrown = not is_thrown and self.games[0].is_chance(node.states[0])
        if breadth is not None and len(shared) > breadth:
            shared = self.random.sample(shared, breadth)
        for action in shared:
            child = self._child(node, action, tuple([game.successor(at, action) for game, at in players]))
            if child is not None and thrown:
                yield from self._children(child, breadth, is_thrown=True)
            elif child is not None:
                yield child

    def _child(self, node: _Node, action: Action, after: States) -> _Node | None:
        """Asks the goal. Gives None if a game refuses the action."""
        self.spent += len(after)
        seconds_left()
        child, refusals = _Node(after, node, action, node.depth + 1), after.count(None)
        is_shorter = self.best is None or child.depth < self.best.depth
        is_met = is_shorter and refusals < len(after) and self.goal(node.states, action, after)
        if is_met and (self.confirm is None or self.confirm(child.actions())):
            self.best = child
        return None if refusals else child


def _without_pair(actions: Sequence[Action], gap: int) -> list[Any]:
    """Leaves out the first action and one of the opponent's, and keeps each side's others in order."""
    if gap >= len(actions) - 1:
        return []
    swapped = [actions[place + 1 if place % 2 else place - 1] for place in range(1, gap)]
    return [*swapped, *actions[gap + 1 :]]
