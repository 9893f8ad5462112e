"""Findspot: a knowledge-graph workbench for heritage crime, provenance and hidden networks.

The names here are the Python API. Each is imported on first use, to keep start-up quick.
"""

from importlib import import_module
from typing import Any

_API = {
    "errors": ["FindspotError"],
    "workflows.auditing": ["audit"],
    "workflows.backups": ["backup", "restore"],
    "workflows.case": ["Case"],
    "workflows.centrality": ["centrality"],
    "workflows.clusters": ["clusters", "neighbours"],
    "workflows.cooccurrence": ["cooccur"],
    "workflows.decisions": ["decisions", "undo"],
    "workflows.dossiers": ["find", "show"],
    "workflows.duplicates": ["resolve", "save_proposals"],
    "workflows.evaluation": ["evaluate_split"],
    "workflows.exporting": ["export"],
    "workflows.extracting": ["extract"],
    "workflows.extraction_scores": ["score_extraction"],
    "workflows.gaps": ["gaps"],
    "workflows.holes": ["holes"],
    "workflows.job": ["run", "run_demo"],
    "workflows.judging": ["judge", "judge_file", "judgements", "merge_above", "undo_judgements"],
    "workflows.kept_queries": ["delete_query", "queries", "save_query"],
    "workflows.leading": ["doubts", "find_leads", "rules"],
    "workflows.links": ["link", "unlink"],
    "workflows.loading": ["load"],
    "workflows.maps": ["latent_map", "save_map"],
    "workflows.matching": ["match"],
    "workflows.placeholders": ["placeholders"],
    "workflows.querying": ["query"],
    "workflows.reconciling": ["reconcile"],
    "workflows.reporting": ["report"],
    "workflows.reviewing": ["correct", "review", "unreviewed"],
    "workflows.rewiring": ["rewire", "runs", "undo_rewiring"],
    "workflows.scopes": ["limit_to"],
    "workflows.servers": ["db_start", "db_status", "db_stop"],
    "workflows.shifting": ["compare_runs", "shifts"],
    "workflows.sources": ["sources"],
    "workflows.training": ["evaluate_before", "scores", "train"],
    "workflows.traversal": ["paths"],
    "workflows.verdicts": ["confirm", "note", "reject", "verdicts"],
    "workflows.what_if": ["what_if"],
    "workflows.withdrawing": ["withdraw"],
}
_MODULE_OF = {name: module for module, names in _API.items() for name in names}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'findspot' has no attribute '{name}'")
    return getattr(import_module(f"findspot.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
