def test_a_repeated_game_counts_once(studio):
    line = "evaluate hand --game planetwars --opponent rage --map-range 1-2 --games"
    once, often = studio(line, 4), studio(line, 1_001)
    assert (often["games"], often["distinct"], often["repeats"]) == (4, 4, 997)
    assert [often[key] for key in ("mean", "sd", "wins")] == [once[key] for key in ("mean", "sd", "wins")]
