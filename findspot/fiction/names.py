"""Invented names, put together from syllables so that they belong to no one."""

from random import Random

OPENINGS = (
    "Az Brev Cael Dro Esk Fen Gul Hath Isk Jor Kesh Lom Myr Nev Orl Pry Quil Ruv Syl Thar Zeph"
)
MIDDLES = "a e i o u ae ar el ith on um"
ENDINGS = "bek dane frith gost keth lund mire nox pell quist rane sorn thal vash wick zar"
MATERIALS = "Bronze Marble Terracotta Gold Ivory Limestone Silver Jade"
FORMS = "mask krater stela torso diadem relief figurine rhyton plaque lamp"


class InventedNames:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.used: set[str] = set()

    def word(self) -> str:
        while True:
            word = "".join(self._pick(part) for part in (OPENINGS, MIDDLES, ENDINGS))
            if word not in self.used:
                self.used.add(word)
                return word

    def person(self) -> str:
        return f"{self._pick(OPENINGS)}{self._pick(MIDDLES)} {self.word()}"

    def artefact(self, number: int) -> str:
        return f"{self._pick(MATERIALS)} {self._pick(FORMS)} no. {number}"

    def _pick(self, words: str) -> str:
        return self.random.choice(words.split())
