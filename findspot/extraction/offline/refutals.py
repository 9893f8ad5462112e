"""Words that call a statement false: before it, after it, or in the next sentence."""

import re

from findspot.extraction.offline.clauses import RELATIVE, Clause
from findspot.extraction.offline.sentence import Sentence

# So many characters after a sentence are searched.
REACH = 120
STORY = (
    r"(?:story|tale|legend|tradition|claim|rumou?r|report|allegation|assertion|suggestion|belief|"
    r"idea|notion|statement|account)s?"
)
FALSE = (
    r"(?:false|untrue|unfounded|baseless|groundless|incorrect|apocryphal|disproved|disproven|"
    r"refuted|debunked|nonsense|not (?:true|so|correct|the case)|without foundation|"
    r"(?:an? )?(?:myth|fiction|fabrication|invention|lie|legend|misconception))"
)
# Of a deed, and not of a report, these may only blame it.
MISTAKEN = r"(?:wrong|mistaken|an? (?:mistake|error))"
IS = (
    r"(?:is|was|are|were|(?:has|have) (?:since )?been|proved|turned out)"
    r"(?: (?:\w+ly|quite|now|later|pure|shown|to be))*"
)
# "This is false" ends there, and "this is false gold" does not.
END = r"(?=\s*(?:[.,;:!—–]|$|and\b|but\b|because\b|since\b|as\b))"
FALSELY = r"(?:wrongly|falsely|mistakenly|erroneously)"
SAYS = (
    r"(?:(?:claim|alleg|assert|report|stat|believ|accus|suggest|insist)(?:ed|e?s)|"
    r"said|says|thought|told|wrote|testified)"
)
IS_FALSE_THAT = re.compile(rf"(?i)\b{IS} {FALSE} that\b[^,;]*$")
CALLED_FALSE = re.compile(
    rf"(?i)\b(?:(?:no truth (?:in|to) the {STORY}|(?:false|unfounded) {STORY}|"
    rf"{FALSELY} \w+ed|{SAYS},? {FALSELY},?) that|{FALSELY} {SAYS})\b[^,;]*$"
)
STORY_THAT = re.compile(rf"(?i)(?:^|\b{STORY} )that\b[^;]*$")
STORY_IS_FALSE = re.compile(
    rf"(?i)(?:(?!\b(?:that|which|who|whose|and|but|because)\b)[^;])*?"
    rf"\b{IS} (?:{FALSE}|{MISTAKEN}){END}"
)
THIS_IS_FALSE = re.compile(
    rf"(?i)[.,;!][\"”’']?\s+(?:(?:but|yet|however|in fact),? )?"
    rf"(?:(?:this|that|(?:the|this|that) {STORY})(?:, however,)? "
    rf"(?:{IS} (?:{FALSE}|(?P<blame>{MISTAKEN}))|never happened|did not happen){END}"
    rf"|there is no truth (?:in|to) (?:it|this|that|the {STORY}){END}"
    r"|no such \w+ (?:ever )?(?:took place|happened|occurred))"
)


def opens_as_false(sentence: Sentence, clause: Clause, text: str) -> bool:
    """Return whether a clause follows "it is false that", which a speaker may be the one to say."""
    return bool(IS_FALSE_THAT.search(_before(sentence, clause, text)))


def _before(sentence: Sentence, clause: Clause, text: str) -> str:
    return " ".join(text[sentence[0].start : sentence[clause.first].start].split())


def is_refuted(sentence: Sentence, clause: Clause, text: str, *, is_reported: bool) -> bool:
    """Return whether the writer calls what a clause says false."""
    # In "Lenz, who sold to Roke, is said to have fled. This is false", the sale stands.
    if clause.subject == RELATIVE:
        return False
    before = _before(sentence, clause, text)
    if IS_FALSE_THAT.search(before) or CALLED_FALSE.search(before):
        return True
    end = sentence.chunks[-1].end
    rest = " ".join(text[sentence[clause.verb].end : end].split())
    if STORY_THAT.search(before) and STORY_IS_FALSE.match(rest):
        return True
    # A blank line ends the matter.
    following = text[end : end + REACH].partition("\n\n")[0]
    sequel = THIS_IS_FALSE.search(rest) or THIS_IS_FALSE.match(" ".join(following.split()))
    return bool(sequel and (is_reported or not sequel["blame"]))
