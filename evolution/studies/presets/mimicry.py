"""The mimicry paper's experiment (its Figure 5), and its landscape (Figure 3)."""

from collections.abc import Iterable, Mapping, Sequence

from evolution.generation import Generation
from evolution.objectives.likeness import Likeness
from evolution.settings import Settings
from evolution.spec import RunSpec
from evolution.studies.design import Cell, Design
from evolution.studies.experiment import Preset, Size
from evolution.studies.measures import Results
from evolution.studies.presets.mimicry_report import AXES, mimicry_report
from evolution.studies.report import Report
from evolution.tuning.landscape import landscape
from evolution.tuning.mimicry import Gameplay, game_of, mimic_spec
from simulation.errors import InputError
from simulation.game import Game, Opponent
from simulation.games import game_class, load_game
from simulation.replay import record
from simulation.schema import Json
from simulation.trees import Tree

_SOURCE = "t_a"
# The paper does not say how Player 2 was limited. Later phases can make up for a short first one, but
# nothing can for a long one, so both are tried.
_PLAYERS = {
    "Player 1": (_SOURCE, {}),
    "Player 2, short": (_SOURCE, {"length_1": "0..1000"}),
    "Player 2, long": (_SOURCE, {"length_1": "4000..5000"}),
    "Player 3": ("t_b", {}),
}


class Mimicry(Preset):
    name = "mimicry"
    title = "Mimicry"
    help = "Can tuning find a player’s parameters from one RTS game, and tell other players apart?"
    caveat = "The paper’s game is proprietary. Ours follows its description, with numbers of our own."
    game = "rts"
    opponent = "t_b"
    sizes = {
        "quick": Size(
            "3 runs a player, of 8 iterations", {"trials": 3, "population": 12, "generations": 8}, seconds=2.5
        ),
        "paper": Size(
            "100 runs a player, of 20 iterations",
            {"trials": 100, "population": 12, "generations": 20},
            seconds=5,
        ),
    }

    def cells(self, settings: Mapping[str, Json], chosen: Mapping[str, str]) -> list[Cell]:
        shared = {"atl_opponent": "strict", **settings}
        return [
            Cell(row="", column=player, method="memetic", settings=shared, tree=tree, limits=limits)
            for player, (tree, limits) in _PLAYERS.items()
        ]

    def report(self, design: Design, results: Sequence[Results]) -> Report:
        return mimicry_report(results, design.trials)

    def settled(self, design: Design, cell: Cell) -> dict[str, Json]:
        """Without playing a game, which may have to wait for a compilation."""
        if len(design.rivals) > 1:
            raise InputError("a recording has one opponent, not a mix", field="opponent")
        settled = Settings.settled(game_class(design.game), cell.method, Likeness, cell.settings)
        load_game(design.game, settled.game, design.maps)  # It checks the maps.
        return settled.flat()

    def trial(self, design: Design, cell: Cell, number: int) -> tuple[RunSpec, Sequence[Gameplay]]:
        # Under a strict opponent, one brittle action of one recording can decide every run. So each trial has
        # a recording of its own, which all the players share.
        kind, seed = game_class(design.game), design.trial_seed(number)
        game = kind({name: cell.settings[name] for name in kind.Settings.model_fields}, design.maps)
        trees, name = game.built_in_trees(), cell.tree or _SOURCE
        context = [gameplay(game, trees[_SOURCE], seed, opponent=design.rivals[0].load())]
        spec = mimic_spec(
            game_of(context),
            context,
            tree=trees[name],
            tree_name=name,
            method=cell.method,
            seed=seed,
            settings=cell.settings,
            limits=cell.limits,
        )
        return spec, context

    def measure(
        self, design: Design, spec: RunSpec, generations: Iterable[Generation], threads: int | None
    ) -> Json:
        """The landscape around the true values, for Player 1's first recording."""
        if spec.limits or spec.tree_name != _SOURCE or spec.seed != design.trial_seed(1):
            return None
        source = spec.load_game().read_tree(spec.seed_trees[0])
        return landscape(spec, source, *AXES, threads=threads)._asdict()


def gameplay(
    game: Game, player: Tree | str, seed: int, held_out: bool = False, opponent: Opponent = Mimicry.opponent
) -> Gameplay:
    """A recorded game. The seed also chooses the map."""
    scenarios = game.scenarios([seed], opponent)
    scenarios.games["map"] = seed % game.map_choices()
    return Gameplay(f"seed {seed}", record(game, player, scenarios), held_out=held_out)
