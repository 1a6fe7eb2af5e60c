"""Small operators on populations, for a Graph. Bind their keyword arguments with functools.partial."""

from math import exp
from random import Random

from evolution.searches.tuners.graph import Population
from evolution.searches.tuners.tuner import Evaluating, Solution
from evolution.variation.space import Space, Vector, nearest, value_at

_STEP = 0.1  # A neighbour's standard deviation, as a share of the parameter's range.


def unchanged(population: Population, space: Space, random: Random) -> Population:
    return population


def best(population: Population, space: Space, random: Random, *, count: int) -> Evaluating[Population]:
    """The fittest first. Of equals, the earlier."""
    fitnesses = yield [each.vector for each in population]
    ranked = sorted(zip(fitnesses, population, strict=True), key=lambda pair: -pair[0])
    return [solution for _, solution in ranked[:count]]


def roulette(population: Population, space: Space, random: Random, *, count: int) -> Evaluating[Population]:
    """Draw with replacement, in proportion to fitness above the lowest."""
    fitnesses = yield [each.vector for each in population]
    lowest = min(fitnesses)
    weights = [fitness - lowest for fitness in fitnesses]
    return random.choices(population, weights if any(weights) else None, k=count)


def shuffle(population: Population, space: Space, random: Random) -> Population:
    return random.sample(population, len(population))


def crossover(population: Population, space: Space, random: Random) -> Population:
    """Each consecutive pair gives two children by uniform crossover. An odd one out is kept."""
    children = []
    for first, second in zip(population[::2], population[1::2], strict=False):
        pairs = zip(first.vector, second.vector, strict=True)
        genes = [pair if random.random() < 0.5 else pair[::-1] for pair in pairs]
        parents = tuple(dict.fromkeys(first.parents + second.parents))
        children += [Solution(vector, "crossover", parents) for vector in zip(*genes, strict=True)]
    return children + population[len(children) :]


def mutate(population: Population, space: Space, random: Random, *, probability: float) -> Population:
    """Each parameter is drawn afresh from its domain with that probability."""
    mutants = []
    for solution in population:
        vector = tuple(
            value_at(parameter, random.random()) if random.random() < probability else value
            for parameter, value in zip(space.parameters, solution.vector, strict=True)
        )
        mutants.append(_changed(solution, vector, "mutation"))
    return mutants


def anneal(
    population: Population, space: Space, random: Random, *, steps: int, temperature: float, cooling: float
) -> Evaluating[Population]:
    """Simulated annealing from each solution, all in step. Each gives the best point that it visited."""
    vectors = [each.vector for each in population]
    current = list(zip((yield vectors), vectors, strict=True))
    records = list(current)
    for _ in range(steps):
        vectors = [neighbour(vector, space, random) for _, vector in current]
        for index, tried in enumerate(zip((yield vectors), vectors, strict=True)):
            loss = current[index][0] - tried[0]
            if loss <= 0 or (temperature > 0 and random.random() < exp(-loss / temperature)):
                current[index] = tried
            if tried[0] > records[index][0]:
                records[index] = tried
        temperature *= cooling
    return [
        _changed(each, vector, "annealing") for each, (_, vector) in zip(population, records, strict=True)
    ]


def neighbour(vector: Vector, space: Space, random: Random) -> Vector:
    """One free parameter changed: a number by a normal step, a choice to another."""
    position = random.choice(space.free)
    parameter, value = space.parameters[position], vector[position]
    if parameter.choices:
        value = random.choice([choice for choice in parameter.choices if choice != value])
    else:
        step = random.gauss(0, _STEP * (parameter.high - parameter.low))
        if parameter.type == "int" and abs(step) < 1:  # Or a short range would hardly ever change.
            step = 1 if step > 0 else -1
        value = nearest(parameter, float(value) + step)
    return (*vector[:position], value, *vector[position + 1 :])


def _changed(solution: Solution, vector: Vector, how: str) -> Solution:
    if vector == solution.vector:
        return solution
    return Solution(vector, f"{solution.origin}+{how}", solution.parents)
