"""What the English sentence for a rule forbids, taken at its word. This shares no code with the product.

A group is a list of names, such as ["cat", "hen", "hen", "ma1"], and has "boat" if the boat is there.
"""

import re
from itertools import product


def forbids(sentence, group):
    """Whether a sentence about company, in lower case and with no full stop, forbids this group."""
    pattern = r"(.*?)(?:, even if no .* is there)?(?: when (.*?))?(?:, unless (.*))?"
    ban, when, unless = re.fullmatch(pattern, sentence).groups("")
    # "Their own" refers to the first one named, so each candidate is tried in turn.
    subjects = named(re.match(r"a \w+", ban)[0], group) if re.search("own|else's", sentence) else [None]
    return any(
        breaks(ban, group, subject)
        and all(
            is_so(part, ban, group, subject)
            for part in re.split(r"(?<=there) and |(?<=together) and ", when)
            if part
        )
        and not any(is_so(part, ban, group, subject) for part in re.split(r"(?<=there) or ", unless) if part)
        for subject in subjects
    )


def breaks(ban, group, subject):
    def first(words):
        return [subject] if subject is not None else named(words, group)

    people = [at for at, name in enumerate(group) if name != "boat"]
    if found := re.fullmatch(r"(.*) may never outnumber (.*?)(?: by more than (\d+))?", ban):
        return number(found[1], group) - number(found[2], group) > int(found[3] or 0)
    if found := re.fullmatch(r"(.*) must outnumber (.*?)(?: by at least (\d+))?", ban):
        return number(found[1], group) - number(found[2], group) < int(found[3] or 1)
    if found := re.fullmatch(r"(.*) may never be with anyone else(, not even another \w+)?", ban):
        assert bool(found[2]) == found[1].startswith("a ") or subject is not None
        return bool(first(found[1])) and len(people) > 1
    if ban == "nobody may ever be alone":
        return len(people) == 1
    if found := re.fullmatch(r"(.*) may never be alone(?: together)?", ban):
        who, *others = re.split(", | and ", found[1])
        choices = product(first(who), *(named(other, group, subject) for other in others))
        return any(sorted(choice) == people for choice in choices)
    if found := re.fullmatch(r"(.*) may never be with (.*?)( at the same time)?", ban):
        company = re.split(", | and ", found[2]) if found[3] else [found[2]]
        return any(
            all(enough(words, group, subject, but=one) for words in company) for one in first(found[1])
        )
    if found := re.fullmatch(r"(.*) must always be with (.*)", ban):
        return any(not enough(found[2], group, subject, but=one) for one in first(found[1]))
    if found := re.fullmatch(r"(.*) must always be there", ban):
        return not enough(found[1], group, subject)
    if found := re.fullmatch(r"(.*) is never allowed", ban):
        return bool(first(found[1]))
    found = re.fullmatch(r"there may never be (.*) together", ban)
    return all(enough(words, group, subject) for words in re.split(", | and ", found[1]))


def is_so(fact, ban, group, subject):
    if fact == "they are together":
        sides = re.fullmatch(r"(.*) must outnumber (.*?)(?: by .*)?", ban)
        return all(number(side, group) for side in sides.groups())
    who = re.fullmatch(r"(.*) (?:is|are) there", fact)[1]
    if who == "nobody":
        return set(group) <= {"boat"}
    return not named(who[3:], group) if who.startswith("no ") else enough(who, group, subject)


def enough(words, group, subject, but=None):
    """Whether "a hen or the cat", "more than 2 hens" or "exactly 3" are there."""
    found = re.fullmatch(r"(more than|exactly|at least|from (\d+) to) (\d+) ?(\w*)", words)
    if not found:
        return bool(set(named(words, group, subject)) - {but})
    n = len(set(named(found[4], group)) - {but}) if found[4] else len(group) - group.count("boat")
    limit = int(found[3])
    if found[2]:
        return int(found[2]) <= n <= limit
    return {"more than": n > limit, "exactly": n == limit, "at least": n >= limit}[found[1]]


def number(words, group):
    return len(named(words.removesuffix(" together"), group))


def named(words, group, subject=None):
    """The positions of those whom any of the nouns means."""
    found = set()
    for noun in re.split(", | or | and ", re.sub(r"(?<=\b[pm]a) (?=\d)", "", words)):  # "pa 1" is pa1
        whose, name = re.fullmatch(r"(?:the |an? |any |(their own|someone else's) )?(\w+?)s?", noun).groups()
        for at, one in enumerate(group):
            own = whose and one[-1] == group[subject][-1]
            if name in (one, one.rstrip("123")) and (not whose or own == (whose == "their own")):
                found.add(at)
    return sorted(found)


def forbids_levels(sentence, levels, sizes):
    """The same for a sentence about jugs, whose names are letters."""
    return all(level_is_so(fact, levels, sizes) for fact in facts_in(sentence))


def facts_in(sentence):
    jugs = r"(?:the jugs together|jug \w(?:(?:, | and )jug \w)+ together|jug \w)"
    return re.findall(
        rf"({jugs}) (?:may never )?(?:be|is|holds?) (.*?)(?: while |$| and (?={jugs} (?:is|hold)))", sentence
    )


def level_is_so(fact, levels, sizes):
    def amount(words, amounts=levels):
        return sum(amounts[name] for name in re.findall(r"jug (\w)", words) or amounts)

    level, size = amount(fact[0]), amount(fact[0], sizes)
    meanings = {
        "empty": lambda: level == 0,
        "full": lambda: level == size,
        "partly full": lambda: 0 < level < size,
        "water": lambda: level > 0,
        r"exactly (\d+) litres?": lambda n: level == int(n),
        r"more than (\d+) litres?": lambda n: level > int(n),
        r"less than (\d+) litres?": lambda n: level < int(n),
        r"from (\d+) to (\d+) litres?": lambda least, most: int(least) <= level <= int(most),
        "more water than (.*)": lambda other: level > amount(other),
        "the same amount as (.*)": lambda other: level == amount(other),
        "at least as much as (.*)": lambda other: level >= amount(other),
    }
    (meaning,) = (
        holds(*found.groups()) for words, holds in meanings.items() if (found := re.fullmatch(words, fact[1]))
    )
    return meaning
