"""What each field counts for before a person has judged anything, in log odds."""

from findspot.identity.classifier import Classifier, Feature

# In the order in which `compare` returns them.
FEATURES = {
    "name": Feature(3.2, 4, "the names agree", "the names differ"),
    "rarity": Feature(1, 2, "they share rare words", "the words that they share are few or common"),
    "main_word": Feature(1.5, 3, "the surname or main word agrees", "the main word differs"),
    "other_words": Feature(0, 3.5, "", "each name has a word that the other lacks"),
    "length": Feature(0, 1.6, "", "one name says more than the other"),
    "numerals": Feature(0, 9, "", "their numbers differ"),
    "generation": Feature(0, 7, "", "Jr., Sr. or Mrs. sets them apart"),
    "kind": Feature(0, 3.5, "", "they name different kinds of thing"),
    "firm": Feature(0.5, 0, "they differ only in words such as Ltd, Gallery or 's", ""),
    "forms": Feature(0, 1.3, "", "they may be two firms of one name"),
    "founder": Feature(0, 2.6, "", "one may be a person, and the other a firm"),
    "shortened": Feature(0, 2.6, "", "one name leaves out part of the other"),
    "branch": Feature(0, 1.8, "", ""),
    "born": Feature(3.5, 5, "the years of birth agree", "the life dates differ"),
    "died": Feature(3.5, 4, "the years of death agree", "the years of death differ"),
    "type": Feature(0.2, 1.5, "they are of one type", "their types differ"),
    "place": Feature(0.8, 1.2, "their places agree", "their places differ"),
    "text": Feature(1, 0, "their descriptions agree", "their descriptions differ"),
    "numbers": Feature(1, 1.5, "their figures agree", "their figures differ"),
    "details": Feature(0.5, 1, "other details agree", "other details differ"),
    "authority": Feature(17, 12, "they have one authority id", "their authority ids differ"),
    "register": Feature(0, 3.5, "", "their source lists them apart"),
    "neighbours": Feature(1.5, 0, "they are linked to the same entities", ""),
    "unlinked": Feature(0, 1.5, "", "a fact links one to the other"),
}
PRIOR = Classifier.of(-3.2, FEATURES)
