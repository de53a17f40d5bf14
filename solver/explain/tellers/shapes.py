"""Shapes from a bank, whose places a hint cannot name one by one."""

from solver.explain.phrases import Phrases, counted, listed
from solver.explain.steps import Step
from solver.explain.telling import since
from solver.explain.wording import Teller

_MOST_LINES_NAMED = 4


def by_the_shapes(shape: str, counting: dict[str, str]) -> Teller:
    """`shape` is what one is called, and `counting` says what the clues of each rule count."""

    def tell(step: Step, words: Phrases) -> str:
        found, subject = words.state(step.found), words.subject(step.rule)
        if step.count and step.rule.name in counting and not step.rules[1:]:
            wanted = counted(step.count.least, counting[step.rule.name])
            if not step.count.least:
                return f"{subject} has {wanted}, so {found}"
            if step.cause.full:
                return f"{subject} already has its {wanted.removeprefix('one ')}, so {found}"
            return f"{subject} needs {wanted} and has just that much room left, so {found}"
        lines = list(dict.fromkeys(words.subject(rule) for rule in step.rules if rule.name in counting))
        needs = ["keep apart"] * any(rule.name == "touch" for rule in step.rules)
        if lines:
            named = listed(lines) if len(lines) <= _MOST_LINES_NAMED else "the ringed numbers"
            needs.append(f"meet the count{'s' * bool(lines[1:])} of {named}")
        return f"{since(step, words)}the {shape}s can {listed(needs) or 'fit'} only if {found}"

    return tell
