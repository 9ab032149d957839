"""What `conform` tells a porter to do next does show the fault."""

import shlex
import sys

import pytest

from regelwerk.shipped import ROOT
from regelwerk_tools.conformance import port

pytestmark = pytest.mark.slow

# It remembers the legal actions by where the pieces are, and forgets whose turn it is.
STALE = """
import { createInterface } from "node:readline";
import { load } from "ENGINE";
const [game, known] = [load("dyade"), new Map()];
for await (const line of createInterface({ input: process.stdin })) {
  const { id, op, position } = JSON.parse(line);
  const key = position?.split(" ")[0];
  if (op === "legal" && !known.has(key)) known.set(key, game.parsePosition(position));
  const legal = (at) => ({ actions: game.legalActions(at).map(game.formatAction), winner: game.winner(at) });
  const other = op === "hello" ? { protocol: 1, games: ["dyade"] } : { unsupported: op };
  const answer = op === "legal" ? legal(known.get(key)) : other;
  console.log(JSON.stringify({ id, ...answer }));
}
"""


def test_a_failure_that_needs_earlier_requests_is_shrunk_to_them(cli, tmp_path):
    (tmp_path / "stale.mjs").write_text(
        STALE.replace("ENGINE", (ROOT / "toolkit/javascript/index.mjs").as_uri())
    )
    engine = ("--", "node", tmp_path / "stale.mjs")
    first = cli("conform", "--game", "dyade", "--fail-fast", "--json", *engine).json["failures"][0]
    assert len(first["after"]) == 1
    assert cli("conform", "--only", first["id"], *engine).status == 0
    status, out, _ = cli(*shlex.split(first["command"])[1:])
    assert (status, "depends on earlier requests" in " ".join(out.split())) == (1, True)


def test_a_banner_is_shown(cli):
    outcome = cli(
        "conform", "--", "sh", "-c", "echo; echo '> my-port@1.0.0 start'; echo '> node port.js'; echo; cat"
    )
    assert (outcome.status, "> my-port@1.0.0 start" in outcome.out, "--silent" in outcome.out) == (
        1,
        True,
        True,
    )


def test_a_slow_start_names_the_timeout(cli, monkeypatch):
    monkeypatch.setattr(port, "LEAST_TO_START", 0.1)
    outcome = cli("conform", "--timeout", 0.1, "--", sys.executable, "-c", "import time; time.sleep(60)")
    assert (outcome.status, "slow to start" in outcome.out, "--timeout" in outcome.out) == (1, True, True)
