import csv
import io

import numpy as np
import pytest

from bt_studio.commands.benchmarks.log_accuracy import cart_agreement
from bt_studio.commands.benchmarks.rule_players import player_log
from evolution.logs.learning import learn
from evolution.logs.reading import Choices
from simulation.trees import node_label
from simulation.trees.interop import export
from tests.guard_log import guard_log

ROWS = 1_200
WAYS = np.array(["down", "left", "right", "up"])


@pytest.fixture
def random():
    return np.random.default_rng(5)


def learnt(text, **choices):
    return learn(io.BytesIO(text.encode()), Choices(action="action", **choices))


def table(**columns):
    rows = zip(*(map(str, each.tolist()) for each in columns.values()), strict=True)
    return "\n".join([",".join(columns), *map(",".join, rows)])


def leaves(tree):
    return [node_label(node) for node in tree.root.walk() if not node.children]


def noisy(random, actions):
    return np.where(random.random(len(actions)) < 0.05, random.permutation(actions), actions)


def test_a_scripted_players_three_rules_come_back():
    tree, report, _ = learnt(guard_log())
    first, later = leaves(tree)[:2], leaves(tree)[2:]
    assert first == ['test(that="guard_distance <= 3")', "hide"]
    assert later in (
        ['test(that="loot >= 2")', "leave", "crack"],
        ['test(that="loot <= 1")', "crack", "leave"],
    )
    assert (report.held_out.episodes, report.held_out.rows, report.give_aways) == (2, 150, [])
    assert report.beats_baselines


def test_every_figure_is_what_the_exported_tree_and_plain_counting_give():
    tree, report, shown = learnt(text := guard_log())
    module, chosen = {"__name__": "exported"}, []
    exec(export(tree, "py_trees"), module)
    bot = module["Bot"]({name: lambda _, name=name: chosen.append(name) or True for name in module["LEAVES"]})
    rows = list(csv.DictReader(io.StringIO(text)))
    for row in rows[450:]:
        bot.blackboard.update(guard_distance=int(row["guard_distance"]), loot=int(row["loot"]))
        bot.tick()
    seen, wanted = ([row["action"] for row in part] for part in (rows[:450], rows[450:]))
    commonest = max(seen, key=seen.count)
    repeated = [commonest, *wanted[:74], commonest, *wanted[75:-1]]
    for figure, guesses in (
        (report.result, chosen),
        (report.commonest, commonest),
        (report.repeating, repeated),
    ):
        assert figure.agreement == np.mean(np.array(wanted) == guesses)
    labels, pairs = report.confusion.labels, list(zip(wanted, chosen, strict=True))
    assert report.confusion.counts == [[pairs.count((a, b)) for b in labels] for a in labels]
    assert [(row.action, row.chosen) for row in shown.rows] == pairs
    names = [node.name for node in tree.walk()]
    assert all((names.index(row.chosen), 0) in shown.routes[row.route] for row in shown.rows)


def test_the_held_out_rows_have_no_part_in_the_tree():
    lines = guard_log().splitlines(True)
    changed = learnt("".join(lines[:451]) + "".join(lines[451:]).replace("hide", "crack"))
    assert changed.tree == learnt(guard_log()).tree
    assert changed.report.result.agreement < 0.7


def test_conditions_compare_columns_and_weigh_them(random):
    x, goal, speed, load = random.integers(0, 40, (4, ROWS))
    actions = np.where(x < goal, "wait", np.where(speed + 2 * load > 60, "brake", "go on"))
    tree, report, _ = learnt(table(x=x, goal=goal, speed=speed, load=load, action=noisy(random, actions)))
    assert leaves(tree)[:2] == ['test(that="x < goal")', "do_wait"]
    assert "speed + 2 * load" in leaves(tree)[2] or "0.5 * speed + load" in leaves(tree)[2]
    assert (report.rules, {*leaves(tree)[3:]}) == (3, {"brake", "go_on"})


def test_an_action_can_be_what_a_column_says(random):
    (pill, exit_), scared = random.choice(WAYS, (2, ROWS)), random.random(ROWS) < 0.3
    actions = np.where(scared, exit_, np.where(pill == "up", "left", pill))
    tree, report, _ = learnt(table(pill=pill, exit=exit_, scared=scared, action=noisy(random, actions)))
    assert leaves(tree) == [
        *("test(that=scared)", "set(key=action, to=exit)"),
        *('test(that="pill == up")', "set(key=action, to=left)", "set(key=action, to=pill)"),
    ]
    assert report.result.agreement > 0.93


def test_an_amount_is_a_constant_or_a_sum(random):
    angle, spin, height = random.normal(size=(3, ROWS)).round(3)
    actions = np.where(height > 0.5, 4, -2 * angle + 0.5 * spin) + random.normal(0, 0.05, ROWS)
    tree, report, _ = learnt(
        table(angle=angle, spin=spin, height=height, action=noisy(random, actions.round(3)))
    )
    assert leaves(tree)[1:] == ["set(key=action, to=4)", 'set(key=action, to="0.5 * spin - 2 * angle")']
    assert report.result.agreement > 0.9 > 0.5 > report.commonest.agreement
    assert report.result.mean_error < report.commonest.mean_error / 5


def test_a_player_who_holds_keys_down_is_not_claimed_to_be_learnt(random):
    walks = random.normal(size=(2, ROWS)).cumsum(axis=1).round(2)
    _, report, _ = learnt(table(x=walks[0], y=walks[1], action=random.choice(WAYS, ROWS // 20).repeat(20)))
    assert not report.beats_baselines
    assert report.verdict().startswith("The tree does worse than repeating the last action")
    assert report.notes()[0] == "No column marks episodes, so the last 300 of 1,200 rows were held out."


def test_a_log_of_one_action_is_said_to_test_nothing():
    report = learnt(table(x=np.arange(40), action=np.full(40, "idle"))).report
    assert (report.tree, report.beats_baselines) == ("idle\n", False)
    assert "is idle on every held-out row" in report.verdict()


def test_noise_gets_no_rules(random):
    x, y, z = random.normal(size=(3, ROWS)).round(2)
    _, report, _ = learnt(table(x=x, y=y, z=z, action=random.choice(WAYS, ROWS, p=[0.4, 0.2, 0.2, 0.2])))
    assert (report.rules, report.beats_baselines) == (1, False)


def test_a_column_that_gives_the_answer_away_is_pointed_out(random):
    code, x = random.integers(0, 4, ROWS), random.normal(size=ROWS).round(3)
    assert [each.column for each in learnt(table(x=x, code=code, action=WAYS[code])).report.give_aways] == [
        "code"
    ]
    assert [each.column for each in learnt(table(x=x, code=code, action=3 * x)).report.give_aways] == ["x"]


@pytest.mark.parametrize("seed", [101, 102, 103])
def test_it_is_as_accurate_as_cart_with_twice_the_nodes(seed):
    log = player_log(seed, 2_000)
    report = learnt(log.csv().decode()).report
    assert report.result.agreement >= cart_agreement(log, report)
