"""Each shipped game and example, compiled to JavaScript, against the vectors of its Python."""

import subprocess

import pytest

from regelwerk.shipped import ROOT

pytestmark = pytest.mark.slow

EXAMPLES = ROOT / "examples"
FOLDERS = [file.parent for it in ("*/rules.toml", "editions/*/edition.toml") for file in EXAMPLES.glob(it)]


@pytest.mark.parametrize(
    "game", ["dyade", "diabolo", *sorted(FOLDERS)], ids=lambda it: getattr(it, "name", it)
)
@pytest.mark.parametrize(
    "fully", [False, pytest.param(True, marks=pytest.mark.long)], ids=["briefly", "fully"]
)
def test_the_exported_module_conforms(cli, game, fully, tmp_path):
    """Briefly, an example's vectors come from less play, and only a folder is asked under all readings."""
    module = tmp_path / "rules.mjs"
    assert cli("export", game, "--js", module).status == 0
    is_folder = not isinstance(game, str) and (game / "rules.py").exists()
    strictly = ("--strict-rules", "--study", *(["--all-readings"] if fully or is_folder else []))
    outcome = cli("conform", "--game", game, *strictly, "--json", "--", "node", module)
    assert (outcome.status, outcome.json["failed"], outcome.json["skipped"]) == (0, 0, 0), outcome.out[:3000]


def test_the_module_keeps_the_names_of_the_rules_and_can_be_imported(cli, tmp_path):
    assert cli("export", EXAMPLES / "editions" / "tournament", "--js", tmp_path / "rules.mjs").status == 0
    script = """
        import { load, must_capture, own_colour } from "./rules.mjs";
        const game = load();
        const position = game.parsePosition("silver=c3d4,g1h2 black=e4d5,e8f9");
        const legal = game.legalActions(position).map(game.formatAction);
        console.log(typeof must_capture, typeof own_colour, ...legal);
        """
    ran = subprocess.run(
        ["node", "--input-type=module"], input=script, cwd=tmp_path, capture_output=True, text=True
    )
    assert ran.stdout == "function function c3-e5\n", ran.stderr
