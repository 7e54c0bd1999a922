"""Verdicts on an answer, and why one cannot be read."""

from rivercross.support.messages import Message
from rivercross.support.reasons import Reason

OPTIMAL = Reason("optimal", "every move keeps the rules, and no solution is better")
NOT_OPTIMAL = Reason(
    "not_optimal", "every move keeps the rules; it takes {cost}, and the best takes only {best}"
)
BEST_UNKNOWN = Reason("best_unknown", "every move keeps the rules; the best is not known, since {limit}")
UNFINISHED = Reason("unfinished", "no move breaks a rule, but the goal is not reached")
IMPOSSIBLE_RIGHT = Reason("no_solution", "the answer says that there is no solution, and there is none")
IMPOSSIBLE_WRONG = Reason(
    "has_solution", "the answer says that there is no solution, but there is one that takes {best}"
)
UNDECIDED = Reason(
    "undecided", "the answer says that there is no solution, and that could not be settled: {limit}"
)

# Steps that no puzzle rule covers

NOT_AT_THE_BOAT = Reason("not_there", "{member} is on the other side")
NO_SUCH_MOVE = Reason("no_such_move", "no single move leads from the state before to {shown}")

# Answers that cannot be read


NO_ANSWER = Reason("no_answer", "found no moves, and no claim that there is no solution, in {shown}")
STILL_THINKING = Reason("no_answer", "the thinking that starts {shown} never ends, so there is no answer")
NOT_ONE_MOVE = Reason("not_understood", "{shown} is not just one move")
NOT_UNDERSTOOD = Reason("not_understood", "{shown} may hold a move, and is not understood")
AMBIGUOUS = Reason("ambiguous", "{shown} can be read in more than one way")
TWO_ANSWERS = Reason("two_answers", "there is more than one answer, and none is marked as final: see {shown}")
NOT_STRICT = Reason("not_strict", "{shown} is in none of the forms that a strict reading accepts")
DISAGREES = Reason("disagrees", "the moves and the states given beside them disagree at {shown}")
TOO_LONG = Reason("too_long", "the answer that starts {shown} is too long")
ANSWER_BYTES = Message("too many bytes for an answer")

NOT_WITH_STRICT = Reason("usage", "a strict reading takes no transcriber: choose one or the other")
A_TRANSCRIBER = Message("a function from text to text")
