"""Small random edits of a text, which often leave it nearly valid."""

import re

LONGEST_INPUT = 2**20
NUMBERS = [
    *(
        str(sign * (2**bits + step))
        for bits in (7, 8, 15, 16, 31, 32, 53, 63, 64)
        for sign, step in ((1, -1), (1, 0), (-1, 1))
    ),
    *("0", "-1", "-0.0", "0.5", "1e-320", "1e308", "1e999", "nan", "inf", "999999999", "1000000000"),
    *("1,000", "1.000,5", "9" * 400, "0" * 5_000 + "1"),
]
# The last ones pass for digits, letters or line ends with some of Python's functions and not with others.
CHARACTERS = " \t\n\r\0,;|:.=#$%&@\\/\"'()[]{}<>+-*^~_0eE\xa0\ufeff\x0c\x1c\x85\u2028²٣İıſß\U0001f600\uffff"
_NUMBER, WORD = re.compile(r"-?[0-9]+"), re.compile(r"[A-Za-z_$][\w$]*")
_TOKEN = re.compile(r"\w+|.", re.DOTALL)


class Mutator:
    def __init__(self, random, corpus, words):
        """`corpus` is a list of texts, which may grow."""
        self._random, self._corpus = random, corpus
        self._words = sorted({*words, *(word for text in corpus for word in WORD.findall(text)[:500])})
        self._edits = [
            *(self._number, self._word, self._lines, self._character) * 6,
            *(self._insert, self._cut, self._splice) * 3,
            *(self._everywhere, self._repeat),
        ]

    def next(self):
        text = min(self._random.choices(self._corpus, k=2), key=len)  # Short ones are quick.
        for _ in range(self._random.choice((1, 1, 1, 1, 2, 2, 3, 6))):
            text = self._random.choice(self._edits)(text)[:LONGEST_INPUT]
        return text

    def _span(self, text):
        start = self._random.randint(0, len(text))
        return start, start + self._random.choice((1, 1, 2, 4, 8, 30, 200))

    def _replace(self, text, pattern, new):
        """Replace a match of `pattern` with what `new` makes of it."""
        found = pattern.search(text, self._span(text)[0]) or pattern.search(text)
        if not found:
            return text
        start = found.start()
        while start and text[start - 1].isalnum() and found[0][0].isalnum():
            start -= 1
        return text[:start] + new(found[0]) + text[found.end() :]

    def _piece(self):
        return self._random.choice(self._random.choice((NUMBERS, CHARACTERS, CHARACTERS, self._words or "a")))

    def _number(self, text):
        def other(old):
            near = int(old[:20]) + self._random.choice((-2, -1, 1, 2))
            some = int(10 ** self._random.uniform(-0.3, self._random.choice((1, 2, 6))))
            return str(self._random.choice((near, some, self._random.choice(NUMBERS))))

        return self._replace(text, _NUMBER, other)

    def _word(self, text):
        near = WORD.findall(self._random.choice(self._corpus))
        return self._replace(text, WORD, lambda _: self._random.choice(self._either(near, self._words)))

    def _either(self, *choices):
        return self._random.choice(choices) or "a"

    def _character(self, text):
        start, _ = self._span(text)
        return text[:start] + self._random.choice(self._either(text, text, CHARACTERS)) + text[start + 1 :]

    def _insert(self, text):
        start, _ = self._span(text)
        return text[:start] + self._piece() + text[start:]

    def _cut(self, text):
        start, stop = self._span(text)
        return text[:start] + (text[stop:] if self._random.random() < 0.9 else "")

    def _splice(self, text):
        other, (start, stop) = self._random.choice(self._corpus), self._span(text)
        return text[:start] + other[slice(*self._span(other))] + text[self._random.choice((start, stop)) :]

    def _lines(self, text):
        """Drop some lines, or put in some from this text or another, indented as the place is."""
        lines, source = text.split("\n"), self._either(text, self._random.choice(self._corpus)).split("\n")
        at, start = self._random.randrange(len(lines)), self._random.randrange(len(source))
        new = source[start : start + self._random.choice((0, 1, 1, 2, 5))]
        indent = " " * _indent(lines[at])
        lines[at : at + self._random.choice((0, 0, 1, 3))] = [
            indent + line[min(_indent(new[0]), _indent(line)) :] for line in new
        ]
        return "\n".join(lines)

    def _everywhere(self, text):
        old, new = _TOKEN.search(text, self._span(text)[0]), self._piece()
        return text.replace(old[0], new, LONGEST_INPUT // len(new)) if old else text

    def _repeat(self, text):
        """Deep nesting and long runs, which show recursion and time that grows too fast."""
        start, stop = self._span(text)
        piece = self._either(text[start:stop], self._piece())
        times = int((LONGEST_INPUT / len(piece)) ** (self._random.random() ** 2)) + 1
        return text[:start] + piece * times + text[start:]


def _indent(line):
    return len(line) - len(line.lstrip(" "))
