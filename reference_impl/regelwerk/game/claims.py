"""Loads a file of claims, in which each rule's name means the rule in force."""

from regelwerk.errors import InvalidHouseRules
from regelwerk.game.linking import used_by
from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.game.user_code import UserCode, UserFile, run
from regelwerk.language.refusals import Refusals
from regelwerk.language.runtime import MEMBERS
from regelwerk.language.source import definition
from regelwerk.language.trees import free_names


def load_claims(rules: RulesInForce, file: UserFile) -> UserCode:
    refusals = Refusals()
    code = next((it for it in rules.codes if it.file.text == file.text), None)  # it may be house rules too
    with refusals.before_other_errors(InvalidHouseRules):
        if code is None:
            words = dict(rules.plugin.words)
            rules.bind(words)
            words |= {
                name: it
                for name, it in rules.with_state(rules.written, rules.states).items()
                if name in words
            }
            code = run(file, rules.plugin, words, rules.states, refusals)
            code.namespace[MEMBERS] = words[MEMBERS]
            _refuse_redefinitions(rules, code)
        _refuse_printed_words(rules, code)
    claims = (it for it in code.functions.values() if hasattr(it, "is_claim"))
    rules.types.check_more(((it, rules.types.kinds) for it in claims), refusals)
    refusals.raise_as(InvalidHouseRules)
    return code


def _refuse_redefinitions(rules: RulesInForce, code: UserCode) -> None:
    """Refuses a function that could be taken for a rule, since it is not in force."""
    for name, rule in vars(rules.plugin.vocabulary.standard).items():
        function = code.functions.get(name)
        if function and not vars(function) and function.__code__.co_argcount == rule.__code__.co_argcount:
            remedy = "If it is a helper, rename it; to redefine the rule, give the file as house rules"
            raise code.error(function, f"{name} is named like a rule. {remedy}")


def _refuse_printed_words(rules: RulesInForce, code: UserCode) -> None:
    """Refuses a word such as `is_over`, once house rules have changed what it asks."""
    claims = [it for it in code.functions.values() if hasattr(it, "is_claim")]
    printed = getattr(rules.plugin.vocabulary, "AS_PRINTED", {}) if rules.plugin.has("vocabulary") else {}
    for name, word in code.imports.items():
        names, instead = printed.get(word, ((), ""))
        changed = [it for it in names if rules.declared and it in rules.declared.redefined]
        for claim in claims if changed else ():
            own = (it for it in used_by(claim) if it.__globals__ is code.namespace)
            if any(name in free_names(definition(it)) for it in own):
                said = f"{word} speaks of the printed rules, and a house rule redefines {changed[0]}"
                raise code.error(claim, f"{said}; write {instead}")
