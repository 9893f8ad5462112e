"""Which values are prices, and in what currency. No amount is ever converted."""

import re
from functools import lru_cache

from findspot.record.claim import Claim
from findspot.record.keys import predicate_key

POUNDS = "GBP"
# By ISO 4217's code, or by name where a word stands for several. A longer form comes first.
CURRENCIES = {
    "CAD": r"cad|ca?\$|canadian dollars?",
    "AUD": r"aud|au?\$|australian dollars?",
    "HKD": r"hkd|hk\$|hong kong dollars?",
    "USD": r"usd|(?:us ?)?\$|(?:us |u\.s\. |american )?dollars?",
    "EGP": r"egp|egyptian pounds?",
    POUNDS: r"gbp|[£₤]|pounds?(?: sterling)?|sterling",
    "EUR": r"eur|€|euros?",
    "CHF": r"chf|sfrs?|swiss francs?",
    "FRF": r"frf|ff|french francs?",
    "BEF": r"bef|belgian francs?",
    "francs": r"frs?|francs?",
    "DEM": r"dem|dm|deutsche? ?marks?",
    "Reichsmarks": r"rm|reichsmarks?",
    "marks": r"mk|marks?",
    "NLG": r"nlg|dfl|ƒ|guilders?",
    "florins": r"fl|florins?|gulden",
    "ITL": r"itl|lit|lire",
    "JPY": r"jpy|¥|yen",
    "INR": r"inr|₹",
    "RUB": r"rub|₽",
    "TRY": r"₺",
    "ILS": r"ils|₪",
    "KRW": r"krw|₩",
    "kroner": r"kr|krone[nr]|kronor",
    "guineas": r"gns?|guineas?",
    "livres": r"livres?",
}
# A heading or a column of currencies can say which dollars or francs a cell means.
NARROWER = {
    "USD": ("CAD", "AUD", "HKD"),
    POUNDS: ("EGP",),
    "francs": ("CHF", "FRF", "BEF"),
    "marks": ("DEM", "Reichsmarks"),
    "florins": ("NLG",),
}
LETTER = r"[^\W\d_]"
SIGN = rf"(?<!{LETTER})(?:{'|'.join(CURRENCIES.values())})(?!{LETTER})"
CURRENCY = re.compile(SIGN, re.IGNORECASE)
IN_CURRENCY = re.compile(rf"(?:\bin )?[(\[]?(?:in )?{SIGN}(?:\W*s\W*d\b)?\.?[)\]]?", re.IGNORECASE)
NAMES_A_CURRENCY = re.compile(r"\b(?:currency|curr|ccy|währung|devise|valuta|moneda)\b")
PRICE = re.compile(r"\b(?:prices?|prix|prezzo|precio|prijs|(?:sold|bought) for)\b|preis\b")
PAYMENT = re.compile(r"\b(?:cost|amount|paid|proceeds|hammer)\b")
NOT_PAID = re.compile(
    r"\b(?:estimated?|valuation|valued?|insur\w+|reserve|asking|offer\w*|bid|fees?|tax|share|"
    r"profit)\b|^(?:buyer'?s? )?(?:premium|commission)\b"
)
ABOUT_A_PRICE = re.compile(r"\b(?:notes?|code|date|year|type|source|per|by|to)\b")
OUTLAY = re.compile(r"purch|cost|acqui")


@lru_cache(maxsize=4096)
def currency_in(words: str) -> str | None:
    """Return the currency that some words name, if they name just one."""
    found = {_code(sign) for sign in CURRENCY.findall(words.replace("_", " "))}
    return found.pop() if len(found) == 1 else None


def currency_called(words: str) -> str:
    """Return the currency in a cell that holds nothing else. An unknown one keeps its words."""
    if CURRENCY.fullmatch(words.rstrip(".")):
        return _code(words.rstrip("."))
    return words.upper() if len(words) == 3 else words.casefold()


def settled(own: str | None, stated: str | None) -> str | None:
    """Return an amount's currency, from its own sign and from what is stated for its column."""
    return stated if not own or stated in NARROWER.get(own, ()) else own


def currency_of(claim: Claim, stated: str | None = None) -> str | None:
    """Return a price's currency, by its quoted cell and by what is stated or its predicate says."""
    cell = claim.quote or ""
    # A note such as "£20 more for the frame" says nothing of the price itself.
    is_amount = not re.search(rf"{LETTER}{{3}}", CURRENCY.sub("", cell))
    is_amount &= any(map(str.isdigit, cell))
    named = currency_in(claim.predicate) if is_named_as_money(claim.predicate) else None
    return settled(currency_in(cell) if is_amount else None, stated or named)


def with_currency(price: Claim, currency: str | None) -> list[Claim]:
    """Return a price, and beside it a claim of its currency if the price would not show it."""
    if not currency or currency == currency_of(price):
        return [price]
    predicate = f"currency of {price.predicate}"
    return [price, price._replace(predicate=predicate, value=currency, quote=None)]


@lru_cache(maxsize=4096)
def price_name(predicate: str) -> str:
    """Return a predicate without its currency: `sale price`, for `Sale price in dollars`."""
    return " ".join(IN_CURRENCY.sub("", predicate_key(predicate)).split()) or "price"


@lru_cache(maxsize=4096)
def is_named_as_money(predicate: str) -> bool:
    """Return whether a predicate names a sum of money. A weight in pounds is none."""
    words = predicate_key(predicate)
    if NAMES_A_CURRENCY.search(words) or ABOUT_A_PRICE.search(words):
        return False
    has_sign = re.search(r"[$£€¥]|\b(?:usd|gbp|eur|chf)\b", words)
    return bool(has_sign or any(own.search(words) for own in (PRICE, PAYMENT, NOT_PAID)))


def _code(sign: str) -> str:
    return next(code for code, form in CURRENCIES.items() if re.fullmatch(form, sign, re.I))
