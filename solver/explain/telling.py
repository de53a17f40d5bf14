"""Words for any step of any genre, from the shape of the step and the text of its rule."""

from collections.abc import Iterable, Sequence

from solver.engine.model import Count, Rule
from solver.explain.facts import Fact
from solver.explain.patterns import EARLY_LOOP, LOCKED
from solver.explain.phrases import Phrases, a, capital, cell_list, cell_of, counted, in_words, listed, symbols
from solver.explain.propagation import CELL
from solver.explain.steps import Step
from solver.puzzle.places import short_name

_MOST_SENTENCES = 2
_MOST_PREMISES_NAMED = 6
_LONGEST_WORKING, _STEPS_IN_OUTLINE = 5, 1
_SETS = {2: "pair", 3: "triple"}
_FISH = {2: "an X-wing", 3: "a swordfish"}


def tell(steps: Sequence[Step], words: Phrases) -> tuple[tuple[str, ...], tuple[str, ...], str]:
    """The working, if it does not all fit in the explanation; its outline, if it is long; the explanation."""
    sentences = {step: text for step in steps if (text := _sentence(step, words))}
    if steps[-1] not in sentences:
        sentences[steps[-1]] = f"It follows that {words.state(steps[-1].found)}"
    every_step, steps, told = steps, list(sentences), list(sentences.values())
    if len(steps) > 1 and _is_what_is_left(last := steps[-1], words):
        told.pop()
        text = last.found[0].atom.text
        if {fact.cell for fact in steps[-2].found} != {last.found[0].cell}:
            told[-1] += f", which leaves only {text} for {short_name(last.found[0].cell)}"
        elif not told[-1].endswith(f" is {text}"):
            told[-1] += f", which leaves only {text}"
    told = [f"{capital(text)}." for text in told]
    kept = 2 if sum(text.count(". ") + 1 for text in told[-2:]) <= _MOST_SENTENCES else 1
    working, outline = tuple(told[:-kept]), tuple[str, ...]()
    if len(working) > _LONGEST_WORKING:
        count = len(working) - _STEPS_IN_OUTLINE
        cut = every_step.index(steps[count])
        outline = (_summed_up(every_step[:cut], count, every_step[cut:], words), *working[count:])
    return working, outline, " ".join(told[-kept:])


def _summed_up(steps: Sequence[Step], count: int, later: Sequence[Step], words: Phrases) -> str:
    """What `steps` look at, and those of their findings that the `later` ones rest on."""
    needed = {fact for step in later for fact in step.premises}
    shown = [fact for step in steps for fact in step.found if fact in needed] or steps[-1].found
    rules = (rule for step in steps for rule in step.rules if _is_named(rule, words))
    subjects = list(dict.fromkeys(map(words.subject, rules)))
    where = "the ringed clues" if all(step.rules and step.rule.clue for step in steps) else "the rules"
    where = listed(subjects) if 0 < len(subjects) <= _MOST_PREMISES_NAMED else where
    means = " and trying cases" * any(step.chain for step in steps)
    return f"In {count} steps, working through {where}{means} shows that {words.state(shown)}."


def _is_what_is_left(step: Step, words: Phrases) -> bool:
    """A cell whose other candidates were all struck out by the steps before."""
    return bool(step.count and step.rule.name == CELL and not step.cause.full and not step.seen)


def _sentence(step: Step, words: Phrases) -> str:
    if step.chain:
        return _supposition(step, words)
    if step.cause.pattern == LOCKED:
        return _locked(step, words)
    if step.cause.pattern == EARLY_LOOP:
        return f"Closing the loop early would leave other lines out, so {words.state(step.found)}"
    if step.is_crossed_out:
        return ""
    own = words.genre.wording.rules.get(step.rule.name if step.rules else "")
    if isinstance(own, str):
        subject, found = words.subject(step.rule), words.state(step.found)
        given, clues = known(step, words), _clues(step, words)
        return own.format(subject=subject, clues=clues, given=given, since=since(step, words), found=found)
    if own and (text := own(step, words)) is not None:
        return text
    if not step.rules:
        return f"Nothing else fits: {since(step, words)}{words.state(step.found)}"
    return _counting(step, words) or _by_the_rule(step, words)


def known(step: Step, words: Phrases, without: Iterable[Fact] = ()) -> str:
    """A step's premises as a clause. Empty if there are none."""
    skipped = set(without)
    given = [fact for fact in dict.fromkeys((*step.given, *step.filled)) if fact not in skipped]
    seen = [fact for fact in step.seen if fact not in skipped]
    clauses = [words.state(given)] if given else []
    sights: dict[str, list[Fact]] = {}
    for cell in sorted({fact.cell for fact in seen}):
        own = [fact for fact in seen if fact.cell == cell]
        texts = symbols(fact.atom.text for fact in own)
        sights.setdefault(texts if own[1:] else a(texts), []).append(own[0])
    clauses += [f"{words.places(own)} see{'s' * (not own[1:])} {texts}" for texts, own in sights.items()]
    return listed(clauses)


def since(step: Step, words: Phrases, without: Iterable[Fact] = ()) -> str:
    if len({fact.atom.cells for fact in step.premises}) > _MOST_PREMISES_NAMED:
        return "with what is known so far, "
    return f"since {clause}, " if (clause := known(step, words, without)) else ""


def _clues(step: Step, words: Phrases) -> str:
    clues = list(dict.fromkeys(words.clue(rule.clue) for rule in step.rules if rule.clue is not None))
    return listed(clues) if len(clues) <= _MOST_PREMISES_NAMED else "the ringed clues"


def _rule_text(rule: Rule, words: Phrases) -> str:
    """Its first sentence."""
    return words.genre.rules_of(words.puzzle).get(rule.name, "").partition(". ")[0].rstrip(".")


def _by_the_rule(step: Step, words: Phrases) -> str:
    text, subject = _rule_text(step.rule, words), _clues(step, words) or words.line(words.scope(step.rule))
    conclusion = f"{since(step, words)}{words.state(step.found)}"
    if subject:
        return f"{text}. Look at {subject}: {conclusion}"
    return f"{text}: {conclusion}" if step.premises else f"{text}, so {conclusion}"


def _facts_in(count: Count, words: Phrases) -> list[Fact]:
    return [words.facts[literal] for literal in count.literals]


def _is_one_cell(count: Count, words: Phrases) -> bool:
    facts = _facts_in(count, words)
    is_every_symbol = count.most == 1 and count.rule.clue is None and all(fact.is_written for fact in facts)
    return is_every_symbol and len({fact.cell for fact in facts}) == 1


def _counting(step: Step, words: Phrases) -> str | None:
    if (count := step.count) is None:
        return None
    facts, subject = _facts_in(count, words), words.subject(step.rule)
    if _is_one_cell(count, words):
        return None if step.cause.full else _naked_single(step, words)
    if len({words.noun(fact) for fact in facts}) > 1 or not subject:
        return None
    if facts[0].is_written and len(facts) != len(words.scope(step.rule)):
        return None
    if facts[0].is_written and count.least == count.most == 1 and not step.cause.full:
        return _hidden_single(step, words)
    if not _is_named(step.rule, words):
        return None
    noun, found = words.noun(facts[0]), words.state(step.found)
    if step.cause.full and step.rules[1:]:
        subjects = listed(
            sorted(set(map(words.subject, step.rules)), key=lambda name: (name[0], len(name), name))
        )
        return f"{subjects} can take no {'more ' * bool(step.premises)}{noun}s, so {found}"
    if step.cause.full:
        has = f"already has its {counted(count.most, noun).removeprefix('one ')}"
        return f"{subject} {has if count.most else f'has no {noun}s'}, so {found}"
    wanted = counted(count.least, noun)
    if not step.premises:
        return f"{subject} needs {wanted} and has just that much room, so {found}"
    if len(step.premises) <= 2:
        return f"{subject} needs {wanted}, and {known(step, words)}, so {found}"
    return f"{subject} needs {wanted} and has only {counted(count.least, 'place')} left, so {found}"


def _technique(name: str, words: Phrases) -> str:
    """Sudoku's names mean something wherever rows and columns hold each symbol once."""
    return f" ({name})" if {"row", "column", "cell"} <= words.genre.rule_texts.keys() else ""


def _hidden_single(step: Step, words: Phrases) -> str:
    (fact,), subject = step.found, words.subject(step.rule)
    text, cell = fact.atom.text, short_name(fact.cell)
    if not step.seen and not step.given:
        return f"{cell} is the last free cell in {subject}, which still lacks {a(text)}"
    if step.given:
        others = f"{words.places(step.given)} cannot take it"
        others += f", and the other free cells see {a(text)}" * bool(step.seen)
    else:
        others = f"the other free {'cells see' if len(step.seen) > 1 else 'cell sees'} {a(text)}"
    return f"In {subject}, {text} fits only at {cell}: {others}{_technique('a hidden single', words)}"


def _naked_single(step: Step, words: Phrases) -> str:
    (fact,) = step.found
    cell, text = short_name(fact.cell), fact.atom.text or "blank"
    if not step.seen:
        return f"That leaves only {text} for {cell}" if step.given else f"{cell} can only be {text}"
    units = dict.fromkeys(_unit(words.subject(rule)) for _, rule in step.seen.values())
    where = "" if "" in units else f" in its {listed(sorted(units, reverse=True))}"
    why = f"it sees {symbols(seen.atom.text for seen in step.seen)}{where}"
    if step.given:
        why += f", and cannot be {symbols((given.atom.text for given in step.given), 'or')}"
    return f"{cell} can only be {text}: {why}{_technique('a naked single', words)}"


def _unit(subject: str) -> str:
    kinds = ("row", "column", "box", "region", "cage", "diagonal")
    return next((kind for kind in kinds if kind in subject.split()), "")


def _locked(step: Step, words: Phrases) -> str:
    size = len(step.cause.counts) // 2
    bases, covers = step.cause.counts[:size], step.cause.counts[size:]
    held = [words.facts[literal] for literal in step.cause.places]
    texts, found = symbols(words.noun(fact) for fact in held), words.state(step.found)
    here, there = (listed(dict.fromkeys(words.subject(c.rule) for c in side)) for side in (bases, covers))
    if not all(_is_named(cover.rule, words) or _is_one_cell(cover, words) for cover in covers):
        return f"For {here}, {a(texts)} must go at {words.places(held, 'or')}, and either way {found}"
    if not held[0].is_written:
        marks = f"its {texts}{'s' * (bases[0].least > 1)}" if size == 1 else f"their {texts}s"
        rest = f"the rest of {marks}" if any(fact.holds for fact in step.given) else marks
        return f"{here} can put {rest} only in {there}, which can then take no more, so {found}"
    if size > 1 and _is_one_cell(bases[0], words):
        name = _technique(f"a naked {_SETS[size]}", words)
        return f"In {there}, {here} can hold only {texts}{name}, so {found}"
    if size > 1 and _is_one_cell(covers[0], words):
        name = _technique(f"a hidden {_SETS[size]}", words)
        return f"In {here}, {texts} fit only at {there}{name}, so {found}"
    if size > 1:
        name = (
            _technique(_FISH[size], words) if _unit(here) + _unit(there) in ("rowcolumn", "columnrow") else ""
        )
        return f"In {here}, {texts} fits only in {there}{name}, so {found}"
    name = "a box-line reduction" if _unit(there) == "box" else ""
    if _unit(here) == "box":
        name = f"a pointing {_SETS.get(len(held), 'set')}"
    return f"In {here}, {texts} fits only in {there}{name and _technique(name, words)}, so {found}"


def _supposition(step: Step, words: Phrases) -> str:
    *links, end = step.chain
    opposite = [Fact(fact.atom, not fact.holds) for fact in step.found]
    told, placed = [], {fact.cell for fact in opposite if fact.is_written and fact.holds}
    for link in links:
        if not all(fact.cell in placed and not fact.holds for fact in link.found) and _sentence(link, words):
            told.append(_link(link, words))
        placed.update(fact.cell for fact in link.found if fact.is_written and fact.holds)
    chain = f"{'; '.join(told)}; and " if told[1:] else f"{told[0]}, and " if told else ""
    return (
        f"Suppose {words.state(opposite)}: then {chain}{_dead_end(end, words)}. So {words.state(step.found)}"
    )


def _link(step: Step, words: Phrases) -> str:
    found = words.state(step.found)
    if not step.rules:
        return found
    if step.count and step.count.most == 1 and (fact := step.found[0]).is_written and fact.holds:
        text, cell = words.noun(fact), short_name(fact.cell)
        if _is_one_cell(step.count, words):
            return f"{cell} can only be {text}"
        if _is_named(step.rule, words):
            return f"{words.subject(step.rule)} needs its {text} at {cell}"
    return f"{found} (for {words.subject(step.rule)})" if _is_named(step.rule, words) else found


def _is_named(rule: Rule, words: Phrases) -> bool:
    """Whether its subject says more than which cells it is about."""
    return words.subject(rule) not in ("", cell_list(words.scope(rule)))


def _dead_end(step: Step, words: Phrases) -> str:
    if not step.rules:
        return "nothing fits"
    subject, count = words.subject(step.rule), step.count
    is_named = _is_named(step.rule, words)
    if count and _is_one_cell(count, words):
        cell = short_name(_facts_in(count, words)[0].cell)
        return f"{cell} cannot be both" if step.cause.full else f"nothing fits at {cell}"
    if count and is_named and len(nouns := {words.noun(fact) for fact in _facts_in(count, words)}) == 1:
        (noun,) = nouns
        if step.cause.full:
            return f"{subject} has {f'{in_words(2)} {noun}s' if count.most == 1 else f'too many {noun}s'}"
        return f"{subject} has no room for {a(noun) if count.least == 1 else counted(count.least, noun)}"
    if is_named and step.rule.clue is None and not step.rule.at:
        is_over = step.cause.full and step.rule in step.cause.rules
        return f"there is {subject} too many" if is_over else f"there is no room for {subject}"
    if (end := cell_of(step.rule)) and end in words.puzzle.outside:
        return f"{words.clue(end)} cannot be met"
    if is_named:
        return f"{subject} cannot be {'completed' if step.rule.clue is None else 'met'}"
    return f'that breaks the rule "{_rule_text(step.rule, words)}"'
