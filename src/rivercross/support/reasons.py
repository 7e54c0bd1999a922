"""Reasons: a message for people, with a code and fields for programs."""

from rivercross.support.messages import Lang, Message

# The facts that go into JSON beside each code. The manual promises them, so they never change.
_FIELDS = {
    # Bad input
    "unknown_puzzle": ("name", "nearest"),
    "unknown_setting": ("name", "nearest"),
    "unknown_key": ("name", "nearest"),
    "unknown_name": ("name", "nearest"),
    "too_large": ("limit", "depth"),
    # Giving up
    "max_states": ("limit",),
    "timeout": ("limit",),
    "too_few_tasks": ("found", "wanted"),
    # Impossible puzzles
    "exhausted": ("reachable", "most_across", "seats_needed"),
    "unsafe_start": ("rule", "place", "who"),
    "too_costly": ("max_cost", "best"),
    "not_a_multiple": ("amount", "divisor"),
    "more_than_held": ("amount", "room"),
    "water_is_fixed": ("amount", "water"),
    # Illegal moves
    "rule_broken": ("rule", "place", "who"),
    "not_in_puzzle": ("name",),
    "not_there": ("name", "place"),
    "boat_elsewhere": ("place",),
    "too_many": ("amount", "limit"),
    "too_heavy": ("amount", "limit"),
    "no_crew": ("amount", "limit"),
    "wrong_amount": ("amount",),
    "over_max_cost": ("amount", "limit"),
    # Unreadable answers
    "no_answer": ("quote",),
    "not_understood": ("quote",),
    "ambiguous": ("quote",),
    "two_answers": ("quote",),
    "disagrees": ("quote",),
    "not_strict": ("quote",),
    "too_long": ("quote",),
}


class Reason(Message):
    """Why something failed, was refused or got its verdict.

    >>> Reason("too_large", "{what}: the limit is {limit}", what="too many names", limit=9).to_dict("en")
    {'reason': 'too many names: the limit is 9', 'code': 'too_large', 'limit': 9}
    """

    def __init__(self, code: str, english: str, /, **facts: object) -> None:
        super().__init__(english, **facts)
        self.code = code

    @property
    def fields(self) -> dict[str, object]:
        """The facts that programs may act on."""
        return {name: self.facts[name] for name in _FIELDS.get(self.code, ()) if name in self.facts}

    def reworded(self, message: Message) -> "Reason":
        """The same code and fields, with other words."""
        return Reason(self.code, message.english, **self.fields, **message.facts)

    def to_dict(self, lang: Lang) -> dict[str, object]:
        """The reason as JSON shows it."""
        return {"reason": self.say(lang), "code": self.code, **self.fields}
