import json
import os
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from regelwerk_tools.cli.main import run

quiet = {"deadline": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("seeded", derandomize=True, database=None, **quiet)
settings.register_profile("thorough", max_examples=5000, derandomize=False, **quiet)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Runs a `regelwerk` command line in this process."""

    def invoke(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return invoke


@pytest.fixture(autouse=True, scope="session")
def own_surroundings(tmp_path_factory):
    """No test touches the user's cache, or depends on the width of their terminal."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REGELWERK_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("COLUMNS", "100")
        yield
