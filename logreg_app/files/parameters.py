"""The parameters document: what the command prints, and what Export and Copy parameters give."""

import json
from dataclasses import asdict
from math import isfinite
from typing import Any

from logreg_app.core.arrays import Floats
from logreg_app.core.fit import Fit

FORMAT = "logreg-app/parameters"
VERSION = 1


def parameters_document(fit: Fit) -> dict[str, Any]:
    dataset, settings, basis = fit.dataset, fit.settings, fit.problem.basis
    standardized = {"theta": _listed(fit.trained_theta), "mean": _listed(basis.mean), "std": _listed(basis.std)}
    return {
        "format": FORMAT,
        "version": VERSION,
        "label": str(dataset.label),
        "classes": list(fit.classes),
        "features": [str(name) for name in dataset.features],
        "terms": fit.terms,
        "theta": _listed(fit.theta),
        "standardized": standardized if settings.standardize else None,
        "standard_errors": _listed(fit.standard_errors),
        "log_likelihood": fit.log_likelihood,
        "objective": fit.objective,
        "n_samples": fit.problem.n,
        "iteration": fit.iteration,
        "status": fit.status,
        "diagnoses": [{"code": diagnosis.code, "message": diagnosis.message} for diagnosis in fit.diagnoses],
        "settings": {
            "method": settings.method,
            "eta": fit.eta,
            "l2": float(settings.l2),
            "degree": int(settings.degree),
            "standardize": settings.standardize,
            "batch_size": int(settings.batch_size),
            "seed": int(settings.seed),
            "start": settings.start if isinstance(settings.start, str) else [float(v) for v in settings.start],
            "holdout": float(settings.holdout),
            "threshold": float(fit.threshold),
        },
        "inference": _inference(fit),
        "evaluation": {
            "training": _evaluation(fit, held_out=False),
            "held_out": None if fit.problem.held_out is None else _evaluation(fit, held_out=True),
        },
    }


def parameters_json(fit: Fit) -> str:
    return json.dumps(parameters_document(fit), indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def _finite(value: float) -> float | None:
    return value + 0.0 if isfinite(value) else None


def _listed(values: Floats | None) -> list[float | None] | None:
    return None if values is None else [_finite(value) for value in values.tolist()]


def _inference(fit: Fit) -> list[dict[str, Any]] | None:
    if fit.coefficients is None:
        return None
    return [
        {
            "term": coefficient.term,
            "z": _finite(coefficient.z),
            "p": _finite(coefficient.p),
            "interval_95": [_finite(end) for end in coefficient.interval],
            "odds_ratio": _finite(coefficient.odds_ratio),
        }
        for coefficient in fit.coefficients
    ]


def _evaluation(fit: Fit, held_out: bool) -> dict[str, Any]:
    confusion, roc = fit.confusion(held_out), fit.roc(held_out)
    return {
        "n_samples": confusion.total,
        "log_likelihood": fit.held_out_log_likelihood if held_out else fit.log_likelihood,
        **asdict(confusion),
        "accuracy": confusion.accuracy,
        "precision": confusion.precision,
        "recall": confusion.recall,
        "f1": confusion.f1,
        "roc_area": roc.area if roc else None,
    }
