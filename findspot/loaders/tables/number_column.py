"""A column of numbers, whose decimal mark is settled once for all its cells."""

import re
from collections import defaultdict
from collections.abc import Iterable

from findspot.errors import BadFile
from findspot.loaders.tables import sterling
from findspot.loaders.tables.headings import PRICED
from findspot.loaders.tables.table import Table
from findspot.loaders.text import quoted
from findspot.record import money
from findspot.record.claim import Claim, Value
from findspot.record.keys import predicate_key
from findspot.record.source import Reading, Rejected

# In small letters, some codes are other words: "12 ff." is a page. The stop is that of "frs."
CURRENCY = re.compile(
    rf"(?!(?-i:ff|rm|dm|cad|dem|rub)\b){money.SIGN}(?:(?<={money.LETTER})\.)?", re.IGNORECASE
)
WEIGHT = re.compile(r"[\d\W]+(?:pound|livre)s?\.?", re.IGNORECASE)
AS_ASCII = str.maketrans("−．，０１２３４５６７８９", "-.,0123456789")
NO_NUMBER = re.compile(r"[-–—?. ]*|#?n/?a|nan|null|none|unknown", re.IGNORECASE)
PRICE = re.compile(r"price|preis|prix|prezzo|precio|prijs", re.IGNORECASE)
# Accountants put a loss in brackets, or its sign last. In a ledger, 300- has no cents.
LOSS = re.compile(r"^\( ?(.+?) ?\)$|^(.*\d)-$")
NO_CENTS = re.compile(r"(?!.*[.,]\d\d?-).*\d-")
SHILLINGS = re.compile(r"£? ?[\d,]+\.(?:0?[1-9]|1\d)")
FORMS = {
    mark: re.compile(
        rf"[+-]?(?=[{mark}]?\d)(?:[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+|[1-9]\d?(?:[{other}]\d\d)+"
        rf"[{other}]\d{{3}}|\d*)(?:[{mark}]\d*)?(?:[eE][+-]?\d\d?)?"
    )
    for mark, other in (".,", ",.")
}


class NumberColumn:
    """A reader of one column's numbers, which settles their decimal mark from all its cells."""

    def __init__(
        self,
        heading: str,
        cells: Iterable[str],
        mark: str | None,
        reading: Reading,
        table: Table,
        indices: Iterable[int],
        beside: str | None = None,
    ) -> None:
        """`mark` is the decimal mark that was given, and `beside` that of the table's columns."""
        typed = table.grid.typed
        self._heading, self._reading, self._typed = heading, reading, typed
        self._stored = table.stored(*indices)
        texts = [text for text in dict.fromkeys(cells) if text and text not in typed]
        self._pounds = sterling.decimal_pounds(heading, texts)
        self._is_old = bool(self._pounds or sterling.HEADING.search(heading))
        is_sterling = sterling.HEADING.search(heading)
        self._currency = money.POUNDS if is_sterling else money.currency_in(heading)
        signs = {sign for text in texts for sign in CURRENCY.findall(text)}
        for text, pounds in [*self._pounds.items()][:1]:
            signs.add("£")
            reading.notes.append(
                f"In {quoted(heading)}, shillings and pence were read as parts of a pound: "
                f"{quoted(text)} is {_value(str(pounds))}."
            )
        texts = [text for text in texts if text not in self._pounds]
        self._money = {} if mark else _marks_of_money(heading, texts)
        self._mark = mark or self._settle([t for t in texts if t not in self._money], beside)
        self._is_price = bool(PRICE.search(heading))
        if len(signs) > 1:
            reading.notes.append(
                f"{quoted(heading)} mixes currencies ({', '.join(sorted(signs))}). The numbers "
                "were not converted, and each claim quotes its cell."
            )

    def read(self, text: str, locator: str, fate: str = "is kept as text") -> Value | None:
        """Return the cell's number. One that cannot be read stays text, and is listed."""
        if NO_NUMBER.fullmatch(text):
            return None
        if text in self._pounds:
            return _value(str(self._pounds[text]))
        doubt = self._doubt(text, is_stored=(locator, text) in self._stored)
        if doubt:
            number = None
        elif stored := self._stored.get((locator, text)):
            # A format may round. A share stays in per cent, as its cell shows it.
            number = _number(f"{stored}e2" if "%" in text else stored, ".")
        else:
            mark = "." if text in self._typed else self._money.get(text, self._mark)
            number = _number(text, mark)
            if number and self._is_price and "-" in text and NO_CENTS.fullmatch(_bare(text)):
                number = abs(number)
        if number is None:
            cause = doubt or (
                "has another decimal mark than its column"
                if marks_shown([text])
                else "is not a number"
            )
            reason = f"{quoted(text)} in {quoted(self._heading)} {cause}, and {fate}."
            self._reading.rejected.append(Rejected(locator, reason))
        return text if number is None else number

    def give(self, claim: Claim, text: str, currency: str | None = None) -> list[Claim]:
        """Return the claim with the cell's number, and one of its currency if that would be lost.

        `currency` is what the row says that it is.
        """
        if (number := self.read(text, claim.locator)) is None:
            return []
        quote = claim.quote or (None if str(number) == text else text)
        claim = claim._replace(value=number, quote=quote)
        if not (currency or is_money(f"{claim.predicate} {self._heading}", text)):
            return [claim]
        own = money.POUNDS if text in self._pounds else money.currency_in(text)
        stated = money.currency_called(currency) if currency else self._currency
        return money.with_currency(claim, money.settled(own, stated))

    def _doubt(self, text: str, is_stored: bool) -> str | None:
        """Return why a cell that looks like a number may mean another."""
        if self._is_old and SHILLINGS.fullmatch(text):
            return "may be pounds and shillings"
        if is_stored or not ("-" in text or "(" in text):
            return None
        bare = _bare(text)
        if self._is_price:
            return "is in brackets, but no price is a loss" if _is_loss(bare, ")") else None
        is_open = _is_loss(bare, "-") and NO_CENTS.fullmatch(bare)
        return "may be a loss, or a sum with no cents" if is_open else None

    def _settle(self, texts: list[str], beside: str | None) -> str:
        shown = marks_shown(texts) or {*self._money.values()} or {*(beside or "")}
        if len(shown) == 1:
            return shown.pop()
        if doubtful := next(filter(_is_doubtful, texts), None):
            raise BadFile(
                f"In {quoted(self._heading)}, {quoted(doubtful)} could have a decimal mark or a "
                "thousands separator. Write it with no separator, or set “Decimal mark” in its "
                'mapping, as `decimal = "."` or `decimal = ","`.'
            )
        return max(FORMS, key=lambda mark: sum(_number(t, mark) is not None for t in texts))


def _marks_of_money(heading: str, texts: list[str]) -> dict[str, str]:
    """Return the decimal mark of each amount of money. Each currency may have its own."""
    amounts: dict[str, list[str]] = defaultdict(list)
    stated = CURRENCY.search(heading)
    for text in texts:
        if sign := CURRENCY.search(text) or stated:
            amounts[sign[0]].append(text)
    marks = {}
    for own in amounts.values():
        shown = marks_shown(own)
        for text in own:
            # Coins are hundredths, so three digits after a mark are thousands.
            fitting = marks_shown([text]) or (shown if len(shown) == 1 else set())
            if fitting or _is_doubtful(text):
                marks[text] = min(fitting or {"." if re.search(r"\d[,，]\d", text) else ","})
    return marks


def _is_doubtful(text: str) -> bool:
    return len({_number(text, mark) for mark in FORMS} - {None}) > 1


def is_money(heading: str, text: str) -> bool:
    has_sign = CURRENCY.search(text) and not WEIGHT.fullmatch(text)
    return bool(PRICED.search(heading) or has_sign) or money.is_named_as_money(heading)


def marks_shown(texts: Iterable[str]) -> set[str]:
    """Return the decimal marks of the cells that can be read in only one way."""
    fits = ([mark for mark in FORMS if _number(text, mark) is not None] for text in texts)
    return {marks[0] for marks in fits if len(marks) == 1}


def is_amount(text: str) -> bool:
    """Return whether a cell is one number, with or without a currency."""
    return bool(sterling.decimal_pounds("", [text])) or any(
        _number(text, mark) is not None for mark in FORMS
    )


def amount_of(text: str) -> tuple[int | float, str | None] | None:
    """Return a sum of money that stands alone, with its currency, unless it is in doubt."""
    for pounds in sterling.decimal_pounds("", [text]).values():
        return pounds, money.POUNDS
    marks = [*_marks_of_money("", [text]).values()] or FORMS
    found = {own for mark in marks if (own := _number(text, mark)) is not None}
    return (found.pop(), money.currency_in(text)) if len(found) == 1 else None


def is_sum(predicate: str, text: str) -> bool:
    """Return whether a link such as "Krater, price, £1,400" ends at a sum, and at no entity."""
    # In a list of who paid whom, 17 may be someone's id.
    is_plain = money.PRICE.search(predicate_key(predicate)) or money.currency_in(text)
    return money.is_named_as_money(predicate) and bool(is_plain) and is_amount(text)


def are_numbers(cells: Iterable[str], heading: str = "") -> bool:
    """Return whether nearly all filled cells are amounts. A leading zero shows an identifier.

    Prices are often given in words, such as "on request", so half of those will do.
    """
    texts = [text for text in dict.fromkeys(cells) if not NO_NUMBER.fullmatch(text)][:500]
    sums = sterling.decimal_pounds(heading, texts)
    others = [text for text in texts if text not in sums]
    numbers = sum(any(_number(text, mark) is not None for mark in FORMS) for text in others)
    enough = (0.49 if PRICE.search(heading) else 0.9) * len(texts)
    return len(sums) + numbers > enough and not any(re.match(r"0\d", t) for t in others)


def _number(text: str, mark: str) -> int | float | None:
    if text.replace(mark, "", 1).isdecimal():
        return _value(text)
    bare = LOSS.sub(r"-\1\2", _bare(text))
    return _value(re.sub(rf"[^\deE+{mark}-]", "", bare)) if FORMS[mark].fullmatch(bare) else None


def _bare(text: str) -> str:
    bare = " ".join(CURRENCY.sub("", text).translate(AS_ASCII).split()).removesuffix("%").strip()
    bare = re.sub(r"^\[(.+)\]$", r"\1", bare)  # An editor's brackets.
    bare = re.sub(r"(?<=\d)(?:[.,][-–—]+(?: ?M\.?)?|/-)$", "", bare)  # No cents, as in 1.400,–.
    return re.sub(r"^- ", "-", bare)


def _is_loss(bare: str, ending: str) -> bool:
    return bare.endswith(ending) and any(_number(bare, mark) for mark in FORMS)


def _value(digits: str) -> int | float | None:
    digits = digits.replace(",", ".")
    number = int(digits) if re.fullmatch(r"[+-]?\d{1,18}", digits) else float(digits)
    if abs(number) >= 2**63:
        return None
    return int(number) if number == int(number) else number
