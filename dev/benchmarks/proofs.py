"""How long `prove` takes, on all cores."""

from collections.abc import Iterator

from dev.benchmarks.figure import Figure, cost_of

CORE_THEOREMS = (("dyade", "one-colour"), ("diabolo", "no-barrier-jumping", "stone-conservation"))


def measure() -> Iterator[Figure]:
    core = sum(cost_of("prove", *names).seconds for names in CORE_THEOREMS)
    yield Figure("prove: one-colour, no-barrier-jumping and stone-conservation", core, "s", at_most=60)
    whole = cost_of("prove")
    yield Figure("prove: every theorem", whole.seconds, "s", at_most=120)
    yield Figure("prove: peak memory of a process", whole.megabytes, "MB", at_most=1000)
    refuted = cost_of("prove", "diabolo", "no-barrier-jumping", "--without", "barrier", status=1)
    yield Figure("prove: refuting no-barrier-jumping without barrier", refuted.seconds, "s")
