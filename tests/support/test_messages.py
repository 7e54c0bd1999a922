"""Each message in the code has a translation, and each of its slots gets a fact."""

import ast
import re

import catalogue
import pytest

from rivercross.support.messages import LANGUAGES, Label, Message, Subject, in_context

FILES = pytest.mark.parametrize("file", catalogue.catalogue_files(), ids=lambda file: file.parents[1].name)
ENGLISH_AT = {"Message": 0, "Reason": 1, "in_context": 1}


def slots(text):
    return set(re.findall(r"\{(\w+)", text))


def entries(file):
    return [message for message in catalogue.read(file) if message.id]


def test_each_language_has_a_catalogue():
    assert {file.parents[1].name for file in catalogue.catalogue_files()} == set(LANGUAGES) - {"en"}


@FILES
def test_the_catalogue_has_just_the_messages_of_the_code(file):
    written = catalogue.read(file)
    in_code = {(message.context, message.id) for message in catalogue.updated(written)}
    assert {(message.context, message.id) for message in written} == in_code, "run `make catalogue`"


@FILES
def test_nothing_lacks_a_translation(file):
    assert [message.id for message in entries(file) if not message.string or message.fuzzy] == []


@FILES
def test_a_translation_has_the_slots_of_the_english(file):
    """Chinese may add a measure word."""
    wrong = [one.id for one in entries(file) if slots(one.string) - {"measure"} != slots(one.id)]
    assert wrong == []


@FILES
def test_the_compiled_catalogue_is_current(file):
    lang = file.parents[1].name
    said = [in_context(one.context or "", one.id).say(lang) for one in entries(file)]
    assert said == [one.string for one in entries(file)], "run `make catalogue`"


def calls():
    for path in sorted(catalogue.SOURCE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in ENGLISH_AT:
                yield path, node


def test_the_english_of_a_message_is_written_out():
    """The catalogue cannot hold a text that is put together as the program runs."""
    computed = {
        path.name for path, call in calls() if not all(isinstance(arg, ast.Constant) for arg in call.args)
    }
    assert computed == {"messages.py", "reasons.py"}  # which define them


def is_given_more_later(path, call):
    """As in `weighs = Message(..., unit=kg)`, followed by `weighs.given(who=...)`."""
    source = path.read_text("utf-8")
    named = re.match(r"\s*(\w+)[\w, ]* = ", source.split("\n")[call.lineno - 1])
    return named and f"{named[1]}.given(" in source


@FILES
def test_a_message_that_is_given_facts_gets_all_that_it_needs(file):
    translations = catalogue.read(file)
    lacking = []
    for path, call in calls():
        facts = {keyword.arg for keyword in call.keywords}
        if facts and None not in facts:
            english = call.args[ENGLISH_AT[call.func.id]].value
            context = call.args[0].value if call.func.id == "in_context" else None
            lacks_some = not slots(translations.get(english, context).string) <= facts
            if lacks_some and not is_given_more_later(path, call):
                lacking.append(f"{path.name}:{call.lineno}")
    assert not lacking, " ".join(lacking)


def test_words_agree_with_numbers():
    crossing = Message("{who:crosses|cross} to {destination}", destination="the island")
    assert crossing.given(who=Subject(Label("Ann", "安"), 1)).say("en") == "Ann crosses to the island"
    assert crossing.given(who=Subject(Label("we", "我们"), 2)).say("en") == "we cross to the island"


def test_a_fact_is_never_a_template_or_a_terminal_code():
    assert Message("fill {target}", target="{x}\x1b[2J").say("zh") == "装满{x}\\u001b[2J"
