"""The offline reader: relations from prose, by a shallow grammar and a model of entailment."""
