"""Reading the specs that released versions stored."""

from simulation.schema import Json

_OBJECTIVES_SETTINGS = ("goal", "atl_opponent")


def upgraded_spec(stored: dict[str, Json]) -> dict[str, Json]:
    """Version 0.1.0 told what a run optimises by its `tuning` and `learning`."""
    if "task" in stored or "tuning" not in stored:
        return stored
    spec = dict(stored)
    tuning, learning = spec.pop("tuning") or {}, spec.pop("learning")
    if learning:
        spec["task"] = {"objective": "agreement", "player": learning["title"]} | learning
        del spec["task"]["title"]
    elif tuning.get("sources"):
        spec["task"] = {"objective": "likeness", "sources": tuning["sources"], "tempo": tuning["tempo"]}
        spec["task"]["untuned"] = tuning["tree"]
    if tuning:
        spec |= {"seed_trees": [tuning["tree"]], "tree_name": tuning["tree_name"], "limits": tuning["limits"]}
    settings = spec["method_settings"] = dict(spec["method_settings"])
    spec["objective_settings"] = {
        name: settings.pop(name) for name in _OBJECTIVES_SETTINGS if name in settings
    }
    if tuning.get("sources"):
        spec["objective_settings"]["match"] = "timeline"
        settings |= {"tree_rules": "keep"} if spec["method"] == "cma" else {}
    return spec
