"""`bt-studio roster`."""

import os
from pathlib import Path

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.running import run_here
from bt_studio.commands.terminal import aligned
from bt_studio.core.database import ensure_database
from bt_studio.projects.services import local_project, local_user
from bt_studio.rosters import services
from bt_studio.runs.models import Run
from evolution.arena.spec import check_duel, check_player_count
from evolution.objectives.traits import offered_traits
from evolution.rosters.choosing import Wish, choose
from evolution.rosters.spec import roster_spec
from evolution.rosters.text import file_name, roster_lines
from evolution.spec import RunSpec
from simulation.errors import InputError, quoted
from simulation.games import game_class, load_game
from simulation.trees import to_text

_OF_A_NEW_RUN = (
    *("feature", "list_features", "opponent", "seed_tree", "maps", "map_range", "set", "name"),
    *("threads", "program"),
)


def roster(options: chosen.Options) -> Report:
    wish = Wish.checked({name: options[name] for name in Wish.model_fields if options[name] is not None})
    if options["list_features"] and options["game"]:
        return _features(options["game"])
    folder = _folder(options["out"])
    run = _earlier_run(options) if options["run"] else None
    if options["arena"]:
        check_duel(game_class(run.game if run else options["game"]))
        check_player_count(wish.size)
    run = run or run_here(_spec(options, wish), options, None).run
    personalities = services.personalities_of(run)
    picked = choose(personalities, wish)
    bots = [services.Chosen(bot, personalities.tree(bot)) for bot in picked.bots]
    data = {
        "run": run.pk,
        "generation": personalities.number,
        "features": [each.name for each in personalities.map.traits[:2]],
        "axes": [each.model_dump() for each in personalities.map.axes],
        "bots": [each._asdict() for each in personalities.bots],
        "roster": [bot._asdict() | {"tree": to_text(tree)} for bot, tree in bots],
        "notices": [*personalities.notices(), *picked.notices],
    }
    lines = [*roster_lines(personalities, picked), f"Watch them in the studio, at /runs/{run.pk}/"]
    if folder:
        for bot, tree in bots:
            chosen.write_tree(folder / file_name(bot), tree)
        lines.append(f"Their trees are in {folder}.")
    if options["save"]:
        data["saved"] = [each.named_tree.name for each in services.save_bots(run, bots, local_user())]
        lines.append("They are in the library.")
    if options["arena"]:
        arena = services.send_to_arena(run, bots, local_user(), play_here=True)
        data |= {"arena": arena.pk, "ranking": arena.ranking}
        names = "; ".join(row["name"] for row in arena.ranking)
        lines.append(f"In the arena, at /arena/{arena.pk}/, they rank: {names}.")
    return Report(data, "\n".join(lines))


def _features(game: str) -> Report:
    traits = offered_traits(game_class(game))
    data = {"features": [each.model_dump(include={"name", "title", "span", "is_share"}) for each in traits]}
    rows = [[each.name, "{:g}..{:g}".format(*each.span) if each.span else ""] for each in traits]
    lines = (
        f"{line}  {each.title * bool(each.span)}".rstrip()
        for line, each in zip(aligned(rows), traits, strict=True)
    )
    return Report(data, "\n".join(lines))


def _spec(options: chosen.Options, wish: Wish) -> RunSpec:
    maps = chosen.maps(options)
    game = load_game(options["game"], maps=maps)
    return roster_spec(
        game=game.name,
        features=options["feature"],
        opponent=chosen.rivals(options, game),
        seed=chosen.numbers(options).seed,
        settings=wish.settings() | chosen.settings(options),
        maps=maps,
        map_range=options["map_range"],
        seed_trees=[to_text(game.load_tree(each)) for each in options["seed_tree"]],
        tree_name=", ".join(Path(each).stem for each in options["seed_tree"]),
    )


def _earlier_run(options: chosen.Options) -> Run:
    given = [name for name in _OF_A_NEW_RUN if options[name]] + ["seed"] * (options["seed"] != "0")
    if given:
        raise InputError(
            "is for a new run, so leave it out with --run", field=f"--{given[0].replace('_', '-')}"
        )
    ensure_database()
    number, runs = options["run"], services.roster_runs().filter(project=local_project(options["project"]))
    if not (number.isdecimal() and len(number) < 16 and (run := runs.filter(pk=int(number)).first())):
        raise InputError(f"the project has no map of personalities in run {quoted(number)}", field="--run")
    return run


def _folder(given: str | None) -> Path | None:
    """Checked before any work is spent on it. A new roster must not mix with an old one, or replace it."""
    if given is None:
        return None
    folder = Path(given)
    try:
        folder.mkdir(exist_ok=True)
        holds_trees = any(folder.glob("*.bt"))
    except OSError as error:
        raise InputError(f"cannot be made a folder: {error.strerror}", source=given) from None
    if holds_trees or not os.access(folder, os.W_OK):
        cause = "already holds trees" if holds_trees else "cannot be written: permission denied"
        raise InputError(f"{cause}; name another folder", source=given)
    return folder
