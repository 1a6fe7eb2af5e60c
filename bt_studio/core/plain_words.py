"""Refusals in our words. Those of Django, its REST framework and pydantic speak of fields and queries."""

import re
from collections.abc import Mapping

from simulation.errors import InputError

_GONE = "It is in the bin or deleted, or in a project that you are not a member of."
_WHOLE_MESSAGES = {
    r"This field (?:is required|may not be blank|may not be null)\.": "is missing",
    r"This (?:list|selection|dictionary) may not be empty\.": "is empty",
    r"A valid integer is required\.|Enter a whole number\.": "should be a whole number",
    r"A valid number is required\.|Enter a number\.": "should be a number",
    r"Not a valid string\.": "should be text",
    r"Must be a valid boolean\.": "should be true or false",
    r"Enter a valid date\.": "should be a date, such as 2026-01-31",
    r"Ensure this value is less than or equal to (\S+)\.": r"should be at most \1",
    r"Ensure this value is greater than or equal to (\S+)\.": r"should be at least \1",
    r"Ensure this \w+ has (?:no more than|at most) (\d+ character)s?.*": r"can have at most \1s",
    r"Ensure this field has no more than (\d+) elements\.": r"can have at most \1 entries",
    r"Ensure this field has at least (\d+) elements\.": r"needs at least \1",
    r"Select a valid choice\. That choice .*": "is no longer on offer; choose another",
    r"Select a valid choice\. (.*) is not one of the available choices\.": r"\1 is not on offer",
    r'"(.*)" is not a valid choice\.': r"'\1' is not on offer",
    r'Invalid pk "(.*)" - object does not exist\.': r"\1 does not exist, or is not in your projects",
    r"No \w+ matches the given query\.|Not found\.": _GONE,
    r"Invalid page\.": "The list has no such page.",
    r"No file was submitted\.": "No file was chosen.",
    r"The submitted file is empty\.": "The file is empty.",
    r"Null characters are not allowed\.": "has a character that is not allowed here",
    r"Enter a valid username\..*": "can have only letters, digits and @ . + - _",
    r"A user with that username already exists\.": "Someone has that name already.",
    r"The two password fields didn’t match\.": "The two passwords differ.",
}
_PHRASES = {
    r"should be a valid integer(?:, (?:unable to parse|got a number)[^,]*)?": "should be a whole number",
    r"should be a valid number(?:, unable to parse[^,]*)?": "should be a number",
    r"should be less than or equal to": "should be at most",
    r"should be greater than or equal to": "should be at least",
}
_NAME = re.compile(r"(?<![\w'\"./])[a-z]+(?:_[a-z]+)+(?![\w'\"./])")


def reworded(message: str) -> str:
    for pattern, words in _WHOLE_MESSAGES.items():
        if found := re.fullmatch(pattern, message):
            return found.expand(words)
    for pattern, words in _PHRASES.items():
        message = re.sub(pattern, words, message)
    return message


def with_labels(message: str, labels: Mapping[str, str]) -> str:
    """For a message that speaks of other fields. A name in quotes is the user's own text."""
    return _NAME.sub(lambda name: f"“{labels[name[0]]}”" if name[0] in labels else name[0], message)


def explained(error: InputError) -> str:
    """For a page that has no label for the error's field."""
    cause, label = reworded(error.cause), re.sub("[_.]", " ", error.field)
    return str(InputError(cause, source=error.source, line=error.line, column=error.column, field=label))
